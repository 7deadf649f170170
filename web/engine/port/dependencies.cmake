# Stands in for cmake/dependencies.cmake under Emscripten. The libraries are used as headers, and
# the few compiled parts that killdice needs are in this folder.
set(port ${CMAKE_CURRENT_LIST_DIR})

# The system's include folder also has the native C library, so only links into it are searched.
set(headers ${PROJECT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${headers})
function(killdice_borrow folder header)
  string(MAKE_C_IDENTIFIER ${folder}_PARENT parent)
  find_path(${parent} ${folder}/${header} PATHS /usr/include /usr/local/include
            PATH_SUFFIXES eigen3 NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  file(CREATE_LINK ${${parent}}/${folder} ${headers}/${folder} SYMBOLIC)
endfunction()
killdice_borrow(boost version.hpp)
killdice_borrow(Eigen Core)
killdice_borrow(fast_float fast_float.h)
killdice_borrow(fmt core.h)
killdice_borrow(hwy highway.h)
killdice_borrow(nlohmann json.hpp)
killdice_borrow(toml++ toml.h)

set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
include_directories(SYSTEM ${port}/include ${headers})
# A worker has one thread, so OpenMP's pragmas are passed over.
# Only the kernels get -msimd128; lib/vector/CMakeLists.txt says why.
add_compile_options(-fwasm-exceptions -Wno-unknown-pragmas)
# Boost would work in long double, which WebAssembly has only in software.
add_compile_definitions(BOOST_MATH_PROMOTE_DOUBLE_POLICY=false)
add_link_options(-msimd128 -fwasm-exceptions -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB
                 -sTOTAL_STACK=8MB)

add_library(killdice_port STATIC ${port}/charconv.cpp ${port}/libraries.cpp)
add_library(fmt::fmt ALIAS killdice_port)
add_library(hwy::hwy ALIAS killdice_port)
foreach(library Boost::headers Eigen3::Eigen nlohmann_json::nlohmann_json OpenMP::OpenMP_CXX
                libzip::zip tomlplusplus::tomlplusplus)
  add_library(${library} INTERFACE IMPORTED)
endforeach()
