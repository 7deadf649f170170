"""Folders that release 1.1.0 made from input that is now refused, or means something else."""

import json
import shutil

import pytest

from stored import FORMAT_1, commands_in, snapshot

STORED = FORMAT_1 / "changed-rules"
COMMANDS = commands_in(STORED)
EARLY = ("run", "magazine.kd", "--precision", "0.005", "--seed", "4")


@pytest.fixture(autouse=True)
def stored(killdice):
    shutil.copytree(STORED, killdice.cwd, dirs_exist_ok=True)


def without_intervals(rows):
    """Their last digit may differ from one build to another."""
    return [{key: row[key] for key in row if not key.startswith("ci_")} for row in rows]


@pytest.mark.parametrize("folder", COMMANDS)
def test_its_pieces_merge_to_the_same_files_and_the_same_report(killdice, folder):
    merge = ("merge", f"{folder}-1", f"{folder}-2", "--out", "merged")
    killdice(*merge)
    for name in "cells.csv", "distributions.csv":
        assert killdice.csv_bytes("merged")[name] == killdice.csv_bytes(folder)[name]
    assert without_intervals(killdice.table("merged/summary.csv")) == without_intervals(
        killdice.table(f"{folder}/summary.csv"))
    merged, whole = killdice.manifest("merged"), killdice.manifest(folder)
    for key in "job", "kind", "metric", "parameters", "question", "rules", "glossary", "counted":
        assert merged.get(key) == whole.get(key), key
    briefs = [json.loads(killdice("report", name, "--brief").stdout) for name in ("merged", folder)]
    assert briefs[0]["sentence"]
    assert briefs[0]["background"]["files"] == briefs[1]["background"]["files"]

    before = snapshot(killdice.cwd / "merged")
    killdice(*merge)
    assert snapshot(killdice.cwd / "merged") == before


def test_refused_rules_are_still_drawn(killdice):
    assert "either.kd" in killdice.refuses(*COMMANDS["either"])
    killdice("report", "either")
    assert "r == 5 or 6" in (killdice.cwd / "either" / "report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("folder, job", [
    ("tens", "tens"), ("tens-unfinished", "tens"), ("minus", "minus")])
def test_counts_of_the_old_meaning_never_come_back(killdice, folder, job):
    assert "another job" in killdice.refuses(*COMMANDS[job], "--out", folder)
    rows = killdice.rows(*COMMANDS[job], "--out", folder, "--force")
    assert rows == killdice.rows(*COMMANDS[job])
    assert rows != killdice.rows("merge", f"{job}-1", f"{job}-2", "--out", "merged")


def test_unfinished_work_keeps_no_counts_of_what_is_now_a_fault(killdice):
    for _ in range(2):
        done = killdice(*COMMANDS["table"], "--out", "table-unfinished", status=2)
        assert "That is cell 2" in done.stderr
    first, second = killdice.table("table-unfinished/cells.csv")
    assert first == killdice.table("table/cells.csv")[0] and second["status"] == "skipped"


def test_work_that_stopped_too_soon_is_played_again(killdice):
    assert killdice.table("early/cells.csv")[0]["lost"] == "0"
    [row] = killdice.rows(*EARLY, "--out", "early-unfinished")
    assert float(row["lost"]) == pytest.approx(0.04, abs=0.01)
    assert killdice.table("early-unfinished/cells.csv") == [row]

    before = snapshot(killdice.cwd / "early")
    assert "may differ from its files" in killdice(*EARLY, "--out", "early").stderr
    assert killdice.rows(*EARLY, "--out", "early") == [row]
    assert snapshot(killdice.cwd / "early") == before
    killdice(*EARLY, "--out", "early", "--force")
    assert killdice.table("early/cells.csv") == [row]


def test_exact_odds_that_were_cut_short_are_worked_out_again(killdice):
    command = ("run", "long-run.kd", "--given", "t>=58", "--engine", "exact", "--out", "long-run")
    before = snapshot(killdice.cwd / "long-run")
    assert float(killdice.rows(*command)[0]["t"]) == pytest.approx(59)
    assert snapshot(killdice.cwd / "long-run") == before
    killdice(*command, "--force")
    assert float(killdice.table("long-run/cells.csv")[0]["t"]) == pytest.approx(59)


@pytest.mark.parametrize("folder, shard", [("table", ()), ("table-1", ("--shard", "1/2"))])
@pytest.mark.parametrize("comment, force", [("", ()), ("# mine\n", ()), ("", ("--force",))])
def test_finished_work_that_is_now_a_fault_is_not_given_and_not_harmed(
        killdice, folder, shard, comment, force):
    rules = killdice.cwd / "table.kd"
    rules.write_text(rules.read_text() + comment)
    before = snapshot(killdice.cwd / folder)
    done = killdice(*COMMANDS["table"], *shard, "--out", folder, *force, status=2)
    assert "That is cell 2" in done.stderr
    assert snapshot(killdice.cwd / folder) == before
    killdice("merge", "table-1", "table-2", "--out", "merged")
    assert json.loads(killdice("report", "table", "--brief").stdout)["background"]["files"]


def test_merged_counts_stay_those_of_the_release_that_played_them(killdice):
    assert "as killdice 1.1.0 played them" in killdice(
        "merge", "table-1", "table-2", "--out", "merged").stderr
    assert killdice.manifest("merged")["version"] == "1.1.0"
    assert "That is cell 2" in killdice(*COMMANDS["table"], "--out", "merged", status=2).stderr
    assert "mean something else" in killdice("merge", "tens-1", "tens-2", "--out", "other").stderr


RARE = """T = [0, 1, 2, 3, 1000]
def play():
    return result(x=T[roll(d4) - (5 if roll(d100) + roll(d100) == 2 else 1)])
"""


def test_work_that_might_hide_a_rare_fault_is_played_again_and_then_trusted(killdice):
    (killdice.cwd / "rare.kd").write_text(RARE)
    run = ("run", "rare.kd", "--trials", "100", "--out", "rare")
    killdice(*run)
    manifest, files = killdice.manifest("rare"), killdice.csv_bytes("rare")
    (killdice.cwd / "rare/manifest.json").write_text(json.dumps({**manifest, "version": "1.1.0"}))
    for force in (), ("--force",):
        assert "100 trials in" in killdice(*run, *force).stdout
    assert killdice.manifest("rare")["version"] == manifest["version"]
    assert killdice.csv_bytes("rare") == files
    assert "From saved work" in killdice(*run).stdout
