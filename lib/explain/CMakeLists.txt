killdice_layer(explain USES killdice_reference PRIVATE nlohmann_json::nlohmann_json)

# It runs once in a command, and its library is slow to optimise.
set_source_files_properties(json.cpp PROPERTIES COMPILE_OPTIONS -O0)
