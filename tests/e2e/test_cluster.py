"""The GNU parallel script. The Slurm one needs root, and has scripts/cluster/test-slurm."""

import os
import subprocess
from pathlib import Path

import pytest

SCRIPT = Path(__file__).resolve().parents[2] / "scripts" / "cluster" / "with-parallel"


def in_pieces(killdice, *words):
    environment = {**os.environ, "KILLDICE": str(killdice.program), "HOME": str(killdice.cwd),
                   "PARALLEL": "--jobs 2"}
    return subprocess.run([SCRIPT, *map(str, words)], cwd=killdice.cwd, env=environment,
                          capture_output=True, encoding="utf-8", timeout=300)


@pytest.mark.parametrize("job", [
    ("run", "wall-game2", "--trials", "20000001", "--metric", "attacker_killed >= 2"),
    ("sweep", "mortar-medium", "--vary", "target.men=1..40", "--vary", "light.inner=0..1.5:0.5",
     "--set", "cover.circles=[[0, 0, 1]]", "--trials", "1000")], ids=["one cell", "many cells"])
def test_the_merged_pieces_are_one_run(killdice, job):
    killdice(*job, "--out", "whole")
    for _ in ("at first", "when the command is given again"):
        done = in_pieces(killdice, 3, "club {} night", *job)
        assert done.returncode == 0, done.stderr
        assert killdice.csv_bytes("club {} night") == killdice.csv_bytes("whole")
    assert killdice.manifest("club {} night.pieces/2-of-3")["shard"]


def test_nothing_is_merged_when_a_piece_fails(killdice):
    done = in_pieces(killdice, 3, "out", "run", "wall-game2", "--set", "defender.hgm=1")
    assert done.returncode == 2
    assert "defender.hmg" in done.stderr
    assert not (killdice.cwd / "out").exists()


def test_wrong_arguments_get_the_usage(killdice):
    done = in_pieces(killdice, "out", "run", "wall-game2")
    assert done.returncode == 2
    assert "Usage" in done.stderr
