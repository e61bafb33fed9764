foreach(subject core dot)
  add_executable(bench_${subject} bench_${subject}.c)
  target_link_libraries(bench_${subject} PRIVATE mfmasim_cosim)
endforeach()

pkg_check_modules(OPENBLAS REQUIRED IMPORTED_TARGET openblas)
add_executable(bench_gemm bench_gemm.c)
target_link_libraries(bench_gemm PRIVATE mfmasim_cosim mfmasim PkgConfig::OPENBLAS)
