#!/usr/bin/env bash
# How killdice 1.0.0 made the folders here. Every later release must open them as they are, so do
# not make them again: give a new format a folder of its own.
#   make.sh PATH/TO/killdice
set -euo pipefail
killdice=$(realpath "$1")
cd "$(dirname "$0")"
sweep=("$killdice" sweep scenario.toml --engine reference --trials 10k --threads 1 --quiet)

"${sweep[@]}" --out finished >/dev/null
"${sweep[@]}" --shard 1/2 --out piece-1 >/dev/null
"${sweep[@]}" --shard 2/2 --out piece-2 >/dev/null

# A folder named cells.csv stops the job as it finishes, and then its journal is torn.
mkdir -p unfinished/cells.csv
"${sweep[@]}" --out unfinished --force >/dev/null 2>&1 || test $? -eq 3
rmdir unfinished/cells.csv
truncate --size $(($(stat --format %s unfinished/killdice.journal) / 2)) unfinished/killdice.journal
