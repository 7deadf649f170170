"""`matchups` and `price`."""

import pytest

from conftest import ROOT

SKIRMISH = ROOT / "tests" / "data" / "language" / "cases" / "skirmish.kd"
FOUR = "levy,pikes,archers,knights"
TROOPS = ["matchups", SKIRMISH, "--ours", f"red={FOUR}", "--theirs", f"blue={FOUR}"]
PRICE = ["price", SKIRMISH, "--ours", "red,red_men", "--theirs", "blue,blue_men",
         "--base", "levy=3", "--budget", "120"]
WALLS = ["matchups", "wall-game2", "--ours", "attacker.squads=1..4", "--ours", "attacker.hmg=0..6",
         "--theirs", "defender.squads=1..3", "--theirs", "defender.hmg=0..6", "--trials", "5000"]


LOOT = """
ours = param("sneak", choices=["sneak", "storm"])
theirs = param("guard", choices=["guard", "sleep"])
GOLD = {"sneak": {"guard": 1, "sleep": 50}, "storm": {"guard": 0, "sleep": 2000}}
def play():
    return result(gold=GOLD[ours][theirs] * roll(d6))
"""
SIDES = """
red = param("levy", choices=list(HITS))
blue = param("levy", choices=list(HITS))
red_men = param(10, 1, 100)
blue_men = param(10, 1, 100)
"""
BATTLE = SIDES + """
rain = param(0, 0, 100)
def play():
    a, b = red_men, blue_men
    fought = not chance(rain)
    for turn in range(TURNS if fought else 0):
        if a > 0 and b > 0:
            a, b = a - pool(b, d20).at_most(HITS[blue]), b - pool(a, d20).at_most(HITS[red])
    return result(red_wins=a > 0 >= b, fought=fought)
"""
NIGHT = 'HITS = {"levy": 4, "spear": 6, "knight": 9}\nTURNS = 30' + BATTLE
THREE_TURNS = 'HITS = {"levy": 2, "knight": 10}\nTURNS = 3' + BATTLE
CROWD = 'HITS = {"levy": 2, "guard": 3}' + SIDES + """
def blows(unit, men):
    return pool(men if men <= 12 else max(1, 24 - men), d6).at_most(HITS[unit])
def play():
    return result(win=2 * blows(red, red_men) + roll(d2) > 2 * blows(blue, blue_men) + 1)
"""


def pricing(killdice, rules, base, budget):
    (killdice.cwd / "game.kd").write_text(rules)
    return ["price", "game.kd", *PRICE[2:6], "--base", base, "--budget", str(budget),
            "--out", "out"]


def column(killdice, name):
    return [float(row[name]) for row in killdice.table("out/prices.csv")]


def said(done):
    return " ".join(done.stdout.split("\n\n")[0].split())


def test_matchups_tells_the_circle_and_writes_its_files(killdice):
    sentence = said(killdice(*TROOPS, "--out", "out", "--report"))
    assert "circle" in sentence and "never worth taking: for either side, levy." in sentence
    mix = killdice.table("out/mix.csv")
    assert list(mix[0]) == ["side", "red", "blue", "share", "estimate", "ci_low", "ci_high",
                            "dominated", "take_it"]
    assert [(row["side"], row["red"], row["blue"]) for row in mix if row["dominated"] == "yes"] == [
        ("ours", "levy", ""), ("theirs", "", "levy")]
    assert sum(float(row["share"]) for row in mix) == pytest.approx(2)
    pairs = killdice.table("out/matchups.csv")
    assert len(pairs) == 16
    assert list(pairs[0]) == ["red", "blue", "estimate", "ci_low", "ci_high", "trials"]
    page = (killdice.cwd / "out" / "report.html").read_text()
    assert 'id="mix"' in page and 'id="matchups"' in page


def test_the_trolls_beat_all(killdice):
    sentence = said(killdice("matchups", SKIRMISH, "--ours", "red=all", "--theirs", "blue=all",
                             "--engine", "exact"))
    assert "One choice beats all the rest: for either side, trolls." in sentence


