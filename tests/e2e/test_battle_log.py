"""What happened in the battle: tallies, the timeline, coverage, and a story with no print."""

import pytest

from sheets import bridge, write

DUEL = """stubborn = param(1, 0, 1)
UNITS = sheet("units.csv", lists=["Rules"])


def rally(unit):
    unit.men += 1


def shoot(unit, target):
    hits = pool(2, d2).at_least(2)
    if "Steady" in target.card.rules and target.men < 0:
        rally(target)
    target.men -= hits
    tally("hits", hits, by=unit.name)
    tally("volleys")


def play():
    red, blue = [record(name=card.name, card=card, men=card.men) for card in UNITS.values()]
    for turn in range(1, 4):
        shoot(red, blue)
        shoot(blue, red)
        track(turn, lead=red.men - blue.men, hurt=red.men < 10)
        if turn == 2 and chance(75):
            break
    return result(red_wins=red.men > blue.men, lost=20 - red.men - blue.men)
"""


@pytest.fixture
def duel(killdice):
    write(killdice, "units.csv", "Name,Men,Hat,Rules\nRed,10,tall,Steady\nBlue,10,flat,Scout\n")
    return write(killdice, "duel.kd", DUEL)


def near(value):
    """Of 200,000 trials: over five standard errors for each figure here."""
    return pytest.approx(value, abs=0.025)


@pytest.mark.parametrize("engine", ["vector", "reference"])
def test_tallies_and_the_timeline_have_their_known_values(killdice, duel, engine):
    killdice("run", duel, "--engine", engine, "--trials", "200k", "--out", "out")
    tallies = {(row["tally"], row["by"]): float(row["mean"])
               for row in killdice.table("out/tallies.csv")}
    assert tallies == {("hits", ""): near(4.5), ("hits", "Red"): near(2.25),
                       ("hits", "Blue"): near(2.25), ("volleys", ""): near(4.5)}
    assert tallies["hits", ""] == pytest.approx(float(killdice.table("out/cells.csv")[0]["lost"]))
    steps = {(int(row["step"]), row["name"]): row for row in killdice.table("out/timeline.csv")}
    assert [float(steps[turn, "lead"]["reached"]) for turn in (1, 2, 3)] == [1, 1, near(0.25)]
    assert [float(steps[turn, "hurt"]["mean"]) for turn in (1, 2, 3)] == [
        near(3 / 4), near(15 / 16), near(63 / 64)]
    assert [steps[1, "lead"][key] for key in ("p05", "p50", "p95")] == ["-2", "0", "2"]
    assert float(steps[3, "lead"]["leader_wins"]) == 1


def test_both_sampling_engines_keep_the_same_log_of_a_whole_game(killdice):
    for engine in ("vector", "reference"):
        killdice("run", bridge(killdice), "--engine", engine, "--trials", "20k", "--out", engine)
    for name, keys in (("tallies", ("tally", "by")), ("timeline", ("step", "name"))):
        fast, plain = ({tuple(row[key] for key in keys): row
                        for row in killdice.table(f"{engine}/{name}.csv")}
                       for engine in ("vector", "reference"))
        assert len(fast.keys() & plain.keys()) >= 12
        for key in fast.keys() & plain.keys():
            # The two widths are some five and a half standard errors of the difference.
            room = sum(float(row["ci_high"]) - float(row["ci_low"])
                       for row in (fast[key], plain[key]))
            assert abs(float(fast[key]["mean"]) - float(plain[key]["mean"])) <= room, key


def test_a_log_is_the_same_on_any_threads_and_in_pieces(killdice, duel):
    command = ["sweep", duel, "--vary", "units.Red.men=9,10", "--trials", "600k"]
    killdice(*command, "--threads", "1", "--out", "whole")
    for piece in "123":
        killdice(*command, "--shard", f"{piece}/3", "--out", piece)
    killdice("merge", "1", "2", "3", "--out", "joined")
    assert {"tallies.csv", "timeline.csv"} <= killdice.csv_bytes("whole").keys()
    assert killdice.csv_bytes("joined") == killdice.csv_bytes("whole")


@pytest.mark.parametrize("engine", ["vector", "reference"])
def test_a_log_is_of_the_battles_that_are_counted(killdice, duel, engine):
    killdice("run", duel, "--given", "lost==3", "--engine", engine, "--trials", "20k", "--out", "o")
    assert float(killdice.table("o/tallies.csv")[0]["mean"]) == 3


@pytest.mark.parametrize("engine", ["vector", "reference"])
@pytest.mark.parametrize("results, wins", [
    ("red_wins=luck == 1", 2 / 3), ("red_wins=luck == 1, draw=luck == 2", 1 / 3),
    ("men=luck", None),
])
def test_the_leader_wins_only_a_battle_that_is_won(killdice, engine, results, wins):
    write(killdice, "g.kd", "def play():\n    track(1, lead=-1)\n    luck = roll(d3)\n"
          f"    return result({results})\n")
    killdice("run", "g.kd", "--engine", engine, "--trials", "200k", "--out", "out")
    found = killdice.table("out/timeline.csv")[0]["leader_wins"]
    assert (float(found) == near(wins)) if wins else found == ""


def test_the_exact_engine_leaves_the_log_out(killdice, duel):
    row, = killdice.rows("run", duel, "--engine", "exact")
    assert float(row["lost"]) == pytest.approx(4.5)


def test_coverage_leads_with_what_never_happens(killdice, duel):
    told = killdice("coverage", duel, "--out", "out", "--report").stdout
    never = told[told.index("What never happens"):told.index("How often")]
    assert [word for word in ("rally", "target.men < 0", "stubborn", "Hat", "Scout")
            if word not in never] == []
    lines = {row["text"]: row for row in killdice.table("out/coverage.csv")
             if row["what"] == "line"}
    assert float(lines["break"]["battles"]) == near(0.75)
    assert float(lines["shoot(red, blue)"]["per_battle"]) == near(2.25)


def test_explain_tells_who_took_part_and_what_changed(killdice, duel):
    ask = ["explain", duel, "--where", "lost==12"]
    assert "shoot: Red, Blue. hits 2. Blue: men 10 to 8." in killdice(*ask).stdout
    assert "d2" not in killdice(*ask).stdout
    assert "d2" in killdice(*ask, "--dice").stdout
    assert "shoot" not in killdice(*ask, "--brief").stdout
