find_package(Catch2 CONFIG REQUIRED)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(killdice_test_support STATIC ${support_sources})
target_include_directories(killdice_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(killdice_test_support
  PRIVATE KILLDICE_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
target_compile_options(killdice_test_support PRIVATE -O1)
target_link_libraries(killdice_test_support PUBLIC killdice_games PRIVATE Boost::headers)
killdice_options(killdice_test_support)
killdice_join_sources(killdice_test_support)

# killdice_tests(FOLDER targets...) makes the Catch2 program test_FOLDER from that folder's sources.
function(killdice_tests folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(NOT sources)
    return()
  endif()
  add_executable(test_${folder} ${sources})
  target_link_libraries(test_${folder} PRIVATE Catch2::Catch2WithMain killdice_test_support ${ARGN})
  # The work is done in the libraries, and Catch2's macros are slow to optimise.
  target_compile_options(test_${folder} PRIVATE -O0)
  killdice_options(test_${folder})
  killdice_join_sources(test_${folder})
  add_test(NAME ${folder} COMMAND test_${folder})
endfunction()

killdice_tests(dice killdice_dice)

killdice_tests(model killdice_model)

killdice_tests(games killdice_games)

killdice_tests(reference killdice_reference)

killdice_tests(language killdice_explain killdice_run)
target_compile_definitions(test_language PRIVATE
  KILLDICE_PYTHON_PLAYER="${CMAKE_CURRENT_SOURCE_DIR}/language/python_player.py"
  KILLDICE_DOCS="${PROJECT_SOURCE_DIR}/docs")

add_library(killdice_probes STATIC vector/probes/probes.cpp)
target_include_directories(killdice_probes PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(killdice_probes PUBLIC killdice_vector hwy::hwy)
killdice_options(killdice_probes)
killdice_tests(vector killdice_probes)
add_executable(killdice_random_bytes vector/probes/random_bytes.cpp)
target_link_libraries(killdice_random_bytes PRIVATE killdice_probes)
killdice_options(killdice_random_bytes)

file(GLOB oracle_sources CONFIGURE_DEPENDS compiler/oracles/*.cpp)
add_library(killdice_compiler_oracles STATIC ${oracle_sources})
target_link_libraries(killdice_compiler_oracles
  PUBLIC killdice_test_support killdice_vector killdice_reference PRIVATE hwy::hwy)
target_compile_options(killdice_compiler_oracles PRIVATE -O1)
killdice_options(killdice_compiler_oracles)
killdice_join_sources(killdice_compiler_oracles)
killdice_tests(compiler killdice_compiler_oracles killdice_run)
foreach(tool print_form try_programs)
  add_executable(killdice_${tool} compiler/tools/${tool}.cpp)
  target_link_libraries(killdice_${tool} PRIVATE killdice_compiler_oracles killdice_formats)
  target_compile_options(killdice_${tool} PRIVATE -O0)
  killdice_options(killdice_${tool})
endforeach()

killdice_tests(exact killdice_exact killdice_reference)

killdice_tests(run killdice_run)

killdice_tests(choices killdice_run killdice_formats)

killdice_tests(conformance killdice_run)
# The part that CI repeats under the sanitizers. A plain ctest leaves it out.
add_test(NAME conformance_quick CONFIGURATIONS quick
         COMMAND test_conformance "[simd],[threads],[joint]")

killdice_tests(formats killdice_properties)

killdice_tests(analysis killdice_analysis)

killdice_tests(sim killdice_sim)

killdice_tests(api killdice::killdice)
target_compile_definitions(test_api PRIVATE KILLDICE_PROGRAM="$<TARGET_FILE:killdice>"
                           KILLDICE_EXAMPLES="${PROJECT_SOURCE_DIR}/examples/rules")
add_dependencies(test_api killdice)

add_subdirectory(e2e)
