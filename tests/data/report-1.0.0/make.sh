#!/bin/sh
# How these folders were made, with killdice 1.0.0 on the PATH. Its tables lack margins that later
# releases write, so they must not be made again with one of those.
set -eu
killdice sensitivity wall-game2 --vary attacker.squads=2..4 --vary defender.hmg=0..2 --trials 64 \
  --out sensitivity
killdice compare mortar-medium mortar-medium --set mortar.caliber=heavy --set-b mortar.rounds=3 \
  --trials 1000 --out compare
rm sensitivity/killdice.journal compare/killdice.journal
