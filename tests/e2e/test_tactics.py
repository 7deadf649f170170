"""Players who choose: `tactics`, and --play in the other commands."""

import json
import shutil
import signal
import time

import pytest

from drawing import killdice_report

# Of three-grenades.kd, from decisions/index.csv.
BEST, USUAL = 0.878256978134, 0.770808011943
EXACT = ("--engine", "exact")
BRIEFLY = ("--practice", "20k", "--trials", "20k")


@pytest.fixture
def game(killdice, data):
    shutil.copy(data / "decisions" / "three-grenades.kd", killdice.cwd / "game.kd")
    return "game.kd"


def said(done):
    return " ".join(done.stdout.split())


def cleared(killdice, *words):
    return float(killdice.rows("run", *words, *EXACT)[0]["cleared"])


def plays_in(killdice, folder):
    return {(row["high"], row["low"]): float(row["estimate"])
            for row in killdice.table(f"{folder}/plays.csv")}


def test_the_files_of_a_solved_game(killdice, game):
    assert "optimal play" in said(killdice("tactics", game, *EXACT, "--out", "t", "--report"))
    plays = plays_in(killdice, "t")
    assert (plays["best", ""], plays["usual", ""]) == pytest.approx((BEST, USUAL), abs=1e-9)
    (decision,) = killdice.table("t/decisions.csv")
    assert float(decision["worth"]) == pytest.approx(BEST - USUAL, abs=1e-9)
    shares = {}
    for row in killdice.table("t/situations.csv"):
        shares[row["situation"]] = shares.get(row["situation"], 0) + float(row["share"])
    assert len(shares) > 50 and list(shares.values()) == pytest.approx([1] * len(shares))
    assert "It matters" in (killdice.cwd / "t" / "report.html").read_text()


def test_a_report_draws_a_card(killdice, data):
    killdice("tactics", data / "decisions" / "kuhn.kd", *BRIEFLY, "--out", "t", "--report")
    assert (killdice.cwd / "t" / "figures" / "card-1.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("command", [
    "run", "tactics", "sweep --vary men=8,9", "compare game.kd --set-b men=8",
    "balance --tune men=3..9 --target cleared=0.5 --tolerance 0.1", "sensitivity --vary men=8,9",
])
def test_learned_play_is_not_called_optimal_and_meets_a_reply(killdice, game, command):
    name, *options = command.split()
    answer = said(killdice(name, game, *options, *BRIEFLY))
    assert "found" in answer and "fresh" in answer and "optimal" not in answer


def test_a_saved_strategy_plays_until_its_decisions_change(killdice, game):
    killdice("tactics", game, *EXACT, "--out", "t")
    assert cleared(killdice, game, "--play", "t") == pytest.approx(BEST, abs=1e-9)
    path = killdice.cwd / game
    path.write_text(path.read_text().replace("at_most(3)", "at_most(4)"))
    assert cleared(killdice, game, "--play", "attacker=t") > BEST
    path.write_text(path.read_text().replace("room=room, ", ""))
    assert "the decisions have changed" in killdice.refuses("run", game, "--play", "t")


def test_both_sides_of_a_learned_game_are_saved(killdice, data):
    kuhn = data / "decisions" / "kuhn.kd"
    killdice("tactics", kuhn, *EXACT, "--practice", "20k", "--out", "t")
    again = killdice.rows("run", kuhn, *EXACT, "--play", "t")[0]
    assert float(again["winnings"]) == pytest.approx(plays_in(killdice, "t")["best", "best"])


def test_advice_tells_the_usual_option_from_its_likes(killdice):
    (killdice.cwd / "doors.kd").write_text("""wants_high = "us"
def play():
    door = choose("us", [1, 2, 3], by=lambda door: "shut")
    return result(safe=door != 1)
""")
    assert "Always take any but the usual option." in said(killdice("tactics", "doors.kd", *EXACT))


