"""Questions to which trials, or the choice of an engine, could give a false answer."""

import pytest

MAGAZINE = "def play():\n    return result(lost=200 if roll(d5000) == 1 else 0)\n"

AIM = """aim = param("hull", choices=["hull", "magazine"])
def play():
    if aim == "hull":
        return result(damage=roll(d3) - 1)
    return result(damage=400 if roll(3d6) == 18 else 0)
"""
AIM_HOLDS = """rules = "aim.kd"
[[expect]]
metric = "damage"
between = [0.9, 1.1]
max_over = { aim = "all" }
"""

CRITICAL = """a = param(1, 0, 99)
def play():
    if a == 20:
        return result(damage=432 if roll(3d6) == 18 else 0)
    return result(damage=roll(d3) + 1 - chance(a))
"""

FOURTH_BEST = """n = param(10, 1, 100)
def play():
    p = pool(n, d20)
    return result(win=p[3] == 20)
"""

LONG_RUN = """def play():
    t = 0
    while chance(50):
        t += 1
    return result(t=t)
"""


def write(killdice, name, text):
    (killdice.cwd / name).write_text(text)
    return name


def test_a_precision_waits_for_a_rare_large_result(killdice):
    game = write(killdice, "magazine.kd", MAGAZINE)
    [row] = killdice.rows("run", game, "--precision", "0.005", "--seed", 4)
    assert float(row["lost"]) == pytest.approx(0.04, abs=0.01)


def test_so_does_one_in_a_metric_of_the_designers_own(killdice):
    own = ("--metric", "boom: 1000 * (attacker_killed >= 4)")
    wall = ("run", "wall-game2", "--set", "fire.defender_hit=1", *own)
    [truth] = killdice.rows(*wall, "--engine", "exact")
    killdice(*wall, "--trials", 200, "--out", "out")
    [row] = [row for row in killdice.table("out/summary.csv") if row["metric"] == "boom"]
    assert float(row["mean"]) == 0
    assert 0.1 < float(truth["boom"]) < float(row["ci_high"])


def test_best_play_is_not_passed_on_the_wrong_plan(killdice):
    write(killdice, "aim.kd", AIM)
    holds = write(killdice, "aim.toml", AIM_HOLDS)
    [row] = killdice.rows("check", holds, "--seed", 2, status=1)
    assert (row["verdict"], row["plan"]) == ("fail", "aim=magazine")


def test_a_search_that_is_cut_short_does_not_deny_every_setting(killdice):
    search = ("balance", write(killdice, "critical.kd", CRITICAL), "--tune", "a=1..40",
              "--target", "damage=2", "--tolerance", "0.3", "--seed", 2)
    best = killdice.rows(*search)[0]
    assert (best["a"], best["within"]) == ("20", "yes")
    assert killdice(*search, "--trials", 256).stdout.startswith("It takes more trials to tell")


@pytest.mark.parametrize("values", ["60,75", "75,60"])
@pytest.mark.parametrize("is_refused", [False, True])
def test_no_cell_is_skipped_that_some_engine_can_play(killdice, values, is_refused):
    # Batches refuse a generator in a zip, and a plan a pool of over 64 dice that is indexed.
    in_zip = "sum(a for a, b in zip((p[3] for _ in range(1)), [0]))"
    rules = FOURTH_BEST.replace("p[3]", in_zip) if is_refused else FOURTH_BEST
    game = write(killdice, "fourth-best.kd", rules)
    done = killdice("balance", game, "--tune", f"n={values}", "--target", "win=50%",
                    "--tolerance", "6%")
    assert "The nearest is n=75" in done.stdout
    assert ("reference engine" in done.stderr) == is_refused and "skipped" not in done.stderr


@pytest.mark.parametrize("least", [10, 58, 200])
def test_exact_figures_given_a_very_rare_test(killdice, least):
    game = write(killdice, "long-run.kd", LONG_RUN)
    [row] = killdice.rows("run", game, "--given", f"t>={least}", "--engine", "exact")
    assert float(row["t"]) == pytest.approx(least + 1, rel=1e-10)


def test_a_test_too_rare_for_exact_figures_is_refused(killdice):
    game = write(killdice, "long-run.kd", LONG_RUN)
    assert "too small" in killdice.refuses("run", game, "--given", "t>=930", "--engine", "exact")
