"""Answers that say what a designer needs to know, and ordinary questions that must be taken."""

import pytest


def first_paragraph(done):
    return " ".join(done.stdout.split("\n\n")[0].split())


def write(killdice, name, kind="assault", *expectations):
    path = killdice.cwd / name
    path.parent.mkdir(exist_ok=True, parents=True)
    path.write_text(f"kind = '{kind}'\n" + "".join(f"[[expect]]\n{e}\n" for e in expectations))


def test_balance_on_a_count_says_how_fine_its_tolerance_is(killdice):
    search = ("balance", "mortar-medium", "--tune", "mortar.rounds=1..6", "--target", "killed=3")
    answer = first_paragraph(killdice(*search, "--trials", "10k", status=1))
    assert "0.02 men" in answer and "--tolerance" in answer
    assert "--tolerance" not in first_paragraph(killdice(*search, "--tolerance", "0.5"))


def test_balance_first_says_that_a_parameter_changed_nothing(killdice):
    done = killdice("balance", "wall-game2", "--tune", "dice.lmg=1..3",
                    "--target", "attacker_win=0.59")
    assert first_paragraph(done).startswith("dice.lmg changed nothing in attacker_win")


@pytest.mark.parametrize("kind, expectation, advice", [
    ("barrage", "metric = 'bombs'\nbetween = [6, 6]", "use --engine exact"),
    ("barrage", "metric = 'bombs'\nbetween = [6, 7]", "use --engine exact"),
    ("barrage", "metric = 'bombs==6'\nbetween = [1, 1]", "use --engine exact"),
    ("town", "metric = 'turns'\nbetween = [1, 1]\nset = { town.turns = 1 }", "cannot solve"),
])
def test_check_does_not_ask_for_trials_that_cannot_help(killdice, kind, expectation, advice):
    write(killdice, "a.toml", kind, expectation)
    answer = first_paragraph(killdice("check", "a.toml", "--trials", "10k", status=1))
    assert advice in answer and "more trials" not in answer
    if kind == "barrage":
        killdice("check", "a.toml", "--engine", "exact")


@pytest.mark.parametrize("effort", ["--trials 1e12", "--precision 1e-6 --trials 1e13"])
def test_one_long_cell_gets_its_note_at_once(killdice, effort):
    job = killdice.start("balance", "town-game2", "--tune", "attacker.squads=10", "--target",
                         "attacker_win=0.5", "--threads", "1", *effort.split())
    assert "to go at this rate" in job.stderr.readline()


def test_a_town_says_which_numbers_are_for_each_room(killdice):
    rows = {row["name"]: row for row in killdice.rows("params", "town")}
    assert rows["defender.hmg"]["label"].endswith("a room")
    assert "room" in rows["defender.hmg"]["help"] and "room" not in rows["attacker.hmg"]["help"]


def test_check_knows_a_file_by_any_of_its_names(killdice):
    write(killdice, "b.toml", "assault", "between = [0, 1]")
    killdice("check", "b.toml", "--out", "c")
    journal = (killdice.cwd / "c" / "killdice.journal").read_bytes()
    for name in "./b.toml", "c/../b.toml", killdice.cwd / "b.toml":
        killdice("check", name, "--out", "c")
    assert (killdice.cwd / "c" / "killdice.journal").read_bytes() == journal
    write(killdice, "b.toml", "assault", "between = [0.1, 1]")
    assert "its lower bound of expectation 1 is 0, not 0.1" in killdice.refuses(
        "check", "b.toml", "--out", "c")


@pytest.mark.parametrize("line, first, second, wanted", [
    ("balance wall-game2 --tune attacker.squads=3", "--target attacker_win=0.6",
     "--target attacker_win=0.5", "its target is 0.6, not 0.5"),
    ("balance wall-game2 --tune attacker.squads=3 --target attacker_win=0.6", "",
     "--tolerance 5%", "its tolerance is 0.02, not 0.05"),
    ("compare wall-game2 wall-game2", "--set-b defender.hmg=1", "--set-b defender.hmg=3",
     "its defender.hmg in b is 1, not 3"),
    ("sensitivity wall-game2 --vary defender.hmg=0,1 --vary attacker.squads=1,2", "",
     "--unit attacker.squads", "its unit is the default, not attacker.squads"),
])
def test_another_job_is_told_apart_by_its_own_inputs(killdice, line, first, second, wanted):
    common = (*line.split(), "--trials", "1k", "--out", "out")
    killdice(*common, *first.split())
    assert wanted in killdice.refuses(*common, *second.split())


def test_check_takes_a_folder_and_passes_over_a_file_with_no_expectations(killdice):
    write(killdice, "set/a.toml", "assault", "between = [0, 1]")
    write(killdice, "set/deep/b.toml", "barrage", "between = [0, 8]")
    write(killdice, "set/bare.toml")
    write(killdice, "set/.hidden/c.toml", "nonsense")
    assert [row["scenario"] for row in killdice.rows("check", "set")] == [
        "set/a.toml", "set/deep/b.toml"]
    assert "set/bare.toml has no [[expect]]" in killdice("check", "set").stderr
    (killdice.cwd / "empty").mkdir()
    assert "holds no scenario" in killdice.refuses("check", "empty")


def test_a_grid_over_three_parameters_is_a_card_for_each_value_of_the_third(killdice):
    grid = ("sweep", "wall-game2", "--vary", "defender.hmg=0,2", "--vary", "attacker.squads=1..3",
            "--format", "grid")
    parts = killdice(*grid, "--vary", "defender.grenades=0,3").stdout.split("\n\n")
    for grenades in 0, 3:
        alone = killdice(*grid, "--set", f"defender.grenades={grenades}").stdout.split("\n\n")[2]
        assert f"defender.grenades: {grenades}\n{alone}" in parts and alone.count("%") == 6
