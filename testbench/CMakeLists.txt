if(NOT MFMASIM_PROGRAM)
  message(FATAL_ERROR "MFMASIM_TESTS needs MFMASIM_PROGRAM")
endif()
set(MFMASIM_TEST_CACHE ${PROJECT_BINARY_DIR}/cache CACHE PATH "Where the tests keep built RTL")

find_package(PkgConfig REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
pkg_check_modules(MPFR REQUIRED IMPORTED_TARGET mpfr)
set(MFMASIM_PYTHON /usr/bin/python3 CACHE FILEPATH "A Python that has pytest")

foreach(folder bench cosim/core cosim/exhaustive explore fuzz mutants release/example validate/probe)
  add_subdirectory(${folder})
endforeach()
add_library(first_client OBJECT EXCLUDE_FROM_ALL release/first/client.c) # for clang-tidy
if(TARGET mfmasim::systemc)
  add_subdirectory(bindings/systemc)
endif()

# The Python package over this build's library, for PYTHONPATH.
set(package ${PROJECT_BINARY_DIR}/python/mfmasim)
set(source ${PROJECT_SOURCE_DIR}/sim/bindings/python/mfmasim)
file(GLOB parts CONFIGURE_DEPENDS ${source}/*.py)
file(MAKE_DIRECTORY ${package})
foreach(part IN LISTS parts ITEMS ${source}/_torch ${PROJECT_BINARY_DIR}/cmodel/libmfmasim.so)
  get_filename_component(name ${part} NAME)
  file(CREATE_LINK ${part} ${package}/${name} SYMBOLIC)
endforeach()

# `./dev test` runs the tests labelled `sanitize` from that preset, and the rest from `test`.
foreach(folder cmodel/api cmodel/gemm cmodel/oracle)
  add_subdirectory(${folder})
  set_property(DIRECTORY ${folder} PROPERTY LABELS sanitize)
endforeach()

# Each pytest file is a test, so that CTest can run them side by side. A file that skipped anything
# and failed nothing is listed as skipped.
set(environment
  MFMASIM_PROGRAM=$<TARGET_FILE:mfmasim_cli> MFMASIM_CACHE=${MFMASIM_TEST_CACHE}
  ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99) # the default, 1, means a mismatch
file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.py)
foreach(file IN LISTS files)
  file(STRINGS ${file} mark REGEX "^pytestmark = ")
  if(mark MATCHES "soak")
    continue()
  endif()
  string(REGEX REPLACE "test_(.*)\\.py$" "\\1" name ${file})
  add_test(NAME ${name} COMMAND ${MFMASIM_PYTHON} -m pytest -q -m "not soak" testbench/${file}
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}"
    SKIP_REGULAR_EXPRESSION "\n([0-9]+ passed, )?[0-9]+ skipped(, [0-9]+ deselected)? in ")
  if(mark MATCHES "sanitize")
    set_tests_properties(${name} PROPERTIES LABELS sanitize)
  endif()
endforeach()

# The program compiles GHDL's bridge at run time. This target tells clang-tidy how to read it.
find_path(VPI_INCLUDE_DIR vpi_user.h PATH_SUFFIXES iverilog)
if(VPI_INCLUDE_DIR)
  add_library(ghdl_bridge OBJECT EXCLUDE_FROM_ALL ../sim/engines/dut/vpi/ghdl_bridge.c)
  target_include_directories(ghdl_bridge SYSTEM PRIVATE ${VPI_INCLUDE_DIR})
endif()
