# The C model against an independent MPFR oracle, through the public header only.
add_executable(test_oracle
  conversions.c
  host_fma.c
  inputs.c
  number.c
  oracle.c
  presets.c
  test_oracle.c
  variations.c)
set_source_files_properties(host_fma.c PROPERTIES COMPILE_OPTIONS -frounding-math)
target_link_libraries(test_oracle PRIVATE mfmasim PkgConfig::CMOCKA PkgConfig::MPFR m)

add_test(NAME cmodel/oracle COMMAND test_oracle)
