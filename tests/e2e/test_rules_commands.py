"""Every command on a rules file, and the rules as part of a job."""

import json
import shutil
import signal
import time

import pytest

BASE = '''"""Shots at a squad.

Each shot is a d6."""

shots = param(4, 1, 20, help="Dice thrown")
hit_on = param(4, 2, 6, readings=[3, 4, 5])
cover = param("open", choices=["open", "thick wood"])
assert shots + hit_on < 25, "too many shots"


def hits():
    return pool(shots, d6).at_least(hit_on + (cover != "open"))


def play():
    scored = hits()
    print(f"We score {scored}.")
    return result(any_hit=scored > 0, lead=scored - 3)
'''
HOUSE = 'include("base/base.kd")\n\ndef hits():\n    return pool(shots, d6).at_least(hit_on - 1)\n'
FEW = ("--trials", "20k")
SWEEP = ("sweep", "house.kd", "--vary", "shots=1..3", *FEW)


def write(killdice, name, text):
    path = killdice.cwd / name
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)


def edit(killdice, name, old, new):
    text = (killdice.cwd / name).read_text()
    assert old in text
    write(killdice, name, text.replace(old, new))


def game(killdice, top, results="won=roll(d6) > 3"):
    write(killdice, "game.kd", f"{top}\n\n\ndef play():\n    return result({results})\n")


@pytest.fixture(autouse=True)
def files(killdice):
    write(killdice, "base/base.kd", BASE)
    write(killdice, "house.kd", HOUSE)


def test_a_run_has_the_odds_and_negative_values_reach_the_files(killdice):
    done = killdice("run", "base/base.kd", "--set", "Hit.On=5", "--metric", "lead", *FEW,
                    "--out", "out", "--report")
    assert done.stdout.startswith("Shots at a squad.\nWith hit_on=5")
    lead = next(row for row in killdice.table("out/summary.csv") if row["metric"] == "lead")
    assert float(lead["mean"]) == pytest.approx(4 / 3 - 3, abs=0.04)  # six standard errors
    assert (lead["p05"], lead["p95"]) == ("-3", "0")
    assert [row["value"] for row in killdice.table("out/distributions.csv")
            if row["metric"] == "lead"] == ["-3", "-2", "-1", "0", "1"]
    page = (killdice.cwd / "out" / "report.html").read_text()
    assert "Shots at a squad." in page and "articles" not in page


def test_a_sweep_sorts_below_zero_and_skips_a_cell_by_the_files_assert(killdice):
    rows = killdice.rows("sweep", "base/base.kd", "--vary", "shots=1,20,2", "--set", "hit_on=6",
                         "--vary", "cover=thick wood,open", "--sort", "lead", *FEW)
    assert [row["shots"] for row in rows] == ["2", "1", "1", "2", "20", "20"]
    assert rows[-1]["status"] == "skipped" and "too many shots" in rows[-1]["reason"]


def test_the_analyses_and_explain_take_rules(killdice):
    found = killdice.rows("balance", "base/base.kd", "--tune", "shots=1..6", "--target", "lead=-2",
                          "--tolerance", "0.1", *FEW)
    assert found[0]["shots"] == "2"
    influences = killdice.rows("sensitivity", "house.kd", *FEW)
    assert [row["parameter"] for row in influences] == ["hit_on"]
    explain = ("explain", "house.kd", "--where", "lead<-1")
    told = killdice(*explain, "--dice").stdout
    assert "We score" in told and "throws" in told
    events = json.loads(killdice(*explain, "--format", "json").stdout)
    assert events["metrics"]["lead"] < -1


def test_compare_matches_metrics_by_name(killdice):
    game(killdice, "", "attacker_killed=2, extra=1, attacker_win=chance(59)")
    done = killdice("compare", "game.kd", "wall-game2", *FEW, "--out", "out", "--report")
    assert "only a has extra" in done.stderr and "only b has taken_by_fire" in done.stderr
    assert [(row["metric"], row["differs"]) for row in killdice.table("out/compare.csv")] == [
        ("attacker_killed", "yes"), ("attacker_win", "no")]
    rows = killdice.rows("compare", "wall-game2", "game.kd", "--metric", "attacker_killed>1", *FEW)
    assert (rows[-1]["metric"], rows[-1]["b"]) == ("attacker_killed>1", "1")
    assert "no metric of the same name" in killdice.refuses("compare", "game.kd", "house.kd")


