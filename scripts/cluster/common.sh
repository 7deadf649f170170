# shellcheck shell=bash
# What the cluster scripts share. Sourcing it reads their arguments, PIECES DIR COMMAND..., into
# `pieces`, `out` and `job`, and sets `killdice` to the program and `folders` to the pieces' folders.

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
# shellcheck disable=SC2034
job=("${@:3}")

built=$(dirname "${BASH_SOURCE[0]}")/../../build/killdice
if ! killdice=$(command -v "${KILLDICE:-killdice}"); then
  if [[ -n ${KILLDICE:-} || ! -x $built ]]; then
    echo "$0: cannot find ${KILLDICE:-killdice}; build it, or set KILLDICE to its path" >&2
    exit 2
  fi
  killdice=$built
fi
killdice=$(realpath -- "$killdice")

folders=()
for ((piece = 1; piece <= pieces; ++piece)); do
  folders+=("$out.pieces/$piece-of-$pieces")
done
mkdir -p "$out.pieces"
