"""mortar.rounds = "all", and the note for a move limit that the rounds do not reach."""

import pytest

FEW = ("--trials", "3000")
TIMED = ("--set", "mortar.move_limit=6")


def figures(row):
    return {name: value for name, value in row.items() if name not in ("cell", "mortar.rounds")}


@pytest.mark.parametrize("engine", ["vector", "reference", "exact"])
@pytest.mark.parametrize("scenario, registered, rounds", [
    ("mortar-light", "no", 15), ("mortar-light", "yes", 18), ("mortar-heavy", "no", 5)])
def test_all_has_the_counts_of_the_number_that_it_stands_for(killdice, engine, scenario, registered,
                                                             rounds):
    fewer, same, word, most = killdice.rows(
        "sweep", scenario, *TIMED, "--set", f"ranging.registered={registered}", *FEW, "--engine",
        engine, "--vary", f"mortar.rounds={rounds - 1}..{rounds},all,200")
    assert word["mortar.rounds"] == "all"
    assert figures(word) == figures(same) == figures(most) != figures(fewer)


def test_all_goes_wherever_a_value_does(killdice):
    given = (*TIMED, "--set", "mortar.rounds=ALL")
    wanted = killdice.rows("run", "mortar-light", *given, *FEW, "--out", "out")[0]["bombs"]
    assert killdice.manifest("out")["parameters"]["mortar.rounds"] == "all"

    written = killdice("init", "mortar-light", *given).stdout
    assert 'rounds = "all"' in written
    (killdice.cwd / "s.toml").write_text(written + '[vary]\nmortar.rounds = [1, "all"]\n')
    (killdice.cwd / "c.csv").write_text("mortar.rounds\n1\nall\n")
    for words in (["run"], ["sweep"], ["sweep", "--cells", "c.csv"]):
        assert killdice.rows(*words, "s.toml", *FEW)[-1]["bombs"] == wanted
    for piece in "12":
        killdice("sweep", "s.toml", *FEW, "--shard", f"{piece}/2", "--out", piece)
    assert killdice.rows("merge", "1", "2", "--out", "both", "--report")[-1]["bombs"] == wanted

    assert "all that the limit of 6 moves" in killdice("explain", "s.toml").stdout
    declared = {row["name"]: row for row in killdice.rows("params", "barrage")}
    assert declared["mortar.rounds"]["allowed"] == "0 to 200, or all"
    assert "not a number" in killdice.refuses("run", "s.toml", "--set", "mortar.tubes=all")


def test_all_is_refused_past_200_rounds_with_the_limit_that_fits(killdice):
    everything = ("mortar-light", "--set", "mortar.rounds=all", *FEW)
    assert "mortar.move_limit to 67 or less" in killdice.refuses("run", *everything)
    rows = killdice.rows("sweep", *everything, "--vary", "mortar.move_limit=67,68")
    assert [row["status"] for row in rows] == ["ok", "skipped"]


def test_a_note_says_when_the_rounds_end_the_fire_before_the_move_limit(killdice):
    sweep = ("sweep", "mortar-medium", "--vary", "mortar.calibre=light,heavy", *FEW)
    assert killdice(*sweep, *TIMED).stderr.count("set mortar.rounds = all") == 1
    for words in (sweep, (*sweep, *TIMED, "--set", "mortar.rounds=all"),
                  ("run", "mortar-heavy", *TIMED, *FEW)):
        assert "ends the fire" not in killdice(*words).stderr
