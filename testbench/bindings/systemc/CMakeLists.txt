# Programs that the tests of this folder drive. The tests build the example themselves.
foreach(name pins transact)
  add_executable(${name} ${name}.cpp)
  target_link_libraries(${name} PRIVATE mfmasim::systemc)
endforeach()
add_subdirectory(example EXCLUDE_FROM_ALL)
