if(KILLDICE_TESTS)
  file(GLOB sources CONFIGURE_DEPENDS generate/*.cpp)
  add_executable(killdice_generate ${sources})
  target_link_libraries(killdice_generate PRIVATE killdice_sim)
  target_compile_options(killdice_generate PRIVATE -O0)
  killdice_options(killdice_generate)
  add_custom_target(regenerate COMMAND killdice_generate ${PROJECT_SOURCE_DIR} VERBATIM)
  add_test(NAME generated_files COMMAND killdice_generate ${PROJECT_SOURCE_DIR} --check)
endif()

if(KILLDICE_INSTALL)
  include(install.cmake)
endif()

# CPack's settings are for the whole build, so a parent project's are left alone.
if(KILLDICE_INSTALL AND PROJECT_IS_TOP_LEVEL)
  include(packages.cmake)
endif()
