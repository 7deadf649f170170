"""Kills, signals, full disks and torn journals, and whose a folder is."""

import json
import os
import random
import resource
import shlex
import shutil
import signal
import subprocess
import time
import zlib

import pytest

JOURNAL = "killdice.journal"
SWEEP = ("sweep", "mortar-medium", "--vary", "mortar.rounds=1..20", "--vary",
         "medium.inner=0..2.5:0.25", "--trials", "1k", "--engine", "reference", "--threads", "2")
ENDLESS = ("run", "wall-game2", "--trials", "1e13", "--threads", "1", "--out", "out")
QUICK = ("run", "wall-game2", "--trials", "100", "--out", "out")


def size_of(path):
    return path.stat().st_size if path.exists() else 0


def wait_until(process, condition):
    """Returns once the condition holds or the process has ended."""
    while process.poll() is None and not condition():
        time.sleep(0.001)


def processor_ticks(process):
    """Its time in user code, which unlike the clock does not run while the machine is busy."""
    with open(f"/proc/{process.pid}/stat") as stat:
        return int(stat.read().rpartition(")")[2].split()[11])


def snapshot(folder):
    return {path.name: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.iterdir()}


@pytest.fixture
def undisturbed(killdice):
    killdice(*SWEEP, "--out", "undisturbed")
    return killdice.csv_bytes("undisturbed")


def assert_nothing_is_half_written(killdice, folder, undisturbed):
    found = {path.name: path.read_bytes() for path in (killdice.cwd / folder).glob("*.csv")}
    assert found.items() <= undisturbed.items()
    if (killdice.cwd / folder / "manifest.json").exists():
        assert not killdice.manifest(folder)["complete"] or found == undisturbed


def assert_resumes(killdice, folder, undisturbed):
    done = killdice(*SWEEP, "--out", folder, "--format", "csv")
    assert killdice.csv_bytes(folder) == undisturbed
    assert done.stdout.encode() == undisturbed["cells.csv"]
    assert set(os.listdir(killdice.cwd / folder)) == {*undisturbed, JOURNAL, "manifest.json"}
    return done


def test_a_sweep_killed_at_50_seeded_moments_ends_with_the_same_bytes(killdice, undisturbed):
    # A moment is a length of journal and a short wait, so that a slow machine meets the same ones.
    chance = random.Random(7)
    whole = size_of(killdice.cwd / "undisturbed" / JOURNAL)
    kills = 0
    for attempt in range(50):
        out = f"out{attempt}"
        journal = killdice.cwd / out / JOURNAL
        for length in [0, *sorted(chance.randrange(whole) for _ in range(8)), whole - 50]:
            process = killdice.start(*SWEEP, "--out", out)
            wait_until(process, lambda: journal.exists() and size_of(journal) >= length)
            time.sleep(chance.random() * 0.002)
            process.kill()
            kills += process.wait() == -signal.SIGKILL
            assert_nothing_is_half_written(killdice, out, undisturbed)
        assert_resumes(killdice, out, undisturbed)
        if kills >= 50:
            break
    assert kills >= 50


