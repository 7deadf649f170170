# The face is plain C++. A native build lists it too, so that the linters read it.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(killdice_web STATIC ${sources})
target_link_libraries(killdice_web PUBLIC killdice_service PRIVATE nlohmann_json::nlohmann_json)
target_compile_options(killdice_web PRIVATE $<IF:$<BOOL:${EMSCRIPTEN}>,-Os,-O0>)
killdice_options(killdice_web)
killdice_join_sources(killdice_web)

if(NOT EMSCRIPTEN)
  return()
endif()

# These are mostly tables and words, which compile far sooner and smaller this way.
target_compile_options(killdice_games PRIVATE -Oz)
target_compile_options(killdice_explain PRIVATE -Oz)

# A module that needs none of Emscripten's JavaScript: web/page/src/engine/module.ts loads it.
add_executable(killdice_module port/exports.cpp)
target_link_libraries(killdice_module PRIVATE killdice_web)
# At -O2 the link would spend a minute in wasm-opt.
target_link_options(killdice_module PRIVATE -O1 --no-entry -sSTANDALONE_WASM -sFILESYSTEM=0)
# With the stack at the bottom of memory an overflow traps, and cannot write over the static data.
target_link_options(killdice_module PRIVATE -Wl,--stack-first)
set_target_properties(killdice_module PROPERTIES OUTPUT_NAME killdice SUFFIX .wasm
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
killdice_options(killdice_module)
add_custom_command(TARGET killdice_module POST_BUILD VERBATIM
                   COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/port/pad_calls.sh $<TARGET_FILE:killdice_module>)

# The page shows the licences of the libraries in the module. Boost's asks for no notice there.
set(notices ${PROJECT_BINARY_DIR}/notices.txt)
file(WRITE ${notices} "")
foreach(package emscripten libeigen3-dev libfast-float-dev libfmt-dev libhwy-dev libtomlplusplus-dev
                nlohmann-json3-dev)
  set(copyright /usr/share/doc/${package}/copyright)
  set(text "See the copyright file of Debian's package.")
  if(EXISTS ${copyright})
    file(READ ${copyright} text)
  endif()
  file(APPEND ${notices} "${package}\n\n${text}\n\n")
endforeach()
