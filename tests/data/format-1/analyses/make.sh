#!/usr/bin/env bash
# How killdice 1.1.0 made the folders here: one for each line of commands.txt and, for a sweep, its
# two pieces as well. Every later release must open them as they are, so do not make them again.
#   make.sh PATH/TO/killdice
set -euo pipefail
exec "$(dirname "$0")/../kinds/make.sh" "$1" "$(dirname "$0")"
