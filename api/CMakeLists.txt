# The one library that is installed. The layers are linked into it, and hidden.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
file(GLOB headers CONFIGURE_DEPENDS include/killdice/*.hpp)
add_library(killdice_api SHARED ${sources})
add_library(killdice::killdice ALIAS killdice_api)
target_sources(killdice_api PUBLIC FILE_SET HEADERS BASE_DIRS include FILES ${headers})
target_compile_features(killdice_api PUBLIC cxx_std_20)
target_link_libraries(killdice_api PRIVATE killdice_service)
target_link_options(killdice_api PRIVATE LINKER:--exclude-libs,ALL)
killdice_options(killdice_api)
killdice_join_sources(killdice_api)

# A minor release may add members to the structs, so it needs its callers compiled again.
set_target_properties(killdice_api PROPERTIES
  OUTPUT_NAME killdice
  EXPORT_NAME killdice
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
