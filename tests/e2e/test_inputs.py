"""Files as users save them, and the faults that users of other simulators have met."""

import os
import resource
import subprocess
from collections import Counter

import pytest

FEW = ("--trials", 2000)
MEGABYTE = 1_000_000


@pytest.fixture
def inputs(data):
    return data / "inputs"


def results(killdice, folder, *words, **options):
    killdice(*words, "--out", folder, **options)
    return killdice.csv_bytes(folder)


@pytest.mark.parametrize("name", ["notepad-bom", "powershell-utf16", "windows-1252", "capitals",
                                  "numbers-as-typed", "curly-quotes", "bare-word"])
def test_a_scenario_as_saved_is_the_clean_one(killdice, inputs, name):
    saved = results(killdice, "saved", "run", inputs / f"{name}.toml", *FEW)
    assert saved == results(killdice, "clean", "run", inputs / "clean.toml", *FEW)
    assert killdice.manifest("saved")["title"] == "Café at Sainte-Mère"


@pytest.mark.parametrize("name, meant", [
    ("us-spelling", ["--set", "mortar.calibre=heavy", "--set", "template.layout=centred"]),
    ("decimal-comma", ["--set", "target.spacing=1.5"])])
def test_a_scenario_as_typed_is_the_one_that_was_meant(killdice, inputs, name, meant):
    typed = killdice.rows("run", inputs / f"{name}.toml", *FEW)
    assert typed == killdice.rows("run", "mortar-medium", *meant, *FEW)
    assert typed != killdice.rows("run", "mortar-medium", *FEW)


@pytest.mark.parametrize("name, line, advice", [
    ("fraction-for-percent", 8, "percentages, so write 60"),
    ("misspelt", 5, "did you mean 'defender.hmg'?"),
    ("wrong-kind", 12, "mortar.rounds belongs to a barrage")])
def test_a_wrong_scenario_is_refused_with_line_and_fix(killdice, inputs, name, line, advice):
    message = killdice.refuses("run", inputs / f"{name}.toml")
    assert f"{name}.toml:{line}:1: " in message
    assert advice in message


@pytest.mark.parametrize("name", ["german-excel.csv", "with-title.csv", "unicode-text.txt"])
def test_cells_as_saved_are_the_clean_ones(killdice, inputs, name):
    sweep = ("sweep", "mortar-medium", *FEW, "--cells")
    saved = results(killdice, "saved", *sweep, inputs / f"cells-{name}")
    assert saved == results(killdice, "clean", *sweep, inputs / "cells-clean.csv")
    assert [row["target.spacing"] for row in killdice.table("saved/cells.csv")] == ["0.5", "2.5"]


def test_awkward_labels_stay_text_and_read_back(killdice, inputs):
    sweep = ("sweep", "mortar-medium", *FEW, "--cells")
    first = results(killdice, "first", *sweep, inputs / "cells-awkward-labels.csv")
    for name in first:
        labels = {row["label"] for row in killdice.table(f"first/{name}")}
        assert labels == {"'=2+2", '<b>wide</b>, "open"', "$5 v $10"}
    assert any(row["x"].startswith("-") for row in killdice.table("first/men.csv"))
    assert results(killdice, "again", *sweep, "first/cells.csv") == first


def test_every_built_in_passes_its_own_checks_as_init_prints_it(killdice):
    for row in killdice.rows("list"):
        path = killdice.cwd / f"{row['name']}.toml"
        path.write_text(killdice("init", row["name"]).stdout, encoding="utf-8")
        assert {check["verdict"] for check in killdice.rows("check", path)} == {"pass"}


def within_memory(megabytes):
    """Options under which the program fails if it takes more than this for its data."""
    if os.environ.get("KILLDICE_SANITIZED"):
        return {}  # AddressSanitizer reserves terabytes, and cannot start under a limit.
    limit = (megabytes * MEGABYTE,) * 2
    return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_DATA, limit)}


OVERSIZED = {
    "dotted key": lambda: "a." * 100_000 + "a = 1",
    "deep brackets": lambda: "a = " + "[" * 1_000_000,
    "many tables": lambda: "a = [" + "{a.a.a.a.a.a.a.a=1}," * 100_000 + "]",
    "endless range": lambda: '[vary]\ntarget.spacing = "1..1e9:0.0001"',
}


@pytest.mark.parametrize("name", OVERSIZED)
def test_a_scenario_past_a_limit_is_refused_in_little_memory(killdice, name):
    (killdice.cwd / "big.toml").write_text('kind = "barrage"\n' + OVERSIZED[name]())
    assert "big.toml:" in killdice.refuses("sweep", "big.toml", **within_memory(100))


def test_a_file_with_no_end_is_refused(killdice):
    assert "limit" in killdice.refuses("run", "/dev/zero", **within_memory(100))
    assert "limit" in killdice.refuses("sweep", "wall-game2", "--cells", "/dev/zero",
                                       **within_memory(100))


def test_a_million_rows_are_read_in_modest_memory(killdice):
    rows = "".join(f"Trial number {i} of many,{i / 10000},yes,heavy\n" for i in range(999_999))
    header = "label,target.spacing,ranging.registered,mortar.calibre\n"
    (killdice.cwd / "big.csv").write_text(header + rows + "last,1,yes,huge\n")
    message = killdice.refuses("sweep", "mortar-medium", "--cells", "big.csv", **within_memory(150))
    assert "big.csv:1000001: mortar.calibre" in message


