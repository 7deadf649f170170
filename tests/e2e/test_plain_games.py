"""The plain C++ that whole games are timed against must play the same rules as their files."""

import csv
import math
import runpy
import subprocess
from collections import Counter, defaultdict

import pytest
from conftest import PROGRAM, ROOT

PLAIN = PROGRAM.parent / "benchmarks" / "killdice_plain"
BENCHMARK = runpy.run_path(str(ROOT / "benchmarks" / "whole_games.py"))
GAMES = BENCHMARK["GAMES"]
# The interpreter is slow on large forces, so the second size is a small one.
OTHER_SIZE = {"armour": 3, "cards": 4, "companies": 2, "fleets": 8, "gangs": 4, "hedgerow": 2,
              "platoon": 1, "ships": 3}
TRIALS = 200
PLAIN_TRIALS = 10_000
# For each comparison of two whole runs.
FALSE_ALARM = 1e-6

pytestmark = pytest.mark.skipif(not PLAIN.exists(), reason="it is built with the benchmarks")


def histograms(rows):
    counts = defaultdict(Counter)
    for row in rows:
        counts[row["metric"]][int(row["value"])] = int(row["count"])
    return counts


def play_plainly(name, *size):
    output = subprocess.check_output([PLAIN, name, str(PLAIN_TRIALS), "1", *map(str, size)],
                                     text=True)
    return histograms(csv.DictReader(output.splitlines()))


def surprise(count, chance):
    """Chernoff's bound: a count this far out has a chance of exp(-surprise) at most."""
    return sum(seen * math.log(seen / (TRIALS * share))
               for seen, share in [(count, chance), (TRIALS - count, 1 - chance)] if seen > 0)


def misfits(interpreted, plain):
    """The tails in which the runs differ.

    If the rules are the same, the interpreter's trials are a draw without replacement from those of
    both runs, and the bound holds for such a draw too.
    """
    surprises = {}
    for metric, counts in interpreted.items():
        both = counts + plain[metric]
        ours = pooled = 0
        for value in sorted(both)[:-1]:
            ours += counts[value]
            pooled += both[value]
            surprises[metric, value] = surprise(ours, pooled / (TRIALS + PLAIN_TRIALS))
    limit = math.log(2 * len(surprises) / FALSE_ALARM)
    return [tail for tail, found in surprises.items() if found > limit]


@pytest.mark.parametrize("is_usual", [True, False], ids=["usual size", "other size"])
@pytest.mark.parametrize("name", GAMES)
def test_a_plain_game_matches_the_interpreter(killdice, name, is_usual):
    usual, other = GAMES[name].usual_size, OTHER_SIZE[name]
    size, wrong_size = (usual, other) if is_usual else (other, usual)
    rules, *settings = BENCHMARK["rules_and_settings"](name, size)
    killdice("run", rules, *([] if is_usual else settings), "--engine", "reference",
             "--threads", 1, "--trials", TRIALS, "--out", "interpreted")
    interpreted = histograms(killdice.table("interpreted/distributions.csv"))
    plain = play_plainly(name, size)

    assert list(plain) == list(interpreted)
    assert {counts.total() for counts in plain.values()} == {PLAIN_TRIALS}
    assert misfits(interpreted, plain) == []
    assert misfits(interpreted, play_plainly(name, wrong_size))


@pytest.mark.parametrize("name", GAMES)
def test_a_plain_game_has_its_usual_size_by_default(name):
    assert play_plainly(name) == play_plainly(name, GAMES[name].usual_size)


@pytest.mark.parametrize("words", ["", "chess 1 1", "gangs ten 1", "gangs 1 -1", "gangs 1 1 0"])
def test_a_wrong_command_is_shown_the_usage(words):
    done = subprocess.run([PLAIN, *words.split()], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith("Usage: ")
