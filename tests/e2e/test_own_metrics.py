"""Expressions as metrics, --given, --only, and what scenario files say of them."""

import subprocess

import pytest

MARGIN = "margin: defender_killed - attacker_killed"
BUDGET = "100 * attacker.squads + 30 * attacker.hmg <= 400"
WALLS = ["sweep", "wall-game2", "--vary", "attacker.squads=1..6", "--vary", "attacker.hmg=0..4",
         "--trials", "3000"]
HOUSE = """kind = "assault"
description = "Our <b>club</b> rules.\\n\\nSecond paragraph."
settled = ["fire.targeting", "melee.ties"]
[metrics]
margin = "defender_killed - attacker_killed"
heavy = "attacker_killed >= 4"
"""


def test_metrics_are_counted_in_the_same_trials_and_the_first_leads(killdice):
    plain = killdice.rows("run", "wall-game2", "--trials", "20k")[0]
    row = killdice.rows("run", "wall-game2", "--trials", "20k", "--metric", MARGIN,
                        "--metric", "abs(margin) <= 1", "--out", "out")[0]
    assert {name: row[name] for name in plain} == plain
    assert float(row["margin"]) == pytest.approx(
        float(row["defender_killed"]) - float(row["attacker_killed"]))
    near = [float(entry["probability"]) for entry in killdice.table("out/distributions.csv")
            if entry["metric"] == "margin" and abs(int(entry["value"])) <= 1]
    assert len(near) == 3 and float(row["abs(margin) <= 1"]) == pytest.approx(sum(near))
    assert killdice.manifest("out")["metric"] == "margin"


def test_given_figures_are_over_the_trials_that_fit(killdice):
    plain = killdice.rows("run", "wall-game2", "--trials", "20k")[0]
    row = killdice.rows("run", "wall-game2", "--trials", "20k", "--given", "attacker_win",
                        "--out", "out")[0]
    assert (row["trials"], row["given"], row["attacker_win"]) == (
        "20000", plain["attacker_win"], "1")
    assert float(row["taken_by_fire"]) * float(row["given"]) == pytest.approx(
        float(plain["taken_by_fire"]))
    assert {int(entry["trials"]) for entry in killdice.table("out/summary.csv")} == {
        round(20000 * float(row["given"]))}


def test_a_precision_is_that_of_the_trials_that_fit(killdice):
    killdice("run", "wall-game2", "--given", "taken_by_fire", "--metric", "attacker_killed > 0",
             "--precision", "0.01", "--out", "out")
    found = killdice.table("out/summary.csv")[-1]
    assert float(found["ci_high"]) - float(found["ci_low"]) <= 0.02


def test_where_no_trial_fits_the_figures_are_empty(killdice):
    words = ["--given", "attacker_killed > 4", "--trials", "5000", "--report"]
    none, some = killdice.rows("sweep", "wall-game2", "--vary", "attacker.squads=1,3", *words,
                               "--out", "out")
    assert (none["status"], none["given"], none["attacker_win"]) == ("ok", "0", "")
    assert "no trial fits" in none["reason"] and some["attacker_win"] != ""
    assert killdice.table("out/summary.csv")[0]["trials"] == "0"
    killdice("run", "wall-game2", "--set", "attacker.squads=1", *words, "--out", "one")
    assert "No trial fits" in (killdice.cwd / "one" / "report.html").read_text()


def test_only_leaves_cells_out_and_changes_no_other(killdice):
    whole = killdice.rows(*WALLS)
    kept = killdice.rows(*WALLS, "--only", BUDGET, "--only", "attacker.hmg != 2", "--out", "out",
                         "--report")
    wanted = [row for row in whole if row["attacker.hmg"] != "2"
              and 100 * int(row["attacker.squads"]) + 30 * int(row["attacker.hmg"]) <= 400]
    assert [{**row, "cell": 0} for row in kept] == [{**row, "cell": 0} for row in wanted]
    page = (killdice.cwd / "out" / "report.html").read_text()
    assert 'id="heat-map"' in page and "left out unless they pass" in page
    card = killdice(*WALLS, "--only", BUDGET, "--format", "grid").stdout
    assert "left out" in card


