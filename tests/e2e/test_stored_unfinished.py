"""Jobs of a rules file that release 1.1.0 left unfinished, on their stream and on an older one."""

import re
import shutil

import pytest

from stored import FORMAT_1, commands_in, move_back_a_stream, read_records, snapshot

STORED = FORMAT_1 / "unfinished-rules"
COMMANDS = commands_in(STORED)
PIECES = {"run": ["run-1", "run-2"], "sweep": ["sweep-1", "sweep-2", "sweep-3"]}


@pytest.fixture(autouse=True)
def stored(killdice):
    shutil.copytree(STORED, killdice.cwd, dirs_exist_ok=True)


@pytest.fixture
def older(killdice, stored):
    for folder in COMMANDS:
        move_back_a_stream(killdice.cwd / folder)


def go_on(killdice, folder):
    return killdice(*COMMANDS[folder], "--out", folder)


def trials_played(done):
    return int(re.search(r"([\d,]+) trials in", done.stdout)[1].replace(",", ""))


def exact_wins(killdice, job):
    words = COMMANDS[job][:COMMANDS[job].index("--trials" if job != "precision" else "--precision")]
    return [float(row["win"]) for row in killdice.rows(*words, "--engine", "exact")]


def assert_near_the_truth(killdice, folder, job):
    rows = killdice.table(f"{folder}/cells.csv")
    for row, truth in zip(rows, exact_wins(killdice, job), strict=True):
        assert float(row["win"]) == pytest.approx(truth, abs=2 / int(row["trials"]) ** 0.5)


@pytest.mark.parametrize("folder", ["run", "sweep", "sweep-2", "balance"])
def test_it_goes_on_to_the_files_of_an_unbroken_job(killdice, folder):
    notes = go_on(killdice, folder).stderr
    assert "resuming" in notes
    killdice(*COMMANDS[folder], "--out", "new")
    old, new = killdice.manifest(folder), killdice.manifest("new")
    if old["stream"] == new["stream"]:
        assert killdice.csv_bytes(folder) == killdice.csv_bytes("new")
        assert "cells_by_stream" not in old
    else:
        assert f"begun on stream {old['stream']}" in notes
        assert str(new["stream"]) in old["cells_by_stream"]


@pytest.mark.parametrize("folder, trials, saved", [
    ("run", 30_000_000, 14_417_920), ("precision", 1 << 25, 18_350_080)])
def test_a_run_keeps_the_trials_of_an_older_stream(killdice, older, folder, trials, saved):
    done = go_on(killdice, folder)
    assert "begun on stream 100" in done.stderr and "trials saved then are kept" in done.stderr
    assert trials_played(done) == trials - saved
    assert killdice.table(f"{folder}/cells.csv")[0]["trials"] == str(trials)
    assert_near_the_truth(killdice, folder, folder)
    assert killdice.manifest(folder)["stream"] == 100
    assert "From saved work" in go_on(killdice, folder).stdout


@pytest.mark.parametrize("folder", ["sweep", "balance"])
def test_what_an_older_stream_finished_is_kept(killdice, older, folder):
    heading, *entries, _torn = read_records(killdice.cwd / folder)
    assert "begun on stream 100" in go_on(killdice, folder).stderr
    assert read_records(killdice.cwd / folder)[1:1 + len(entries)] == entries
    cells = killdice.manifest(folder)["cells_by_stream"]
    assert cells.pop("100") == len(entries) > 0 and sum(cells.values()) > 0

    before = snapshot(killdice.cwd / folder)
    assert "stream" not in go_on(killdice, folder).stderr
    assert snapshot(killdice.cwd / folder) == before


@pytest.mark.parametrize("job, trials, leaves_some", [
    ("run", 60_000_000, False), ("sweep", 700_000, True)])
def test_pieces_of_an_older_stream_add_up_to_the_job(killdice, older, job, trials, leaves_some):
    for piece in PIECES[job]:
        go_on(killdice, piece)
    played = sum(int(row["trials"]) for piece in PIECES[job]
                 for row in killdice.table(f"{piece}/cells.csv"))
    notes = killdice("merge", *PIECES[job], "--out", "merged").stderr
    cells = killdice.table("merged/cells.csv")
    assert {row["trials"] for row in cells} == {str(trials)}
    left = trials * len(cells) - played
    assert (f"left {left:,} trials to this merge" in notes) == (left > 0) == leaves_some
    assert_near_the_truth(killdice, "merged", job)
    assert killdice.manifest("merged")["cells_by_stream"]

    files = killdice.csv_bytes("merged")
    killdice("merge", *PIECES[job], "--out", "again")
    assert killdice.csv_bytes("again") == files
    (killdice.cwd / "again" / "cells.csv").unlink()
    assert "to this merge" not in killdice("merge", *PIECES[job], "--out", "again").stderr
    assert killdice.csv_bytes("again") == files


def test_a_piece_begun_on_todays_stream_is_refused_and_nothing_is_lost(killdice, older):
    go_on(killdice, "sweep-2")
    killdice(*COMMANDS["sweep-3"], "--out", "new-3")
    before = snapshot(killdice.cwd / "sweep-1")
    refusal = killdice.refuses("merge", "sweep-1", "sweep-2", "new-3", "--out", "merged")
    assert "its stream is" in refusal and "pieces again, into new folders" in refusal
    assert snapshot(killdice.cwd / "sweep-1") == before
