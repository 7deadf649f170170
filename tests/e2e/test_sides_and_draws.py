"""Answers that depend on whose win a result is, and on whether any trial has one."""

import pytest

RIVER = """
red = param("gunboat", choices=["gunboat", "monitor"])
blue = param("gunboat", choices=["gunboat", "monitor"])
red_boats = param(4, 1, 12)
blue_boats = param(4, 1, 12)
GUNS = {"gunboat": 2, "monitor": 3}
def play():
    lead = pool(red_boats * GUNS[red], d6).at_least(4)
    lead -= pool(blue_boats * GUNS[blue], d6).at_least(4)
    return result(red_wins=lead > 0, blue_wins=lead < 0, blue_lead=-lead)
"""
TWO = 'endings = ["red wins", "blue wins"]'
THREE = 'endings = ["red wins", "blue wins", "night"]'


@pytest.mark.parametrize("head, results, is_fair", [
    ("", "red_wins=won", True),
    ("", "red_wins=won, red_wins_big=face == 1, soldiers_tied=face", True),
    (TWO, 'ending="red wins" if won else "blue wins"', True),
    (THREE, 'ending="red wins" if won else "blue wins" if face == 6 else "night"', False),
    ("", "red_wins=won, blue_wins=face == 6", False),
    ("", "taken=won, stalemate=face == 5", False)])
def test_a_half_is_fair_only_if_the_rest_is_lost(killdice, head, results, is_fair):
    (killdice.cwd / "game.kd").write_text(
        f"need = param(3, 1, 4)\n{head}\ndef play():\n    face = roll(d6)\n"
        f"    won = face <= need\n    return result({results})\n")
    killdice("sweep", "game.kd", "--vary", "need=2..4", "--engine", "exact", "--out", "out",
             "--report")
    assert ("is fair" in killdice.manifest("out")["analysis"]["answer"]) == is_fair
    assert ("is fair" in (killdice.cwd / "out" / "report.html").read_text("utf-8")) == is_fair


@pytest.mark.parametrize("metric", [["red_wins"], ["blue_wins"], ["blue_lead", "--target", "0"]])
def test_the_stronger_army_has_the_higher_score(killdice, metric):
    (killdice.cwd / "game.kd").write_text(RIVER)
    done = killdice("price", "game.kd", "--ours", "red,red_boats", "--theirs", "blue,blue_boats",
                    "--base", "gunboat=20", "--budget", "80", "--engine", "exact",
                    "--out", "out", "--metric", *metric)
    gunboat, monitor = killdice.table("out/prices.csv")
    # Four gunboats have eight guns, and two monitors six.
    assert (gunboat["count"], monitor["count"]) == ("4", "2")
    assert float(gunboat["best_estimate"]) > float(monitor["best_estimate"])
    assert "4 gunboat against 2 monitor" in " ".join(done.stdout.split())


@pytest.mark.parametrize("how", [["--engine", "exact"], ["--trials", "2k"]])
def test_balance_says_that_no_trial_fits(killdice, how):
    (killdice.cwd / "game.kd").write_text(RIVER)
    done = killdice("balance", "game.kd", "--tune", "red_boats=2..4", "--target", "red_wins=50%",
                    "--given", "blue_lead>=9", *how)
    assert "No trial fits “blue_lead>=9”" in done.stdout
    assert "nearest" not in done.stdout
    assert "changed nothing" not in done.stdout + done.stderr
