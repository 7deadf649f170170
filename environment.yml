# Everything that builds and tests killdice without Debian's packages. docs/install.md has the steps.
name: killdice
channels:
  - conda-forge
  - nodefaults
dependencies:
  # The build
  - cxx-compiler
  - cmake >=3.25
  - ninja
  - cli11
  - eigen
  - fmt
  - libboost-devel
  - libhwy
  - libiconv
  - libzip
  - nlohmann_json
  - tomlplusplus
  # Reports
  - python >=3.9
  - matplotlib-base >=3.6
  - pandas >=1.5
  - xlsxwriter >=3.0
  # Tests and benchmarks
  - benchmark
  - catch2 >=3
  - pytest