def test_a_gap_is_not_waved_away_beside_large_figures(killdice):
    (killdice.cwd / "loot.kd").write_text(LOOT)
    rows = killdice.rows("matchups", "loot.kd", "--ours", "ours=all", "--theirs", "theirs=all",
                         "--trials", "10k")
    assert [(row["ours"], row["take_it"], row["dominated"]) for row in rows[:2]] == [
        ("sneak", "always", "no"), ("storm", "never", "no")]


def test_choices_that_the_trials_cannot_tell_apart_are_said_to_be_so(killdice):
    twins = ["matchups", SKIRMISH, "--ours", "red=levy,archers,knights", "--theirs",
             "blue=archers,knights", "--set", "bane_bonus=0"]
    done = killdice(*twins, "--trials", "10k", "--out", "out", "--report")
    assert "cannot tell the best choices apart: for either side, archers and knights" in said(done)
    assert [row["take_it"] for row in killdice.table("out/mix.csv")] == [
        "cannot tell", "cannot tell", "never", "cannot tell", "cannot tell"]
    assert "always" not in done.stdout
    assert "<td>always" not in (killdice.cwd / "out" / "report.html").read_text()
    assert [row["take_it"] for row in killdice.rows(*twins, "--engine", "exact")] == [
        "always", "as good", "never", "always", "as good"]


def test_each_side_keeps_to_its_own_budget_and_limits(killdice):
    done = killdice(*WALLS, "--only", "100 * attacker.squads + 30 * attacker.hmg <= 400",
                    "--only", "115 * defender.squads + 30 * defender.hmg <= 350", "--out", "out")
    assert "do not fit together" in done.stderr
    ours = {(int(row["attacker.squads"]), int(row["attacker.hmg"]))
            for row in killdice.table("out/mix.csv") if row["side"] == "ours"}
    assert ours == {(squads, hmg) for squads in range(1, 5) for hmg in range(7)
                    if 100 * squads + 30 * hmg <= 400 and hmg <= 3 * squads}


def test_a_hundred_choices_a_side(killdice):
    rows = killdice.rows("matchups", SKIRMISH, "--ours", f"red={FOUR}", "--ours", "red_men=1..25",
                         "--theirs", f"blue={FOUR}", "--theirs", "blue_men=1..25",
                         "--trials", "500")
    assert len(rows) == 200
    assert all(int(row["red_men"] or row["blue_men"]) > 22 for row in rows
               if float(row["share"]) > 0)


@pytest.mark.parametrize("words, message", [
    (["--only", "attacker.squads + defender.squads <= 5"], "ties our attacker.squads to their"),
    (["--theirs", "attacker.hmg=1,2"], "chosen by both sides"),
    (["--theirs", "squad.men=2,4"], "a limit ties the two sides' choices together"),
    (["--ours", "attacker.grenades=0..20", "--ours", "support.squads=0,1"], "ours has 1176"),
    (["--only", "defender.hmg > 6"], "no combination passes"),
])
def test_a_bad_game_is_refused_before_anything_is_written(killdice, words, message):
    assert message in killdice.refuses(*WALLS, *words, "--out", "out")
    assert not (killdice.cwd / "out").exists()


def test_prices_follow_lanchesters_square_law(killdice):
    sentence = said(killdice(*PRICE, "--set", "bane_bonus=0", "--out", "out", "--report"))
    prices = {row["unit"]: float(row["price"]) for row in killdice.table("out/prices.csv")}
    assert prices == pytest.approx(
        {"levy": 3, "pikes": 4.25, "archers": 4.25, "knights": 4.25, "trolls": 9.2}, rel=0.015)
    assert "No price" not in sentence
    pairs = killdice.table("out/matchups.csv")
    assert len(pairs) == 20
    for row in pairs:
        assert int(row["our_count"]) == 120 // prices[row["ours"]]
        assert int(row["their_count"]) == 120 // prices[row["theirs"]]
    page = (killdice.cwd / "out" / "report.html").read_text()
    assert 'id="prices"' in page and 'id="matchups"' in page


