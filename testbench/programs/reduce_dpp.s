; The sum of 64 f32 values, one in each lane, by DPP: the adder takes its first operand from another
; lane, so no data leaves the SIMD. For gfx942 and one wave. The values are at address 0, and lane
; l's result goes to 256 + 4 l. Only lane 63 has the whole sum. See README.md.

    s_mov_b32 s4, 0
    s_mov_b32 s5, 0
    v_lshlrev_b32 v1, 2, v0
    global_load_dword v2, v1, s[4:5]
    s_waitcnt vmcnt(0)

    ; DPP needs two wait states after the vector instruction that wrote its source.
    v_add_f32_dpp v2, v2, v2 quad_perm:[1,0,3,2] row_mask:0xf bank_mask:0xf   ; sums of 2
    s_nop 1
    v_add_f32_dpp v2, v2, v2 quad_perm:[2,3,0,1] row_mask:0xf bank_mask:0xf   ; of 4
    s_nop 1
    v_add_f32_dpp v2, v2, v2 row_half_mirror row_mask:0xf bank_mask:0xf       ; of 8
    s_nop 1
    v_add_f32_dpp v2, v2, v2 row_mirror row_mask:0xf bank_mask:0xf            ; of a row of 16
    s_nop 1
    v_add_f32_dpp v2, v2, v2 row_bcast:15 row_mask:0xa bank_mask:0xf          ; of 32, in rows 1, 3
    s_nop 1
    v_add_f32_dpp v2, v2, v2 row_bcast:31 row_mask:0xc bank_mask:0xf          ; of 64, in row 3

    global_store_dword v1, v2, s[4:5] offset:256
    s_endpgm
