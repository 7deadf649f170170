#!/usr/bin/env bash
# How killdice 1.0.0 made the folders here: one for each line of commands.txt and, for a sweep, its
# two pieces as well. Every later release must open them as they are, so do not make them again.
#   make.sh PATH/TO/killdice [FOLDER WITH ANOTHER commands.txt]
set -euo pipefail
killdice=$(realpath "$1")
cd "${2:-$(dirname "$0")}"

while read -r folder line; do
  read -r -a words <<<"$line"
  play=("$killdice" "${words[@]}" --threads 1 --quiet)
  "${play[@]}" --out "$folder" >/dev/null
  if [[ ${words[0]} == sweep ]]; then
    "${play[@]}" --shard 1/2 --out "$folder-1" >/dev/null
    "${play[@]}" --shard 2/2 --out "$folder-2" >/dev/null
  fi
done <commands.txt
