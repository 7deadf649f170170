"""No command harms an input, a file that killdice did not write, or another job's work."""

import os
import shutil
import signal
import subprocess
import time
from xml.etree import ElementTree

import pytest

JOURNAL = "killdice.journal"
PASSES = 'kind = "assault"\n[[expect]]\nbetween = [0, 1]\n'
QUICK = ("sweep", "wall-game2", "--vary", "defender.hmg=0..3", "--trials", "100", "--out", "out")


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def write(killdice, name, text=PASSES):
    path = killdice.cwd / name
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)
    return path


def refuses_and_changes_nothing(killdice, *words):
    before = snapshot(killdice.cwd)
    message = killdice.refuses(*words)
    assert snapshot(killdice.cwd) == before
    return message


@pytest.mark.parametrize("force", [[], ["--force"]])
def test_junit_with_its_name_forgotten_spares_the_first_scenario(killdice, force):
    write(killdice, "a.toml"), write(killdice, "b.toml")
    assert "a.toml" in refuses_and_changes_nothing(
        killdice, "check", "--junit", "a.toml", "b.toml", *force)


@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_not_even_force_replaces_an_input_under_another_name(killdice, link):
    link(write(killdice, "set/a.toml"), killdice.cwd / "a.xml")
    for scenario in "set/a.toml", "set":
        assert "which this command reads" in refuses_and_changes_nothing(
            killdice, "check", scenario, "--junit", "a.xml", "--force")


@pytest.mark.parametrize("name", ["cells.csv", "manifest.json", JOURNAL, ".summary.csv.partial"])
def test_not_even_force_replaces_a_scenario_with_results(killdice, name):
    write(killdice, f"out/{name}")
    assert name in refuses_and_changes_nothing(
        killdice, "run", f"out/{name}", "--out", "out", "--force")


def test_force_spares_an_old_result_that_is_now_the_input(killdice):
    killdice("compare", "wall-game1", "wall-game2", "--trials", "100", "--out", "out")
    write(killdice, "out/compare.csv", "defender.hmg\n1\n")
    mine = (killdice.cwd / "out" / "compare.csv").read_bytes()
    killdice("sweep", "wall-game2", "--cells", "out/compare.csv", "--out", "out", "--force")
    assert (killdice.cwd / "out" / "compare.csv").read_bytes() == mine


def test_junit_replaces_its_own_file_and_others_only_by_force(killdice):
    check = ("check", write(killdice, "a.toml"), "--trials", "100", "--junit", "notes.xml")
    write(killdice, "notes.xml", "<mine/>")
    assert "--force" in refuses_and_changes_nothing(killdice, *check)
    killdice(*check, "--force")
    killdice(*check)
    assert ElementTree.parse(killdice.cwd / "notes.xml").getroot().get("tests") == "1"
    assert "<testsuites" in killdice(*check[:-1], "/dev/stdout").stdout
    assert "result files" in killdice.refuses(*check[:-1], "out/check.csv", "--out", "out")


def test_a_junit_file_that_was_changed_is_the_users(killdice):
    check = ("check", write(killdice, "a.toml"), "--trials", "100", "--junit", "a.xml")
    killdice(*check)
    path = killdice.cwd / "a.xml"
    path.write_text(path.read_text().replace("<system-out>", "<system-out>Agreed: "))
    assert "--force" in refuses_and_changes_nothing(killdice, *check)


def test_junit_has_distinct_names_times_and_no_stale_pass(killdice):
    more = "[[expect]]\nbetween = [0, 1]\nset = { attacker.squads = %d }\n"
    scenario = write(killdice, "a.toml", PASSES + more % 1 + more % 2 + more % 2)
    killdice("check", scenario, "--junit", "a.xml")
    suites = ElementTree.parse(killdice.cwd / "a.xml").getroot()
    names = [case.get("name") for case in suites.iter("testcase")]
    assert len(set(names)) == 4 and "attacker.squads=1" in names[1]
    assert all(float(each.get("time")) > 0 for each in suites.iter() if each.get("name"))
    scenario.write_text("kind = 'asault'")
    killdice.refuses("check", scenario, "--junit", "a.xml")
    assert not (killdice.cwd / "a.xml").exists()


