v_mov_b32 v0, 0x3c003800
v_mov_b32 v1, 0x40004200
s_nop 1
v_mfma_f32_16x16x16_f16 a[0:3], v[0:1], v[0:1], 1.0
