find_package(benchmark CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(killdice_bench ${sources})
target_include_directories(killdice_bench PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(killdice_bench
  PRIVATE KILLDICE_BENCH_SCENARIOS="${CMAKE_CURRENT_SOURCE_DIR}/scenarios"
          KILLDICE_BENCH_RULES="${PROJECT_SOURCE_DIR}/tests/data/language/cases")
target_link_libraries(killdice_bench
  PRIVATE killdice_analysis killdice_formats benchmark::benchmark hwy::hwy)
killdice_options(killdice_bench)

# The plain C++ that compiled rules files are held against gets all that its compiler can give.
set(plain_options -O3 $<$<NOT:$<BOOL:${CMAKE_CROSSCOMPILING}>>:-march=native>)
set_source_files_properties(compiled.cpp PROPERTIES COMPILE_OPTIONS "${plain_options}")

file(GLOB plain_sources CONFIGURE_DEPENDS plain/*.cpp)
add_executable(killdice_plain ${plain_sources})
target_compile_options(killdice_plain PRIVATE ${plain_options})
target_link_libraries(killdice_plain PRIVATE Boost::headers)
killdice_options(killdice_plain)

# Instruction counts hold for one toolchain only; budget.py compares this with its own.
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/toolchain.txt
  "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}, Highway ${hwy_VERSION}, "
  "${CMAKE_SYSTEM_PROCESSOR}, ${CMAKE_BUILD_TYPE} ${CMAKE_CXX_FLAGS}")
