find_package(PkgConfig REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS C)
pkg_check_modules(POPT REQUIRED IMPORTED_TARGET popt)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
find_library(CSV_LIBRARY csv REQUIRED)
find_path(RANDOM123_INCLUDE Random123/philox.h REQUIRED)

# Adds a table of the files that match the patterns, named relative to `base`, to a target.
function(embed target table base)
  set(script ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
  list(TRANSFORM ARGN PREPEND ${base}/ OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE ${base} ${patterns})
  list(TRANSFORM names PREPEND ${base}/ OUTPUT_VARIABLE paths)
  add_custom_command(OUTPUT ${table}.c
    COMMAND ${CMAKE_COMMAND} -DTABLE=${table} -DBASE=${base} "-DFILES=${names}" -DOUTPUT=${table}.c
            -P ${script}
    DEPENDS ${script} ${paths} VERBATIM)
  target_sources(${target} PRIVATE ${table}.c)
endfunction()

# What base/plug_in.c loads.
set(plug_in_folder ${CMAKE_INSTALL_LIBDIR}/mfmasim)
function(add_plug_in name source)
  set(target mfmasim_${name}_plug_in)
  add_library(${target} MODULE ${source})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/sim ${PROJECT_SOURCE_DIR}/cmodel)
  target_compile_definitions(${target} PRIVATE _GNU_SOURCE)
  set_target_properties(${target} PROPERTIES PREFIX "" OUTPUT_NAME mfmasim-${name}
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} INSTALL_RPATH $ORIGIN/..)
  add_dependencies(mfmasim_cli ${target})
  install(TARGETS ${target} DESTINATION ${plug_in_folder})
endfunction()

# A folder is one library, which links only those before it in docs/architecture.md's order.
function(add_folder name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.c)
  list(FILTER sources EXCLUDE REGEX "/(base/mpi|dut/vpi/[^/]*|teach/playground/[^/]*)\\.c$") # built apart
  add_library(mfmasim_${name} STATIC ${sources})
  target_link_libraries(mfmasim_${name} PUBLIC ${ARGN})
endfunction()

add_folder(base mfmasim_timing OpenMP::OpenMP_C PkgConfig::JANSSON m ${CMAKE_DL_LIBS})
target_include_directories(mfmasim_base PUBLIC .)
target_include_directories(mfmasim_base SYSTEM PUBLIC ${RANDOM123_INCLUDE})
target_compile_definitions(mfmasim_base PUBLIC _GNU_SOURCE)
file(RELATIVE_PATH to_plug_ins ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/mfmasim)
set_property(SOURCE base/plug_in.c PROPERTY COMPILE_DEFINITIONS PLUG_IN_FOLDER="${to_plug_ins}")

add_folder(files mfmasim_base ${CSV_LIBRARY})
embed(mfmasim_files embedded_vectors ${PROJECT_SOURCE_DIR} testbench/vectors/*.vec)

add_folder(engines mfmasim_files mfmasim_waves PkgConfig::POPT)
embed(mfmasim_engines embedded_rtl ${PROJECT_SOURCE_DIR}/rtl *.sv *.f)
embed(mfmasim_engines embedded_harness ${PROJECT_SOURCE_DIR}
  sim/engines/core_device.h sim/engines/device.h sim/engines/verilator/simulation.h
  sim/engines/verilator/wave_writer.h sim/engines/verilator/*.cpp sim/engines/verilator/*.sv
  sim/engines/verilator/*.vlt waves/*.sv)
embed(mfmasim_engines embedded_adapter ${CMAKE_CURRENT_SOURCE_DIR}/engines/dut adapter.cpp model.h)
embed(mfmasim_engines embedded_bridge ${CMAKE_CURRENT_SOURCE_DIR}/engines/dut/vpi *.c)

add_folder(cosim mfmasim_engines)

foreach(use explore programs teach validate)
  add_folder(${use} mfmasim_cosim)
endforeach()
set(explore ${CMAKE_CURRENT_SOURCE_DIR}/explore)
embed(mfmasim_explore embedded_bench ${explore}/export mfma_dot_tb.sv)
embed(mfmasim_explore embedded_capture ${explore}/export/gpu *.inc)
embed(mfmasim_explore embedded_core_bench ${explore}/export mfma_core_tb.sv)
embed(mfmasim_explore embedded_board ${PROJECT_SOURCE_DIR}/rtl/fpga hx8k.mk hx8k.pcf)
embed(mfmasim_explore embedded_style ${explore}/sweep report.css)
embed(mfmasim_explore embedded_synth_scripts ${explore}/synth/scripts *)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.c)
add_executable(mfmasim_cli ${cli_sources})
target_link_libraries(mfmasim_cli PRIVATE
  mfmasim_explore mfmasim_playground mfmasim_programs mfmasim_teach mfmasim_validate)
set_target_properties(mfmasim_cli PROPERTIES
  OUTPUT_NAME mfmasim RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
install(TARGETS mfmasim_cli)

find_package(MPI QUIET COMPONENTS C)
if(MPI_C_FOUND)
  add_plug_in(mpi base/mpi.c)
  target_link_libraries(mfmasim_mpi_plug_in PRIVATE MPI::MPI_C)
else()
  message(STATUS "Leaving out MPI, which needs libopenmpi-dev")
endif()

# The package is SystemVerilog's header for libmfmasim, so it lies beside C's.
install(FILES bindings/dpi/mfmasim_pkg.sv DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

foreach(folder bindings/hip bindings/systemc cli/manual teach/playground)
  add_subdirectory(${folder})
endforeach()
