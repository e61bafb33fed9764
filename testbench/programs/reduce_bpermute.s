; The sum of 64 f32 values, one in each lane, by ds_bpermute_b32: lane l fetches from lane l xor 1,
; then l xor 2, and so on, each time through the LDS's crossbar. For gfx942 and one wave. The values
; are at address 0, and lane l's result goes to 256 + 4 l. Every lane has the whole sum, with the
; bits of reduce_dpp.s. See README.md.

    s_mov_b32 s4, 0
    s_mov_b32 s5, 0
    v_lshlrev_b32 v1, 2, v0
    global_load_dword v2, v1, s[4:5]
    s_waitcnt vmcnt(0)

    v_xor_b32 v3, 4, v1             ; sums of 2; a lane is named by 4 times its number
    ds_bpermute_b32 v4, v3, v2
    s_waitcnt lgkmcnt(0)
    v_add_f32 v2, v4, v2

    v_xor_b32 v3, 8, v1             ; sums of 4
    ds_bpermute_b32 v4, v3, v2
    s_waitcnt lgkmcnt(0)
    v_add_f32 v2, v4, v2

    v_xor_b32 v3, 16, v1            ; sums of 8
    ds_bpermute_b32 v4, v3, v2
    s_waitcnt lgkmcnt(0)
    v_add_f32 v2, v4, v2

    v_xor_b32 v3, 32, v1            ; sums of 16
    ds_bpermute_b32 v4, v3, v2
    s_waitcnt lgkmcnt(0)
    v_add_f32 v2, v4, v2

    v_xor_b32 v3, 64, v1            ; sums of 32
    ds_bpermute_b32 v4, v3, v2
    s_waitcnt lgkmcnt(0)
    v_add_f32 v2, v4, v2

    v_xor_b32 v3, 128, v1           ; sums of 64
    ds_bpermute_b32 v4, v3, v2
    s_waitcnt lgkmcnt(0)
    v_add_f32 v2, v4, v2

    global_store_dword v1, v2, s[4:5] offset:256
    s_endpgm
