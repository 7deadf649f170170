"""balance, sensitivity, compare and check, as a designer runs them."""

import json
import signal
import time
from xml.etree import ElementTree

import pytest

from conftest import ROOT

EVEN_WALL = ["balance", "wall-game2", "--tune", "attacker.squads=1..10",
             "--tune", "defender.squads=1..6", "--tune", "defender.hmg=0..6",
             "--tune", "defender.grenades=0..3", "--target", "attacker_win=0.5"]
WARBANDS = [ROOT / "examples" / "rules" / "warbands.kd", "--trials", "5000"]
SQUADS = ["balance", "wall-game2", "--tune", "attacker.squads=1..3"]
SMALL_STUDY = ["sensitivity", "wall-game2", "--vary", "attacker.squads=1..3",
               "--vary", "defender.hmg=0..2"]


def exact_win(killdice, settings):
    changes = [word for name, value in settings.items() for word in ("--set", f"{name}={value}")]
    [row] = killdice.rows("run", "wall-game2", "--engine", "exact", *changes)
    return float(row["attacker_win"])


def flowing(text):
    return " ".join(text.split())


def write_expectations(path, *entries):
    path.write_text('kind = "assault"\n' + "".join(
        f'[[expect]]\nname = {json.dumps(name)}\nmetric = "attacker_win"\nbetween = {bounds}\n'
        for name, bounds in entries))


def test_the_exact_engine_confirms_an_even_wall(killdice):
    done = killdice(*EVEN_WALL, "--out", "even")
    rows = killdice.table("even/balance.csv")
    tuned = ["attacker.squads", "defender.squads", "defender.hmg", "defender.grenades"]
    assert list(rows[0]) == ["rank", *tuned, "estimate", "ci_low", "ci_high", "gap", "within",
                             "trials"]
    assert [row["within"] for row in rows] == ["yes"] * 10
    gaps = [abs(float(row["gap"])) for row in rows]
    assert gaps == sorted(gaps)
    assert flowing(done.stdout).startswith(killdice.manifest("even")["analysis"]["answer"])
    assert "skipped 120" in done.stderr

    small = [row for row in rows if int(row["attacker.squads"]) <= 4]
    assert small
    for row in small:
        truth = exact_win(killdice, {name: row[name] for name in tuned})
        assert float(row["ci_low"]) <= truth <= float(row["ci_high"])


def test_a_search_that_finds_nothing_exits_1_and_lists_the_nearest(killdice):
    rows = killdice.rows(*SQUADS, "--target", "attacker_win=95%", "--engine", "exact", status=1)
    assert [(row["attacker.squads"], row["within"], row["trials"]) for row in rows] == [
        ("3", "no", ""), ("2", "no", ""), ("1", "no", "")]


def test_a_target_may_be_a_test_or_a_count(killdice):
    rows = killdice.rows(*SQUADS, "--target", "attacker_killed>=3=0.3", "--tolerance", "0.3",
                         "--trials", "5000", "--top", "2")
    assert [row["trials"] for row in rows] == ["5000", "5000"]
    rows = killdice.rows("balance", "mortar-light", "--tune", "mortar.rounds=1..9", "--metric",
                         "killed", "--target", "3.2", "--tolerance", "0.1")
    assert (rows[0]["mortar.rounds"], rows[0]["within"]) == ("6", "yes")


def test_a_fair_force_is_smaller_when_the_player_finds_the_best_plan(killdice):
    search = ["balance", "town-game2", "--tune", "attacker.squads=9..13", "--target",
              "attacker_win=0.62", "--top", "1", "--trials", "20k"]
    assert int(killdice.rows(*search, status=None)[0]["attacker.squads"]) > 10
    best = killdice.rows(*search, "--max-over", "plan.walls=1..2", "--max-over",
                         "plan.support_per_wall=1,4,7", "--out", "best")[0]
    assert (best["attacker.squads"], best["plan.walls"], best["plan.support_per_wall"]) == (
        "10", "1", "7")
    assert killdice.manifest("best")["analysis"]["plans"] == ["plan.walls", "plan.support_per_wall"]


