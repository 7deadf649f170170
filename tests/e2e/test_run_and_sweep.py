"""What `run` and `sweep` print and write."""

import json
import math
import os
import pty
import re
import shlex
import signal
import subprocess
import zlib

import pytest

WALLS = ("sweep", "wall-game2", "--vary", "attacker.squads=1..3", "--vary", "defender.hmg=0,2,7",
         "--trials", "1001")


def without(row, *columns):
    return {name: value for name, value in row.items() if name not in columns}


def test_run_answers_in_words_and_bars(killdice):
    done = killdice("run", "wall-game2")
    chance, margin = re.search(r"wins: ([\d.]+)% ±([\d.]+)", done.stdout).groups()
    assert f"attacker_win  {chance}% ±{margin}  about 6 times in 10" in done.stdout
    assert float(chance) == pytest.approx(58.99, abs=0.25)
    assert margin == "0.10"
    assert "█" in done.stdout and "trials/s" in done.stdout and "1,000,000 trials" in done.stdout
    assert done.stderr == ""


def test_the_exact_engine_has_no_trials_and_no_doubt(killdice):
    text = killdice("run", "mortar-medium", "--engine", "exact", "--out", "out").stdout
    assert "Men killed: 6.487 on" in text and "±" not in text and "Each man's chance" in text
    assert killdice.manifest("out")["trials"] is None
    for row in killdice.table("out/summary.csv"):
        assert row["trials"] == "" and row["ci_low"] == row["mean"] == row["ci_high"]
    assert {row["count"] for row in killdice.table("out/distributions.csv")} == {""}
    men = sum(float(row["probability"]) for row in killdice.table("out/men.csv"))
    assert men == pytest.approx(6.487, abs=0.0005)


@pytest.mark.parametrize("line", [
    "run wall-game1", "run town-game1 --trials 10k", "run mortar-heavy --set target.men=200",
    "run wall-game2 --trials 1", "sweep mortar-heavy --vary mortar.rounds=0,6,60",
    "sweep town-game2 --vary attacker.squads=1,9 --precision 0.01",
    "sweep wall-game2 --vary attacker.squads=1,30 --vary defender.hmg=0,6 "
    "--vary defender.grenades=0,3 --sort defender_killed",
    "sweep mortar-light --vary mortar.rounds=0,99 --vary target.men=1..30 --format grid "
    "--metric wiped_out",
])
def test_tables_fit_the_page_and_never_call_a_sampled_chance_certain(killdice, line):
    words = line.split()
    few = [] if {"--trials", "--precision"} & set(words) else ["--trials", "20k"]
    text = killdice(*words, *few).stdout
    assert max(map(len, text.splitlines())) <= 100
    assert not re.search(r"(?<![\d.])(0|100)(\.0+)?%", text)
    assert not re.search(r"\b(nan|inf)\b", text)


def test_the_files_agree_with_each_other_and_with_the_manifest(killdice):
    printed = killdice(*WALLS, "--out", "out", "--format", "csv").stdout
    files = killdice.csv_bytes("out")
    assert printed.encode() == files["cells.csv"]
    key = "cell,attacker.squads,defender.hmg,"
    assert printed.startswith(key + "status,trials,attacker_win,")
    assert files["summary.csv"].startswith(
        f"{key}metric,trials,mean,sd,ci_low,ci_high,p05,p50,p95\n".encode())
    assert files["distributions.csv"].startswith(
        f"{key}metric,value,count,probability,at_least\n".encode())

    manifest = killdice.manifest("out")
    assert manifest["files"] == {
        name: {"bytes": len(data), "crc32": zlib.crc32(data)} for name, data in files.items()}
    assert [manifest[name] for name in ("format", "command", "seed", "trials", "complete", "shard")
            ] == [1, "sweep", "1", 1001, True, None]
    assert manifest["vary"][1] == {"parameters": ["defender.hmg"], "steps": 3}

    cells = {row["cell"]: row for row in killdice.table("out/cells.csv")}
    values = killdice.table("out/distributions.csv")
    summary = killdice.table("out/summary.csv")
    assert len(summary) == 6 * len(manifest["glossary"]["metrics"])
    for row in summary:
        counts = {int(each["value"]): int(each["count"]) for each in values
                  if (each["cell"], each["metric"]) == (row["cell"], row["metric"])}
        assert sum(counts.values()) == int(row["trials"]) == 1001
        mean = sum(value * count for value, count in counts.items()) / 1001
        assert float(row["mean"]) == float(cells[row["cell"]][row["metric"]]) == mean
        assert float(row["ci_low"]) <= mean <= float(row["ci_high"])
        assert int(row["p50"]) == sorted(v for v, n in counts.items() for _ in range(n))[500]


