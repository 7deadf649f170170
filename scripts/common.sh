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

# build TARGET...
build() {
  step "Building $*"
  cmake --build "$build_dir" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$cores}" --target "$@"
}

run_tests() {
  step "Testing"
  ctest --test-dir "$build_dir" --parallel "$cores" --output-on-failure --no-tests=error
}

# The page's locked packages, unless they are there already.
install_npm_packages() {
  command -v npm >/dev/null || scripts/setup node
  local installed=web/page/node_modules/installed-lock.json
  if cmp --silent web/page/package-lock.json "$installed"; then return; fi
  step "Installing the page's npm packages"
  npm --prefix web/page ci --ignore-scripts --no-audit --no-fund
  cp web/page/package-lock.json "$installed"
}

# The Debian 12 mirror that this machine's apt uses, unless DEBIAN_MIRROR names another.
debian_mirror() {
  local mirror=${DEBIAN_MIRROR:-}
  # shellcheck disable=SC2016 # apt expands it
  [[ $mirror ]] || mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' \
    'Release: bookworm' 'Identifier: Packages' | sed -n 1p)
  if [[ -z $mirror ]]; then
    echo "$0: apt has no source for bookworm; set DEBIAN_MIRROR to a mirror's address" >&2
    return 2
  fi
  echo "$mirror"
}

# clone_head FOLDER: a clone of the checkout's last commit, from a git URL. One that is there
# already is brought up to date, and keeps what it has built.
clone_head() {
  [[ -d $1/.git ]] || git clone --quiet --no-checkout "file://$PWD" "$1"
  git -C "$1" fetch --quiet origin HEAD
  git -C "$1" checkout --quiet --force --detach FETCH_HEAD
  step "Using commit $(git -C "$1" rev-parse --short HEAD)"
}
