cmake_minimum_required(VERSION 3.25)
project(killdice VERSION 1.2.0 LANGUAGES CXX
        DESCRIPTION "Monte Carlo toolkit for wargame rules designers")

option(KILLDICE_PROGRAM "Build the program as well as the library" ${PROJECT_IS_TOP_LEVEL})
option(KILLDICE_INSTALL "Add install rules and packages" ${PROJECT_IS_TOP_LEVEL})
option(KILLDICE_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(KILLDICE_BENCHMARKS "Build the benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(KILLDICE_FUZZ "Build the libFuzzer targets (needs clang)" OFF)
option(KILLDICE_UNITY "Compile each folder as one unit" ON)
option(KILLDICE_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
else()
  # A parent that names no build type still wants fast engines. This reaches only our own targets.
  add_compile_options("$<$<CONFIG:>:-O2;-DNDEBUG>")
endif()
# The kernels are vector code already, so -O3 only makes the build slower.
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

# Where the program looks for the Python package that draws reports, under its own prefix.
set(KILLDICE_INSTALLED_PACKAGE share/killdice/python/killdice_report)
# The same for the workbench's page, which scripts/workbench builds.
set(KILLDICE_INSTALLED_PAGE share/killdice/workbench.html)

if(EMSCRIPTEN)
  include(web/engine/port/dependencies.cmake)
else()
  include(cmake/dependencies.cmake)
endif()
include(cmake/layers.cmake)

if(KILLDICE_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()

add_subdirectory(lib)
add_subdirectory(analysis)
add_subdirectory(service)

# scripts/workbench makes this build, which has nothing else.
if(EMSCRIPTEN)
  add_subdirectory(web/engine)
  if(KILLDICE_TESTS)
    add_subdirectory(tests/wasm)
  endif()
  return()
endif()

add_subdirectory(api)

if(KILLDICE_PROGRAM OR KILLDICE_TESTS OR KILLDICE_FUZZ)
  add_subdirectory(sim)
endif()

if(KILLDICE_TESTS OR KILLDICE_FUZZ)
  add_subdirectory(tests/fuzz)
endif()

if(KILLDICE_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(web/engine EXCLUDE_FROM_ALL)
endif()

if(KILLDICE_BENCHMARKS)
  add_subdirectory(benchmarks)
endif()

add_subdirectory(packaging)
