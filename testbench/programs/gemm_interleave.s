; 4-wave interleave, after HipKittens (arXiv:2511.08083). A matrix instruction keeps the core busy
; for 32 clocks but its wave for only 4, so one wave on each SIMD moves the next slices in the gaps.
; The LDS has two buffers, at 0 and 0x4000. The loads run three slices past K, and those go unused.
;
; For gfx942 and 4 waves. gemm_start.inc describes the matrices.

    s_movk_i32 s2, 256                                      ; K, a multiple of 16
    .include "gemm_start.inc"
    .include "gemm_setup_4_waves.inc"

    ; Fill the pipeline: slices 0 and 1 in the LDS, 2 on its way, and the first operands.
    global_load_dwordx4 v[12:15], v2, s[4:5]
    global_load_dwordx4 v[16:19], v3, s[4:5]
    global_load_dwordx4 v[20:23], v4, s[4:5]
    s_waitcnt vmcnt(0)
    ds_write_b128 v5, v[12:15]
    ds_write_b128 v5, v[16:19] offset:4096
    ds_write_b128 v5, v[20:23] offset:8192
    global_load_dwordx4 v[12:15], v2, s[4:5] offset:32
    global_load_dwordx4 v[16:19], v3, s[4:5] offset:32
    global_load_dwordx4 v[20:23], v4, s[4:5] offset:32
    s_waitcnt vmcnt(0)
    ds_write_b128 v5, v[12:15] offset:16384
    ds_write_b128 v5, v[16:19] offset:20480
    ds_write_b128 v5, v[20:23] offset:24576
    global_load_dwordx4 v[12:15], v2, s[4:5] offset:64
    global_load_dwordx4 v[16:19], v3, s[4:5] offset:64
    global_load_dwordx4 v[20:23], v4, s[4:5] offset:64
    s_waitcnt lgkmcnt(0)
    s_barrier
    ds_read_b64 v[24:25], v6
    ds_read_b64 v[26:27], v6 offset:1024
    ds_read_b64 v[28:29], v7 offset:8192
    ds_read_b64 v[30:31], v7 offset:9216
    ds_read_b64 v[32:33], v7 offset:10240
    ds_read_b64 v[34:35], v7 offset:11264
    s_waitcnt lgkmcnt(0)

slice:
    ; Multiply k = 0 to 7 of slice n, and read its k = 8 to 15.
    s_waitcnt lgkmcnt(3)                                    ; the reads; three writes follow them
    v_mfma_f32_32x32x8_f16 a[0:15], v[28:29], v[24:25], a[0:15]
    ds_read_b64 v[36:37], v6 offset:16
    ds_read_b64 v[38:39], v6 offset:1040
    v_mfma_f32_32x32x8_f16 a[16:31], v[30:31], v[24:25], a[16:31]
    ds_read_b64 v[40:41], v7 offset:8208
    ds_read_b64 v[42:43], v7 offset:9232
    v_mfma_f32_32x32x8_f16 a[32:47], v[32:33], v[24:25], a[32:47]
    ds_read_b64 v[44:45], v7 offset:10256
    ds_read_b64 v[46:47], v7 offset:11280
    v_mfma_f32_32x32x8_f16 a[48:63], v[34:35], v[24:25], a[48:63]
    v_xor_b32 v6, 0x4000, v6                                ; read the other buffer from now on
    v_xor_b32 v7, 0x4000, v7
    v_mfma_f32_32x32x8_f16 a[64:79], v[28:29], v[26:27], a[64:79]
    v_mfma_f32_32x32x8_f16 a[80:95], v[30:31], v[26:27], a[80:95]
    v_mfma_f32_32x32x8_f16 a[96:111], v[32:33], v[26:27], a[96:111]
    v_mfma_f32_32x32x8_f16 a[112:127], v[34:35], v[26:27], a[112:127]
    s_waitcnt lgkmcnt(0)
    s_barrier                                               ; slice n is read, and n + 1 is whole

    ; Multiply k = 8 to 15. Read k = 0 to 7 of slice n + 1, put slice n + 2 where n was, and ask
    ; for slice n + 3. Each load has a whole round to arrive. They are 64 clocks apart, which is
    ; what memory takes for one from each wave.
    v_mfma_f32_32x32x8_f16 a[0:15], v[40:41], v[36:37], a[0:15]
    ds_read_b64 v[24:25], v6
    ds_read_b64 v[26:27], v6 offset:1024
    ds_read_b64 v[28:29], v7 offset:8192
    v_mfma_f32_32x32x8_f16 a[16:31], v[42:43], v[36:37], a[16:31]
    ds_read_b64 v[30:31], v7 offset:9216
    ds_read_b64 v[32:33], v7 offset:10240
    ds_read_b64 v[34:35], v7 offset:11264
    v_mfma_f32_32x32x8_f16 a[32:47], v[44:45], v[36:37], a[32:47]
    s_waitcnt vmcnt(2)                                      ; the oldest of three
    ds_write_b128 v5, v[12:15]
    global_load_dwordx4 v[12:15], v2, s[4:5] offset:96
    v_mfma_f32_32x32x8_f16 a[48:63], v[46:47], v[36:37], a[48:63]
    v_mfma_f32_32x32x8_f16 a[64:79], v[40:41], v[38:39], a[64:79]
    s_waitcnt vmcnt(2)
    ds_write_b128 v5, v[16:19] offset:4096
    global_load_dwordx4 v[16:19], v3, s[4:5] offset:96
    v_mfma_f32_32x32x8_f16 a[80:95], v[42:43], v[38:39], a[80:95]
    v_mfma_f32_32x32x8_f16 a[96:111], v[44:45], v[38:39], a[96:111]
    s_waitcnt vmcnt(2)
    ds_write_b128 v5, v[20:23] offset:8192
    global_load_dwordx4 v[20:23], v4, s[4:5] offset:96
    v_mfma_f32_32x32x8_f16 a[112:127], v[46:47], v[38:39], a[112:127]
    v_xor_b32 v5, 0x4000, v5
    s_add_u32 s4, s4, 32
    s_cmp_lt_u32 s4, s3
    s_cbranch_scc1 slice

    s_waitcnt vmcnt(0) lgkmcnt(0)
    .include "gemm_store_4_waves.inc"
    s_endpgm