def test_the_manifests_command_makes_the_folder_again(killdice):
    killdice("run", "mortar-light", "--metric", "killed >= 2", "--trials", "99", "--out", "it's")
    before = killdice.csv_bytes("it's")
    line = killdice.manifest("it's")["command_line"]
    os.rename(killdice.cwd / "it's", killdice.cwd / "old")
    killdice(*shlex.split(line)[1:])
    assert killdice.csv_bytes("it's") == before


def test_a_cell_that_does_not_fit_is_skipped_with_its_reason(killdice):
    done = killdice(*WALLS, "--out", "out")
    assert "3 of 9 cells were skipped" in done.stderr
    assert done.stdout.count("skipped: defender.hmg = 7") == 3
    skipped = [row for row in killdice.table("out/cells.csv") if row["status"] == "skipped"]
    assert [row["cell"] for row in skipped] == ["3", "6", "9"]
    assert all(row["attacker_win"] == "" and "defender.squads" in row["reason"] for row in skipped)
    assert killdice(*WALLS, "--quiet").stderr == ""


def test_the_exact_engine_skips_what_it_refuses(killdice):
    rows = killdice.rows("sweep", "mortar-medium", "--engine", "exact", "--set", "target.men=200",
                         "--set", "target.spacing=0.3", "--set", "target.formation=block",
                         "--vary", "mortar.rounds=0,200")
    assert [row["status"] for row in rows] == ["ok", "skipped"]
    assert "--engine" in rows[1]["reason"]


@pytest.mark.parametrize("engine", ["vector", "reference"])
def test_a_cell_has_the_same_counts_alone_in_a_sweep_and_on_any_threads(killdice, engine):
    options = ("--engine", engine, "--trials", "70001", "--seed", "18446744073709551615")
    for threads in "127":
        killdice("sweep", "mortar-light", "--vary", "mortar.rounds=1,3", *options,
                 "--threads", threads, "--out", threads)
        assert killdice.csv_bytes(threads) == killdice.csv_bytes("1")
    killdice("run", "mortar-light", "--set", "mortar.rounds=3", *options, "--out", "alone")
    for name in killdice.csv_bytes("alone"):
        assert ([without(row, "cell") for row in killdice.table(f"alone/{name}")]
                == [without(row, "cell", "mortar.rounds") for row in killdice.table(f"1/{name}")
                    if row["cell"] == "2"])


def test_a_test_is_one_more_metric(killdice):
    killdice("run", "mortar-medium", "--metric", "killed>=8", "--trials", "5k", "--out", "out")
    [row] = killdice.table("out/cells.csv")
    assert list(row)[-2:] == ["killed>=8", "reason"]
    assert row["killed>=8"] == row["wiped_out"]


def test_one_trial_leaves_undefined_figures_empty(killdice):
    killdice("run", "wall-game2", "--trials", "1", "--out", "out")
    rows = {row["metric"]: row for row in killdice.table("out/summary.csv")}
    assert rows["attacker_killed"]["sd"] == rows["attacker_killed"]["ci_low"] == ""
    assert 0 <= float(rows["attacker_win"]["ci_low"]) < float(rows["attacker_win"]["ci_high"]) <= 1


