add_executable(test_kernels test_kernels.c)
target_link_libraries(test_kernels PRIVATE mfmasim_cosim PkgConfig::CMOCKA m)
add_test(NAME cmodel/gemm COMMAND test_kernels)

add_executable(test_instructions test_instructions.c)
target_link_libraries(test_instructions PRIVATE mfmasim_cosim PkgConfig::CMOCKA m)
add_test(NAME cmodel/gemm/instructions COMMAND test_instructions)
