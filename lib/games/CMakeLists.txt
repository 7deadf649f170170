killdice_layer(games USES killdice_model killdice_dice killdice_language
               PRIVATE nlohmann_json::nlohmann_json)

# It runs once in a command, and its library is slow to optimise.
set_source_files_properties(kinds/scenery.cpp PROPERTIES COMPILE_OPTIONS -O0)
