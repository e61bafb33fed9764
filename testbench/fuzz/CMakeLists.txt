# A program for each parser. With MFMASIM_FUZZ, for which test_fuzz.py makes a build of its own, it
# is a fuzzer; without, it replays files.
option(MFMASIM_FUZZ "Link the parsers' harnesses with libFuzzer" OFF)
if(MFMASIM_SANITIZE)
  set_property(DIRECTORY PROPERTY EXCLUDE_FROM_ALL TRUE) # the replay is a test of the `test` preset
endif()

add_library(fuzz_harness OBJECT harness.c)
target_link_libraries(fuzz_harness PUBLIC mfmasim_files)
if(MFMASIM_FUZZ)
  target_link_options(fuzz_harness INTERFACE -fsanitize=fuzzer)
  # Traced, the edit distances of "did you mean" would take most of the time.
  set_property(SOURCE ${PROJECT_SOURCE_DIR}/cmodel/tables/message.c TARGET_DIRECTORY mfmasim_tables
               PROPERTY COMPILE_OPTIONS -fno-sanitize=fuzzer-no-link)
else()
  target_sources(fuzz_harness PRIVATE replay.c)
endif()

add_custom_target(fuzzers)
file(GLOB sources CONFIGURE_DEPENDS fuzz_*.c)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM target)
  add_executable(${target} ${source})
  target_link_libraries(${target} PRIVATE fuzz_harness)
  add_dependencies(fuzzers ${target})
endforeach()

target_link_libraries(fuzz_frames PRIVATE mfmasim_engines)
target_link_libraries(fuzz_hazards PRIVATE mfmasim_programs)
target_link_libraries(fuzz_ila PRIVATE mfmasim_validate)
target_link_libraries(fuzz_waves PRIVATE mfmasim_programs)
target_sources(fuzz_liberty PRIVATE ${PROJECT_SOURCE_DIR}/sim/explore/synth/liberty.c) # without the RTL