def test_precision_stops_with_the_counts_of_that_many_trials(killdice):
    [row] = killdice.rows("run", "wall-game2", "--precision", "0.5%")
    assert row["trials"] == "65536" and row["reason"] == ""
    assert [row] == killdice.rows("run", "wall-game2", "--trials", "65536")
    [capped] = killdice.rows("run", "wall-game2", "--precision", "0.001", "--trials", "5000")
    assert (capped["status"], capped["trials"]) == ("ok", "5000")
    assert "precision" in capped["reason"]


def test_sort_and_top_order_standard_output_but_not_the_files(killdice):
    printed = killdice.rows(*WALLS, "--sort", "attacker_killed", "--out", "out")
    kept = killdice.table("out/cells.csv")
    assert [row["cell"] for row in kept] == list("123456789")
    assert printed == sorted(kept, key=lambda row: -float(row["attacker_killed"] or -math.inf))
    assert killdice.rows(*WALLS, "--top", "2") == kept[:2]
    best = killdice(*WALLS, "--sort", "attacker_killed", "--top", "2", "--format", "json").stdout
    assert [row["cell"] for row in json.loads(best)] == [int(row["cell"]) for row in printed[:2]]


def test_json_has_the_rows_of_the_main_file_with_their_types(killdice):
    rows = json.loads(killdice(*WALLS, "--format", "json").stdout)
    texts = killdice.rows(*WALLS)
    assert [list(row) for row in rows] == [list(row) for row in texts]
    assert rows[0]["attacker_win"] == float(texts[0]["attacker_win"])
    assert (rows[2]["defender.hmg"], rows[2]["trials"]) == (7, None)


def test_the_odds_card_has_the_first_parameter_down_the_side(killdice):
    card = [line.split() for line in killdice(*WALLS, "--format", "grid").stdout.splitlines()]
    rows = killdice.rows(*WALLS)
    assert ["attacker.squads", "0", "2", "7"] in card
    assert ["2", *(f"{float(row['attacker_win']):.1%}" for row in rows[3:5]), "-"] in card


def test_the_odds_card_names_a_parameter_that_has_one_value(killdice):
    card = killdice("sweep", "wall-game2", "--vary", "defender.hmg=1", "--vary",
                    "attacker.squads=2,3", "--format", "grid", "--trials", "100").stdout
    assert re.search(r"attacker.squads\n +defender.hmg +2 +3\n +1 +\d+% +\d+%\n", card)


def test_a_cards_margin_is_no_finer_than_its_figures(killdice):
    card = killdice("sweep", "wall-game2", "--vary", "attacker.squads=2,3", "--vary",
                    "defender.hmg=0,1", "--metric", "defender_surrendered", "--format", "grid",
                    "--trials", "100k").stdout
    assert re.search(r" 0\.\d\d\n", card) and "to within ±0.01." in card


def test_a_count_that_moves_in_steps_has_a_bar_for_each_step(killdice):
    (killdice.cwd / "loot.kd").write_text("def play():\n    return result(loot=25 * roll(d4))\n")
    killdice("run", "loot.kd", "--engine", "exact", "--out", "out")
    drawing = json.loads(killdice("report", "out", "--brief").stdout)[
        "figures"][0]["panels"][0]["drawing"]
    assert [step["text"] for step in drawing["bins"]["steps"]] == ["25", "50", "75", "100"]
    assert [point["value"] for point in drawing["distributions"][0]["chances"]] == [0.25] * 4


def test_cells_come_from_the_scenario_unless_the_command_gives_them(killdice):
    (killdice.cwd / "s.toml").write_text('kind = "barrage"\n[vary]\nmortar.rounds = [1, 2]\n')
    (killdice.cwd / "c.csv").write_text("label,target.men\nfew,2\nusual,\n")

    def keys(*options):
        rows = killdice.rows("sweep", "s.toml", "--trials", "9", *options)
        return [list(row.values())[1:list(row).index("status")] for row in rows]

    assert keys() == [["1"], ["2"]]
    assert keys("--vary", "target.spacing=0.2..0.3:0.05") == [["0.2"], ["0.25"], ["0.3"]]
    assert keys("--vary", "mortar.tubes+target.men=1,2") == [["1", "1"], ["2", "2"]]
    assert keys("--cells", "c.csv", "--vary", "mortar.tubes=1,3") == [
        ["few", "2", "1"], ["few", "2", "3"], ["usual", "8", "1"], ["usual", "8", "3"]]
    assert "[vary]" in killdice("run", "s.toml", "--trials", "9").stderr