@pytest.mark.parametrize("words, message", [
    ([*SQUADS, "--target", "attacker_win"], "METRIC=X"),
    ([*SQUADS, "--target", "attacker_killed>=3"], "METRIC=X"),
    ([*SQUADS, "--target", "victory=0.5"], "attacker_win"),
    ([*SQUADS, "--target", "attacker_win=50"], "from 0 to 1"),
    ([*SQUADS, "--target", "attacker_win=0.5", "--tolerance", "-1"], "tolerance"),
    ([*SQUADS, "--target", "attacker_win=0.5", "--max-over", "attacker.squads=1,2"], "twice"),
    ([*EVEN_WALL, "--tune", "fire.spot_chance=0..100", "--tune", "dice.hmg=0..9"], "too large"),
    (["balance", "town-game2", "--tune", "attacker.squads=1..3", "--target", "attacker_win=0.5",
      "--engine", "exact"], "vector"),
    (["sensitivity", "wall-game2", "--vary", "defender.hmg=5..7"], "defender.hmg = 7"),
    ([*SMALL_STUDY, "--unit", "dice.lmg"], "attacker.squads or defender.hmg"),
    (["sensitivity", "wall-game2", "--trials", "1e12"], "too large"),
    (["sensitivity", "town-game2", "--engine", "exact"], "vector"),
    (["compare", "wall-game2", "town-game2"], "one kind"),
    (["compare", "wall-game2", "wall-game2", "--set-b", "defender.hmg=7"], "scenario b"),
    (["check", "wall-game2", "--set", "defender.hmg=7"], "expectation"),
])
def test_a_bad_question_is_refused_before_anything_is_written(killdice, words, message):
    assert message in killdice.refuses(*words, "--out", "results")
    assert not (killdice.cwd / "results").exists()


def test_sensitivity_tries_the_plausible_readings(killdice):
    done = killdice("sensitivity", "wall-game2", "--trials", "2048", "--out", "rules")
    assert "missing rule that matters most is fire.targeting" in flowing(done.stdout)
    rows = {row["parameter"]: row for row in killdice.table("rules/sensitivity.csv")}
    assert len(rows) == 8
    assert rows["fire.targeting"]["monotone"] == ""
    assert rows["reaction.per_man_lost"]["monotone"] == "down"
    # It acts only after the melee, when the wall is already won or lost.
    assert rows["reaction.loser_per_squad"]["total_high"] == "0"
    assert "reaction.loser_per_squad changed nothing" in done.stderr
    [spread] = killdice.table("rules/readings.csv")
    figures = [float(spread[name]) for name in ("min", "p05", "scenario", "p95", "max")]
    assert figures == sorted(figures)


def test_a_town_has_too_many_readings_for_a_grid(killdice):
    rows = killdice.rows("sensitivity", "town-game2", "--trials", "16", "--set", "town.turns=8",
                         "--set", "defender.walls=1", "--top", "1", "--out", "town")
    assert [row["parameter"] for row in rows] == ["town.armory_rooms"]
    assert len(killdice.table("town/sensitivity.csv")) == 13
    assert killdice.manifest("town")["analysis"]["method"] == "sobol"


def test_worth_is_in_the_unit_and_a_poor_fit_is_called_so(killdice):
    killdice(*SMALL_STUDY, "--engine", "exact", "--out", "hmg")
    worth = killdice.table("hmg/worth.csv")
    assert [(row["parameter"], row["from"], row["to"]) for row in worth][1:3] == [
        ("attacker.squads", "2", "3"), ("defender.hmg", "0", "1")]
    assert -0.2 < float(worth[2]["in_units"]) < 0
    assert worth[2]["in_units_low"] == worth[2]["in_units_high"]
    means = [float(row["mean"]) for row in killdice.table("hmg/effects.csv")]
    assert float(worth[2]["change"]) == pytest.approx(means[4] - means[3])

    wide = killdice("sensitivity", "wall-game2", "--vary", "attacker.squads=1..10", "--vary",
                    "defender.squads=1..6", "--trials", "10k")
    assert "Warning: the additive fit" in wide.stdout


@pytest.mark.parametrize("words, stop", [
    ([*SQUADS, "--target", "attacker_win=0.58", "--trials", "1M"], signal.SIGINT),
    ([*SMALL_STUDY, "--trials", "200k"], signal.SIGKILL),
    (["matchups", *WARBANDS, "--ours=red=all", "--theirs=blue=all"], signal.SIGKILL),
    (["price", *WARBANDS, "--ours=red,red_men", "--theirs=blue,blue_men", "--base=shields=4",
      "--budget=24"], signal.SIGINT),
], ids=["balance", "sensitivity", "matchups", "price"])
def test_a_stopped_analysis_resumes_to_the_same_bytes(killdice, words, stop):
    words = [*words, "--engine", "reference"]
    killdice(*words, "--threads", "2", "--out", "whole")
    process = killdice.start(*words, "--threads", "1", "--out", "parts")
    journal = killdice.cwd / "parts" / "killdice.journal"
    enough = (killdice.cwd / "whole" / "killdice.journal").stat().st_size // 3
    while process.poll() is None and not (journal.exists() and journal.stat().st_size > enough):
        time.sleep(0.005)
    process.send_signal(stop)
    assert process.wait() in (130, -signal.SIGKILL)
    assert not killdice.manifest("parts")["complete"]

    killdice(*words, "--out", "parts")
    assert killdice.csv_bytes("parts") == killdice.csv_bytes("whole")