def test_init_changes_its_own_input_and_no_other_file(killdice):
    killdice("init", "wall-game2", "--out", "new/mine.toml")
    mine = killdice.cwd / "new" / "mine.toml"
    mine.chmod(0o600)
    (killdice.cwd / "link.toml").symlink_to(mine)
    killdice("init", "link.toml", "--set", "defender.hmg=4", "--out", "link.toml")
    assert "hmg = 4" in mine.read_text() and mine.stat().st_mode & 0o777 == 0o600
    assert "--force" in refuses_and_changes_nothing(killdice, "init", "town", "--out", mine)
    refuses_and_changes_nothing(killdice, "init", mine, "--set", "defender.hmg=x", "--out", mine)
    killdice("init", "town", "--out", mine, "--force")
    assert mine.read_text() == killdice("init", "town").stdout


def test_a_journal_that_is_a_link_is_not_written_through(killdice):
    killdice(*QUICK)
    notes = write(killdice, "notes.txt", "mine")
    (killdice.cwd / "out" / JOURNAL).unlink()
    (killdice.cwd / "out" / JOURNAL).symlink_to(notes)
    refuses_and_changes_nothing(killdice, *QUICK)
    killdice(*QUICK, "--force")
    assert notes.read_text() == "mine"


def start_and_hold(killdice, *words):
    """A job of about a second, stopped in its tracks once it has begun its files."""
    job = killdice.start("run", "wall-game2", "--engine", "reference", "--trials", "1M",
                         "--threads", "1", "--out", "out", *words)
    while job.poll() is None and not (killdice.cwd / "out/.distributions.csv.partial").exists():
        time.sleep(0.001)
    job.send_signal(signal.SIGSTOP)
    return job


def finish(job):
    job.send_signal(signal.SIGCONT)
    return job.communicate()[1]


@pytest.mark.parametrize("removal", ["rm -rf out", "rm out/*", "mv out elsewhere"])
def test_a_job_whose_folder_is_taken_away_fails_and_spares_the_next(killdice, removal):
    first = start_and_hold(killdice)
    subprocess.run(removal, shell=True, check=True, cwd=killdice.cwd)
    for draft in (killdice.cwd / "out").glob(".dis*"):
        draft.unlink()
    second = start_and_hold(killdice, "--seed", "2")
    assert "removed or moved" in finish(first) and first.returncode == 3
    assert finish(second) == "" and second.returncode == 0
    assert killdice.manifest("out")["seed"] == "2"
    killdice("run", "wall-game2", "--engine", "reference", "--seed", "2", "--out", "alone")
    assert killdice.csv_bytes("out") == killdice.csv_bytes("alone")


def test_a_file_put_in_the_folder_during_a_job_is_spared_and_the_work_is_kept(killdice):
    job = start_and_hold(killdice)
    mine = write(killdice, "out/summary.csv", "mine")
    assert "summary.csv is there already" in finish(job) and job.returncode == 2
    assert mine.read_text() == "mine"
    mine.unlink()
    assert "From saved work" in killdice(*job.args[1:]).stdout


def with_fault(killdice, injection, *words, path=None):
    """Runs the program with a system call made to fail."""
    if not shutil.which("strace") or os.environ.get("KILLDICE_SANITIZED"):
        pytest.skip("this needs strace, and LeakSanitizer cannot run under it")
    only = ["-P", str(killdice.cwd / path)] if path else []
    return subprocess.run(
        ["strace", "-f", "-o", os.devnull, *only, "-e", f"inject={injection}",
         *killdice.command(*words)], cwd=killdice.cwd, capture_output=True, text=True)


@pytest.mark.parametrize("error", ["EIO", "ESTALE", "EACCES"])
@pytest.mark.parametrize("name, when", [(JOURNAL, 1), (JOURNAL, 2), ("manifest.json", 1),
                                        ("cells.csv", 1)])
def test_one_failed_read_exits_3_and_loses_nothing(killdice, error, name, when):
    many = (*QUICK, "--vary", "attacker.squads=1..40")
    killdice(*many)
    before = snapshot(killdice.cwd)
    done = with_fault(killdice, f"read,pread64:error={error}:when={when}", *many,
                      path=f"out/{name}")
    assert done.returncode == 3 and f"could not read out/{name}" in done.stderr
    assert snapshot(killdice.cwd) == before


def test_the_journal_is_read_through_the_locked_descriptor(killdice):
    killdice(*QUICK)
    done = with_fault(killdice, "openat:error=EACCES:when=2+", *QUICK[:-1], killdice.cwd / "out",
                      path=f"out/{JOURNAL}")
    assert done.returncode == 0 and "From saved work" in done.stdout


@pytest.mark.parametrize("error, status", [("EOPNOTSUPP", 0), ("ENOSYS", 0), ("EIO", 3)])
def test_a_file_system_that_cannot_sync_is_no_failure(killdice, error, status):
    assert with_fault(killdice, f"fsync:error={error}", *QUICK).returncode == status
