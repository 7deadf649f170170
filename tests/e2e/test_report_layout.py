"""What a report puts first, what it folds away, and what of that is printed."""

import html
import json
import re
import shutil

import numpy as np
import pytest

from conftest import ROOT
from drawing import Drawn, cells_of, killdice_report, misplaced_text, text_at, words

FEW = ("--trials", "200")
MINE = """
kind = "assault"
title = "The mill"
description = "Four squads rush it."
attacker.squads = 4
fire.targeting = "paired"
"""
RULES = ROOT / "examples" / "rules"


def brief(killdice, *command):
    killdice(*command, "--out", "out", "--force")
    return json.loads(killdice("report", "out", "--brief").stdout)


def forces(found):
    return {entry["label"]: entry["value"] for entry in found["background"]["forces"][0]["entries"]}


def rows(table):
    return [row["entries"] for row in table["rows"]]


def town_of(found):
    return [(chart["panels"], chart["keys"]) for chart in found["figures"]
            if chart["name"] == "town"]


def page_of(killdice, *command):
    """The page's markup, without its style and its pictures."""
    killdice(*command, "--out", "out", "--report")
    page = (killdice.cwd / "out" / "report.html").read_text(encoding="utf-8")
    return re.sub(r'base64,[^"]*', "", page[page.index("<body>"):])


def test_the_forces_and_the_changes_come_before_the_figures_and_are_not_folded(killdice):
    (killdice.cwd / "mine.toml").write_text(MINE)
    page = page_of(killdice, "run", "mine.toml", *FEW)
    parts = ["The mill", "Four squads rush it.", "Attacker wins: ", "Forces",
             '<div class="unusual"><dt>Attacking squads</dt><dd>4</dd>',
             "<div><dt>Defending HMGs</dt><dd>2</dd>", "Changed from the defaults", ">paired<",
             ">spread<", "<figure", "How many", "<details", "the articles"]
    positions = [page.index(part) for part in parts]
    assert positions == sorted(positions)
    assert re.findall(r'<figure id="(.*?)"', page[:page.index("<details")]) == [
        "endings", "distribution-attacker_killed", "distribution-defender_killed"]
    assert page.count("<figure") == len(list((killdice.cwd / "out" / "figures").glob("*.png"))) > 3


def test_what_was_varied_is_told_from_what_was_changed(killdice):
    found = brief(killdice, "sweep", "wall-game2", "--trials", "1", "--set", "support.squads=0",
                  "--vary", "attacker.squads=1..5", "--vary", "defender.hmg=0,2,6",
                  "--vary", "defender.grenades=1", "--vary", "fire.spot_chance=0..100:10")
    assert list(forces(found).values()) == [
        "varied: 1 to 5", "0", "3", "0", "2", "varied: 0, 2 or 6", "1"]
    assert [row[:3] for row in rows(found["background"]["changes"][0])] == [
        ["Supporting squads", "0", "1"], ["Defending grenades a squad", "1", "3"],
        ["Chance to spot the attack (%)", "varied: 11 values from 0 to 100", "70"]]
    unchanged, = brief(killdice, "run", "wall-game2", *FEW)["background"]["changes"]
    assert (unchanged["rows"], unchanged["note"]) == ([], "Nothing.")


def test_a_comparison_says_how_its_sides_differ_and_a_list_of_scenarios_has_no_forces(killdice):
    found = brief(killdice, "compare", "wall-game2", "wall-game2", *FEW,
                  "--set-b", "defender.hmg=3", "--set-b", "grenades.opening_fire=true")
    assert [row[1:] for row in rows(found["setting"][0])] == [["no", "yes"], ["2", "3"]]
    found = brief(killdice, "check", "town-game1", "wall-game2", "--trials", "20k")
    assert not (found["background"]["forces"] or found["background"]["changes"])
    assert not (found["setting"] or town_of(found))


@pytest.mark.parametrize("command, shown", [
    ("run town-game2", "endings town"),
    ("run mortar-light", "distribution-killed ground endings"),
    ("sweep wall-game2 --vary defender.hmg=0,1", "curve endings"),
    ("sweep town-game2 --vary defender.hmg=0,1 --vary plan.walls=1,2", "heat-map odds-card town"),
    ("sensitivity town-game2 --vary attacker.squads=8,12", "readings indices town"),
    ("compare mortar-light mortar-heavy", "differences"),
])
def test_three_figures_at_most_are_open_and_they_come_first(killdice, command, shown):
    charts = Drawn(killdice, *command.split(), *FEW).content.charts
    assert [chart.name for chart in charts if not chart.folded] == shown.split()
    assert [chart.folded for chart in charts] == sorted(chart.folded for chart in charts)