def test_a_scenario_names_its_rules_from_its_own_folder(killdice):
    killdice("init", "house.kd", "--set", "cover=thick wood", "--out", "games/mine.toml")
    with open(killdice.cwd / "games" / "mine.toml", "a") as scenario:
        scenario.write("[vary]\nshots = '1..2'\n")
        scenario.write("[[expect]]\nmetric = 'lead'\nbetween = [-0.4, -0.3]\n")
    assert 'rules = "../house.kd"' in (killdice.cwd / "games" / "mine.toml").read_text()
    killdice("check", "games", "wall-game2", "--trials", "100k")
    assert killdice.rows("sweep", "games/mine.toml", *FEW) == killdice.rows(
        "sweep", "house.kd", "--set", "cover=thick wood", "--vary", "shots=1..2", *FEW)
    assert [row["name"] for row in killdice.rows("params", "games/mine.toml")] == [
        "shots", "hit_on", "cover", "any_hit", "lead"]


@pytest.mark.parametrize("text, wanted", [
    ('rules = "house.txt"', "ends in .kd"),
    ('rules = "lost.kd"', "mine.toml:1:1: cannot read lost.kd"),
    ('kind = "house.kd"', 'write rules = "house.kd"'),
    ('rules = "house.kd"\nkind = "town"', "given twice"),
    ('rules = "house.kd"\nshoots = 3', "did you mean 'shots'"),
])
def test_a_scenario_that_names_its_rules_wrongly_is_told_how(killdice, text, wanted):
    write(killdice, "mine.toml", text)
    assert wanted in killdice.refuses("run", "mine.toml")


@pytest.mark.parametrize("name, old, new", [
    ("house.kd", "hit_on - 1", "hit_on - 2"),
    ("base/base.kd", "param(4, 2", "param(5, 2"),
    ("base/base.kd", "scored - 3", "scored - 2"),
])
def test_other_rules_are_another_job_and_their_pieces_do_not_merge(killdice, name, old, new):
    jobs = [(*SWEEP, "--out", "whole"), ("compare", "base/base.kd", "house.kd", *FEW, "--out", "c")]
    for job in jobs:
        killdice(*job)
    killdice(*SWEEP, "--shard", "1/2", "--out", "first")
    edit(killdice, name, old, new)
    for job in jobs:
        assert "its rules differ" in killdice.refuses(*job)
    killdice(*SWEEP, "--shard", "2/2", "--out", "second")
    assert "its rules differ" in killdice.refuses("merge", "first", "second", "--out", "merged")


def test_other_words_are_the_same_job_and_the_folder_keeps_the_new_text(killdice):
    killdice(*SWEEP, "--out", "out")
    for old, new in ("Dice thrown", "Dice"), ("We score", "Hits:"), ("def play", "# Go\ndef play"):
        edit(killdice, "base/base.kd", old, new)
    assert "From saved work" in killdice(*SWEEP, "--out", "out").stdout
    assert [file["text"] for file in killdice.manifest("out")["rules"]["files"]] == [
        HOUSE, (killdice.cwd / "base" / "base.kd").read_text()]


def test_merge_and_report_need_nothing_but_the_pieces(killdice):
    job = (*SWEEP, "--vary", "cover=open,thick wood")
    killdice(*job, "--out", "whole")
    for index in 1, 2:
        killdice(*job, "--shard", f"{index}/2", "--out", f"piece{index}")
    shutil.rmtree(killdice.cwd / "base")
    (killdice.cwd / "house.kd").unlink()
    killdice("merge", "piece1", "piece2", "--out", "merged", "--report")
    assert killdice.csv_bytes("merged") == killdice.csv_bytes("whole")
    assert killdice.manifest("merged")["stream"] != int(killdice("--version").stdout.split()[3])


def test_an_interrupted_job_goes_on_to_the_same_counts(killdice):
    job = ("run", "house.kd", "--engine", "reference", "--trials", "2M", "--threads", "1")
    stopped = killdice.start(*job, "--out", "out")
    while not (killdice.cwd / "out" / ".cells.csv.partial").exists():
        time.sleep(0.001)
    time.sleep(0.1)
    stopped.send_signal(signal.SIGINT)
    assert stopped.wait() == 130
    killdice(*job, "--out", "out")
    killdice(*job, "--out", "whole")
    assert killdice.csv_bytes("out") == killdice.csv_bytes("whole")


@pytest.mark.parametrize("top, results", [("", "won=6 // (roll(d6) * (men - 3))"),
                                          ("share = 6 // (men - 3)", "won=share")])
