set(CMAKE_CXX_VISIBILITY_PRESET hidden) # only here: a program must show libsystemc its sc_main
set(found FALSE)
if(MFMASIM_SYSTEMC AND CMAKE_CXX_COMPILER_LOADED)
  pkg_check_modules(MFMASIM_LIBSYSTEMC IMPORTED_TARGET GLOBAL systemc)
  set(found ${MFMASIM_LIBSYSTEMC_FOUND})
endif()

if(NOT found)
  message(STATUS "Leaving out the SystemC modules, which need libsystemc-dev and a C++ compiler")
  return()
endif()

add_library(mfmasim_systemc SHARED backend_builder.c core_backend.c dot_backend.c core.cpp dot.cpp)
add_library(mfmasim::systemc ALIAS mfmasim_systemc)
target_include_directories(mfmasim_systemc PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_features(mfmasim_systemc PUBLIC cxx_std_17)
target_link_libraries(mfmasim_systemc
  PUBLIC mfmasim PkgConfig::MFMASIM_LIBSYSTEMC PRIVATE mfmasim_cosim)
set_target_properties(mfmasim_systemc PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION 0 PUBLIC_HEADER include/mfmasim_systemc.h
  EXPORT_NAME systemc INSTALL_RPATH $ORIGIN)

add_plug_in(systemc engine.cpp)
target_link_libraries(mfmasim_systemc_plug_in PRIVATE mfmasim_systemc)

install(TARGETS mfmasim_systemc EXPORT mfmasim-systemc
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT mfmasim-systemc NAMESPACE mfmasim:: DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/mfmasim)
