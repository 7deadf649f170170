# Every library comes from the system; scripts/setup installs Debian's packages of them.
find_package(Boost 1.74 CONFIG REQUIRED)
find_package(Eigen3 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(hwy CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(tomlplusplus CONFIG REQUIRED)
# libzip's own CMake files would need its command-line tools too.
find_library(KILLDICE_ZIP_LIBRARY zip REQUIRED)
find_path(KILLDICE_ZIP_HEADERS zip.h REQUIRED)
add_library(libzip::zip UNKNOWN IMPORTED)
set_target_properties(libzip::zip PROPERTIES IMPORTED_LOCATION ${KILLDICE_ZIP_LIBRARY}
                      INTERFACE_INCLUDE_DIRECTORIES ${KILLDICE_ZIP_HEADERS})
