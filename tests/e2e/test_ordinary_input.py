"""Open bounds, overrides of a bad value, and columns of the user's own, from file to result."""

import json
from xml.etree import ElementTree

import pytest

FEW = ("--trials", "3000")
CELLS = '#points,label,target.men,#remarks\n-5,Patrol,3,"thin, =spread"\n12.5,Section,8,=1+1\n'
SWEEP = ("sweep", "mortar-light", "--cells", "c.csv", "--vary", "mortar.tubes=1,2", *FEW)


def test_an_open_bound_is_checked_and_shown(killdice, data):
    (killdice.cwd / "s.toml").write_text(
        killdice("init", data / "inputs/open-bound.toml").stdout
        + '[[expect]]\nmetric = "killed>=8"\nbetween = [-inf, 0.9]\n')
    shown = killdice("check", "s.toml", *FEW, "--out", "out", "--junit", "j.xml", "--report").stdout
    assert "at least 2" in shown and "at most 90%" in shown
    assert [(row["low"], row["high"], row["verdict"]) for row in killdice.table("out/check.csv")
            ] == [("2", "", "pass"), ("", "0.9", "pass")]
    rows = json.loads(killdice("check", "s.toml", *FEW, "--format", "json").stdout)
    assert (rows[0]["low"], rows[0]["high"]) == (2, None)
    assert "at least 2" in "".join(ElementTree.parse(killdice.cwd / "j.xml").getroot().itertext())


@pytest.mark.parametrize("words", [
    ("run", "x.toml", *FEW), ("sweep", "x.toml", "--vary", "defender.hmg=0,1", *FEW),
    ("check", "x.toml", *FEW), ("compare", "x.toml", "wall-game2", *FEW), ("init", "x.toml"),
    ("explain", "x.toml")], ids=lambda words: words[0])
def test_an_override_wins_over_a_value_that_is_not_allowed(killdice, words):
    file = killdice.cwd / "x.toml"
    file.write_text('kind = "assault"\nfire.sides = 18\n[[expect]]\nbetween = [0, 1]\n')
    untimed = ("--format", "csv") if "--trials" in words else ()
    overridden = (*words, *untimed, "--set", "fire.sides=18")
    wanted = killdice(*overridden).stdout
    file.write_text(file.read_text().replace("18", "216"))
    assert killdice(*overridden).stdout == wanted
    assert "x.toml:2:1: fire.sides = 216" in killdice.refuses(*words, "--set", "dice.hmg=1")
    assert "--set: fire.sides = 300" in killdice.refuses(*words, "--set", "fire.sides=300")


def test_the_refusal_of_an_unknown_column_names_the_mark(killdice):
    (killdice.cwd / "c.csv").write_text(CELLS.replace("#", ""))
    assert "'#points'" in killdice.refuses(*SWEEP)


def test_an_own_column_is_in_every_file_and_on_standard_output(killdice):
    (killdice.cwd / "c.csv").write_text(CELLS)
    shown = killdice(*SWEEP, "--out", "out", "--report").stdout
    assert "#points" in shown and "12.5" in shown and "thin, =spread" in shown
    for name in killdice.csv_bytes("out"):
        rows = killdice.table(f"out/{name}")
        assert list(rows[0])[:5] == ["cell", "label", "#points", "#remarks", "target.men"]
        assert {(row["label"], row["#points"], row["#remarks"]) for row in rows} == {
            ("Patrol", "-5", "thin, =spread"), ("Section", "12.5", "'=1+1")}
    last = json.loads(killdice(*SWEEP, "--format", "json").stdout)[-1]
    assert (last["#points"], last["#remarks"]) == (12.5, "=1+1")
    again = killdice.rows("sweep", "mortar-light", "--cells", "out/cells.csv", *FEW)
    assert again == killdice.table("out/cells.csv")


def test_an_own_column_survives_pieces_and_is_part_of_the_job(killdice):
    (killdice.cwd / "c.csv").write_text(CELLS)
    killdice(*SWEEP, "--out", "whole")
    for piece in "12":
        killdice(*SWEEP, "--shard", f"{piece}/2", "--out", piece)
    (killdice.cwd / "c.csv").write_text(CELLS.replace("12.5", "13"))
    killdice("merge", "1", "2", "--out", "merged")
    assert killdice.csv_bytes("merged") == killdice.csv_bytes("whole")
    assert "--force" in killdice.refuses(*SWEEP, "--out", "whole")


def test_one_sides_override_excuses_only_that_side(killdice):
    (killdice.cwd / "x.toml").write_text('kind = "assault"\nfire.sides = 216\n')
    killdice("compare", "wall-game2", "x.toml", "--set-b", "fire.sides=18", *FEW)
    assert "216" in killdice.refuses("compare", "wall-game2", "x.toml", "--set-a", "fire.sides=18")


def test_init_keeps_the_users_comments(killdice):
    killdice("init", "assault", "--out", "x.toml")
    path = killdice.cwd / "x.toml"
    before = path.read_text() + "# ask Wally\n"
    path.write_text(before)
    assert killdice("init", "x.toml", "--set", "defender.hmg=1", "--out", "x.toml").stderr == ""
    pairs = zip(before.splitlines(), path.read_text().splitlines(), strict=True)
    assert [new for old, new in pairs if new != old] == ["hmg = 1"]


def test_a_file_named_after_a_kind_is_not_inits_own_input(killdice):
    (killdice.cwd / "town").write_text('kind = "town"\ntown.turns = 3\n')
    assert "--force" in killdice.refuses("init", "town", "--out", "town")


def test_a_dry_run_checks_the_folder_and_writes_nothing(killdice):
    job = ("run", "wall-game2", "--trials", "1e13", "--dry-run")
    assert "can run" in killdice(*job, "--out", "new/folder", "--report").stdout
    assert list(killdice.cwd.iterdir()) == []
    killdice("run", "wall-game2", *FEW, "--out", "out")
    before = killdice.csv_bytes("out")
    assert "--force" in killdice.refuses(*job, "--out", "out")
    killdice(*job, "--out", "out", "--force")
    killdice(*job, "--out", "out/cells.csv/inside", status=3)
    assert killdice.csv_bytes("out") == before