def test_a_journal_cut_short_or_damaged_loses_only_its_tail(killdice, undisturbed):
    chance = random.Random(8)
    whole = (killdice.cwd / "undisturbed" / JOURNAL).read_bytes()
    late = [chance.randrange(len(whole) * 3 // 4, len(whole)) for _ in range(4)]
    torn = [b"", whole[:10], whole[:-1], whole[:late[0]], whole[:late[1]],
            whole[:late[2]] + bytes(5000), whole[:late[3]] + b"\xff" * 9 + whole[late[3] + 9:]]
    for number, journal in enumerate(torn):
        out = killdice.cwd / f"out{number}"
        out.mkdir()
        (out / JOURNAL).write_bytes(journal)
        done = assert_resumes(killdice, out, undisturbed)
        assert ("resuming" in done.stderr) == (len(journal) > 10)
        assert "From saved work" in killdice(*SWEEP, "--out", out).stdout


@pytest.mark.parametrize("room", [0, 30, 5_000, 15_000, 100_000])
def test_a_file_size_limit_exits_3_and_the_same_command_goes_on(killdice, undisturbed, room):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    assert "could not write out/" in killdice(*SWEEP, "--out", "out", preexec_fn=limit,
                                              status=3).stderr
    assert_nothing_is_half_written(killdice, "out", undisturbed)
    assert_resumes(killdice, "out", undisturbed)


@pytest.mark.parametrize("room", ["8k", "24k", "100k"])
def test_a_full_disk_exits_3_and_the_same_command_goes_on(killdice, undisturbed, room):
    (killdice.cwd / "disk").mkdir()

    def on_a_small_disk(script):
        script = f"mount -t tmpfs -o size={room} small disk && {script}"
        return subprocess.run(["unshare", "--map-root-user", "--mount", "sh", "-c", script],
                              cwd=killdice.cwd, capture_output=True, text=True)

    if not shutil.which("unshare") or on_a_small_disk("true").returncode != 0:
        pytest.skip("no private mounts here; the file-size limit stands in for a full disk")
    sweep = shlex.join(killdice.command(*SWEEP, "--out", "disk/out"))
    done = on_a_small_disk(f"{{ {sweep}; status=$?; cp -r disk/out out; exit $status; }}")
    assert done.returncode == 3 and "No space left" in done.stderr
    assert_nothing_is_half_written(killdice, "out", undisturbed)
    assert_resumes(killdice, "out", undisturbed)


def test_a_folder_that_cannot_be_made_exits_3(killdice):
    (killdice.cwd / "file").write_text("")
    assert "file/out" in killdice("run", "wall-game2", "--out", "file/out", status=3).stderr


@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_saves_the_work_and_says_how_to_go_on(killdice, sent):
    process = killdice.start(*ENDLESS)
    wait_until(process, (killdice.cwd / "out" / "manifest.json").exists)
    process.send_signal(sent)
    message = process.communicate()[1]
    assert process.returncode == 130
    assert "same command" in message and " ".join(ENDLESS) in message
    assert not killdice.manifest("out")["complete"]
    assert set(os.listdir(killdice.cwd / "out")) == {JOURNAL, "manifest.json"}


def test_a_signal_ends_a_command_whose_output_nobody_reads(killdice):
    reading, writing = os.pipe()
    os.set_blocking(writing, False)
    with pytest.raises(BlockingIOError):
        while True:
            os.write(writing, bytes(4096))
    os.set_blocking(writing, True)
    process = killdice.start(*SWEEP, "--out", "out", stdout=writing, stderr=writing)
    wait_until(process, (killdice.cwd / "out" / "manifest.json").exists)
    process.send_signal(signal.SIGINT)
    assert process.wait(timeout=60) == 130
    os.close(reading)
    os.close(writing)


@pytest.mark.parametrize("goal", [("--trials", "500001"), ("--precision", "0.0015")])
def test_a_long_cell_goes_on_from_where_it_was_stopped(killdice, goal):
    run = ("run", "wall-game2", "--engine", "reference", *goal)
    killdice(*run, "--out", "undisturbed")
    process = killdice.start(*run, "--threads", "1", "--out", "out")
    wait_until(process, (killdice.cwd / "out" / "manifest.json").exists)
    begun = processor_ticks(process)
    wait_until(process, lambda: processor_ticks(process) >= begun + 3)
    process.send_signal(signal.SIGINT)
    assert process.wait() == 130
    assert "resuming" in killdice(*run, "--threads", "3", "--out", "out").stderr
    assert killdice.csv_bytes("out") == killdice.csv_bytes("undisturbed")


def test_a_long_cell_is_saved_as_it_goes_and_its_folder_is_locked(killdice):
    journal = killdice.cwd / "out" / JOURNAL
    process = killdice.start(*ENDLESS)
    wait_until(process, lambda: size_of(journal) > 100)
    for force in [], ["--force"]:
        assert "in use" in killdice.refuses(*ENDLESS, *force)
        assert "in use" in killdice.refuses(*QUICK, *force)
    process.kill()
    assert process.wait() == -signal.SIGKILL
    assert "resuming" in killdice.start(*ENDLESS).stderr.readline()


def test_a_finished_job_is_only_printed_again(killdice):
    first = killdice(*QUICK, "--format", "csv").stdout
    before = snapshot(killdice.cwd / "out")
    assert killdice(*QUICK, "--format", "csv", "--threads", "3", "--force").stdout == first
    assert snapshot(killdice.cwd / "out") == before


@pytest.mark.parametrize("name", ["cells.csv", "summary.csv", "manifest.json"])
def test_a_changed_file_is_the_users_until_it_is_moved_or_forced(killdice, name):
    killdice(*QUICK)
    sound, path = killdice.csv_bytes("out"), killdice.cwd / "out" / name
    for force in [], ["--force"]:
        path.write_bytes(path.read_bytes() + b"my note\n")
        before = snapshot(path.parent)
        for dry_run in [], ["--dry-run"]:
            assert f"out/{name} has been changed" in killdice.refuses(*QUICK, *dry_run)
        assert snapshot(path.parent) == before
        if not force:
            path.unlink()
        assert "From saved work" in killdice(*QUICK, *force).stdout
        assert killdice.csv_bytes("out") == sound and killdice.manifest("out")["complete"]


def test_force_keeps_a_changed_file_that_the_new_job_does_not_write(killdice):
    killdice("run", "mortar-light", "--trials", "100", "--out", "out")
    (killdice.cwd / "out" / "men.csv").write_text("mine")
    killdice(*QUICK, "--force")
    assert (killdice.cwd / "out" / "men.csv").read_text() == "mine"


LATE = """n = param(1, 1, 99)
T = [1, 2, 3, 4, 5]
def play():
    return result(x=T[roll(d(n)) - 1])
"""
LATE_SWEEP = ("sweep", "late.kd", "--vary", "n=1..7", "--trials", "20k")


@pytest.mark.parametrize("engine", ["vector", "reference", "exact"])
def test_a_fault_in_a_later_cell_strands_none_before_it(killdice, engine):
    (killdice.cwd / "late.kd").write_text(LATE)
    sweep = (*LATE_SWEEP, "--engine", engine, "--threads", "4")
    good = killdice.rows(*(word.replace("1..7", "1..5") for word in sweep))
    for _ in range(2):
        assert "That is cell 6" in killdice(*sweep, "--out", "out", status=2).stderr
        cells = killdice.table("out/cells.csv")
        assert cells[:5] == good
        assert [(cell["status"], cell["reason"]) for cell in cells[5:]] == [
            ("skipped", "the rules went wrong in this cell"),
            ("skipped", "the rules went wrong in an earlier cell")]
    assert "the rules went wrong" in killdice("report", "out", "--brief").stdout
    shown = killdice(*sweep, "--sort", "x", "--format", "json", status=2).stdout
    assert [cell["n"] for cell in json.loads(shown)][:5] == [5, 4, 3, 2, 1]


def test_a_sweep_that_comes_to_a_fault_claims_no_saved_work(killdice):
    (killdice.cwd / "late.kd").write_text(LATE)
    shown = killdice(*LATE_SWEEP, status=2).stdout
    assert "luck of the dice" in shown and "saved work" not in shown


def test_a_piece_that_comes_to_a_fault_is_written_but_never_merged(killdice):
    (killdice.cwd / "late.kd").write_text(LATE)
    for _ in range(2):
        done = killdice(*LATE_SWEEP, "--shard", "1/1", "--out", "piece", status=2)
        assert "That is cell 6" in done.stderr
    assert [cell["status"] for cell in killdice.table("piece/cells.csv")].count("ok") == 5
    assert "unfinished" in killdice.refuses("merge", "piece", "--out", "out")


@pytest.mark.parametrize("change, wanted", [
    ("--seed 2", "its seed is 1, not 2"),
    ("--engine reference", "its engine is vector, not reference"),
    ("--set attacker.squads=4", "its attacker.squads is 3, not 4"),
    ("--metric attacker_killed>1", "its metric is"),
    ("--shard 1/2", "the whole job"),
])
def test_another_jobs_folder_is_refused_and_left_alone(killdice, change, wanted):
    killdice(*QUICK)
    before = snapshot(killdice.cwd / "out")
    message = killdice.refuses(*QUICK, *change.split())
    assert wanted in message and "--force" in message
    assert snapshot(killdice.cwd / "out") == before


def test_force_replaces_only_killdices_own_files(killdice):
    killdice("run", "mortar-light", "--trials", "100", "--out", "out")
    out = killdice.cwd / "out"
    (out / "figures").mkdir()
    mine = ["notes.txt", "balance.csv", "report.html", "figures/photo.png", "figures/copy.svg"]
    for name in mine:
        (out / name).write_text("killdice report (killed)")
    figure = b"killdice report (killed)<!-- "
    (out / "figures/killed.svg").write_bytes(
        figure + b"killdice report %08x -->\n" % zlib.crc32(figure))
    killdice(*QUICK, "--force")
    assert all((out / name).exists() for name in mine)
    assert not (out / "men.csv").exists() and not (out / "figures/killed.svg").exists()
    assert killdice.manifest("out")["kind"] == "assault"


@pytest.mark.parametrize("name", ["cells.csv", "manifest.json", JOURNAL])
def test_a_users_file_is_not_replaced_without_force(killdice, name):
    out = killdice.cwd / "out"
    out.mkdir()
    (out / name).write_text("mine")
    before = snapshot(out)
    assert name in killdice.refuses(*QUICK)
    assert snapshot(out) == before
    killdice(*QUICK, "--force")
    assert killdice.manifest("out")["complete"]


def test_not_even_force_replaces_the_cells_that_were_given(killdice):
    (killdice.cwd / "cells.csv").write_text("defender.hmg\n1\n")
    assert "would replace cells.csv" in killdice.refuses(
        "sweep", "wall-game2", "--cells", "cells.csv", "--out", ".", "--force")
