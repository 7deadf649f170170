"""Folders of every analysis that release 1.1.0 made, of built-in kinds and of rules files."""

import json
import shutil

import pytest

from stored import (FORMAT_1, a_stream_earlier, commands_in, interrupt, read_records, snapshot,
                    write_records)

STORED = FORMAT_1 / "analyses"
COMMANDS = commands_in(STORED)


@pytest.fixture(autouse=True)
def stored(killdice):
    shutil.copytree(STORED, killdice.cwd, dirs_exist_ok=True)


@pytest.mark.parametrize("folder", COMMANDS)
def test_its_command_leaves_it_alone_and_its_answer_is_worded(killdice, folder):
    before = snapshot(killdice.cwd / folder)
    killdice(*COMMANDS[folder], "--out", folder)
    assert snapshot(killdice.cwd / folder) == before
    brief = json.loads(killdice("report", folder, "--brief").stdout)
    assert brief["sentence"] and brief["figures"]


@pytest.mark.parametrize("folder", COMMANDS)
def test_an_unfinished_one_goes_on(killdice, folder):
    first = read_records(killdice.cwd / folder)[1]
    interrupt(killdice.cwd / folder, entries=1)
    notes = killdice(*COMMANDS[folder], "--out", folder).stderr
    # The search for prices now begins with other armies, so none of its old work serves.
    is_kept = read_records(killdice.cwd / folder)[1] == first
    assert ("resuming" in notes) == is_kept == (folder != "rules-price")
    killdice(*COMMANDS[folder], "--out", "new")
    assert killdice.manifest(folder)["complete"]
    assert "begun on stream" in notes or killdice.csv_bytes(folder) == killdice.csv_bytes("new")


def test_its_pieces_merge(killdice):
    killdice("merge", "town-1", "town-2", "--out", "merged")
    assert killdice.table("merged/distributions.csv") == killdice.table("town/distributions.csv")


def test_work_on_another_scenarios_earlier_stream_goes_on(killdice):
    """The job's stream is that of its first scenario, a built-in. Plans are tried first."""
    folder = killdice.cwd / "rules-check"
    interrupt(folder, entries=1)
    heading, of_the_rules_file = read_records(folder)
    write_records(folder, [heading, a_stream_earlier(of_the_rules_file)])
    notes = killdice(*COMMANDS["rules-check"], "--out", "rules-check").stderr
    assert "begun on stream 100" in notes
    assert killdice.manifest("rules-check")["cells_by_stream"]["100"] == 1
