"""No sampled figure is shown without its margin, or with a sign that the trials cannot support."""

import json
import re

import pytest

HMGS = ("sensitivity", "wall-game2", "--vary", "attacker.squads=2..4",
        "--vary", "defender.hmg=0..2")
# A number with decimals that has no margin after it, and is no bound, margin or end of a range.
BARE = re.compile(r"(?<![\d.±<>])(?<!to )(?<!to [+-])\d+\.\d+(?![\d.]|%? +±|%? to )")


def brief(killdice):
    return json.loads(killdice("report", "out", "--brief").stdout)


def cells(found):
    return [cell for table in found["tables"] for row in table["rows"] for cell in row["entries"]]


def test_with_few_trials_a_worth_is_a_range_that_holds_the_truth(killdice):
    shown = killdice(*HMGS, "--trials", "64", "--out", "out").stdout
    steps = re.findall(r"defender\.hmg +\d +\d +(\S+) to (\S+) +(\S+) to (\S+)\n", shown)
    assert len(steps) == 2 and "about" not in shown
    for least_change, most_change, least_worth, most_worth in steps:
        assert float(least_change) < -0.9 and float(most_change) > 0
        assert float(least_worth) < -0.05 and float(most_worth) > 0
    assert f"{steps[0][2]} to {steps[0][3]}" in cells(brief(killdice))
    assert re.search(r"defender\.hmg +0 +1 +-0\.9 ±0\.\d +-0\.05 ±0\.01\n", killdice(*HMGS).stdout)


def test_the_sentence_of_a_study_has_a_margin_for_each_figure(killdice):
    shown = killdice("sensitivity", "wall-game2", "--trials", "600").stdout
    said = " ".join(shown.split("\n\n")[0].split())
    low, high, margin = map(float, re.search(
        r"from (\S+)% to (\S+)% .*each to within ±([\d.]+)", said).groups())
    assert abs(low - 42.0) < margin and abs(high - 70.1) < margin
    assert re.search(r"stands it is 61% ±4\. .* in 76% ±3 of .* by 8\.5 ±0\.\d points", said)
    assert not BARE.findall(shown.split("\n\n")[1])


@pytest.mark.parametrize("command", [
    ("sweep", "wall-game2", "--vary", "attacker.squads=2..4"),
    ("compare", "wall-game2", "wall-game2", "--set-b", "defender.hmg=3"),
    ("balance", "wall-game2", "--tune", "defender.hmg=0..4", "--target", "attacker_win=0.59"),
    ("sensitivity", "wall-game2", "--vary", "attacker.squads=2..4", "--metric", "attacker_killed"),
])
def test_no_table_has_a_bare_figure(killdice, command):
    shown = killdice(*command, "--trials", "1000", "--out", "out", status=None).stdout
    rows = [line for line in shown.splitlines() if line.startswith("  ")]
    assert rows and not BARE.findall("\n".join(rows))
    assert not BARE.findall("\n".join(cells(brief(killdice))))


def test_a_difference_or_a_gap_that_may_be_luck_has_no_sign(killdice):
    same = killdice("compare", "wall-game2", "wall-game2", "--trials", "1000").stdout
    assert re.search(r"attacker_win( +\S+ ±\S+){2} +-\S+ to \+\S+ +no\n", same)
    near = killdice("balance", "wall-game2", "--tune", "attacker.squads=3", "--target",
                    "attacker_win=0.59", "--trials", "1000", status=None).stdout
    assert re.search(r"±\S+ +-\S+ to \+\S+ ", near)


@pytest.mark.parametrize("step", ["0.001", "0.0001"])
def test_an_axis_too_fine_to_estimate_is_refused_at_once(killdice, step):
    message = killdice.refuses("sensitivity", "mortar-medium", "--out", "out",
                               "--vary", f"target.spacing=0..20:{step}")
    assert "too fine to estimate" in message and "512 values or fewer" in message
    assert not (killdice.cwd / "out").exists()


def test_a_towns_worth_is_that_of_a_room(killdice):
    shown = killdice("sensitivity", "town-game2", "--trials", "2000", "--out", "out",
                     "--vary", "defender.squads=1,2", "--vary", "defender.hmg=0,1",
                     "--vary", "attacker.hmg=0,1").stdout
    assert re.search(r"Worth, in\n.* defender\.squads a room\n", shown)
    assert re.search(r"defender\.hmg a room +0 +1", shown)
    assert re.search(r"attacker\.hmg +0 +1", shown)
    assert "Defending HMGs a room" in cells(brief(killdice))
