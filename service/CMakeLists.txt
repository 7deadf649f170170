killdice_layer(service USES killdice_analysis killdice_formats PRIVATE killdice_explain nlohmann_json::nlohmann_json)

# g++ loses track of which member of a variant is alive when one is moved, as every panel is.
target_compile_options(killdice_service PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)

# These run once in a command, and their library is slow to optimise.
set_source_files_properties(core/manifest.cpp core/document_json.cpp saved/manifest_json.cpp
  saved/read_results.cpp saved/stand_in.cpp saved/stored_manifest.cpp PROPERTIES
  COMPILE_OPTIONS $<IF:$<BOOL:${EMSCRIPTEN}>,-Os,-O0>
  COMPILE_DEFINITIONS KILLDICE_VERSION="${PROJECT_VERSION}")
