find_package(benchmark CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(killdice_bench ${sources})
target_link_libraries(killdice_bench
  PRIVATE killdice_analysis killdice_formats benchmark::benchmark)
killdice_options(killdice_bench)
