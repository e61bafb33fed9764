# The playground: the C model as WebAssembly, inside one page, inside the program.
find_program(WASI_CLANG NAMES clang-14 clang)
set(wasi_flags --target=wasm32-wasi -mexec-model=reactor -lc-printscan-long-double)

set(cannot_link 1)
if(WASI_CLANG AND NOT MFMASIM_SANITIZE) # the sanitizers cannot see into a browser
  execute_process(COMMAND ${WASI_CLANG} ${wasi_flags} -x c /dev/null -o empty.wasm
    WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} RESULT_VARIABLE cannot_link ERROR_QUIET)
endif()

if(cannot_link)
  message(STATUS "No playground; it needs clang, lld, wasi-libc and libclang-rt-14-dev-wasm32")
  set(page "")
else()
  set(root ${PROJECT_SOURCE_DIR})
  file(GLOB sources CONFIGURE_DEPENDS *.c ${root}/cmodel/arith/*.c ${root}/sim/teach/explain/*.c)
  list(APPEND sources ${root}/cmodel/timing/pipeline.c ${root}/sim/base/memory.c ${root}/sim/base/number.c)
  foreach(table format key message names preset unit)
    list(APPEND sources ${root}/cmodel/tables/${table}.c)
  endforeach()
  file(GLOB headers CONFIGURE_DEPENDS *.h wasi/*.h ${root}/cmodel/*/*.h ${root}/sim/teach/explain/*.h
    ${root}/sim/base/*.h)
  add_custom_command(OUTPUT model.wasm
    COMMAND ${WASI_CLANG} -std=c11 -Os -Wall -Wextra -Wno-missing-field-initializers -DNDEBUG -D_GNU_SOURCE
            -I${CMAKE_CURRENT_SOURCE_DIR}/wasi -I${root}/sim -I${root}/cmodel -I${root}/cmodel/include
            ${sources} ${wasi_flags} -Wl,--export=web_answer,--export=malloc,--export=free
            -Wl,--stack-first,-z,stack-size=2097152,--strip-all -o model.wasm
    DEPENDS ${sources} ${headers} VERBATIM)

  set(page playground.html)
  file(GLOB parts CONFIGURE_DEPENDS page/*)
  file(GLOB rtl CONFIGURE_DEPENDS ${root}/rtl/arith/*.sv ${root}/rtl/dot/mfma_dot_*.sv
    ${root}/rtl/dot/mfma_late_*.sv ${root}/rtl/dot/mfma_float_*.sv ${root}/rtl/dot/mfma_finish.sv
    ${root}/rtl/dot/mfma_promote.sv)
  add_custom_command(OUTPUT ${page}
    COMMAND ${CMAKE_COMMAND} -DMODEL=model.wasm "-DRTL=${rtl}" -DOUTPUT=${page}
            -P ${CMAKE_CURRENT_SOURCE_DIR}/page.cmake
    DEPENDS page.cmake model.wasm ${parts} ${rtl} VERBATIM)
endif()

set(script ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
add_custom_command(OUTPUT embedded_playground.c
  COMMAND ${CMAKE_COMMAND} -DTABLE=embedded_playground -DBASE=${CMAKE_CURRENT_BINARY_DIR}
          -DFILES=${page} -DOUTPUT=embedded_playground.c -P ${script}
  DEPENDS ${script} ${page} VERBATIM)
add_library(mfmasim_playground STATIC embedded_playground.c)
target_link_libraries(mfmasim_playground PRIVATE mfmasim_base)

# Never built: it gives clang-tidy a command for each of this folder's sources.
file(GLOB own_sources CONFIGURE_DEPENDS *.c)
add_library(mfmasim_playground_lint OBJECT EXCLUDE_FROM_ALL ${own_sources})
target_link_libraries(mfmasim_playground_lint PRIVATE mfmasim_base)
