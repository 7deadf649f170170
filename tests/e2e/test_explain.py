"""`explain`: its words, its events, and that its trials are those of the reference engine."""

import json
import os
import signal
import time
from collections import Counter

import pytest

KINDS = ["wall-game2", "town-game2", "mortar-medium"]
LIKE_THE_ARTICLE = "attacker_win==1 and last_stand==1 and surrendered==2"

# To renew one, read the new story against docs/rules.md, then save it under tests/data/explain.
GOLDEN = {
    "assault": ["wall-game2", "--trial", 3],
    "town": ["town-game2", "--set", "town.last_stand=5", "--set", "fire.targeting=paired",
             "--where", "attacker_win==1 and turns==2"],
    "barrage": ["mortar-medium", "--set", "cover.circles=[[1,1,1.5]]",
                "--set", "cover.canopy_chance=10"],
}


def replay(killdice, *words):
    return json.loads(killdice("explain", *words, "--format", "json").stdout)


def events(trial, kind):
    return [event for event in trial["events"] if event["type"] == kind]


def counted(killdice, scenario, trials, *words):
    """How often each metric had each value in the first trials of a reference run."""
    killdice("run", scenario, "--engine", "reference", "--trials", trials, "--out", trials, *words)
    return Counter({(row["metric"], int(row["value"])): int(row["count"])
                    for row in killdice.table(f"{trials}/distributions.csv")})


@pytest.mark.parametrize("kind", GOLDEN)
def test_a_replay_reads_as_it_did(killdice, data, kind):
    expected = (data / "explain" / f"{kind}.txt").read_text(encoding="utf-8")
    assert killdice("explain", *GOLDEN[kind]).stdout == expected


@pytest.mark.parametrize("scenario", KINDS)
@pytest.mark.parametrize("trial", [2, 4096, 4097, 9001])
def test_a_trial_is_the_one_that_a_reference_run_adds(killdice, scenario, trial):
    seed = ("--seed", 5)
    before, after = (counted(killdice, scenario, trials, *seed) for trials in (trial - 1, trial))
    told = replay(killdice, scenario, "--trial", trial, *seed)
    assert told["trial"] == trial
    assert after - before == Counter(told["metrics"].items())


def test_where_finds_the_first_trial_that_fits(killdice):
    found = replay(killdice, "town-game2", "--where", LIKE_THE_ARTICLE)
    trial, metrics = found["trial"], found["metrics"]
    assert (metrics["attacker_win"], metrics["last_stand"], metrics["surrendered"]) == (1, 1, 2)
    assert found == replay(killdice, "town-game2", "--trial", trial)
    assert counted(killdice, "town-game2", trial, "--metric", LIKE_THE_ARTICLE)[
        LIKE_THE_ARTICLE, 1] == 1


def test_a_search_keeps_within_its_trials_on_any_threads(killdice):
    rare = ("wall-game2", "--where", "defender_killed>=5")
    trial = replay(killdice, *rare, "--threads", 1)["trial"]
    assert trial > 4096
    assert replay(killdice, *rare, "--threads", 7, "--trials", trial)["trial"] == trial
    short = killdice("explain", *rare, "--trials", trial - 1, status=1)
    assert short.stdout == ""
    assert "no trial fits 'defender_killed>=5'" in short.stderr


@pytest.mark.parametrize("scenario", KINDS)
def test_the_last_of_all_trials_is_within_reach(killdice, scenario):
    assert replay(killdice, scenario, "--trial", "1e13")["trial"] == 10**13


@pytest.mark.parametrize("trial", range(1, 6))
def test_a_towns_events_add_up_to_its_metrics(killdice, trial):
    told = replay(killdice, "town-game2", "--trial", trial, "--set", "defender.walls=4",
                  "--set", "town.room_holds=1", "--set", "town.house_rooms=2")
    metrics = told["metrics"]
    shots = events(told, "shot")
    assert all(shot["hits"] == sum(roll <= shot["hit_on"] for roll in shot["rolls"])
               for shot in shots)
    assert sum(shot["hits"] for shot in shots) == sum(e["hits"] for e in events(told, "circled"))

    killed = Counter()
    for event in events(told, "circled"):
        killed[event["squad"]["force"]] += event["killed"]
    for event in events(told, "box_roll"):
        killed[event["squad"]["force"]] += event["throw"]["made"]
    assert killed["attacker"] == metrics["attacker_killed"]
    assert killed["defender"] == metrics["defender_killed"]
    assert sum(e["result"] == "surrenders" for e in events(told, "test")) == metrics["surrendered"]
    assert sum(e["to"] is None for e in events(told, "falls_back")) == metrics["defender_fled"]
    assert len(events(told, "turn")) == metrics["turns"]
    assert len(events(told, "assault")) == metrics["assaults"]
    assert len(events(told, "house_taken")) == metrics["houses_taken"]
    assert metrics[told["events"][-1]["result"]] == 1


def test_a_barrages_events_add_up_to_its_metrics(killdice):
    told = replay(killdice, *GOLDEN["barrage"])
    metrics, bombs = told["metrics"], events(told, "bomb")
    assert [bomb["total"] for bomb in bombs] == [sum(bomb["rolls"]) for bomb in bombs]
    assert sum(bomb["burst"] != "ground" for bomb in bombs) == metrics["air_bursts"]
    assert sum(not save["lives"] for save in events(told, "save")) == metrics["killed"]
    assert len(events(told, "ranging_round")) == metrics["ranging_moves"]


@pytest.mark.parametrize("words, sentence", [
    ("wall-game2 --set sheet.boxes=[100] --set attacker.squads=1 --set fire.defender_hit=10 "
     "--set fire.spot_chance=100", "the squad is dead; 7 hits lost. No close fire"),
    ("wall-game2 --set fire.defender_hit=0 --set fire.attacker_hit=0", "so none tests"),
    ("wall-game2 --set dice.rifle=0", "rifle has no dice"),
    ("town-game2 --where attack_broken==1", "in play, fewer than 50%"),
    ("town-game2 --set town.turns=1", "Time runs out after 1 turn,"),
    ("town-game2 --set defender.walls=4 --set town.room_holds=1 --where defender_fled>0",
     "so it flees"),
    ("mortar-light --set ranging.registered=true --set template.scatter=uniform", "Bomb 1: d16"),
    ("mortar-heavy --set mortar.move_limit=1", "leaves no time for all 6"),
])
def test_rare_turns_of_events_have_words(killdice, words, sentence):
    assert sentence in " ".join(killdice("explain", *words.split()).stdout.split())


@pytest.mark.parametrize("words, message", [
    ("--trial 0", "--trial"),
    ("--trial 2 --where attacker_win==1", "give one of them"),
    ("--where atacker_win==1", "attacker_win"),
    ("--format csv", "json"),
    ("--engine vector", "give reference"),
    ("--set defender.hmg=7", "defender.squads"),
])
def test_bad_input_is_refused(killdice, words, message):
    assert message in killdice.refuses("explain", "wall-game2", *words.split())


def test_ctrl_c_ends_a_hopeless_search(killdice):
    search = killdice.start("explain", "wall-game2", "--where", "attacker_win==2",
                            "--trials", "1e13", "--threads", 2)
    # The threads are the main one, the one that watches for signals, and the search's second.
    while search.poll() is None and len(os.listdir(f"/proc/{search.pid}/task")) < 3:
        time.sleep(0.01)
    search.send_signal(signal.SIGINT)
    assert search.wait(timeout=60) == 130
