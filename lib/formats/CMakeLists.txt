find_package(Iconv REQUIRED)

killdice_layer(formats USES killdice_games
               PRIVATE tomlplusplus::tomlplusplus nlohmann_json::nlohmann_json Iconv::Iconv)

# The built-in scenarios, in the order that `killdice list` shows them.
set(built_ins "")
foreach(name wall-game1 wall-game2 town-game1 town-game2 mortar-light mortar-medium mortar-heavy)
  set(path ${PROJECT_SOURCE_DIR}/scenarios/${name}.toml)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  file(READ ${path} toml)
  string(APPEND built_ins "      {\"${name}\", R\"toml(${toml})toml\"},\n")
endforeach()
set(examples "")
file(GLOB paths CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/rules/*.kd)
foreach(path IN LISTS paths)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  cmake_path(GET path STEM name)
  file(READ ${path} text)
  string(APPEND examples "      {\"${name}\", R\"rules(${text})rules\"},\n")
endforeach()
configure_file(built_ins.cpp.in built_ins.cpp @ONLY)
target_sources(killdice_formats PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/built_ins.cpp)