def test_pieces_hold_a_large_cells_file_only_twice(killdice):
    """Once as cells, and once as the bytes of the file or of the plan that is kept for merge."""
    rows = "".join(f"{i:01000},{i % 3}\n" for i in range(20_000))
    (killdice.cwd / "big.csv").write_text("label,defender.hmg\n" + rows)
    first = ("sweep", "wall-game2", "--cells", "big.csv", "--trials", 1, "--threads", 1, "--shard",
             "1/1000", "--out", "piece")
    assert killdice.rows(*first, **within_memory(60)) == killdice.table("piece/cells.csv")
    assert "From saved work" in killdice(*first, **within_memory(60)).stdout


def test_decimal_steps_reach_their_end(killdice):
    rows = killdice.rows("sweep", "mortar-medium", "--vary", "target.spacing=0.2..0.3:0.025", *FEW)
    assert [row["target.spacing"] for row in rows] == ["0.2", "0.225", "0.25", "0.275", "0.3"]


@pytest.mark.parametrize("trials", [1001, 4294967297])
def test_every_cell_plays_exactly_the_trials_asked_for(killdice, trials):
    killdice("sweep", "mortar-light", "--set", "ranging.registered=true", "--set",
             "mortar.rounds=0", "--vary", "target.men=1,2", "--trials", trials, "--out", "out")
    assert [row["trials"] for row in killdice.table("out/cells.csv")] == [str(trials)] * 2
    assert {row["count"] for row in killdice.table("out/distributions.csv")} == {str(trials)}


@pytest.mark.parametrize("option, value", [("--trials", "0"), ("--trials", "1.5"),
                                           ("--seed", "-1"), ("--threads", "0")])
def test_a_bad_count_is_refused_by_its_option(killdice, option, value):
    assert option in killdice.refuses("run", "wall-game2", option, value)


@pytest.mark.parametrize("engine", ["vector", "reference"])
@pytest.mark.parametrize("scenario", ["wall-game2", "town-game2"])
def test_a_fight_with_no_hits_ends_and_kills_nobody(killdice, scenario, engine):
    [row] = killdice.rows("run", scenario, "--set", "fire.attacker_hit=0", "--set",
                          "fire.defender_hit=0", "--engine", engine, *FEW)
    assert (row["attacker_killed"], row["defender_killed"]) == ("0", "0")


@pytest.mark.parametrize("words", [
    ("wall-game2", "--trials", 1),
    ("mortar-light", "--set", "mortar.rounds=0", *FEW),
    ("mortar-light", "--set", "light.outer=100", "--set", "light.inner=100", *FEW)])
def test_certainty_and_one_trial_give_no_nan(killdice, words):
    shown = killdice("run", *words, "--out", "out").stdout
    files = b"".join(killdice.csv_bytes("out").values()).decode()
    assert not {"nan", "-nan", "inf"} & set((shown + files).lower().replace(",", " ").split())
    [chance] = [row for row in killdice.table("out/summary.csv")
                if row["metric"] in ("attacker_win", "wiped_out")]
    low, mean, high = (float(chance[column]) for column in ("ci_low", "mean", "ci_high"))
    assert mean in (0, 1)
    assert 0 <= low <= mean <= high <= 1 and low < high


@pytest.mark.parametrize("scenario, endings, strength", [
    ("wall-game2", {"taken_by_fire", "taken_in_melee", "stopped_by_fire", "held_in_melee"},
     {"attacker_killed": 9, "defender_killed": 6}),
    ("town-game2", {"attacker_win", "attack_broken", "out_of_time"},
     {"attacker_killed": 30, "defender_killed": 42}),
    ("mortar-heavy", None, {"killed": 8})])
def test_outcomes_add_up_and_losses_stay_within_strength(killdice, scenario, endings, strength):
    trials = 20001
    killdice("run", scenario, "--trials", trials, "--out", "out")
    counted, ended = Counter(), 0
    for row in killdice.table("out/distributions.csv"):
        metric, value, count = row["metric"], int(row["value"]), int(row["count"])
        counted[metric] += count
        ended += value * count if endings and metric in endings else 0
        assert metric not in strength or value <= strength[metric]
    assert set(counted.values()) == {trials} and set(strength) <= set(counted)
    assert not endings or ended == trials


@pytest.mark.parametrize("scenario, name", [("wall-game2", "attacker.squads"),
                                            ("town-game2", "attacker.squads"),
                                            ("mortar-medium", "target.men")])
def test_counts_depend_on_neither_threads_nor_the_sweep(killdice, scenario, name):
    job = (scenario, "--trials", 200_001, "--seed", 7)
    one, two, seven = [results(killdice, f"on{n}", "sweep", *job, "--vary", f"{name}=2..4",
                               "--threads", n) for n in (1, 2, 7)]
    assert one == two == seven

    def counts(folder, cell):
        return [(row["metric"], row["value"], row["count"])
                for row in killdice.table(f"{folder}/distributions.csv") if row["cell"] == cell]

    killdice("run", *job, "--set", f"{name}=3", "--out", "alone")
    assert counts("alone", "1") == counts("on1", "2") != counts("on1", "3")


def test_a_decimal_comma_locale_changes_no_file(killdice, tmp_path):
    locale = "de_DE.ISO-8859-1"
    subprocess.run(["localedef", "-i", "de_DE", "-f", "ISO-8859-1", tmp_path / locale], check=True)
    german = {**os.environ, "LOCPATH": str(tmp_path), "LC_ALL": locale}
    assert subprocess.check_output(["locale", "decimal_point"], env=german) == b",\n"

    sweep = ("sweep", "mortar-medium", "--vary", "target.spacing=0.5,1.25", *FEW)
    assert results(killdice, "german", *sweep, env=german) == results(killdice, "plain", *sweep)
    assert killdice.manifest("german")["parameters"] == killdice.manifest("plain")["parameters"]
