"""The exact engine, as a user meets it."""

import signal
import time
from pathlib import Path

EXACT = ("--engine", "exact")


def test_run_gives_the_odds_with_no_trials(killdice):
    row = killdice.rows("run", "wall-game2", *EXACT)[0]
    assert abs(float(row["attacker_win"]) - 0.589917113223) < 1e-10
    assert row["trials"] == ""


def test_a_town_and_a_joint_test_are_refused(killdice):
    assert "--engine vector" in killdice.refuses("run", "town-game2", *EXACT)
    joint = "attacker_win==1 and attacker_killed>1"
    assert joint in killdice.refuses("run", "wall-game2", *EXACT, "--metric", joint)


def test_a_sweep_skips_a_cell_that_is_too_large(killdice):
    done = killdice("sweep", "wall-game2", *EXACT, "--set", "squad.men=12",
                    "--vary", "attacker.squads=1,30,2", "--out", "odds")
    assert "30 squads against 2" in done.stderr
    assert {row["attacker.squads"] for row in killdice.table("odds/summary.csv")} == {"1", "2"}


def interrupt(killdice, *slow):
    process = killdice.start("run", *slow, *EXACT, "--out", "odds")
    while process.poll() is None and not any((killdice.cwd / "odds").glob("*")):
        time.sleep(0.02)
    process.send_signal(signal.SIGINT)
    assert process.wait() == 130
    assert not (killdice.cwd / "odds" / "summary.csv").exists()


def test_an_interrupted_solve_reports_nothing(killdice):
    interrupt(killdice, "mortar-medium", "--set=target.men=24", "--set=target.formation=block")


def test_a_rules_file_is_solved_with_a_joint_test(killdice):
    (killdice.cwd / "pair.kd").write_text(
        "def play():\n"
        "    high, low = pool(2, d6)\n"
        "    return result(high=high, low=low)\n")
    joint = "high==6 and low<3"
    row = killdice.rows("run", "pair.kd", *EXACT, "--metric", joint)[0]
    assert abs(float(row[joint]) - 4 / 36) < 1e-10


def test_a_fault_too_rare_to_sample_is_found(killdice):
    (killdice.cwd / "rare.kd").write_text(
        "def play():\n"
        "    sixes = pool(14, d6).count(6)\n"
        "    return result(share=14 // (14 - sixes))\n")
    assert "rare.kd:3:" in killdice.refuses("run", "rare.kd", *EXACT)


def test_an_interrupted_solve_of_a_rules_file_reports_nothing(killdice):
    town = Path(__file__).parents[1] / "data" / "language" / "cases" / "town.kd"
    interrupt(killdice, str(town))
