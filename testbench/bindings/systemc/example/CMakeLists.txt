# A user's project. The test build includes it too, so that it is linted.
cmake_minimum_required(VERSION 3.25)
project(platform LANGUAGES CXX)

if(PROJECT_IS_TOP_LEVEL)
  find_package(mfmasim 0.1 REQUIRED COMPONENTS systemc)
endif()
add_executable(platform platform.cpp)
target_link_libraries(platform PRIVATE mfmasim::systemc)
