"""Usage, bad input, standard output, and the commands that play no trial."""

import json
import os
import re
import subprocess

import pytest

QUICK = ("--trials", "100")


def test_version_lists_the_instruction_sets(killdice):
    text = killdice("--version").stdout
    assert re.match(r"killdice \d+\.\d+\.\d+\n", text)
    sets = re.search(r"^simd: (.+)$", text, re.MULTILINE).group(1).split()
    for name in sets:
        killdice("run", "wall-game2", *QUICK, "--simd", name.lower(), "--out", name)
        assert killdice.manifest(name)["machine"]["simd"] == name
        assert killdice.csv_bytes(name) == killdice.csv_bytes(sets[0])


def test_every_command_has_help_with_an_example(killdice):
    commands = re.findall(r"^  ([a-z]+) ", killdice("--help").stdout, re.MULTILINE)
    assert {"run", "sweep", "merge", "list", "params", "init"} <= set(commands)
    for command in commands:
        assert f"\n  killdice {command}" in killdice(command, "--help").stdout


@pytest.mark.parametrize("line, wanted", [
    ("", "give a command"),
    ("swep wall-game2", "did you mean 'sweep'"),
    ("run", "SCENARIO is required"),
    ("run wal-game2", "did you mean 'wall-game2'"),
    ("run missing.toml", "missing.toml: no such file"),
    ("run .", "is a directory"),
    ("run /dev/zero", "/dev/zero"),
    ("run wall-game2 extra", "unexpected 'extra'"),
    ("run wall-game2 --trails 5", "did you mean '--trials'"),
    ("run wall-game2 --vary defender.hmg=1,2", "as 'sweep' does"),
    ("run wall-game2 --trials", "--trials"),
    ("run wall-game2 --trials 0", "--trials: "),
    ("run wall-game2 --trials 1.5", "--trials: "),
    ("run wall-game2 --trials 2e13", "--trials: "),
    ("run wall-game2 --trials 5 --trials 6", "--trials is given 2 times"),
    ("run wall-game2 --seed -1", "--seed"),
    ("run wall-game2 --seed 18446744073709551616", "--seed: "),
    ("run wall-game2 --threads 0", "--threads: "),
    ("run wall-game2 --precision 0", "--precision: "),
    ("run wall-game2 --precision 2", "write 2%"),
    ("run wall-game2 --engine fast", "--engine: "),
    ("run wall-game2 --simd mmx", "--simd: "),
    ("run wall-game2 --format grid", "--format: "),
    ("run wall-game2 --metric wins", "--metric: "),
    ("run wall-game2 --set defender.hgm=1", "did you mean 'defender.hmg'"),
    ("run wall-game2 --set defender.hmg=7", "raise defender.squads"),
    ("run wall-game2 --shard 0/4", "--shard: "),
    ("run wall-game2 --shard 5/4", "--shard: "),
    ("run wall-game2 --shard 4", "--shard: "),
    ("run town-game2 --engine exact", "--engine vector"),
    ("sweep wall-game2", "nothing to vary"),
    ("sweep wall-game2 --vary attacker.squads=1..999", "--vary: "),
    ("sweep wall-game2 --vary defender.hmg=7..9", "every cell would be skipped"),
    ("sweep town-game2 --vary defender.hmg=0,1 --engine exact", "--engine vector"),
    ("sweep wall-game2 --vary defender.hmg=1,2 --vary defender.hmg=3", "varied twice"),
    ("sweep wall-game2 --vary defender.hmg=1,2 --format grid", "two varied parameters"),
    ("sweep wall-game2 --vary defender.hmg=1,2 --sort attacker_killed>2", "add --metric"),
    ("sweep wall-game2 --vary defender.hmg=1,2 --top 0", "--top: "),
    ("sweep wall-game2 --cells missing.csv", "missing.csv"),
])
def test_bad_input_is_named_before_the_folder_is_touched(killdice, line, wanted):
    words = line.split()
    out = ["--out", "results"] if words else []
    assert wanted in killdice.refuses(*words[:1], *out, *words[1:])
    assert not os.listdir(killdice.cwd)


