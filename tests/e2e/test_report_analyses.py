"""The marks in each figure of an analysis are the numbers in its files."""

import numpy as np

from drawing import Drawn, intervals, key, numbers, same, spans, text_at, words


def marked(axes):
    """Each row's (estimate, low, high), from the top, and the word that its marker stands for."""
    rows = {}
    for line, collection in zip([line for line in axes.lines if line.get_label()[0] != "_"],
                                axes.collections):
        for (x, row), span in zip(line.get_xydata(), spans(collection, 0)):
            rows[row] = ((x, *span), line.get_label())
    return zip(*(rows[row] for row in sorted(rows)))


def triples(rows, middle):
    return np.array([numbers(rows, column) for column in (middle, "ci_low", "ci_high")]).T


def test_balance_draws_the_candidates_against_the_band(killdice):
    found = Drawn(killdice, "balance", "wall-game2", "--tune", "defender.hmg=0..6",
                  "--max-over", "attacker.lmg=0,1", "--target", "attacker_win=0.55",
                  "--tolerance", "0.03", "--trials", "20000")
    rows = found.rows("balance")
    settings, axes = found.panels("candidates")
    figures, verdicts = marked(axes)
    same(figures, triples(rows, "estimate"))
    assert list(verdicts) == [row["within"] for row in rows] and len(set(verdicts)) > 1
    band = axes.patches[0]
    same(band.get_path().get_extents(band.get_patch_transform()).intervalx, [0.52, 0.58])
    for column, name in enumerate(["defender.hmg", "attacker.lmg"]):
        assert [text_at(settings)[column, row] for row in range(len(rows))] == [
            row[name] for row in rows]
    assert "“Attacker wins” within 3 points of 55%" in found.content.answer
    assert f"Defending HMGs = {rows[0]['defender.hmg']}" in found.content.answer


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
    whole, median, own = (np.ravel(line.get_xdata()) for line in axes.lines)
    same([*whole, *median, *own, *axes.patches[0].get_bbox().intervalx],
         [numbers(reading, name)[0] for name in ("min", "max", "p50", "scenario", "p05", "p95")])


def test_compare_draws_chances_in_points_and_counts_in_their_units(killdice):
    found = Drawn(killdice, "compare", "wall-game2", "wall-game2", "--set-b", "defender.hmg=3",
                  "--trials", "5000")
    rows = found.rows("compare")
    (chances, first), (counts, rest) = map(marked, found.panels("differences"))
    same(chances, 100 * triples(rows[:5], "difference"))
    same(counts, triples(rows[5:], "difference"))
    assert [*first, *rest] == [row["differs"] for row in rows]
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
    assert list(verdicts) == [row["verdict"] for row in rows] and verdicts[:2] == ("pass", "fail")
    for placed, band, row in zip(figures, axes.patches, rows):
        low, high = float(row["low"]), float(row["high"])
        values = low + (np.array(placed) - band.get_x()) / band.get_width() * (high - low)
        same(values, triples([row], "estimate")[0])
    assert words(axes.get_yticklabels())[0].endswith(" =even $x$")
    assert "45% to 65%" in axes.texts[0].get_text()
    assert [row[2] for row in found.content.tables[0].rows][1:3] == ["Attackers killed (men)",
                                                                     "Men killed"]
