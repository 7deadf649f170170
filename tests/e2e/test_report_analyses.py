"""The marks in each figure of an analysis are the numbers in its files."""

import numpy as np

from conftest import ROOT
from drawing import Drawn, cells_of, intervals, key, numbers, same, spans, words


VERDICTS = {"yes": "good", "pass": "good", "unsure": "unsure", "no": "bad", "fail": "bad"}


def marked(axes):
    """Each row's (estimate, low, high), from the top, and the tone of its marker."""
    rows = {}
    for line, collection in zip([line for line in axes.lines if line.get_gid()], axes.collections):
        for (x, row), span in zip(line.get_xydata(), spans(collection, 0)):
            rows[row] = ((x, *span), line.get_gid())
    return zip(*(rows[row] for row in sorted(rows)))


def triples(rows, middle):
    return np.array([numbers(rows, column) for column in (middle, "ci_low", "ci_high")]).T


def test_balance_draws_the_candidates_against_the_band(killdice):
    found = Drawn(killdice, "balance", "wall-game2", "--tune", "defender.hmg=0..6",
                  "--max-over", "attacker.lmg=0,1", "--target", "attacker_win=0.55",
                  "--tolerance", "0.03", "--trials", "20000")
    rows = found.rows("balance")
    axes, = found.panels("candidates")
    figures, verdicts = marked(axes)
    same(figures, triples(rows, "estimate"))
    assert list(verdicts) == [VERDICTS[row["within"]] for row in rows] and len(set(verdicts)) > 1
    band = axes.patches[0]
    same(band.get_path().get_extents(band.get_patch_transform()).intervalx, [0.52, 0.58])
    at_the_left = [text for text in axes.texts if text.xy[0] == 0]
    for name, heading in ("defender.hmg", "Defending HMGs"), ("attacker.lmg", "Attacking LMGs"):
        x, = (text.xyann[0] for text in at_the_left if words([text]) == [heading])
        column = sorted((text for text in at_the_left if text.xyann[0] == x), key=lambda t: t.xy)
        assert words(column) == [heading, *(row[name] for row in rows)]
    assert "“Attacker wins” within 3 points of 55%" in found.content.sentence
    assert f"Defending HMGs = {rows[0]['defender.hmg']}" in found.content.sentence


def test_sensitivity_draws_indices_effects_and_the_spread(killdice):
    found = Drawn(killdice, "sensitivity", "wall-game2", "--trials", "2000",
                  "--vary", "fire.targeting=spread,paired", "--vary", "attacker.squads=4,1,2",
                  "--vary", "sheet.boxes=[100],[10,20,30,100]")
    rows = sorted(found.rows("sensitivity"), key=lambda row: -float(row["total"]))
    axes = found.panels("indices")[0]
    assert words(axes.get_yticklabels())[0] == "Attacking squads"
    for bars, lines, index in zip(axes.containers, axes.collections, ["total", "first_order"]):
        same([bar.get_width() for bar in bars], numbers(rows, index))
        same(spans(lines, 0), intervals(rows, f"{index}_low", f"{index}_high"))

    for axes, row in zip(found.panels("effects"), rows):
        points = found.rows("effects", parameter=row["parameter"])
        if row["parameter"] == "attacker.squads":
            points.sort(key=lambda point: point["value"])
        same(axes.lines[0].get_ydata(), numbers(points, "mean"))
        same(spans(axes.collections[0], 1), intervals(points))
        assert words(axes.get_xticklabels()) == [point["value"] for point in points]

    reading = found.rows("readings", metric="attacker_win")
    axes = found.panels("readings")[0]
    same(np.ravel(next(marked(axes))), [numbers(reading, name)[0] for name in (
        "p50", "min", "max", "p50", "p05", "p95", "scenario", "scenario_low", "scenario_high")])


def test_compare_draws_chances_in_points_and_counts_in_their_units(killdice):
    found = Drawn(killdice, "compare", "wall-game2", "wall-game2", "--set-b", "defender.hmg=3",
                  "--trials", "5000")
    rows = found.rows("compare")
    (chances, first), (counts, rest) = map(marked, found.panels("differences"))
    same(chances, 100 * triples(rows[:5], "difference"))
    same(counts, triples(rows[5:], "difference"))
    assert [*first, *rest] == [{"yes": "good", "no": "unsure"}[row["differs"]] for row in rows]
    assert key(found.charts["differences"]) == ["Differs", "No difference shown"]


def test_check_places_each_estimate_against_its_own_bounds(killdice):
    (killdice.cwd / "mine.toml").write_text("""kind = "assault"
        [[expect]]
        name = "=even $x$"
        metric = "attacker_win"
        between = [0.45, 0.65]
        [[expect]]
        name = "bloodless"
        metric = "attacker_killed"
        between = [0, 1]
    """)
    found = Drawn(killdice, "check", "mine.toml", "mortar-light", "--trials", "20000", status=1)
    rows = found.rows("check")
    axes = found.panels("verdicts")[0]
    figures, verdicts = marked(axes)
    assert list(verdicts) == [VERDICTS[row["verdict"]] for row in rows]
    assert verdicts[:2] == ("good", "bad")
    for placed, band, row in zip(figures, axes.patches, rows):
        low, high = float(row["low"]), float(row["high"])
        values = low + (np.array(placed) - band.get_x()) / band.get_width() * (high - low)
        same(values, triples([row], "estimate")[0])
    same(found.charts["verdicts"].data[["mean", "ci_low", "ci_high"]], triples(rows, "estimate"))
    assert words(axes.get_yticklabels())[0].endswith(" =even $x$")
    assert "45% to 65%" in axes.texts[0].get_text()
    assert [row[1] for table in found.content.tables for row in cells_of(table)][1:3] == [
        "Attackers killed (men)", "Men killed"]


def test_matchups_draws_each_sides_mix_and_every_pair(killdice):
    found = Drawn(killdice, "matchups", "wall-game2", "--trials", "2000",
                  "--ours", "attacker.squads=2,3", "--theirs", "defender.squads=1..3")
    panels = found.panels("mix")
    for side, shares, scores in ("ours", *panels[:2]), ("theirs", *panels[2:]):
        rows = found.rows("mix", side=side)
        same([bar.get_width() for bar in shares.patches], numbers(rows, "share"))
        same(next(marked(scores)), triples(rows, "estimate"))
    pairs = found.charts["matchups"].data
    same(found.panels("matchups")[0].images[0].get_array(), pairs)
    rows = found.rows("matchups")
    same([pairs.loc[row["attacker.squads"], row["defender.squads"]] for row in rows],
         numbers(rows, "estimate"))


def test_price_draws_each_price_with_its_interval(killdice):
    found = Drawn(killdice, "price", ROOT / "examples" / "rules" / "warbands.kd", "--trials", "500",
                  "--ours", "red,red_men", "--theirs", "blue,blue_men", "--base", "shields=8",
                  "--budget", "120")
    rows, axes = found.rows("prices"), found.panels("prices")[0]
    assert words(axes.get_yticklabels()) == [row["unit"] for row in rows]
    same([bar.get_width() for bar in axes.patches], numbers(rows, "price"))
    same(spans(axes.collections[0], 0), intervals(rows, "price_low", "price_high"))
    same(found.charts["prices"].data[["mean", "ci_low", "ci_high"]].T,
         [numbers(rows, column) for column in ("price", "price_low", "price_high")])
