add_executable(test_core_rtl hazards.c main.c programs.c trial.c vectors.c)
target_link_libraries(test_core_rtl PRIVATE mfmasim_cosim PkgConfig::CMOCKA)
target_compile_definitions(test_core_rtl PRIVATE SHARED_FOLDER="${PROJECT_SOURCE_DIR}/../shared")

foreach(arch cdna1 cdna2 cdna3 cdna4)
  add_test(NAME cosim/core/${arch} COMMAND test_core_rtl ${arch})
  set_tests_properties(cosim/core/${arch} PROPERTIES ENVIRONMENT MFMASIM_CACHE=${MFMASIM_TEST_CACHE})
endforeach()
