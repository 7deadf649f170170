#!/usr/bin/env bash
# How killdice 1.1.0 made the folders here, from input that later releases refuse or read otherwise.
# Every later release must open them as they are, so do not make them again.
#   make.sh PATH/TO/killdice
set -euo pipefail
killdice=$(realpath "$1")
cd "$(dirname "$0")"
../kinds/make.sh "$killdice" .

# A folder named cells.csv stops the job as it finishes.
unfinished() {
  local folder=$1
  shift
  mkdir -p "$folder/cells.csv"
  "$killdice" "$@" --threads 1 --quiet --out "$folder" --force >/dev/null 2>&1 || test $? -eq 3
  rmdir "$folder/cells.csv"
}
unfinished tens-unfinished sweep tens.kd --vary need=11,21 --trials 1k
unfinished table-unfinished sweep table.kd --vary less=1,3 --trials 1k
for piece in 1 2; do
  "$killdice" run thousands.toml --trials 1k --shard $piece/2 --quiet --out thousands-$piece >/dev/null
done

# It stopped at its first look, before any trial had met the rare result.
early=(run magazine.kd --precision 0.005 --seed 4)
"$killdice" "${early[@]}" --threads 1 --quiet --out early >/dev/null
unfinished early-unfinished "${early[@]}"

# Its exact odds were cut short, where only the rarest trials fit the test.
"$killdice" run long-run.kd --given 't>=58' --engine exact --quiet --out long-run >/dev/null