def test_a_towns_map_has_its_houses_its_links_and_its_route(killdice):
    axes = Drawn(killdice, "run", "town-game2", *FEW, "--set", "town.houses=4",
                 "--set", "town.links=[[1,2],[2,1],[2,4],[1,3]]", "--set", "town.armory=4",
                 "--set", "defender.walls=2").panels("town")[0]
    assert words(axes.texts) == [f"{house} ×4" for house in (1, 2, 3, 4)]
    houses = np.array(list(text_at(axes)))

    def house_at(end):
        """An arrow stops just short of its houses."""
        distances = np.linalg.norm(houses - end, axis=1)
        assert distances.min() < 0.3
        return str(1 + distances.argmin())

    lines = [("".join(map(house_at, line._posA_posB)), line.get_linewidth() > 1)
             for line in axes.patches]
    assert lines == [("12", False), ("13", False), ("24", False), ("12", True), ("24", True)]


def test_a_town_of_the_first_release_gets_its_map_and_its_forces(killdice, data):
    shutil.copytree(data / "format-1" / "kinds" / "town", killdice.cwd / "old")
    assert "town" not in killdice.manifest("old")
    old = json.loads(killdice("report", "old", "--brief").stdout)
    new = brief(killdice, "run", "town-game2", *FEW)
    assert town_of(old) == town_of(new) != []
    assert forces(old) == forces(new)
    assert "town" in killdice_report.figures(killdice_report.load(killdice.cwd / "old"))


def test_a_rules_file_has_its_text_and_no_talk_of_the_articles(killdice):
    text = (RULES / "firefight.kd").read_text() + "# </pre><b> & so on\n"
    (killdice.cwd / "mine.kd").write_text(text)
    page = page_of(killdice, "run", "mine.kd", "--set", "rifles=10", *FEW)
    shown = re.search(r'<pre class="rules">(.*?)</pre>', page[:page.index("<details")], re.DOTALL)
    assert html.unescape(shown[1]) == text.rstrip("\n")
    assert "<dt>Rifles</dt><dd>10</dd>" in page and "article" not in page


def test_a_house_rule_leads_and_the_rules_that_it_includes_are_folded(killdice):
    found = brief(killdice, "run", RULES / "wall-sandbags.kd", *FEW)
    groups = found["background"]["forces"]
    assert [group["title"] for group in groups] == ["House rule", "Main numbers"]
    assert forces(found) == {"Sandbags": "33", "Smoke": "50"}
    assert [(text["title"], text["folded"]) for text in found["background"]["files"]] == [
        ("The rules: wall-sandbags.kd", False), ("Included rules: wall.kd", True)]


def test_whole_numbers_print_whole(killdice):
    bombs = ("mortar-light", "--metric", "bombs", "--trials", "5000")
    assert brief(killdice, "run", *bombs)["sentence"].startswith("Bombs fired: 6 on average")
    sweep = Drawn(killdice, "sweep", *bombs, "--vary", "mortar.tubes=1,2",
                  "--vary", "mortar.rounds=3,5")
    assert list(text_at(sweep.panels("odds-card")[0]).values()) == ["3", "5", "6", "10"]
    assert [row[-1] for row in cells_of(sweep.content.tables[0])] == ["3", "5", "6", "10"]
    assert ".0" not in sweep.content.sentence
    found = brief(killdice, "compare", "mortar-light", *bombs, "--set-b", "mortar.rounds=4")
    row, = (row for row in rows(found["tables"][0]) if row[0] == "Bombs fired")
    assert [cell.split()[0] for cell in row[1:4]] == ["6", "4", "-2"]
    curve = Drawn(killdice, "sweep", *bombs, "--vary", "mortar.rounds=1,10").panels("curve")[0]
    assert curve.yaxis.get_major_formatter().format_ticks([0, 2.5, 5]) == ["0", "2.5", "5"]


def test_a_heat_map_runs_the_same_way_up_as_its_card(killdice):
    sweep = Drawn(killdice, "sweep", "wall-game2", *FEW, "--vary", "defender.hmg=0,2,4",
                  "--vary", "attacker.squads=1,3")
    heat, card = sweep.panels("heat-map")[0], sweep.panels("odds-card")[0]
    assert heat.yaxis_inverted() and card.yaxis_inverted()
    assert text_at(heat) == text_at(card)
    assert words(heat.get_yticklabels()) == words(card.get_yticklabels()) == ["0", "2", "4"]


@pytest.mark.parametrize("command", [
    "sweep mortar-light --cells long.csv",
    "sweep wall-game2 --cells long.csv --vary defender.hmg=0..7 --given attacker_killed>=1",
    "balance wall-game2 --tune defender.hmg=0..2 --tune attacker.squads=2..4 "
    "--target attacker_win=1%..99% --target attacker_killed=0..12 --target defender_killed=0..20 "
    "--target taken_in_melee=1%..99%",
], ids=["rows", "squares", "goals"])
def test_no_text_is_cut_off_or_runs_into_another(killdice, command):
    (killdice.cwd / "long.csv").write_text(
        "label\nA very long label that goes on and on about the mill and the bridge at dawn\n"
        "Очень длинное название роты с пулемётами и гранатами\nshort\n", encoding="utf-8")
    charts = Drawn(killdice, *command.split(), "--trials", "1000").charts
    assert charts and {name: misplaced_text(chart.figure) for name, chart in charts.items()} == {
        name: [] for name in charts}
