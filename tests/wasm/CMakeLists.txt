# The native tests of what a seed gives, compiled for Node against the module's own libraries. They
# read the same signature files.
killdice_borrow(catch2 catch.hpp)
set(tests ${PROJECT_SOURCE_DIR}/tests)
file(GLOB helpers CONFIGURE_DEPENDS ${tests}/support/*.cpp ${tests}/compiler/oracles/*.cpp)
add_executable(test_signatures main.cpp ${helpers}
  ${tests}/compiler/streams_test.cpp
  ${tests}/conformance/invariants.cpp
  ${tests}/conformance/play.cpp
  ${tests}/conformance/scenarios.cpp
  ${tests}/conformance/streams_test.cpp
  ${tests}/language/playing.cpp
  ${tests}/language/signature_test.cpp)
target_include_directories(test_signatures PRIVATE ${tests})
target_compile_definitions(test_signatures PRIVATE KILLDICE_TEST_DATA="${tests}/data")
target_compile_options(test_signatures PRIVATE -O0)
target_link_libraries(test_signatures PRIVATE killdice_run)
# In one file, because Emscripten's loader cannot find a separate module on Node 18 or later.
target_link_options(test_signatures PRIVATE -O0 -sNODERAWFS -sSINGLE_FILE -sEXIT_RUNTIME -sWASM_BIGINT)
killdice_options(test_signatures)
killdice_join_sources(test_signatures)
