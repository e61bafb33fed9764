set(headers ${CMAKE_CURRENT_SOURCE_DIR}/include)
set(written ${CMAKE_CURRENT_BINARY_DIR}/include)

add_executable(mfmasim_write_builtins write_builtins.c)
target_link_libraries(mfmasim_write_builtins PRIVATE mfmasim_tables)
file(MAKE_DIRECTORY ${written}/mfmasim_hip)
add_custom_command(OUTPUT ${written}/mfmasim_hip/builtins.h
  COMMAND mfmasim_write_builtins ${written}/mfmasim_hip/builtins.h DEPENDS mfmasim_write_builtins)

find_package(Threads REQUIRED)
add_library(mfmasim_hip SHARED device.c launch.c wavefront.c ${written}/mfmasim_hip/builtins.h)
target_include_directories(mfmasim_hip PRIVATE ${headers} ${PROJECT_SOURCE_DIR}/sim)
target_compile_definitions(mfmasim_hip PRIVATE _GNU_SOURCE)
target_link_libraries(mfmasim_hip PRIVATE mfmasim_isa Threads::Threads)
target_link_options(mfmasim_hip PRIVATE -static-libgcc) # for emulated thread-local storage
set_target_properties(mfmasim_hip PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)

# The headers have the names of AMD's and NVIDIA's, so they keep to a folder of their own.
install(TARGETS mfmasim_hip)
install(DIRECTORY ${headers}/ ${written}/ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/mfmasim-hip
  PATTERN .clang-format EXCLUDE)

# One pkg-config file works from the build folder, and one from wherever an installation is moved.
set(libdir ${CMAKE_CURRENT_BINARY_DIR})
set(include_flags "-I${headers} -I${written}")
configure_file(mfmasim-hip.pc.in ${PROJECT_BINARY_DIR}/mfmasim-hip.pc @ONLY)

file(RELATIVE_PATH to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
set(libdir "\${pcfiledir}/..")
set(include_flags "-I\${pcfiledir}/${to_include}/mfmasim-hip")
configure_file(mfmasim-hip.pc.in mfmasim-hip.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/mfmasim-hip.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
