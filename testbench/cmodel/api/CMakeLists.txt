# The public API, through the shared library.
foreach(subject cdna4 execute formats isa names numbers pipeline plans)
  add_executable(test_${subject} test_${subject}.c)
  target_link_libraries(test_${subject} PRIVATE mfmasim PkgConfig::CMOCKA m)
  add_test(NAME cmodel/api/${subject} COMMAND test_${subject})
endforeach()
