"""Folders of every kind and analysis that release 1.0.0 wrote, and work that lacks a metric."""

import json
import shutil
import struct
import zlib
from pathlib import Path

import pytest

STORED = Path(__file__).resolve().parents[1] / "data" / "format-1" / "kinds"
COMMANDS = {folder: words for folder, *words
            in map(str.split, (STORED / "commands.txt").read_text().splitlines())}
JOURNAL = "killdice.journal"
FIRST_LINE = b"killdice journal 1\n"


@pytest.fixture(autouse=True)
def stored(killdice):
    shutil.copytree(STORED, killdice.cwd, dirs_exist_ok=True)


def snapshot(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def counts(killdice, folder):
    return killdice.table(f"{folder}/distributions.csv")


@pytest.mark.parametrize("folder", COMMANDS)
def test_its_command_finds_the_job_done_and_its_report_is_drawn(killdice, folder):
    before = snapshot(killdice.cwd / folder)
    rows = killdice.rows(*COMMANDS[folder], "--out", folder)
    assert snapshot(killdice.cwd / folder) == before
    main = "cells.csv" if "cells.csv" in before else f"{folder}.csv"
    for row, saved in zip(rows, killdice.table(f"{folder}/{main}"), strict=True):
        assert saved.items() <= row.items()
    killdice("report", folder)
    assert (killdice.cwd / folder / "report.html").stat().st_size > 0


@pytest.mark.parametrize("folder", [folder for folder in COMMANDS if folder != "check"])
def test_a_job_has_the_hash_that_it_had(killdice, folder):
    killdice(*COMMANDS[folder], "--out", "new")
    assert killdice.manifest("new")["job"] == killdice.manifest(folder)["job"]


@pytest.mark.parametrize("folder", ["assault", "town"])
def test_pieces_merge_with_each_other_and_with_new_ones(killdice, folder):
    killdice("merge", f"{folder}-1", f"{folder}-2", "--out", "old")
    killdice(*COMMANDS[folder], "--shard", "2/2", "--out", "piece")
    killdice("merge", f"{folder}-1", "piece", "--out", "mixed")
    assert counts(killdice, "old") == counts(killdice, "mixed") == counts(killdice, folder)


def test_another_target_is_named_against_an_old_folder(killdice):
    other = [word.replace("=0.6", "=0.5") for word in COMMANDS["balance"]]
    assert "its target is 0.6, not 0.5" in killdice.refuses(*other, "--out", "balance")


def split_numbers(data, count):
    """The bytes of the first `count` LEB128 numbers, the last one's value, and the rest."""
    end = value = 0
    for _ in range(count):
        start = end
        while data[end] & 0x80:
            end += 1
        end += 1
        value = sum((byte & 0x7F) << 7 * i for i, byte in enumerate(data[start:end]))
    return data[:end], value, data[end:]


def without_histogram(record, index):
    """A journal's entry, as a release without the metric at `index` would have written it."""
    start, length, rest = split_numbers(record, 3)
    start, rest = start + rest[:length], rest[length:]
    tag, rest = rest[0], rest[1:]
    if tag == 2:
        return record
    numbers, _, rest = split_numbers(rest, 3 if tag == 3 else 1)
    start += bytes([tag]) + numbers + bytes([rest[0] - 1])
    rest = rest[1:]
    for each in range(index + 1):
        size, length, rest = split_numbers(rest, 1)
        weights, _, rest = split_numbers(rest, length)
        start += size + weights if each < index else b""
    return start + rest


def forget_metric(folder, metric, entries=None):
    """Makes a folder as an earlier release would have, and keeps its first `entries` only."""
    manifest = json.loads((folder / "manifest.json").read_text())
    index = list(manifest["glossary"]["metrics"]).index(metric)
    del manifest["glossary"]["metrics"][metric]
    manifest["complete"] = entries is None
    (folder / "manifest.json").write_text(json.dumps(manifest))
    rest, records = (folder / JOURNAL).read_bytes()[len(FIRST_LINE):], []
    while rest:
        length, = struct.unpack("<I", rest[:4])
        record, rest = rest[8:8 + length], rest[8 + length:]
        records.append(without_histogram(record, index) if records else record)
    journal = FIRST_LINE
    for record in records if entries is None else records[:entries + 1]:
        size = struct.pack("<I", len(record))
        journal += size + struct.pack("<I", zlib.crc32(size + record)) + record
    (folder / JOURNAL).write_bytes(journal)


@pytest.mark.parametrize("metric", ["defender_grenades_used", "defender_killed"])
@pytest.mark.parametrize("pieces", [["assault-1"], ["assault-2"], ["assault-1", "assault-2"]])
def test_pieces_that_lack_a_metric_merge_without_it(killdice, metric, pieces):
    for piece in pieces:
        forget_metric(killdice.cwd / piece, metric)
    merge = ("merge", "assault-1", "assault-2", "--out", "merged")
    assert "Chance" in killdice(*merge, "--sort", "attacker_grenades_used").stdout
    assert counts(killdice, "merged") == [
        row for row in counts(killdice, "assault") if row["metric"] != metric]
    assert metric not in killdice.table("merged/cells.csv")[0]
    assert metric not in killdice.manifest("merged")["counted"]
    assert "From saved work" in killdice(*COMMANDS["assault"], "--out", "merged").stdout
    assert "did not count" in killdice.refuses(*merge, "--sort", metric)


def test_unfinished_work_that_lacks_a_metric_goes_on_without_it(killdice):
    for path in (killdice.cwd / "town").glob("*.csv"):
        path.rename(killdice.cwd / path.name)
    forget_metric(killdice.cwd / "town", "melees", entries=1)
    assert "70,000 trials in" in killdice(*COMMANDS["town"], "--out", "town").stdout
    assert counts(killdice, "town") == [
        row for row in counts(killdice, ".") if row["metric"] != "melees"]
    assert "From saved work" in killdice(*COMMANDS["town"], "--out", "town").stdout
