# Every library comes from the system; scripts/setup installs Debian's packages of them.
find_package(Boost 1.74 CONFIG REQUIRED)
find_package(Eigen3 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(hwy CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(tomlplusplus CONFIG REQUIRED)

# Random123 ships no CMake package. Few systems have it, and lib/dice can do without.
find_path(RANDOM123_INCLUDE_DIR Random123/philox.h)
add_library(killdice_random123 INTERFACE)
if(RANDOM123_INCLUDE_DIR)
  target_include_directories(killdice_random123 SYSTEM INTERFACE ${RANDOM123_INCLUDE_DIR})
endif()
