; Load, then compute: every wave waits for a slice, and only then multiplies it. Nothing overlaps,
; so each clock of latency is a clock for which the matrix cores stand idle.
;
; For gfx942 and 4 waves. gemm_start.inc describes the matrices.

    s_movk_i32 s2, 256                                      ; K, a multiple of 16
    .include "gemm_start.inc"
    .include "gemm_setup_4_waves.inc"

slice:
    ; Memory to registers to the LDS.
    global_load_dwordx4 v[12:15], v2, s[4:5]
    global_load_dwordx4 v[16:19], v3, s[4:5]
    global_load_dwordx4 v[20:23], v4, s[4:5]
    s_waitcnt vmcnt(0)
    ds_write_b128 v5, v[12:15]
    ds_write_b128 v5, v[16:19] offset:4096
    ds_write_b128 v5, v[20:23] offset:8192
    s_waitcnt lgkmcnt(0)
    s_barrier                                               ; the slice is whole

    ; The LDS to operands: k = 0 to 7, then 8 to 15.
    ds_read_b64 v[24:25], v6
    ds_read_b64 v[26:27], v6 offset:1024
    ds_read_b64 v[28:29], v7 offset:8192
    ds_read_b64 v[30:31], v7 offset:9216
    ds_read_b64 v[32:33], v7 offset:10240
    ds_read_b64 v[34:35], v7 offset:11264
    ds_read_b64 v[36:37], v6 offset:16
    ds_read_b64 v[38:39], v6 offset:1040
    ds_read_b64 v[40:41], v7 offset:8208
    ds_read_b64 v[42:43], v7 offset:9232
    ds_read_b64 v[44:45], v7 offset:10256
    ds_read_b64 v[46:47], v7 offset:11280
    s_waitcnt lgkmcnt(0)
    s_barrier                                               ; the slice may be overwritten

    v_mfma_f32_32x32x8_f16 a[0:15], v[28:29], v[24:25], a[0:15]
    v_mfma_f32_32x32x8_f16 a[16:31], v[30:31], v[24:25], a[16:31]
    v_mfma_f32_32x32x8_f16 a[32:47], v[32:33], v[24:25], a[32:47]
    v_mfma_f32_32x32x8_f16 a[48:63], v[34:35], v[24:25], a[48:63]
    v_mfma_f32_32x32x8_f16 a[64:79], v[28:29], v[26:27], a[64:79]
    v_mfma_f32_32x32x8_f16 a[80:95], v[30:31], v[26:27], a[80:95]
    v_mfma_f32_32x32x8_f16 a[96:111], v[32:33], v[26:27], a[96:111]
    v_mfma_f32_32x32x8_f16 a[112:127], v[34:35], v[26:27], a[112:127]
    v_mfma_f32_32x32x8_f16 a[0:15], v[40:41], v[36:37], a[0:15]
    v_mfma_f32_32x32x8_f16 a[16:31], v[42:43], v[36:37], a[16:31]
    v_mfma_f32_32x32x8_f16 a[32:47], v[44:45], v[36:37], a[32:47]
    v_mfma_f32_32x32x8_f16 a[48:63], v[46:47], v[36:37], a[48:63]
    v_mfma_f32_32x32x8_f16 a[64:79], v[40:41], v[38:39], a[64:79]
    v_mfma_f32_32x32x8_f16 a[80:95], v[42:43], v[38:39], a[80:95]
    v_mfma_f32_32x32x8_f16 a[96:111], v[44:45], v[38:39], a[96:111]
    v_mfma_f32_32x32x8_f16 a[112:127], v[46:47], v[38:39], a[112:127]
    s_add_u32 s4, s4, 32
    s_cmp_lt_u32 s4, s3
    s_cbranch_scc1 slice

    .include "gemm_store_4_waves.inc"
    s_endpgm
