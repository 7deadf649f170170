"""`balance` with several goals, and expectations about best play."""

import pytest

TOWN = ["--tune", "attacker.squads=7..16", "--tune", "plan.support_per_wall=0..5",
        "--tune", "defender.grenades=0..3", "--tune", "town.armory_rooms=1..3",
        "--tune", "plan.quit_below=10..50:10"]
SQUADS = ["--tune", "attacker.squads=1..5"]
PLANS = """kind = "assault"
[[expect]]
name = "even at best"
between = [0.45, 0.75]
max_over = { attacker.hmg = "0..3" }
min_over = { defender.grenades = [0, 2] }
[[expect]]
name = "a lone squad falls"
between = [0.7, 1]
set = { defender.squads = 1 }
"""


def test_one_search_finds_an_even_close_town_of_six_to_ten_turns(killdice):
    done = killdice("balance", "town-game2", *TOWN, "--target", "attacker_win=45%..55%",
                    "--target", "last_stand=30%..50%", "--target", "turns=6..10", "--top", "3",
                    "--out", "out", "--report")
    best = killdice.table("out/balance.csv")[0]
    goals = [row for row in killdice.table("out/goals.csv") if row["rank"] == "1"]
    assert best["within"] == "yes" and best["estimate"] == goals[0]["estimate"]
    assert float(best["miss"]) == pytest.approx(max(
        abs(float(row["estimate"]) - middle) / half
        for row, (middle, half) in zip(goals, [(0.5, 0.05), (0.4, 0.1), (8, 2)])))
    # A sweep to the finalists' precision would take their trials in each of the 3,600 cells.
    millions = float(" ".join(done.stdout.split()).split(" million trials")[0].split()[-1])
    assert 1e6 * millions < 3600 * int(best["trials"]) / 10

    sets = [f"--set={name}={best[name]}" for name in list(best)[1:6]]
    town = killdice.rows("run", "town-game2", *sets, "--seed", "7")[0]
    assert 0.45 < float(town["attacker_win"]) < 0.55 and 0.3 < float(town["last_stand"]) < 0.5
    assert 6 < float(town["turns"]) < 10
    assert 'id="candidates"' in (killdice.cwd / "out" / "report.html").read_text()


def test_a_setting_is_within_only_if_every_goal_is(killdice):
    killdice("balance", "wall-game2", *SQUADS, "--engine", "exact", "--target",
             "attacker_win=50..90%", "--target", "attacker_killed=..1", "--out", "out", status=1)
    assert {row["within"] for row in killdice.table("out/balance.csv")} == {"no"}
    goals = killdice.table("out/goals.csv")
    assert "yes" in {row["within"] for row in goals}
    assert (goals[1]["low"], goals[1]["high"]) == ("", "1")


def test_with_no_target_the_goals_are_the_expectations(killdice):
    (killdice.cwd / "plans.toml").write_text(PLANS)
    killdice("balance", "plans.toml", *SQUADS, "--engine", "exact", "--out", "out")
    squads = killdice.table("out/balance.csv")[0]["attacker.squads"]
    checked = killdice.rows("check", "plans.toml", "--engine", "exact",
                            "--set", f"attacker.squads={squads}")
    assert [(row["goal"], row["estimate"]) for row in killdice.table("out/goals.csv")[:2]] == [
        (row["name"], row["estimate"]) for row in checked]


def test_best_play_is_the_highest_of_the_lowest(killdice):
    (killdice.cwd / "plans.toml").write_text(PLANS)
    cells = killdice.rows("sweep", "plans.toml", "--engine", "exact", "--vary", "attacker.hmg=0..3",
                          "--vary", "defender.grenades=0,2")
    chances = [float(row["attacker_win"]) for row in cells]
    best = max(map(min, chances[::2], chances[1::2]))
    found = killdice.rows("check", "plans.toml")[0]
    assert float(found["ci_low"]) < best < float(found["ci_high"])
    assert found["plan"].startswith("attacker.hmg=") and " and defender.grenades=" in found["plan"]


def test_only_narrows_the_search(killdice):
    rows = killdice.rows("balance", "wall-game2", *SQUADS, "--target", "attacker_win=0..1",
                         "--only", "attacker.squads % 2 == 0", "--engine", "exact")
    assert sorted(row["attacker.squads"] for row in rows) == ["2", "4"]


@pytest.mark.parametrize("target, message", [
    ("attacker_win=55%..45%", "runs backwards"),
    ("attacker_win=45..55", "from 0 to 1"),
    ("attacker_win=..", "is not a range"),
    ("attacker_killed=10%..20%", "--target: "),
    ("attacker_killed / 2=1..2", "fraction"),
])
def test_a_bad_goal_is_refused(killdice, target, message):
    assert message in killdice.refuses("balance", "wall-game2", *SQUADS, "--target",
                                       "taken_by_fire=0.1", "--target", target)


def test_nothing_to_aim_for_is_refused(killdice):
    (killdice.cwd / "bare.toml").write_text('kind = "assault"')
    assert "give --target" in killdice.refuses("balance", "bare.toml", *SQUADS)
