# A user's project. The test build includes it too, so that it is linted.
cmake_minimum_required(VERSION 3.25)
project(example LANGUAGES C)

if(FETCH_FROM)
  include(FetchContent)
  FetchContent_Declare(mfmasim GIT_REPOSITORY ${FETCH_FROM} GIT_TAG origin/HEAD)
  FetchContent_MakeAvailable(mfmasim)
elseif(PROJECT_IS_TOP_LEVEL)
  find_package(mfmasim 0.1 REQUIRED)
endif()
add_executable(example example.c)
target_link_libraries(example PRIVATE mfmasim::mfmasim)
