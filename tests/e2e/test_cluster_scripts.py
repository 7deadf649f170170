"""What the cluster scripts do with options and signals, and with-slurm against a mock sbatch."""

import json
import os
import signal
import subprocess
import sys
import time

import pytest

from conftest import PATIENCE_SECONDS, PROGRAM, ROOT

SCRIPTS = ROOT / "scripts" / "cluster"
JOB = ("sweep", "wall-game2", "--vary", "attacker.squads=1..4", "--trials", "3000")
BOTH = pytest.mark.parametrize("script", ["with-parallel", "with-slurm"])

# It keeps each submission, refuses what Slurm's defaults do, and runs a copy of the script at once.
SBATCH = """\
import json, os, pathlib, shutil, subprocess, sys
words = sys.argv[1:]
first = next(i for i, word in enumerate(words) if not word.startswith("--"))
options = dict(word.partition("=")[::2] for word in words[:first])
last = int(options.get("--array", "1-1").partition("-")[2])
if last > 1000:
    sys.exit("sbatch: error: Invalid job array specification")
with open("submitted", "a") as record:
    print(json.dumps(options), file=record)
script = shutil.copy(words[first], "spooled")
for task in range(1, 1 if "MOCK_ONLY_QUEUES" in os.environ else last + 1):
    own = {"SLURM_ARRAY_TASK_ID": str(task)} if "--array" in options else {}
    with open(options["--output"].replace("%a", str(task)), "a") as log:
        subprocess.run(["./spooled", *words[first + 1:]], env={**os.environ, **own}, stdout=log)
print(("7" if "--array" in options else "8") + os.environ.get("MOCK_CLUSTER", ""))
"""


class Cluster:
    def __init__(self, cwd):
        self.cwd = cwd
        (cwd / "bin").mkdir()
        (cwd / "bin/sbatch").write_text(f"#!{sys.executable}\n{SBATCH}")
        (cwd / "bin/sbatch").chmod(0o755)
        self.environment = {**os.environ, "KILLDICE": str(PROGRAM), "HOME": str(cwd),
                            "PARALLEL": "--jobs 2", "PATH": f"{cwd / 'bin'}:{os.environ['PATH']}"}

    def __call__(self, script, *words, status=0, **variables):
        done = subprocess.run([SCRIPTS / script, *map(str, words)], cwd=self.cwd,
                              env={**self.environment, **variables}, capture_output=True,
                              encoding="utf-8", timeout=PATIENCE_SECONDS)
        assert done.returncode == status, done.stderr
        return done

    def submitted(self):
        record = self.cwd / "submitted"
        return list(map(json.loads, record.read_text().splitlines())) if record.exists() else []


@pytest.fixture
def cluster(tmp_path):
    return Cluster(tmp_path)


@BOTH
def test_the_options_for_showing_results_reach_the_merge(killdice, cluster, script):
    showing = ("--format", "csv", "--sort=attacker_win", "--top", "2")
    printed = cluster(script, 2, "out", *JOB, *showing, "--report").stdout
    if script == "with-slurm":
        printed = (killdice.cwd / "out.pieces/merge.log").read_text()
    assert printed == killdice(*JOB, *showing).stdout
    assert (killdice.cwd / "out/report.html").exists()
    assert not list(killdice.cwd.glob("out.pieces/*/report.html"))


@BOTH
def test_another_jobs_folder_is_refused_at_once_unless_forced(killdice, cluster, script):
    killdice(*JOB, "--seed", "2", "--out", "out")
    assert "--force" in cluster(script, 2, "out", *JOB, status=2).stderr
    assert not (killdice.cwd / "out.pieces").exists()
    for seed in ("1", "3"):
        cluster(script, 2, "out", *JOB, "--seed", seed, "--force")
        killdice(*JOB, "--seed", seed, "--out", seed)
        assert killdice.csv_bytes("out") == killdice.csv_bytes(seed)