def test_another_question_is_another_job(killdice):
    search = [*SQUADS, "--trials", "1000", "--tolerance", "0.5", "--out", "job"]
    killdice(*search, "--target", "attacker_win=0.5")
    assert "--force" in killdice.refuses(*search, "--target", "attacker_win=0.6")


def test_compare_finds_a_change_and_no_other(killdice):
    same = killdice.rows("compare", "wall-game2", "wall-game2", "--trials", "100k")
    assert [row["differs"] for row in same] == ["no"] * 13
    assert same[0]["a"] != same[0]["b"]

    rows = killdice.rows("compare", "wall-game2", "wall-game2", "--set", "defender.hmg=0",
                         "--set-b", "attacker.squads=2", "--metric", "attacker_killed>=2",
                         "--out", "change")
    truth = (exact_win(killdice, {"defender.hmg": 0, "attacker.squads": 2})
             - exact_win(killdice, {"defender.hmg": 0}))
    assert float(rows[0]["ci_low"]) <= truth <= float(rows[0]["ci_high"])
    assert rows[0]["differs"] == "yes"
    assert rows[-1]["metric"] == "attacker_killed>=2"
    assert killdice.manifest("change")["analysis"]["b"].endswith("attacker.squads = 2")


def test_check_gives_each_verdict_and_well_formed_junit(killdice):
    awkward = 'a <b> & "c" \x01 \uffff ]]>'
    write_expectations(killdice.cwd / "a&b.toml", (awkward, [0.5, 0.7]), ("broken", [0.7, 1]),
                       ("near", [0.589, 0.591]))
    rows = killdice.rows("check", "a&b.toml", "mortar-light", "--trials", "10k", "--junit",
                         "verdicts.xml", status=1)
    assert [row["verdict"] for row in rows] == ["pass", "fail", "unsure", "pass", "pass"]

    suites = ElementTree.parse(killdice.cwd / "verdicts.xml").getroot()
    assert [(suite.get("name"), suite.get("tests"), suite.get("failures")) for suite in suites] == [
        ("a&b.toml", "3", "2"), ("mortar-light", "2", "0")]
    assert suites[0][0].get("name").startswith('a <b> & "c"')
    assert [failure.get("type") for failure in suites.iter("failure")] == ["fail", "unsure"]


def test_check_passes_only_what_it_can_stand_behind(killdice):
    assert killdice("check", "wall-game2").stdout.startswith("All 3 expectations hold.")
    killdice("check", "wall-game2", "--trials", "20", status=1)
    write_expectations(killdice.cwd / "empty.toml")
    assert "nothing to check" in killdice.refuses("check", "empty.toml")


def test_check_makes_the_junit_folder_before_any_trial(killdice):
    killdice("check", "wall-game2", "--junit", "new/reports/verdicts.xml")
    assert (killdice.cwd / "new/reports/verdicts.xml").read_text().count("<testcase") == 3
    blocked = killdice("check", "wall-game2", "--junit", "new/reports/verdicts.xml/a.xml", status=3)
    assert blocked.stdout == "" and "verdicts.xml" in blocked.stderr
    killdice("check", "wall-game2", "--junit", "new/reports", status=3)


def test_what_was_given_and_is_not_used_is_noted(killdice):
    balance = killdice(*SQUADS, "--target", "attacker_win=0.59", "--set", "attacker.squads=5",
                       "--engine", "exact")
    assert "attacker.squads is varied, so its --set is not used" in balance.stderr

    check = ("check", "wall-game2", "--trials", "100", "--set")
    noted = "'paired targets help the attacker' sets fire.targeting itself"
    assert noted in killdice(*check, "fire.targeting=spread", status=None).stderr
    assert noted not in killdice(*check, "fire.targeting=paired", status=None).stderr

    (killdice.cwd / "mine.toml").write_text('kind = "barrage"\n[vary]\nmortar.rounds = [1, 2]\n')
    assert "[vary]" in killdice("sensitivity", "mine.toml", "--trials", "8").stderr
