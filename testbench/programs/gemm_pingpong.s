; 8-wave ping-pong, after HipKittens (arXiv:2511.08083). Waves 0 to 3 are one team and 4 to 7 the
; other, so each SIMD has a wave of both. While one team multiplies the other moves data, and at
; each barrier they swap. Both run the same loop: the second team is just one barrier behind.
; The LDS has two buffers, at 0 and 0x4000. The loads run two slices past K, and those go unused.
;
; For gfx942 and 8 waves. gemm_start.inc describes the matrices.

    s_movk_i32 s2, 256                                      ; K, a multiple of 16
    .include "gemm_start.inc"

    ; Copying. Thread t takes a quarter of rows t/4, t/4 + 128 and t/4 + 256 of a slice.
    v_lshl_add_u32 v1, s0, 6, v0                            ; t
    v_lshlrev_b32 v5, 3, v1                                 ; v5: where in the LDS
    v_lshrrev_b32 v1, 2, v1
    v_mul_u32_u24 v1, s3, v1
    v_and_b32 v2, 31, v5
    v_add_u32 v2, v1, v2                                    ; v2 to v4: where in memory
    s_lshl_b32 s6, s3, 7
    v_add_u32 v3, s6, v2
    v_add_u32 v4, s6, v3

    ; Computing. Wave w owns 64 rows and 64 columns of D, as 2 x 2 blocks of 32 x 32. Of each
    ; block's operands, lane l holds row l % 32 and four values of k, from 4 (l / 32) on.
    s_and_b32 s7, s0, 3                                     ; the SIMD, which picks the rows
    s_lshr_b32 s8, s0, 2                                    ; the team, which picks the columns
    v_and_b32 v10, 31, v0
    v_lshrrev_b32 v11, 5, v0
    v_lshlrev_b32 v7, 3, v11
    v_lshl_add_u32 v7, v10, 5, v7
    v_lshl_add_u32 v6, s7, 11, v7                           ; v6: A in the LDS
    v_lshl_add_u32 v7, s8, 11, v7                           ; v7: B in the LDS
    v_lshl_add_u32 v10, s7, 6, v10
    s_mul_i32 s6, s3, 384
    v_lshl_add_u32 v8, v10, 9, s6
    v_lshl_add_u32 v8, s8, 8, v8
    v_lshl_add_u32 v8, v11, 4, v8                           ; v8, v9: D in memory
    v_add_u32 v9, 0x4000, v8

    ; 0 x 0 + 0 clears sixteen accumulators at once.
    v_mov_b32 v10, 0
    v_mov_b32 v11, 0
    s_nop 1
    v_mfma_f32_32x32x8_f16 a[0:15], v[10:11], v[10:11], 0
    v_mfma_f32_32x32x8_f16 a[16:31], v[10:11], v[10:11], 0
    v_mfma_f32_32x32x8_f16 a[32:47], v[10:11], v[10:11], 0
    v_mfma_f32_32x32x8_f16 a[48:63], v[10:11], v[10:11], 0

    ; Fill the pipeline: slice 0 in the LDS, and slice 1 on its way.
    global_load_dwordx2 v[12:13], v2, s[4:5]
    global_load_dwordx2 v[14:15], v3, s[4:5]
    global_load_dwordx2 v[16:17], v4, s[4:5]
    s_waitcnt vmcnt(0)
    ds_write_b64 v5, v[12:13]
    ds_write_b64 v5, v[14:15] offset:4096
    ds_write_b64 v5, v[16:17] offset:8192
    global_load_dwordx2 v[12:13], v2, s[4:5] offset:32
    global_load_dwordx2 v[14:15], v3, s[4:5] offset:32
    global_load_dwordx2 v[16:17], v4, s[4:5] offset:32
    v_xor_b32 v5, 0x4000, v5
    s_waitcnt lgkmcnt(0)
    s_barrier
    s_cmp_eq_u32 s8, 0
    s_cbranch_scc1 slice
    s_barrier                                               ; the second team sits out one turn

