; The addresses and accumulators of a GEMM kernel of 4 waves.

    ; Copying. Thread t takes half of rows t/2, t/2 + 128 and t/2 + 256 of a slice.
    v_lshl_add_u32 v1, s0, 6, v0                            ; t
    v_lshlrev_b32 v5, 4, v1                                 ; v5: where in the LDS
    v_lshrrev_b32 v1, 1, v1
    v_mul_u32_u24 v1, s3, v1
    v_and_b32 v2, 31, v5
    v_add_u32 v2, v1, v2                                    ; v2 to v4: where in memory
    s_lshl_b32 s6, s3, 7
    v_add_u32 v3, s6, v2
    v_add_u32 v4, s6, v3

    ; Computing. Wave w owns 64 rows of D, as 2 x 4 blocks of 32 x 32. Of each block's operands,
    ; lane l holds row l % 32 and four values of k, from 4 (l / 32) on.
    v_and_b32 v10, 31, v0
    v_lshrrev_b32 v11, 5, v0
    v_lshlrev_b32 v7, 3, v11
    v_lshl_add_u32 v7, v10, 5, v7                           ; v7: B in the LDS
    v_lshl_add_u32 v6, s0, 11, v7                           ; v6: A in the LDS
    v_lshl_add_u32 v10, s0, 6, v10
    s_mul_i32 s6, s3, 384
    v_lshl_add_u32 v8, v10, 9, s6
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
    v_mfma_f32_32x32x8_f16 a[64:79], v[10:11], v[10:11], 0
    v_mfma_f32_32x32x8_f16 a[80:95], v[10:11], v[10:11], 0
    v_mfma_f32_32x32x8_f16 a[96:111], v[10:11], v[10:11], 0
    v_mfma_f32_32x32x8_f16 a[112:127], v[10:11], v[10:11], 0
