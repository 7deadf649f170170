"""The exact engine, as a user meets it."""

import signal
import time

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


def test_an_interrupted_solve_reports_nothing(killdice):
    slow = ("--set", "target.men=24", "--set", "target.formation=block")
    process = killdice.start("run", "mortar-medium", *EXACT, *slow, "--out", "odds")
    while process.poll() is None and not any((killdice.cwd / "odds").glob("*")):
        time.sleep(0.02)
    process.send_signal(signal.SIGINT)
    assert process.wait() == 130
    assert not (killdice.cwd / "odds" / "summary.csv").exists()
