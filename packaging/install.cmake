# No installed file holds the prefix, so the tree can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# Libraries outside the system's folders, such as a conda environment's, must still be found.
set_target_properties(killdice_api PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
set(cmake_package ${CMAKE_INSTALL_LIBDIR}/cmake/killdice)
install(TARGETS killdice_api EXPORT killdice LIBRARY FILE_SET HEADERS
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT killdice NAMESPACE killdice:: FILE killdice-config.cmake
        DESTINATION ${cmake_package})
write_basic_package_version_file(killdice-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/killdice-config-version.cmake
        DESTINATION ${cmake_package})

if(NOT TARGET killdice)
  return()
endif()

# The program finds its drawing package from bin/, and the shells find one another's completion, so
# these places are fixed.
set_target_properties(killdice PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS killdice DESTINATION bin)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/report/killdice_report/
        DESTINATION ${KILLDICE_INSTALLED_PACKAGE} PATTERN __pycache__ EXCLUDE)
cmake_path(GET KILLDICE_INSTALLED_PAGE PARENT_PATH page_folder)
install(FILES ${PROJECT_BINARY_DIR}/workbench.html DESTINATION ${page_folder} OPTIONAL)
install(FILES completion/bash.sh DESTINATION share/bash-completion/completions RENAME killdice)
install(FILES completion/zsh.zsh DESTINATION share/zsh/vendor-completions RENAME _killdice)
install(FILES completion/fish.fish DESTINATION share/fish/vendor_completions.d RENAME killdice.fish)

install(DIRECTORY ${PROJECT_SOURCE_DIR}/scenarios DESTINATION ${CMAKE_INSTALL_DATADIR}/killdice)
# The cluster scripts find the program from here.
set(cluster ${PROJECT_SOURCE_DIR}/scripts/cluster)
install(PROGRAMS ${cluster}/with-parallel ${cluster}/with-slurm ${cluster}/slurm-piece.sh
        DESTINATION share/killdice/cluster)
install(FILES ${cluster}/common.sh DESTINATION share/killdice/cluster)
install(FILES killdice.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/examples TYPE DOC
        PATTERN build EXCLUDE)