@BOTH
@pytest.mark.parametrize("words, message", [
    (("--sead", "2"), "--seed"), (("--format", "cvs"), "csv"), (("--sort", "luck"), "luck"),
    (("--set", "defender.hmg=99"), "defender.hmg"), (("--out=there",), "leave out --out")])
def test_a_mistake_is_refused_before_anything_starts(cluster, script, words, message):
    assert message in cluster(script, 2, "out", *JOB, *words, status=2).stderr
    assert cluster.submitted() == []
    assert not list(cluster.cwd.glob("out*"))


def test_an_array_stays_within_slurms_default_size(cluster):
    assert cluster("with-slurm", 2500, "out", *JOB, MOCK_ONLY_QUEUES="1").stdout == "7 8\n"
    assert cluster.submitted()[0]["--array"] == "1-1000"


def test_tasks_share_the_pieces_when_there_are_fewer(killdice, cluster):
    cluster("with-slurm", 7, "club night", *JOB, KILLDICE_TASKS="3")
    assert cluster.submitted()[0]["--array"] == "1-3"
    killdice(*JOB, "--out", "whole")
    assert killdice.csv_bytes("club night") == killdice.csv_bytes("whole")


def test_the_merge_has_the_pieces_set_up_and_cluster(killdice, cluster):
    program = killdice.cwd / "needs-a-module"
    program.write_text(f'#!/bin/sh\n[ "$LOADED" ] && exec "{PROGRAM}" "$@"\n')
    program.chmod(0o755)
    (killdice.cwd / "modules.sh").write_text("export LOADED=yes$NEVER_SET\n")
    done = cluster("with-slurm", 2, "out", *JOB, KILLDICE=str(program),
                   KILLDICE_SETUP="modules.sh", MOCK_CLUSTER=";north")
    assert done.stdout == "7 8\n"
    merge = cluster.submitted()[1]
    assert (merge["--clusters"], merge["--dependency"]) == ("north", "afterok:7")
    assert killdice.manifest("out")["complete"]


def start_two_pieces(killdice, cluster, trials, *before):
    """Returns once both pieces are at work."""
    killdice.started.append(subprocess.Popen(
        [*before, SCRIPTS / "with-parallel", "3", "out", "run", "wall-game2", "--engine",
         "reference", "--trials", trials], cwd=cluster.cwd, env=cluster.environment,
        stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
        start_new_session=True))
    deadline = time.monotonic() + PATIENCE_SECONDS
    while len(list(cluster.cwd.glob("out.pieces/*/manifest.json"))) < 2:
        assert killdice.started[-1].poll() is None and time.monotonic() < deadline
        time.sleep(0.02)
    return killdice.started[-1]


@pytest.mark.parametrize("send", [os.kill, os.killpg])
@pytest.mark.parametrize("number", [signal.SIGHUP, signal.SIGTERM])
def test_a_signal_stops_the_pieces_and_frees_their_folders(killdice, cluster, send, number):
    script = start_two_pieces(killdice, cluster, "1e9")
    send(script.pid, number)
    assert script.wait(PATIENCE_SECONDS) == 130
    for piece in ("1-of-3", "2-of-3"):
        killdice(*JOB, "--out", f"out.pieces/{piece}", "--force")
    assert not (killdice.cwd / "out.pieces/3-of-3").exists()


def test_under_nohup_a_hang_up_stops_nothing(killdice, cluster):
    script = start_two_pieces(killdice, cluster, "1M", "nohup")
    os.killpg(script.pid, signal.SIGHUP)
    assert script.wait(PATIENCE_SECONDS) == 0
    assert killdice.manifest("out")["complete"]


def test_the_installed_scripts_find_the_installed_program(killdice, cluster):
    prefix = killdice.cwd / "prefix"
    subprocess.run([os.environ.get("KILLDICE_CMAKE", "cmake"), "--install", PROGRAM.parent,
                    "--prefix", prefix], check=True, stdout=subprocess.DEVNULL)
    for script in ("with-parallel", "with-slurm"):
        cluster(prefix / "share/killdice/cluster" / script, 2, script, *JOB, KILLDICE="")
        assert killdice.manifest(script)["complete"]
