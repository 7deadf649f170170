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


def said(done):
    return " ".join(done.stdout.split("\n\n")[0].split())


def test_matchups_tells_the_circle_and_writes_its_files(killdice):
    sentence = said(killdice(*TROOPS, "--out", "out", "--report"))
    assert "circle" in sentence and "never worth taking: for either side, levy." in sentence
    mix = killdice.table("out/mix.csv")
    assert list(mix[0]) == ["side", "red", "blue", "share", "estimate", "ci_low", "ci_high",
                            "dominated"]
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
    (["--ours", "attacker.grenades=0..40"], "ours has 1148 choices"),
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
])
def test_a_bad_market_is_refused(killdice, option, value, message):
    options = {**dict(zip(PRICE[2::2], PRICE[3::2])), option: value}
    assert message in killdice.refuses(*PRICE[:2], *(word for pair in options.items()
                                                     for word in pair))
