killdice_layer(service USES killdice_analysis killdice_formats PRIVATE killdice_explain nlohmann_json::nlohmann_json)

# g++ 15 loses track of which member of a nested variant is alive.
set_source_files_properties(balance/findings.cpp PROPERTIES
  COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
