#!/usr/bin/env bash
# How killdice 1.1.0 made the folders here, one for each line of commands.txt. The first piece of each
# job is finished, and all the rest are not. Every later release must open them as they are, so do
# not make them again.
#   make.sh PATH/TO/killdice
set -euo pipefail
killdice=$(realpath "$1")
cd "$(dirname "$0")"

# Ctrl-C comes within the job's one cell, so its journal ends with that cell's progress.
interrupt() {
  env --default-signal=INT "$@" >/dev/null 2>&1 &
  until [[ -e $folder/manifest.json ]]; do sleep 0.01; done
  sleep 0.1
  kill -INT $!
  wait $! || test $? -eq 130
}

# A folder in the place of a table stops the job as it finishes, and then its journal's end is lost.
tear() {
  mkdir -p "$folder"/{cells,balance}.csv
  "$@" --force >/dev/null 2>&1 || test $? -eq 3
  rm -r "$folder"/*.csv
  truncate --size -150 "$folder/killdice.journal"
}

while read -r folder line; do
  read -r -a words <<<"$line"
  play=("$killdice" "${words[@]}" --threads 1 --quiet --out "$folder")
  case $folder in
    *-1) "${play[@]}" >/dev/null ;;
    run* | precision) interrupt "${play[@]}" ;;
    *) tear "${play[@]}" ;;
  esac
done <commands.txt