def test_a_fault_ends_the_job_with_its_line_and_cell(killdice, top, results):
    game(killdice, f"men = param(1)\n{top}", results)
    done = killdice("sweep", "game.kd", "--vary", "men=1..4", *FEW, "--out", "out", status=2)
    assert f"game.kd:{2 if top else 6}:" in done.stderr and "cell 3, where men = 3" in done.stderr
    assert [cell["status"] for cell in killdice.table("out/cells.csv")] == 2 * ["ok"] + 2 * [
        "skipped"]
    assert "with men = 3" in killdice.refuses("balance", "game.kd", "--tune", "men=1..4",
                                              "--target", "won=1", *FEW)


def test_the_vector_engine_plays_what_the_exact_engine_cannot_compile(killdice):
    game(killdice, "def burst():\n    return 1 + burst() if chance(30) else 0", "shots=burst()")
    assert "die by die" not in killdice("run", "game.kd", *FEW, "--out", "out").stderr
    assert killdice.manifest("out")["engine"] == "vector"
    refusal = killdice.refuses("run", "game.kd", "--engine", "exact").splitlines()
    assert "game.kd:2:" in refusal[0] and refusal[0].endswith("use --engine vector")


def test_what_the_vector_engine_refuses_is_played_die_by_die_unless_it_is_named(killdice):
    # Each trial has a tree of calls of its own.
    game(killdice, "def burst(n):\n"
                   "    return burst(n - 1) + burst(n - 1) if n and chance(52) else 1",
         "shots=burst(30)")
    assert "die by die" in killdice("run", "game.kd", *FEW, "--out", "out").stderr
    assert killdice.manifest("out")["engine"] == "reference"
    refusal = killdice.refuses("run", "game.kd", "--engine", "vector").splitlines()
    assert "game.kd:5:" in refusal[0] and refusal[0].endswith("use --engine reference")


def test_names_are_refused_only_where_they_clash(killdice):
    game(killdice, "value = param(1)\ntitle = param(2)\nwon = param(3)\nseed = param(4)")
    run = ("run", "game.kd", "--set", "value=2", "--set", "title=1", *FEW, "--out", "out")
    killdice(*run)
    assert "its seed is 4, not 5" in killdice.refuses(*run, "--set", "seed=5")
    vary = ("sweep", "game.kd", *FEW, "--vary")
    killdice.rows(*vary, "value=1,2")
    assert "distributions.csv would have two columns named value" in killdice.refuses(
        *vary, "value=1,2", "--out", "swept")
    assert "two columns named won" in killdice.refuses(*vary, "won=1,2", "--format", "csv")
    write(killdice, "mine.toml", 'rules = "game.kd"\nvalue = 2\nseed = 7\n')
    killdice("run", "mine.toml", *FEW)
    edit(killdice, "mine.toml", "value", "title")
    assert "own keys" in killdice.refuses("run", "mine.toml")
    assert "own keys" in killdice.refuses("init", "game.kd")
    game(killdice, "hit_on = param(1)\nHitOn = param(2)")
    assert "game.kd:2:1: the parameters hit_on and HitOn" in killdice.refuses("run", "game.kd")


def test_no_output_replaces_the_rules(killdice):
    for words in (("init", "house.kd", "--out", "house.kd", "--force"),
                  ("check", "house.kd", "--junit", "base/base.kd", "--force")):
        killdice.refuses(*words)
    assert (killdice.cwd / "house.kd").read_text() == HOUSE
    assert (killdice.cwd / "base" / "base.kd").read_text() == BASE


@pytest.mark.parametrize("name, encoding", [("game.kd", "utf-16"), ("GAME.KD", "cp1252"),
                                            ("game.kd.txt", "utf-8-sig")])
def test_a_file_is_read_as_notepad_saves_it(killdice, name, encoding):
    text = BASE.replace("squad.", "squad’s élite.").replace("\n", "\r\n")
    (killdice.cwd / name).write_bytes(text.encode(encoding))
    assert killdice.rows("run", name, *FEW) == killdice.rows("run", "base/base.kd", *FEW)
    assert killdice("run", name, *FEW).stdout.startswith("Shots at a squad’s élite.")


def test_every_example_is_saved_with_what_it_includes_and_plays(killdice):
    names = [row["name"] for row in killdice.rows("examples")]
    assert "firefight" in names
    for name in names:
        path = f"{name}/{name}.kd"
        killdice("examples", name, "--out", path)
        assert (killdice.cwd / path).read_text() == killdice("examples", name).stdout
        killdice("init", path, "--out", f"{name}/all.toml")
        assert killdice.rows("run", f"{name}/all.toml", "--trials", "100")[0]["status"] == "ok"
    assert "--force" in killdice.refuses("examples", "firefight", "--out", "house.kd")
    assert "killdice examples firefight" in killdice.refuses("run", "firefight.kd")
