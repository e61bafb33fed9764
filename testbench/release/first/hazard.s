v_mfma_f32_16x16x16_f16 v[4:7], v[0:1], v[2:3], 0
v_add_f32 v8, v4, v4
s_endpgm