def test_a_saved_strategy_is_refused_for_the_opposite_aim(killdice, game):
    killdice("tactics", game, *EXACT, "--out", "t")
    path = killdice.cwd / game
    path.write_text(path.read_text().replace("wants_high", "wants_low"))
    assert "now wants it low" in killdice.refuses("run", game, "--play", "t")


def test_a_reply_with_no_figure_is_not_said_to_gain_nothing(killdice):
    (killdice.cwd / "pump.kd").write_text("""wants_high, wants_low = "a", "b"
def play():
    n = choose("b", [1, 0], blind=True)
    while choose("a", [False, True], blind=True):
        n += 1
    return result(n=n)
""")
    answer = said(killdice("tactics", "pump.kd", *EXACT, "--play", "a=usual"))
    assert "reply by a could gain is not known" in answer and "No reply" not in answer


def test_a_damaged_strategy_is_refused(killdice, game):
    killdice("tactics", game, *EXACT, "--out", "t")
    path = killdice.cwd / "t" / "strategy.json"
    path.write_text(path.read_text().replace(":1 ", ":0 ", 1))
    assert "damaged" in killdice.refuses("run", game, "--play", "t")


def test_a_scenario_file_says_how_to_play_and_an_option_wins(killdice, game):
    (killdice.cwd / "s.toml").write_text('rules = "game.kd"\n[play]\nattacker = "usual"\n')
    assert cleared(killdice, "s.toml") == pytest.approx(USUAL, abs=1e-9)
    assert cleared(killdice, "s.toml", "--play", "best") == pytest.approx(BEST, abs=1e-9)


@pytest.mark.parametrize("command", ["run", "check", "tactics"])
def test_another_way_to_play_is_another_job(killdice, game, command):
    (killdice.cwd / "s.toml").write_text(
        'rules = "game.kd"\n[[expect]]\nmetric = "cleared"\nbetween = [0, 1]\n')
    job = (command, "s.toml", *BRIEFLY, "--out", "r")
    killdice(*job)
    first = killdice.csv_bytes("r")
    killdice(*job)
    assert killdice.csv_bytes("r") == first
    assert "--force" in killdice.refuses(*job, "--play", "usual")


def test_pieces_of_a_sweep_learn_what_the_whole_does(killdice, game):
    sweep = ("sweep", game, "--vary", "men=7..9", "--practice", "20k", "--trials", "200k")
    killdice(*sweep, "--out", "whole")
    for piece in 1, 2:
        killdice(*sweep, "--shard", f"{piece}/2", "--threads", piece, "--out", f"p{piece}")
    killdice("merge", "p1", "p2", "--out", "joined")
    assert killdice.csv_bytes("joined") == killdice.csv_bytes("whole")


def test_explain_tells_each_choice(killdice, game):
    events = json.loads(killdice("explain", game, "--play", "random", "--format", "json").stdout)
    first = next(event for event in events["events"] if event["type"] == "choose")
    assert first["options"] == [{"option": option, "chance": 0.25} for option in "3210"]


def test_ctrl_c_stops_practice(killdice, game):
    job = killdice.start("run", game, "--practice", "1e10")
    time.sleep(1)
    job.send_signal(signal.SIGINT)
    assert job.wait(timeout=30) == 130


def test_a_defender_who_chooses_well_holds_the_farm(killdice, data):
    rows = killdice.rows("run", data / "armies" / "farm-choices.kd", "--play", "attackers=usual",
                         "--trials", "20k")
    assert float(rows[0]["attacker_wins"]) < 0.12


@pytest.mark.parametrize("command, table, column, text", [
    ("tactics grenades.kd --practice 1k", "plays", "high", "best"),
    ("run bridge.kd", "tallies", "tally", "men killed"),
    ("coverage bridge.kd", "coverage", "file", "bridge.kd"),
])
def test_a_notebook_reads_every_table(killdice, command, table, column, text):
    example = command.split()[1]
    killdice("examples", example.removesuffix(".kd"), "--out", example)
    killdice(*command.split(), "--trials", "200", "--out", "out")
    results = killdice_report.load(killdice.cwd / "out")
    tables = {name: results.table(name) for name in results.tables}
    assert tables[table][column][0] == text
