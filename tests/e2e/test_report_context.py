"""A figure says what it is a figure of, wherever it is sent."""

import json
import zipfile

import pytest
from matplotlib.text import Text

from drawing import Drawn

GIVEN = "attacker_killed>=3"
CARD = ("sweep", "wall-game2", "--vary", "attacker.squads=2..4", "--vary", "defender.hmg=1..3",
        "--trials", "2k")
GAME = "def play():\n    return result(win=roll(d6) <= need, rout=roll(d6) <= need)\n"


def test_a_given_test_is_on_every_figure_and_card(killdice):
    drawn = Drawn(killdice, *CARD, "--given", GIVEN, "--report")
    assert len(drawn.charts) == 2
    for name in drawn.charts:
        svg = (killdice.cwd / f"out/figures/{name}.svg").read_text(encoding="utf-8")
        assert "Given attacker_killed&gt;=3" in svg
    with zipfile.ZipFile(killdice.cwd / "out" / "results.xlsx") as book:
        for sheet in 1, 2:  # about, and the odds card
            assert b"attacker_killed&gt;=3" in book.read(f"xl/worksheets/sheet{sheet}.xml")
    for view in "grid", "table":
        assert f"Given {GIVEN}" in killdice(*CARD, "--given", GIVEN, "--format", view).stdout


@pytest.mark.parametrize("metric, is_a_fight", [("win", True), ("rout", False)])
def test_only_the_first_result_can_be_fair(killdice, metric, is_a_fight):
    (killdice.cwd / "game.kd").write_text("need = param(3, 1, 6)\nidle = param(1, 1, 2)\n" + GAME)
    drawn = Drawn(killdice, "sweep", "game.kd", "--vary", "need=2..4", "--vary", "idle=1,2",
                  "--metric", metric, "--engine", "exact")
    card = " ".join(text.get_text() for text in drawn.charts["odds-card"].figure.findobj(Text))
    for text in drawn.content.sentence, card, killdice.manifest("out")["analysis"]["answer"]:
        assert ("fair" in text) == is_a_fight


@pytest.mark.parametrize("own, included, heading", [
    (GAME, "TABLE = [1, 2]\n", "Main numbers"), ("", GAME, "House rule")])
def test_only_a_change_to_a_whole_game_is_a_house_rule(killdice, own, included, heading):
    (killdice.cwd / "other.kd").write_text(included)
    (killdice.cwd / "game.kd").write_text('include("other.kd")\nneed = param(3, 1, 6)\n' + own)
    killdice("run", "game.kd", "--engine", "exact", "--out", "out")
    forces = json.loads(killdice("report", "out", "--brief").stdout)["background"]["forces"]
    assert [group["title"] for group in forces] == [heading]