@pytest.mark.parametrize("pieces", [1, 3])
def test_pieces_merge_and_results_read_back_with_all_of_these(killdice, pieces):
    (killdice.cwd / "house.toml").write_text(HOUSE)
    words = ["sweep", "house.toml", *WALLS[2:-1], "200k", "--only", BUDGET, "--given", "margin > 0",
             "--metric", "late: margin * heavy", "--metric", "attacker_killed // 2"]
    killdice(*words, "--out", "whole")
    for piece in range(1, pieces + 1):
        killdice(*words, "--shard", f"{piece}/{pieces}", "--out", f"p{piece}")
    killdice("merge", *(f"p{piece + 1}" for piece in range(pieces)), "--out", "merged")
    assert killdice.csv_bytes("merged") == killdice.csv_bytes("whole")
    assert killdice.manifest("merged")["description"].startswith("Our")
    assert len(killdice.rows("sweep", "house.toml", "--cells", "whole/cells.csv", "--trials", "9")
               ) == len(killdice.table("whole/cells.csv"))


def test_a_changed_definition_is_another_job(killdice):
    path = killdice.cwd / "house.toml"
    path.write_text(HOUSE)
    words = ["balance", "house.toml", "--tune", "attacker.squads=1..3", "--target",
             "margin > 0=0.5", "--trials", "999", "--out", "out"]
    killdice(*words, status=None)
    path.write_text(HOUSE.replace("defender_killed - ", "2 - "))
    assert "--force" in killdice.refuses(*words)


def test_a_files_metrics_serve_every_command(killdice):
    (killdice.cwd / "house.toml").write_text(HOUSE)
    (killdice.cwd / "game.toml").write_text(
        'extends = "house.toml"\nattacker.squads = 4\n'
        '[[expect]]\nmetric = "margin"\ngiven = "not heavy"\nbetween = [0, 9]\n')
    few = ["--trials", "2000"]
    assert list(killdice.rows("run", "game.toml", *few)[0])[-3:] == ["margin", "heavy", "reason"]
    assert killdice.rows("compare", "wall-game2", "game.toml", *few)[-1]["metric"] == "heavy"
    assert killdice.rows("check", "game.toml", *few)[0]["given"] == "not heavy"
    assert "the first where margin < -2" in killdice(
        "explain", "game.toml", "--where", "margin < -2").stdout
    varied = {row["parameter"] for row in killdice.rows(
        "sensitivity", "game.toml", "--metric", "margin", "--trials", "16")}
    assert "sheet.boxes" in varied and not varied & {"fire.targeting", "melee.ties"}

    exact = killdice("run", "game.toml", "--engine", "exact", "--format", "csv")
    assert "leaves out margin" in exact.stderr and ",heavy," in exact.stdout
    assert "--engine vector" in killdice.refuses("run", "game.toml", "--engine", "exact",
                                                 "--metric", "margin")


def test_the_report_shows_the_description_as_text_and_names_its_figures_safely(killdice):
    (killdice.cwd / "house.toml").write_text(HOUSE)
    killdice("run", "house.toml", "--metric", "round(10 * margin / 3)", "--trials", "999",
             "--out", "out", "--report")
    page = (killdice.cwd / "out" / "report.html").read_text()
    assert '<p class="description">Our &lt;b&gt;club&lt;/b&gt; rules.</p>' in page
    assert list((killdice.cwd / "out" / "figures").glob("distribution-round_10*.png"))


@pytest.mark.parametrize("words, message", [
    (["--metric", "defender_killed / 3"], "--metric: 'defender_killed / 3' may be a fraction"),
    (["--metric", MARGIN, "--metric", "margin: 1 + attacker_win"], "margin already stands for"),
    (["--given", "attacker_killed"], "--given: 'attacker_killed' is a number"),
    (["--given", "attacker_win", "--engine", "exact"], "use --engine vector"),
    (["--only", "attacker_killed > 2"], "attacker_killed is a metric"),
    (["--only", "attacker.squads > 6"], "--only: no combination passes"),
    (["--only", "6 // attacker.hmg > 1"], "attacker.hmg = 0, '6 // attacker.hmg > 1', column 3"),
    (["--sort", "attacker_killed + 1"], "add --metric"),
])
def test_bad_input_is_refused_before_anything_is_written(killdice, words, message):
    assert message in killdice.refuses(*WALLS, *words, "--out", "out")
    assert not (killdice.cwd / "out").exists()


def test_a_division_by_zero_names_its_place_and_cell(killdice):
    done = killdice(*WALLS, "--metric", "round(100 * defender_killed / attacker_killed)",
                    status=2, stdout=subprocess.DEVNULL)
    assert "column 29: this divides by zero" in done.stderr and "cell 1" in done.stderr
