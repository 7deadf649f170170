# shellcheck shell=bash
# What the scripts share. Sourcing it makes the top of the source tree the current folder.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit

build_dir=${KILLDICE_BUILD_DIR:-build}
cores=$(nproc)

# Debian's packages serve /usr/bin/python3, which may not be the first python3 on the PATH.
python=/usr/bin/python3
[[ -x $python ]] || python=python3

step() {
  printf '==> %s\n' "$*" >&2
}

# configure program|all [CMAKE OPTION]...
# `all` turns on the tests and the benchmarks. A build folder that exists keeps its generator and
# every setting that is not given.
configure() {
  local options=()
  if [[ ! -f $build_dir/CMakeCache.txt ]]; then
    options+=(-DKILLDICE_TESTS=OFF -DKILLDICE_BENCHMARKS=OFF)
    if command -v ninja >/dev/null; then options+=(-G Ninja); fi
  fi
  if [[ $1 == all ]]; then options+=(-DKILLDICE_TESTS=ON -DKILLDICE_BENCHMARKS=ON); fi
  step "Configuring $build_dir"
  cmake -S . -B "$build_dir" --log-level=WARNING "${options[@]}" "${@:2}"
}

# build TARGET
build() {
  step "Building $1"
  cmake --build "$build_dir" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$cores}" --target "$1"
}

run_tests() {
  step "Testing"
  ctest --test-dir "$build_dir" --parallel "$cores" --output-on-failure --no-tests=error
}
