# One target a folder, each depending only on those before it. The program links them directly;
# users get the shared library, which exports the public header and nothing else.
function(add_layer name below)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.c)
  add_library(mfmasim_${name} STATIC ${sources})
  target_link_libraries(mfmasim_${name} PUBLIC ${below})
endfunction()

add_layer(tables "")
target_include_directories(mfmasim_tables PUBLIC . include)
add_layer(arith "mfmasim_tables;m")
add_layer(gemm mfmasim_arith)
add_layer(isa mfmasim_gemm)
add_layer(timing mfmasim_isa)

find_package(Threads)
if(MFMASIM_OPENMP AND CMAKE_USE_PTHREADS_INIT AND CMAKE_SYSTEM_NAME STREQUAL Linux)
  target_link_libraries(mfmasim_gemm PRIVATE Threads::Threads)
  target_compile_definitions(mfmasim_gemm PRIVATE HAS_THREADS)
endif()
if(MFMASIM_SIMD AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  # The same kernels, once for each width. The compiler may fuse no operation on its own,
  # and GCC must keep the order in which they interleave independent work.
  set(flags_256 -mavx2 -mfma -mf16c)
  set(flags_512 -mavx512bw -mavx512dq -mavx512vl -mfma)
  file(GLOB simd_sources CONFIGURE_DEPENDS gemm/simd/*.c)
  foreach(bits 256 512)
    add_library(mfmasim_simd${bits} OBJECT ${simd_sources})
    target_compile_definitions(mfmasim_simd${bits} PRIVATE SIMD_BITS=${bits})
    target_compile_options(mfmasim_simd${bits} PRIVATE ${flags_${bits}} -ffp-contract=off
      $<$<C_COMPILER_ID:GNU>:-fno-tree-ter>)
    target_link_libraries(mfmasim_simd${bits} PRIVATE mfmasim_arith)
    target_sources(mfmasim_gemm PRIVATE $<TARGET_OBJECTS:mfmasim_simd${bits}>)
  endforeach()
  target_compile_definitions(mfmasim_gemm PRIVATE MFMASIM_SIMD)
endif()

file(GLOB api_sources CONFIGURE_DEPENDS api/*.c)
add_library(mfmasim SHARED ${api_sources})
add_library(mfmasim::mfmasim ALIAS mfmasim)
target_link_libraries(mfmasim PRIVATE mfmasim_timing)
target_compile_definitions(mfmasim PRIVATE _POSIX_C_SOURCE=200809L) # for uselocale
target_link_options(mfmasim PRIVATE LINKER:--exclude-libs,ALL)
target_include_directories(mfmasim PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
set_target_properties(mfmasim PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION 0 PUBLIC_HEADER include/mfmasim.h)

include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/mfmasim)
install(TARGETS mfmasim EXPORT mfmasim INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT mfmasim NAMESPACE mfmasim:: FILE mfmasim-targets.cmake DESTINATION ${package_folder})
install(FILES mfmasim-config.cmake DESTINATION ${package_folder})
write_basic_package_version_file(mfmasim-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/mfmasim-config-version.cmake DESTINATION ${package_folder})

# Paths are relative to the .pc file, so that an installation can be moved.
file(RELATIVE_PATH pkgconfig_to_include
  ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(mfmasim.pc.in mfmasim.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/mfmasim.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
