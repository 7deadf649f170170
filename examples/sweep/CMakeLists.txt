cmake_minimum_required(VERSION 3.25)
project(sweep LANGUAGES CXX)

set(KILLDICE_GIT_URL "" CACHE STRING "Build killdice from this repository, not an installation")
set(KILLDICE_GIT_TAG main CACHE STRING "The branch, tag or commit to build")

if(KILLDICE_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(killdice GIT_REPOSITORY ${KILLDICE_GIT_URL} GIT_TAG ${KILLDICE_GIT_TAG})
  FetchContent_MakeAvailable(killdice)
else()
  find_package(killdice 1.0 REQUIRED)
endif()

add_executable(sweep sweep.cpp)
target_link_libraries(sweep PRIVATE killdice::killdice)
