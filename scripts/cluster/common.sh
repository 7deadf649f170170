# shellcheck shell=bash
# What the cluster scripts share. Sourcing it reads their arguments, PIECES DIR COMMAND..., into
# `pieces` and `out`, the `job` that each piece is given, and the `merge_options`. It sets
# `killdice` to the program, and `here` to this folder.

fail() {
  echo "$0: $*" >&2
  exit 2
}

if (($# < 4)) || [[ ! $1 =~ ^[1-9][0-9]*$ || -z $2 || ! $3 =~ ^(run|sweep)$ ]]; then
  cat >&2 <<EOT
Usage: $0 PIECES DIR run|sweep SCENARIO [OPTION]...

Does the job in PIECES pieces, under DIR.pieces, and merges them into DIR. Give neither --shard nor
--out. The same command goes on with a job that was stopped.
EOT
  exit 2
fi

pieces=$1
out=$(realpath --canonicalize-missing --no-symlinks -- "$2")
whole_job=("${@:3}")

# How the results are shown is for the merge alone. killdice takes no value that starts with --, so
# a word that looks like an option is one.
job=()
merge_options=()
for ((word = 0; word < ${#whole_job[@]}; ++word)); do
  case ${whole_job[word]} in
    --shard | --shard=* | --out | --out=*)
      fail "leave out ${whole_job[word]%%=*}; PIECES and DIR stand for it"
      ;;
    --dry-run | --help | -h) fail "give ${whole_job[word]} to killdice itself" ;;
    --format | --sort | --top) merge_options+=("${whole_job[@]:word++:2}") ;;
    --format=* | --sort=* | --top=* | --report) merge_options+=("${whole_job[word]}") ;;
    --force | --quiet) merge_options+=("${whole_job[word]}") ;&
    *) job+=("${whole_job[word]}") ;;
  esac
done

# After the PATH comes the program that these scripts were built or installed with.
here=$(dirname "${BASH_SOURCE[0]}")
killdice=$(command -v "${KILLDICE:-killdice}") || true
for own in "$here/../../build/killdice" "$here/../../../bin/killdice"; do
  if [[ -z $killdice && -z ${KILLDICE:-} && -x $own ]]; then killdice=$own; fi
done
[[ $killdice ]] || fail "cannot find ${KILLDICE:-killdice}; build it, or set KILLDICE to its path"
killdice=$(realpath -- "$killdice")

# Exits, with killdice's message, if the merge or the first piece would be refused. The second
# check's notes would repeat the first's, so it is heard only if it fails.
check_job() {
  "$killdice" "${whole_job[@]}" --out "$out" --dry-run >/dev/null || exit
  local refusal
  refusal=$("$killdice" "${job[@]}" --shard "1/$pieces" --out "$out.pieces/1-of-$pieces" \
    --dry-run 2>&1 >/dev/null) || {
    local status=$?
    echo "$refusal" >&2
    exit "$status"
  }
}