def test_price_names_the_pairs_that_no_price_makes_even(killdice):
    uneven = said(killdice(*PRICE, "--trials", "20k")).partition("No price list")[2]
    for pair in ["pikes against knights", "knights against archers", "archers against pikes"]:
        assert pair in uneven
    assert "levy" not in uneven and "trolls" not in uneven


@pytest.mark.parametrize("more", [[], ["--given", "fought"]])
def test_fights_that_are_called_off_move_no_price(killdice, more):
    killdice(*pricing(killdice, NIGHT, "levy=4", 60), "--set", "rain=55", "--trials", "20k", *more)
    assert column(killdice, "price") == pytest.approx([4, 4.9, 6], abs=0.05)


def test_a_test_that_no_trial_fits_is_refused(killdice):
    never = ["--set", "rain=100", "--given", "fought", "--trials", "100"]
    assert "no trial fits" in killdice.refuses(*pricing(killdice, NIGHT, "levy=4", 60), *never)
    assert "red = levy against blue = levy: no trial fits" in killdice.refuses(
        "matchups", "game.kd", "--ours", "red=all", "--theirs", "blue=all", *never)


def test_draws_count_for_neither_side(killdice):
    killdice(*pricing(killdice, THREE_TURNS, "levy=4", 100), "--engine", "exact")
    assert column(killdice, "price") == [4, 7.69]
    levy, knights = killdice.table("out/matchups.csv")
    wins, losses = float(levy["estimate"]), float(knights["estimate"])
    assert wins + losses < 0.1
    assert float(levy["score"]) == pytest.approx(wins / (wins + losses))


def test_the_prices_buy_the_whole_armies_that_are_nearest_to_even(killdice):
    rules = (ROOT / "examples" / "rules" / "warbands.kd").read_text()
    done = killdice(*pricing(killdice, rules, "shields=10", 120), "--trials", "200k")
    assert "axes 10.9 and bows 12.0. The armies that those prices buy are even" in said(done)
    assert column(killdice, "count") == [12, 11, 10]
    assert column(killdice, "worth") == pytest.approx([10, 11, 12.3], abs=0.1)


def test_whole_armies_that_are_uneven_are_named(killdice):
    done = killdice(*pricing(killdice, NIGHT, "levy=4", 12), "--engine", "exact")
    assert "more than 5 points from even: 3 levy against 2 spear" in said(done)
    assert "No price list" not in said(done)


def test_price_says_where_more_men_is_not_always_better(killdice):
    done = killdice(*pricing(killdice, CROWD, "levy=4", 40), "--engine", "exact")
    assert "More men is not always better here" in said(done)
    assert "No price" not in said(done)
    assert column(killdice, "worth") == pytest.approx([4, 6], abs=0.1)


def test_nothing_is_priced_against_a_crowd(killdice):
    done = killdice(*pricing(killdice, CROWD, "levy=4", 80), "--engine", "exact", status=1)
    assert "20 levy do worse than 5" in said(done)
    assert killdice.table("out/prices.csv")[1]["price"] == ""


def test_price_says_when_a_counts_limits_got_in_the_way(killdice):
    sentence = said(killdice(*PRICE[:-1], "330", "--set", "bane_bonus=0", "--trials", "2000"))
    assert "red_men (1 to 100)" in sentence and "buys more levy than" in sentence


@pytest.mark.parametrize("option, value, message", [
    ("--ours", "red", "--ours: 'red' is not UNIT,COUNT"),
    ("--ours", "red_men,bane_bonus", "red_men is not a word"),
    ("--theirs", "red,blue_men", "given for both sides"),
    ("--base", "levies=3", "unknown unit 'levies'"),
    ("--base", "levy=0", "--base: a price of 0"),
    ("--budget", "2", "buys no levy"),
    ("--metric", "3 * red_wins", "--target"),
    ("--target", "100%", "--target: "),
    ("--tolerance", "1", "--tolerance: "),
])
def test_a_bad_market_is_refused(killdice, option, value, message):
    options = {**dict(zip(PRICE[2::2], PRICE[3::2])), option: value}
    assert message in killdice.refuses(*PRICE[:2], *(word for pair in options.items()
                                                     for word in pair))
