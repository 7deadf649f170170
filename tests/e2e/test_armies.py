"""Armies: lists of a sheet's units, with their counts, costs and upgrades."""

import pytest

from sheets import ARMIES, bring, means, write

RULES = """KIT = sheet("kit.csv")
UNITS = sheet("units.csv", links={"Options": KIT})


def has_leader(units):
    return any(unit.name == "Captain" for unit in units)


ours = army(UNITS, "Captain, 2 Marines (3 Extra Marine, Plasma Gun)", points=400, most="max",
            faction="side", upgrades="options", legal=has_leader)


def play():
    return result(units=len(ours), first=ours[0].men,
                  men=sum(unit.men + sum(kit.men for kit in unit.upgrades) for unit in ours))
"""


@pytest.fixture
def game(killdice):
    write(killdice, "kit.csv", "Name,Men,Points\nExtra Marine,1,10\nPlasma Gun,0,15\n")
    write(killdice, "units.csv", "Name,Side,Men,Points,Max,Options\nCaptain,Blue,1,50,1,\n"
          'Marines,Blue,5,100,3,"5x Extra Marine, Plasma Gun"\n"Orks, big",Green,20,90,9,\n')
    return write(killdice, "game.kd", RULES)


@pytest.mark.parametrize("engine", ["exact", "vector", "reference"])
@pytest.mark.parametrize("setting, units, first, men", [
    ("ours.points=300", 3, 1, 17),
    ("ours=2 Orks, big, Captain", 3, 20, 41),
    ("ours.Captain=0", 2, 5, 16),
    ("ours.Orks, big=2", 5, 1, 57),
    ("kit.Extra Marine.men=2", 3, 1, 23),
])
def test_an_army_is_its_records_in_order(killdice, game, engine, setting, units, first, men):
    found = means(killdice, game, "--set", setting, "--engine", engine, "--trials", "2k")
    assert found == {"units": units, "first": first, "men": men}


@pytest.mark.parametrize("army, words", [
    ("Captain, 2 Marines (3 Extra Marine, Plasma Gun)", "340 of 400 points"),
    ("2 Captain, 4 Marines, Orks, big", "legal, with too many points"),
    ("Captain, 3 Marines (5 Extra Marine)", "not legal"),
    ("2 Captain", "not legal"),
    ("Captain, Orks, big", "not legal"),
    ("Marines", "legal= rule"),
])
def test_any_army_is_played_and_its_cost_shown(killdice, game, army, words):
    assert words in killdice("run", game, "--set", f"ours={army}", "--trials", "9").stdout


def test_an_unknown_unit_is_refused_with_the_nearest(killdice, game):
    assert "Marines" in killdice.refuses("run", game, "--set", "ours=2 Marnies")


def test_armies_and_counts_are_varied(killdice, game):
    rows = killdice.rows("sweep", game, "--vary", "ours=[Captain],[Captain, Marines]",
                         "--vary", "ours.Captain=1..2", "--trials", "9")
    assert [float(row["men"]) for row in rows] == [1, 2, 6, 7]


def test_a_count_is_part_of_the_job_even_where_the_usual_list_has_it(killdice, game):
    command = ["sweep", game, "--vary", "ours=[Marines],[2 Marines]", "--trials", "9", "--out", "o"]
    killdice(*command)
    assert "another job" in killdice.refuses(*command, "--set", "ours.Captain=1")


def test_a_sweep_marks_an_illegal_army_and_a_search_leaves_it_out(killdice, game):
    rows = killdice.rows("sweep", game, "--vary", "ours.Captain=1..2", "--trials", "9")
    assert ["not legal" in row["reason"] for row in rows] == [False, True]
    rows = killdice.rows("balance", game, "--tune", "ours.Captain=1..3", "--target", "men=19",
                         "--engine", "exact", status=None)
    assert [row["ours.Captain"] for row in rows] == ["1"]


def test_a_scenarios_count_never_changes_a_later_list_unseen(killdice, game):
    write(killdice, "s.toml", 'rules = "game.kd"\n"ours.Marines" = 3\n')
    assert "ours.Marines = 3" in killdice.refuses("run", "s.toml", "--set", "ours=Captain")


def test_the_farm_has_its_known_odds(killdice):
    bring(killdice, ARMIES / "farm.kd", ARMIES / "farm.csv")
    # Five standard errors, and the rounding of the known figure.
    found = means(killdice, "farm.kd", "--trials", "100k")
    assert found["attacker_wins"] == pytest.approx(0.780, abs=0.007)
