"""The example rules files find what they say, and the articles' games are the built-in ones."""

import re

import pytest

from conftest import ROOT

GALLERY = ROOT / "examples" / "rules"
NAMES = sorted(path.stem for path in GALLERY.glob("*.kd"))
FIGURE = re.compile(r"^# (\w+): (-?[\d.]+)(%| on average)$", re.MULTILINE)
# Over some thirty figures, five standard errors give a false alarm about once in 50,000 seeds.
ERRORS = 5


def trials_for(name):
    return "100k" if name.startswith("town") else "2M"


@pytest.mark.parametrize("name", NAMES)
def test_an_example_finds_what_it_says_on_the_fast_engine(killdice, name):
    figures = FIGURE.findall((GALLERY / f"{name}.kd").read_text())
    assert figures
    done = killdice("run", GALLERY / f"{name}.kd", "--trials", trials_for(name), "--out", "out")
    includes = re.search(r"\b(include|sheet)\(", (GALLERY / f"{name}.kd").read_text())
    assert re.fullmatch("killdice: note: out holds the whole text of .*\n" if includes else "",
                        done.stderr)
    found = {row["metric"]: row for row in killdice.table("out/summary.csv")}
    for metric, said, unit in figures:
        row, scale = found[metric], 100 if unit == "%" else 1
        rounding = 0.5 * 10 ** -len(said.partition(".")[2])
        error = scale * float(row["sd"]) / int(row["trials"]) ** 0.5
        assert abs(scale * float(row["mean"]) - float(said)) <= rounding + ERRORS * error, metric


@pytest.mark.parametrize("name, built_in, changes", [
    ("wall", "wall-game2", "attacker.squads=4 attacker.hmg=5 defender.grenades=4 squad.men=4"),
    ("barrage", "mortar-medium", "mortar.calibre=heavy cover.canopy_chance=30 target.men=11"),
    ("town", "town-game2", "attacker.squads=12 town.last_stand=15 town.armory_rooms=2"),
])
def test_an_articles_game_has_the_built_in_means(killdice, name, built_in, changes):
    sets = [word for change in changes.split() for word in ("--set", change)]
    for row in killdice.rows("compare", GALLERY / f"{name}.kd", built_in, *sets,
                             "--trials", trials_for(name)):
        # Twice a joint 95% interval is more than five standard errors.
        assert abs(float(row["difference"])) <= float(row["ci_high"]) - float(row["ci_low"]), row


@pytest.mark.parametrize("name, words", [
    ("wall", "take_hits"), ("barrage", "A bomb bursts"), ("town", "Turn 1: the attack falls on"),
    ("wall-mortar", "drop_bomb"),
])
def test_explain_tells_the_battle(killdice, name, words):
    assert words in killdice("explain", GALLERY / f"{name}.kd").stdout


def test_the_cookbook_lists_every_example():
    page = (ROOT / "docs" / "cookbook.md").read_text()
    assert [name for name in NAMES if f"`{name}`" not in page] == []
