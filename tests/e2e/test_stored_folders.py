"""Folders of every kind and analysis that release 1.0.0 wrote."""

import shutil

import pytest

from stored import (FORMAT_1, JOURNAL, commands_in, interrupt, leb128, read_records, snapshot,
                    split_numbers, write_records)

STORED = FORMAT_1 / "kinds"
COMMANDS = commands_in(STORED)


@pytest.fixture(autouse=True)
def stored(killdice):
    shutil.copytree(STORED, killdice.cwd, dirs_exist_ok=True)


def counts(killdice, folder):
    return killdice.table(f"{folder}/distributions.csv")


@pytest.mark.parametrize("folder", COMMANDS)
def test_its_command_finds_the_job_done_and_its_report_is_drawn(killdice, folder):
    before = snapshot(killdice.cwd / folder)
    rows = killdice.rows(*COMMANDS[folder], "--out", folder)
    assert snapshot(killdice.cwd / folder) == before
    main = "cells.csv" if "cells.csv" in before else f"{folder}.csv"
    for row, saved in zip(rows, killdice.table(f"{folder}/{main}"), strict=True):
        if "ci_low" in saved:
            # It is worked out afresh from the saved counts, with room for values not yet met.
            low, high = float(saved.pop("ci_low")), float(saved.pop("ci_high"))
            room = max((high - low) / 4, 0.005)
            assert low - room <= float(row["ci_low"]) <= low
            assert high <= float(row["ci_high"]) <= high + room
        assert saved.items() <= row.items()
    killdice("report", folder)
    assert (killdice.cwd / folder / "report.html").stat().st_size > 0


@pytest.mark.parametrize("folder", ["assault", "town"])
def test_pieces_merge_with_each_other(killdice, folder):
    killdice("merge", f"{folder}-1", f"{folder}-2", "--out", "old")
    assert counts(killdice, "old") == counts(killdice, folder)
    assert killdice.manifest("old")["job"] == killdice.manifest(folder)["job"]
    assert list(killdice.manifest("old")["cells_by_stream"]) == ["1"]
    assert "From saved work" in killdice(*COMMANDS[folder], "--out", "old").stdout


def test_pieces_begun_on_different_streams_are_not_mixed(killdice):
    for piece in 1, 2:
        killdice(*COMMANDS["town"], "--shard", f"{piece}/2", "--out", f"new-{piece}")
    refusal = killdice.refuses("merge", "town-1", "new-2", "--out", "mixed")
    assert "its stream is" in refusal and "pieces again, into new folders" in refusal
    assert "its stream is 1" in killdice.refuses("merge", "new-1", "new-2", "--out", "town")


def test_another_target_is_named_against_an_old_folder(killdice):
    other = [word.replace("=0.6", "=0.5") for word in COMMANDS["balance"]]
    assert "its target is 0.6, not 0.5" in killdice.refuses(*other, "--out", "balance")


def old_then_new(killdice, folder):
    """The stored counts of a sweep's first cell, and this release's of the rest."""
    killdice(*COMMANDS[folder], "--out", "new")
    old, new = counts(killdice, folder), counts(killdice, "new")
    first = old[0]["cell"]
    expected = [row for row in old if row["cell"] == first]
    expected += [row for row in new if row["cell"] != first]
    assert old != expected != new
    return expected


@pytest.mark.parametrize("loses_manifest", [False, True])
def test_an_unfinished_sweep_keeps_its_cells_and_plays_the_rest_anew(killdice, loses_manifest):
    expected = old_then_new(killdice, "town")
    interrupt(killdice.cwd / "town", entries=1)
    if loses_manifest:
        (killdice.cwd / "town" / "manifest.json").unlink()
    notes = killdice(*COMMANDS["town"], "--out", "town").stderr
    assert "begun on stream 1" in notes and "The 1 cell finished then is kept" in notes
    assert counts(killdice, "town") == expected
    stream = str(killdice.manifest("new")["stream"])
    assert killdice.manifest("town")["cells_by_stream"] == {"1": 1, stream: 1}

    before = snapshot(killdice.cwd / "town")
    assert "From saved work" in killdice(*COMMANDS["town"], "--out", "town").stdout
    assert snapshot(killdice.cwd / "town") == before
    killdice("report", "town")


def as_checkpoint(record, task_of, goal, next_block):
    """A finished entry's counts, as the progress of another entry's task."""
    start, length, rest = split_numbers(split_numbers(record, 1)[2], 2)
    return (split_numbers(task_of, 1)[0] + start + rest[:length] + bytes([3]) + leb128(goal)
            + leb128(next_block) + rest[length + 1:])


def test_a_cell_that_was_under_way_on_the_old_stream_keeps_its_trials(killdice):
    heading, first, second = read_records(killdice.cwd / "town")
    # The second piece has the first blocks of the second cell.
    begun = read_records(killdice.cwd / "town-2")[2]
    done = int(killdice.table("town-2/cells.csv")[1]["trials"])
    before = killdice.table("town/cells.csv")
    interrupt(killdice.cwd / "town", entries=0)
    write_records(killdice.cwd / "town", [heading, first, as_checkpoint(begun, second, 70_000, 99)])
    assert f"{70_000 - done:,} trials in" in killdice(*COMMANDS["town"], "--out", "town").stdout
    after = killdice.table("town/cells.csv")
    assert after[0] == before[0] and after[1]["trials"] == "70000"
    assert float(after[1]["attacker_win"]) == pytest.approx(
        float(before[1]["attacker_win"]), abs=0.008)


@pytest.mark.parametrize("folder", ["assault", "town"])
@pytest.mark.parametrize("piece", [1, 2])
def test_an_unfinished_piece_goes_on_and_merges_with_the_finished(killdice, folder, piece):
    interrupt(killdice.cwd / f"{folder}-{piece}", entries=0)
    killdice(*COMMANDS[folder], "--shard", f"{piece}/2", "--out", f"{folder}-{piece}")
    killdice("merge", f"{folder}-1", f"{folder}-2", "--out", "merged")
    merged, whole = killdice.table("merged/cells.csv"), killdice.table(f"{folder}/cells.csv")
    assert [row["trials"] for row in merged] == [row["trials"] for row in whole]
    assert counts(killdice, "merged") != counts(killdice, folder)
    assert max(killdice.manifest("merged")["cells_by_stream"]) > "1"


@pytest.mark.parametrize("folder", ["balance", "sensitivity", "compare", "check"])
def test_an_unfinished_analysis_goes_on(killdice, folder):
    interrupt(killdice.cwd / folder, entries=1)
    assert "begun on stream 1" in killdice(*COMMANDS[folder], "--out", folder).stderr
    manifest = killdice.manifest(folder)
    assert manifest["complete"] and manifest["cells_by_stream"]["1"] == 1


def test_finished_files_outlast_the_loss_of_their_journal(killdice):
    (killdice.cwd / "town" / JOURNAL).unlink()
    before = snapshot(killdice.cwd / "town")
    for _ in range(2):
        assert "may differ from its files" in killdice(*COMMANDS["town"], "--out", "town").stderr
    assert before.items() <= snapshot(killdice.cwd / "town").items()


def test_a_finished_piece_that_loses_its_journal_is_mended_for_a_merge(killdice):
    (killdice.cwd / "town-1" / JOURNAL).unlink()
    killdice(*COMMANDS["town"], "--shard", "1/2", "--out", "town-1")
    killdice("merge", "town-1", "town-2", "--out", "merged")
    assert {row["trials"] for row in killdice.table("merged/cells.csv")} == {"70000"}
