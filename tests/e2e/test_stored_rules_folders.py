"""Folders that release 1.1.0 made from a rules file and its include."""

import shutil

import pytest

from stored import FORMAT_1, commands_in, snapshot

STORED = FORMAT_1 / "rules-files"
COMMANDS = commands_in(STORED)


@pytest.fixture(autouse=True)
def stored(killdice):
    shutil.copytree(STORED, killdice.cwd, dirs_exist_ok=True)


def remove_rules(killdice):
    for rules in killdice.cwd.glob("*.kd"):
        rules.unlink()


@pytest.mark.parametrize("folder", COMMANDS)
def test_its_command_finds_the_job_done(killdice, folder):
    before = snapshot(killdice.cwd / folder)
    answer = killdice.manifest(folder)["analysis"]["answer"]
    done = killdice(*COMMANDS[folder], "--out", folder)
    assert snapshot(killdice.cwd / folder) == before
    assert "trials/s" not in done.stdout and "resuming" not in done.stderr

    remove_rules(killdice)
    killdice("report", folder)
    page = (killdice.cwd / folder / "report.html").read_text(encoding="utf-8")
    assert "cover stops some of the hits" in page and "HITS_ON" in page
    assert answer.split()[-1] in page


def test_its_pieces_merge_without_the_rules_files(killdice):
    remove_rules(killdice)
    killdice("merge", "sweep-1", "sweep-2", "--out", "merged")
    assert killdice.table("merged/distributions.csv") == killdice.table("sweep/distributions.csv")
    assert killdice.manifest("merged")["job"] == killdice.manifest("sweep")["job"]


def test_other_rules_are_another_job(killdice):
    patrol = killdice.cwd / "patrol.kd"
    patrol.write_text(patrol.read_text().replace('"rifles": 5', '"rifles": 6'))
    assert "rules" in killdice.refuses(*COMMANDS["sweep"], "--out", "sweep")