slice:
    ; Move: read slice n, put this team's share of slice n + 1 in the other buffer, and ask for
    ; slice n + 2, which has two turns to arrive.
    ds_read_b64 v[24:25], v6
    ds_read_b64 v[26:27], v6 offset:1024
    ds_read_b64 v[28:29], v7 offset:8192
    ds_read_b64 v[30:31], v7 offset:9216
    ds_read_b64 v[32:33], v6 offset:16
    ds_read_b64 v[34:35], v6 offset:1040
    ds_read_b64 v[36:37], v7 offset:8208
    ds_read_b64 v[38:39], v7 offset:9232
    s_waitcnt vmcnt(0)
    ds_write_b64 v5, v[12:13]
    ds_write_b64 v5, v[14:15] offset:4096
    ds_write_b64 v5, v[16:17] offset:8192
    global_load_dwordx2 v[12:13], v2, s[4:5] offset:64
    global_load_dwordx2 v[14:15], v3, s[4:5] offset:64
    global_load_dwordx2 v[16:17], v4, s[4:5] offset:64
    v_xor_b32 v5, 0x4000, v5                                ; swap the buffers
    v_xor_b32 v6, 0x4000, v6
    v_xor_b32 v7, 0x4000, v7
    s_waitcnt lgkmcnt(0)
    s_barrier

    ; Multiply, with priority over the other team's vector instructions.
    s_setprio 1
    v_mfma_f32_32x32x8_f16 a[0:15], v[28:29], v[24:25], a[0:15]
    v_mfma_f32_32x32x8_f16 a[16:31], v[30:31], v[24:25], a[16:31]
    v_mfma_f32_32x32x8_f16 a[32:47], v[28:29], v[26:27], a[32:47]
    v_mfma_f32_32x32x8_f16 a[48:63], v[30:31], v[26:27], a[48:63]
    v_mfma_f32_32x32x8_f16 a[0:15], v[36:37], v[32:33], a[0:15]
    v_mfma_f32_32x32x8_f16 a[16:31], v[38:39], v[32:33], a[16:31]
    v_mfma_f32_32x32x8_f16 a[32:47], v[36:37], v[34:35], a[32:47]
    v_mfma_f32_32x32x8_f16 a[48:63], v[38:39], v[34:35], a[48:63]
    s_setprio 0
    s_add_u32 s4, s4, 32
    s_cmp_lt_u32 s4, s3
    s_barrier
    s_cbranch_scc1 slice

    s_cmp_eq_u32 s8, 1
    s_cbranch_scc1 store
    s_barrier                                               ; the first team waits out the last turn
store:
    ; B was the first operand, so each lane holds runs of four columns of one row.
    s_nop 10                                                ; the last results are on their way
    global_store_dwordx4 v8, a[0:3], s[10:11]
    global_store_dwordx4 v8, a[4:7], s[10:11] offset:32
    global_store_dwordx4 v8, a[8:11], s[10:11] offset:64
    global_store_dwordx4 v8, a[12:15], s[10:11] offset:96
    global_store_dwordx4 v8, a[16:19], s[10:11] offset:128
    global_store_dwordx4 v8, a[20:23], s[10:11] offset:160
    global_store_dwordx4 v8, a[24:27], s[10:11] offset:192
    global_store_dwordx4 v8, a[28:31], s[10:11] offset:224
    global_store_dwordx4 v9, a[32:35], s[10:11]
    global_store_dwordx4 v9, a[36:39], s[10:11] offset:32
    global_store_dwordx4 v9, a[40:43], s[10:11] offset:64
    global_store_dwordx4 v9, a[44:47], s[10:11] offset:96
    global_store_dwordx4 v9, a[48:51], s[10:11] offset:128
    global_store_dwordx4 v9, a[52:55], s[10:11] offset:160
    global_store_dwordx4 v9, a[56:59], s[10:11] offset:192
    global_store_dwordx4 v9, a[60:63], s[10:11] offset:224
    s_endpgm
