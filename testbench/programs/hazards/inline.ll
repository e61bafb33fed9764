; An MFMA in inline assembly, which the compiler does not pad. See docs/kernels.md.
define amdgpu_kernel void @tile(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr <4 x half>, ptr addrspace(1) %in, i32 %lane
  %pd = getelementptr <4 x float>, ptr addrspace(1) %out, i32 %lane
  %a = load <4 x half>, ptr addrspace(1) %pa
  %d = call <4 x float> asm "v_mfma_f32_16x16x16f16 $0, $1, $1, 0", "=&v,v"(<4 x half> %a)
  store <4 x float> %d, ptr addrspace(1) %pd
  ret void
}