def test_options_may_come_before_the_scenario(killdice):
    assert (killdice.rows("run", "--set", "defender.hmg=2", "wall-game2", *QUICK)
            == killdice.rows("run", "wall-game2", "--set=defender.hmg=2", *QUICK))


def test_list_names_scenarios_that_run(killdice):
    scenarios = killdice.rows("list")
    assert len(scenarios) == 7
    table = killdice("list").stdout
    for scenario in scenarios:
        assert scenario["name"] in table
        assert scenario["title"] in killdice("run", scenario["name"], *QUICK).stdout


@pytest.mark.parametrize("kind, scenario", [
    ("assault", "wall-game2"), ("town", "town-game2"), ("barrage", "mortar-medium")])
def test_params_lists_every_parameter_and_metric(killdice, kind, scenario):
    killdice("run", scenario, *QUICK, "--out", "out")
    manifest = killdice.manifest("out")
    rows = json.loads(killdice("params", kind, "--format", "json").stdout)
    defaults = {row["name"]: row["default"] for row in rows if row["role"] == "parameter"}
    assert defaults == manifest["parameters"]
    metrics = [row["name"] for row in rows if row["role"] == "metric"]
    assert metrics == list(manifest["glossary"]["metrics"])
    text = killdice("params", kind).stdout
    assert all(row["name"] in text for row in rows)
    assert "(printed; allowed: " in text and "(assumed; allowed: " in text
    assert max(map(len, text.splitlines())) <= 100


def test_init_prints_a_file_that_plays_as_the_scenario(killdice):
    text = killdice("init", "wall-game1", "--set", "defender.hmg=2").stdout
    assert (killdice.rows("run", "/dev/stdin", *QUICK, input=text)
            == killdice.rows("run", "wall-game1", "--set", "defender.hmg=2", *QUICK))


def test_init_warns_of_expectations_that_a_change_may_have_outdated(killdice):
    assert "[[expect]]" in killdice("init", "wall-game2", "--set", "attacker.squads=9").stderr
    assert killdice("init", "wall-game2").stderr == ""
    assert killdice("init", "assault", "--set", "attacker.squads=9").stderr == ""


def test_a_folder_does_not_hide_a_built_in_but_a_file_does(killdice):
    killdice("run", "wall-game2", *QUICK, "--out", "wall-game2")
    assert "attacker_win" in killdice("run", "wall-game2", *QUICK).stdout
    (killdice.cwd / "wall-game1").write_text('kind = "barrage"\n')
    assert "wiped_out" in killdice("run", "wall-game1", *QUICK).stdout


@pytest.mark.parametrize("line", ["--version", "list", "init wall-game2", "run wall-game2"])
def test_a_full_standard_output_exits_3(killdice, line):
    with open("/dev/full", "w") as full:
        assert "standard output" in killdice(*line.split(), stdout=full, status=3).stderr


def test_a_closed_pipe_is_silent_and_the_files_are_still_finished(killdice):
    sweep = ("sweep", "wall-game2", "--vary", "defender.hmg=0..3", *QUICK)
    reading, writing = os.pipe()
    os.close(reading)
    for out in [], ["--out", "out"]:
        assert killdice(*sweep, *out, stdout=writing, status=3).stderr == ""
    os.close(writing)
    assert len(killdice.table("out/cells.csv")) == 4


def test_closed_standard_streams_do_not_end_up_in_the_files(killdice):
    run = ("run", "wall-game2", *QUICK, "--out")
    killdice(*run, "usual")
    closed = subprocess.run(["sh", "-c", '"$@" >&- 2>&-', "sh", *killdice.command(*run, "closed")],
                            cwd=killdice.cwd)
    assert closed.returncode == 3
    assert killdice.csv_bytes("closed") == killdice.csv_bytes("usual")
    assert "From saved work" in killdice(*run, "closed").stdout
