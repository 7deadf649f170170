"""Few threads, little memory and few open files."""

import os
import resource

import pytest

UNDER_A_CAP = pytest.mark.skipif(bool(os.environ.get("KILLDICE_SANITIZED")),
                                 reason="a sanitizer cannot start under a cap on memory")


def limited(limit, value):
    return {"preexec_fn": lambda: resource.setrlimit(limit, (value, value))}


def test_the_manifest_gives_the_threads_that_were_used(killdice):
    done = killdice("run", "wall-game2", "--threads", "4", "--out", "out",
                    env={**os.environ, "OMP_THREAD_LIMIT": "1"})
    assert killdice.manifest("out")["machine"]["threads"] == 1 and "1 thread," in done.stdout


@UNDER_A_CAP
def test_work_goes_on_with_the_threads_that_did_start(killdice):
    capped = killdice("check", "wall-game2", "--threads", "128", "--out", "out",
                      **limited(resource.RLIMIT_AS, 400 << 20))
    assert 1 < killdice.manifest("out")["machine"]["threads"] < 128
    assert capped.stdout == killdice("check", "wall-game2").stdout


@pytest.fixture
def many_expectations(killdice):
    links = [[a, b] for a in range(1, 33) for b in range(a + 1, 33)]
    (killdice.cwd / "big.toml").write_text(
        f"kind = 'town'\ntown.houses = 32\ntown.turns = 1\ntown.links = {links}\n"
        + "[[expect]]\nbetween = [0, 1]\n" * 6000)
    return ("check", "big.toml", "--trials", "1", "--threads", "1", "--engine", "reference")


@UNDER_A_CAP
def test_expectations_do_not_each_copy_a_large_map(killdice, many_expectations):
    done = killdice(*many_expectations, **limited(resource.RLIMIT_AS, 150 << 20))
    assert done.stdout.startswith("All 6000 expectations hold.")


@UNDER_A_CAP
def test_running_out_of_memory_exits_70(killdice, many_expectations):
    """The cap is lowered until the check fails, which it must never do by a signal."""
    asked = (*many_expectations, "--set", "town.armory=32", "--set", "defender.hmg=7")
    statuses = set()
    for megabytes in range(48, 0, -1):
        cap = limited(resource.RLIMIT_AS, megabytes << 20)
        if killdice("--version", status=None, **cap).returncode != 0:
            break
        statuses.add(killdice(*asked, status=None, **cap).returncode)
    assert statuses == {2, 70}


def test_more_pieces_merge_than_files_can_be_open(killdice):
    job = ("run", "wall-game2", "--engine", "reference", "--trials", "200k", "--quiet")
    pieces = [f"piece{index}" for index in range(1, 41)]
    for index, piece in enumerate(pieces, 1):
        killdice(*job, "--shard", f"{index}/{len(pieces)}", "--out", piece)
    killdice("merge", *pieces, "--out", "merged", **limited(resource.RLIMIT_NOFILE, 16))
    killdice(*job, "--out", "whole")
    assert killdice.csv_bytes("merged") == killdice.csv_bytes("whole")