def test_titles_and_labels_cannot_work_the_terminal(killdice):
    (killdice.cwd / "s.toml").write_text('kind = "barrage"\ntitle = "a\\u001b[2Jb"\n')
    (killdice.cwd / "c.csv").write_text("label,target.men\nc\u202ed,2\n", encoding="utf-8")
    text = killdice("sweep", "s.toml", "--cells", "c.csv", "--trials", "9").stdout
    assert "a\ufffd[2Jb" in text and "c\ufffdd" in text


@pytest.mark.parametrize("engine", ["vector", "reference", "exact"])
def test_a_note_names_the_parameter_that_changed_nothing(killdice, engine):
    sweep = ("sweep", "mortar-medium", "--trials", "2k", "--engine", engine)
    notes = killdice(*sweep, "--vary", "heavy.outer=2,3", "--vary", "mortar.rounds=0,2").stderr
    assert notes == ("killdice: note: heavy.outer changed nothing: it has an effect only when "
                     "mortar.calibre = heavy\n")
    (killdice.cwd / "c.csv").write_text("save.air_inner,target.men\n1,2\n1,3\n6,2\n")
    notes = killdice(*sweep, "--cells", "c.csv").stderr
    assert "save.air_inner changed nothing" in notes and "target.men" not in notes
    assert killdice(*sweep, "--vary", "heavy.outer=2").stderr == ""


def test_a_sweep_prints_its_first_cells_long_before_its_last(killdice):
    process = killdice.start("sweep", "mortar-medium", "--vary", "mortar.rounds=0..200", "--vary",
                             "target.men=1..200", "--format", "csv", stdout=subprocess.PIPE)
    assert process.stdout.readline().startswith("cell,")
    assert process.stdout.readline().startswith("1,0,1,ok,")
    assert process.poll() is None


def test_the_progress_bar_is_drawn_on_a_terminal_and_rubbed_out(killdice):
    ours, theirs = pty.openpty()
    process = killdice.start("run", "wall-game2", "--trials", "1e13", "--threads", "1",
                             stderr=theirs)
    os.close(theirs)
    seen = b""
    while b"left" not in seen:
        seen += os.read(ours, 1000)
    assert re.search(rb"\] +0% +[\d.]+ \w+ trials/s .* left", seen)
    process.send_signal(signal.SIGINT)
    assert process.wait() == 130
    assert b"\r\x1b[Kkilldice: interrupted" in os.read(ours, 100_000)
    os.close(ours)


def test_a_count_that_never_varied_has_a_margin_only_if_trials_are_few(killdice):
    assert re.search(r"bombs +6 +6 in every trial", killdice("run", "mortar-medium").stdout)
    assert re.search(r"bombs +6 ±", killdice("run", "mortar-medium", "--trials", "5").stdout)


def test_a_parameter_is_headed_in_two_lines_like_the_metrics(killdice):
    table = killdice("sweep", "wall-game2", "--vary", "defender.hmg=0,1", "--trials", "100").stdout
    assert re.search(r"defender\. +Attacker .*\n +cell +hmg +wins ", table)


def test_a_set_that_cannot_have_an_effect_is_noted(killdice):
    job = ("mortar-medium", "--set", "light.outer=5", "--trials", "10")
    assert "light.outer has an effect only when mortar.calibre = light" in (
        killdice("run", *job).stderr)
    assert killdice("run", *job, "--set", "mortar.calibre=light").stderr == ""
    assert killdice("sweep", *job, "--vary", "mortar.calibre=light,heavy").stderr == ""
