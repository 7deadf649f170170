# The python3 that is first on a PATH may not be the one that the system's packages serve.
function(killdice_can_import result python)
  execute_process(COMMAND ${python} -c "import ${wanted_modules}"
                  RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET)
  if(failed)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()

foreach(wanted_modules "pytest, pandas, matplotlib, xlsxwriter" "pytest, pandas, matplotlib" "pytest")
  find_program(KILLDICE_TEST_PYTHON python3 HINTS /usr/bin VALIDATOR killdice_can_import
               DOC "The Python that runs the end-to-end tests")
endforeach()

if(KILLDICE_TEST_PYTHON)
  add_test(NAME e2e COMMAND ${KILLDICE_TEST_PYTHON} -B -m pytest -q -p no:cacheprovider
                            ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(e2e PROPERTIES
    ENVIRONMENT "KILLDICE=$<TARGET_FILE:killdice>;KILLDICE_CMAKE=${CMAKE_COMMAND}")
else()
  message(WARNING "No python3 has pytest, so the end-to-end tests are left out; run scripts/setup")
endif()
