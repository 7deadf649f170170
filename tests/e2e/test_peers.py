"""The NumPy and Numba programs that killdice is timed against must play the same rules."""

import json
import math
import subprocess
import sys
from pathlib import Path

import pytest

PEER = Path(__file__).resolve().parents[2] / "benchmarks" / "peers" / "peer.py"
TRIALS = 1_000_000
# For each comparison of a whole run with the exact odds.
FALSE_ALARM = 1e-6
ONE_PIP_OFF = {"wall-game2": "reaction.loser=21", "mortar-medium": "ranging.seen_chance=81"}


def exact_odds(killdice, folder, *words):
    killdice("run", *words, "--engine", "exact", "--out", folder)
    odds = {(row["metric"], int(row["value"])): float(row["probability"])
            for row in killdice.table(f"{folder}/distributions.csv")}
    if (killdice.cwd / folder / "men.csv").exists():
        odds.update({("man", int(row["man"])): float(row["probability"])
                     for row in killdice.table(f"{folder}/men.csv")})
    return odds


def surprise(count, chance):
    """Chernoff's bound: a count this far out has a chance of exp(-surprise) at most."""
    def term(seen, expected):
        if seen == 0:
            return 0
        return seen * math.log(seen / expected) if expected > 0 else math.inf
    return term(count, TRIALS * chance) + term(TRIALS - count, TRIALS * (1 - chance))


def misfits(counts, odds):
    outcomes = set(counts) | set(odds)
    limit = math.log(2 * len(outcomes) / FALSE_ALARM)
    return [key for key in outcomes if surprise(counts.get(key, 0), odds.get(key, 0)) > limit]


@pytest.mark.parametrize("scenario", ONE_PIP_OFF)
@pytest.mark.parametrize("peer", ["numpy", "numba"])
def test_a_peer_matches_the_exact_engine(killdice, peer, scenario):
    pytest.importorskip(peer, reason="scripts/setup bench installs it")
    result = json.loads(subprocess.check_output(
        [sys.executable, "-B", PEER, peer, scenario, "--trials", str(TRIALS)]))
    assert result["trials_per_second"] == pytest.approx(TRIALS / result["seconds"])
    counts = {(metric, value): count for metric, histogram in result["histograms"].items()
              for value, count in enumerate(histogram)}
    counts.update({("man", man): count for man, count in enumerate(result["men"], 1)})

    assert misfits(counts, exact_odds(killdice, "same", scenario)) == []
    assert misfits(counts, exact_odds(killdice, "off", scenario, "--set", ONE_PIP_OFF[scenario]))
