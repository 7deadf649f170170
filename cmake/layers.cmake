# Compiler options for all of the project's own code.
function(killdice_options target)
  # A fused multiply-add rounds differently, and sampling tables must match on every processor.
  target_compile_options(${target} PRIVATE -ffp-contract=off -Wall -Wextra -Wshadow
                         $<$<BOOL:${KILLDICE_WERROR}>:-Werror>)
endfunction()

# Compiles each of a target's folders as one unit, which makes a build and a run of clang-tidy several
# times quicker. So the names that are private to a file must differ within its folder. A file with
# compile options of its own is left out.
function(killdice_join_sources target)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${KILLDICE_UNITY} UNITY_BUILD_MODE GROUP)
endfunction()

# killdice_layer(NAME [USES targets...] [PRIVATE targets...])
#
# Makes the static library killdice_NAME from the sources under the current folder. Its headers are
# included as "NAME/file.hpp", through a link that only the targets that use the layer can see, so
# an include against the direction of the dependencies does not compile.
function(killdice_layer name)
  cmake_parse_arguments(arg "" "" "USES;PRIVATE" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  set(view ${PROJECT_BINARY_DIR}/layers/${name})
  file(MAKE_DIRECTORY ${view})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${view}/${name} SYMBOLIC)

  add_library(killdice_${name} STATIC ${sources})
  target_include_directories(killdice_${name} PUBLIC ${view})
  target_link_libraries(killdice_${name} PUBLIC ${arg_USES} PRIVATE ${arg_PRIVATE})
  killdice_options(killdice_${name})
  killdice_join_sources(killdice_${name})
endfunction()
