find_package(CLI11 CONFIG REQUIRED)
find_package(Threads REQUIRED)
killdice_layer(sim
  USES killdice_service
  PRIVATE Boost::headers CLI11::CLI11 nlohmann_json::nlohmann_json Threads::Threads)
# These run once in a command, and their libraries are slow to optimise.
set_source_files_properties(cli/parser.cpp junit.cpp store/manifest.cpp
  PROPERTIES COMPILE_OPTIONS -O0)

add_executable(killdice main.cpp)
target_link_libraries(killdice PRIVATE killdice_sim)
set_target_properties(killdice PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
killdice_options(killdice)

# The program looks for the drawing package beside its own bin/, and then in the source tree.
set(source_package ${PROJECT_SOURCE_DIR}/report/killdice_report)
set_property(SOURCE report/reporter.cpp PROPERTY COMPILE_DEFINITIONS
  KILLDICE_SOURCE_PACKAGE="${source_package}"
  KILLDICE_INSTALLED_PACKAGE="${KILLDICE_INSTALLED_PACKAGE}")
target_compile_definitions(killdice_sim PRIVATE KILLDICE_INSTALLED_PAGE="${KILLDICE_INSTALLED_PAGE}")
