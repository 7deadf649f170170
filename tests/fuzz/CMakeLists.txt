# The journal's sources are named, so that the fuzzers need not build the engines.
set(store ${PROJECT_SOURCE_DIR}/sim/store)
add_library(killdice_properties STATIC properties.cpp journal_property.cpp rules_property.cpp
            sheet_property.cpp
            ${PROJECT_SOURCE_DIR}/service/saved/bytes.cpp
            ${store}/files.cpp ${store}/journal.cpp ${store}/../write_all.cpp)
target_include_directories(killdice_properties PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}
  PRIVATE $<TARGET_PROPERTY:killdice_sim,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(killdice_properties PUBLIC killdice_formats killdice_games PRIVATE Boost::headers)
killdice_options(killdice_properties)

if(NOT KILLDICE_FUZZ)
  return()
endif()

foreach(name values tests cells scenario journal rules sheet workbook)
  add_executable(fuzz_${name} target.cpp)
  target_compile_definitions(fuzz_${name} PRIVATE KILLDICE_PROPERTY=check_${name})
  target_link_libraries(fuzz_${name} PRIVATE killdice_properties)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endforeach()
