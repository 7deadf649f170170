"""The marks in each figure of a run or a sweep are the numbers in the result files."""

import numpy as np
import pytest

from drawing import (Drawn, bars, cells_of, hatched, intervals, key, numbers, same, spans, text_at,
                     words)

WALL = ("wall-game2", "--trials", "2000")


def test_a_run_draws_its_endings_and_each_distribution(killdice):
    run = Drawn(killdice, "run", *WALL)
    names = ["taken_by_fire", "taken_in_melee", "stopped_by_fire", "held_in_melee", "attacker_win"]
    rows = [run.rows("summary", metric=name)[0] for name in names]
    axes = run.panels("endings")[0]
    same([bar.get_width() for bar in axes.patches], numbers(rows, "mean"))
    same(spans(axes.collections[0], 0), intervals(rows))
    assert words(axes.get_yticklabels())[::4] == ["Taken by fire", "Attacker wins"]
    assert run.content.sentence.startswith(f"Attacker wins: {float(rows[-1]['mean']):.1%} ±2.2 of")

    counts = {row["metric"] for row in run.rows("summary") if float(row["sd"]) > 0} - set(names)
    assert set(run.charts) == {"endings", *(f"distribution-{name}" for name in counts)}
    constant = cells_of(run.content.tables[-1])[-1]
    assert (constant[0], constant[-1]) == ("Defender's grenades thrown", "4 in every trial")
    for name in counts:
        rows = run.rows("distributions", metric=name)
        exactly, at_least = run.panels(f"distribution-{name}")
        same([bar for bar in bars(exactly.collections[0]) if bar[1] > 0],
             intervals(rows, "value", "probability"))
        curve = dict(at_least.lines[0].get_xydata())
        same([curve[value] for value in numbers(rows, "value")], numbers(rows, "at_least"))
    assert run.panels("distribution-attacker_killed")[0].get_xlabel() == "Attackers killed (men)"


def test_at_least_holds_level_over_values_that_never_occur(killdice):
    run = Drawn(killdice, "run", *WALL, "--set", "grenades.opening_fire=true",
                "--set", "defender.hmg=0", "--set", "defender.grenades=6")
    rows = run.rows("distributions", metric="defender_grenades_used")
    assert [row["value"] for row in rows] == ["6", "12"]
    curve = run.panels("distribution-defender_grenades_used")[1].lines[0]
    same(curve.get_ydata(), [1] + [float(rows[1]["probability"])] * 6)


def test_the_table_from_above_is_to_scale(killdice):
    run = Drawn(killdice, "run", "mortar-heavy", "--trials", "500",
                "--set", "cover.circles=[[2,1,1.5]]", "--set", "cover.rectangles=[[-3,2,2,1]]")
    axes = run.panels("ground")[0]
    assert axes.get_aspect() == 1
    *plain, spots, men = axes.collections
    ways = [1, 3, 6, 10, 15, 21, 25, 27, 27, 25, 21, 15, 10, 6, 3, 1]
    same(spots.get_array(), np.array(ways) / 216)
    same(centres(spots)[:5], [(-1.875, 1.875), (-0.625, 1.875), (0.625, 1.875), (1.875, 1.875),
                              (-1.875, 0.625)])
    same(centres(men), intervals(run.rows("men"), "x", "y"))
    same(men.get_array(), numbers(run.rows("men"), "probability"))
    tree, roof, inner, outer = (own.get_paths()[0].get_extents() for own in plain)
    same(tree.bounds, (0.5, -0.5, 3, 3))
    same(roof.bounds, (-4, 1.5, 2, 1))
    same([inner.size, outer.size], [(3, 3), (6, 6)])


def centres(collection):
    return [path.get_extents().get_points().mean(axis=0) for path in collection.get_paths()]


def test_two_hundred_men_get_a_close_up_and_a_sweep_shows_its_first_cell_that_ran(killdice):
    sweep = Drawn(killdice, "sweep", "mortar-medium", "--set", "target.men=200",
                  "--vary", "medium.inner=3,1,2", "--trials", "200")
    whole, close = sweep.panels("ground")[:2]
    same(whole.collections[-1].get_array(), numbers(sweep.rows("men", cell="2"), "probability"))
    assert np.ptp(whole.get_xlim()) > 199 and np.ptp(close.get_xlim()) < 20
    assert sweep.charts["ground"].title.endswith("medium (inches): 1)")


def test_one_parameter_gives_curves_in_order_with_skipped_cells_shown(killdice):
    sweep = Drawn(killdice, "sweep", *WALL, "--vary", "defender.hmg=4,7,0,2")

    def in_order(metric):
        return sorted(sweep.rows("summary", metric=metric), key=lambda row: row["defender.hmg"])

    axes = sweep.panels("curve")[0]
    same(axes.lines[0].get_xdata(), [0, 2, 4, 7])
    same(axes.lines[0].get_ydata(), numbers(in_order("attacker_win"), "mean") + [np.nan])
    same(spans(axes.collections[0], 1), intervals(in_order("attacker_win")))
    assert len(hatched(axes)) == 1 and "Skipped" in key(sweep.charts["curve"])
    assert "“Defending HMGs” = 7 is more than" in cells_of(sweep.content.tables[-1])[0][-1]

    first = sweep.panels("endings")[0].containers[0]
    same([bar.get_width() for bar in first][:3], numbers(in_order("taken_by_fire"), "mean"))
    other = sweep.panels("other-curves")[0]
    assert words([other._left_title]) == ["Attackers killed (men)"]
    same(other.lines[0].get_ydata()[:3], numbers(in_order("attacker_killed"), "mean"))

    ridges = sweep.panels("shift-attacker_killed")[0]
    rows = sweep.rows("distributions", metric="attacker_killed")
    scale = 0.85 / max(numbers(rows, "probability"))
    for ridge, hmgs in zip(ridges.collections, "024"):
        own = [row for row in rows if row["defender.hmg"] == hmgs]
        same(bars(ridge), np.array(intervals(own, "value", "probability")) * (1, scale))
    assert [patch.get_xy()[:, 1].round().tolist() for patch in hatched(ridges)] == [[3] * 5]
    assert "Skipped" in key(sweep.charts["shift-attacker_killed"])


@pytest.mark.parametrize("vary, steps", [
    ("fire.targeting=spread,paired", ["spread", "paired"]),
    ("grenades.opening_fire=false,true", ["no", "yes"]),
    ("sheet.boxes=[100],[0,100]", ["[100]", "[0,100]"]),
])
def test_words_flags_and_lists_are_rows_and_not_a_line(killdice, vary, steps):
    sweep = Drawn(killdice, "sweep", *WALL, "--vary", vary, "--metric", "defender_killed")
    axes = sweep.panels("curve")[0]
    assert words(axes.get_yticklabels()) == steps
    assert axes.lines[0].get_linestyle() == "None"
    same(axes.lines[0].get_xdata(), numbers(sweep.rows("cells"), "defender_killed"))
    assert "shift-defender_killed" in sweep.charts


def test_joined_parameters_are_one_axis_and_a_test_is_a_metric(killdice):
    test = "attacker_win==1 and attacker_killed<2"
    sweep = Drawn(killdice, "sweep", *WALL, "--vary", "defender.squads+defender.hmg=1..3",
                  "--vary", "attacker.squads=4", "--metric", test)
    axes = sweep.panels("curve")[0]
    assert axes.get_xlabel().startswith("Defending squads and ")
    same(axes.lines[0].get_ydata(), numbers(sweep.rows("cells"), test))
    assert sweep.content.changes == "With Attacking squads = 4"


def test_two_parameters_give_a_heat_map_and_an_odds_card(killdice):
    sweep = Drawn(killdice, "sweep", "wall-game2", "--engine", "exact",
                  "--set", "defender.squads=1", "--set", "support.squads=0",
                  "--vary", "defender.hmg=2..4", "--vary", "attacker.squads=1..3")
    means = np.reshape(numbers(sweep.rows("cells"), "attacker_win"), (3, 3))
    axes = sweep.panels("heat-map")[0]
    same(axes.images[0].get_array(), means)
    assert words(axes.get_yticklabels()) == ["2", "3", "4"] and hatched(axes)
    assert (means[:2, 0] < 0.5).all() and (means[:2, 1:] > 0.5).all()
    line = axes.lines[0].get_xydata()
    same(line[~np.isnan(line[:, 0])], [(0.5, -0.5), (0.5, 0.5), (0.5, 0.5), (0.5, 1.5)])
    printed = text_at(sweep.panels("odds-card")[0])
    assert printed[1, 0] == f"{100 * means[0, 1]:.0f}" and printed[1, 2] == "–"


def test_the_card_marks_fair_cells_and_extremes_in_black_and_white(killdice):
    sweep = Drawn(killdice, "sweep", *WALL,
                  "--vary", "defender.squads=1,3,12", "--vary", "attacker.squads=1,4,30",
                  "--set", "support.squads=0", "--set", "defender.hmg=3")
    means = np.reshape(numbers(sweep.rows("cells"), "attacker_win"), (3, 3))
    axes = sweep.panels("odds-card")[0]
    assert (text_at(axes)[0, 2], text_at(axes)[2, 0]) == ("<1", ">99")
    fair = {(x, y) for y, x in np.argwhere(np.abs(means - 0.5) < 0.055)}
    assert fair and fair == {t.get_position() for t in axes.texts if t.get_color() == "white"}
    assert all(len(set(patch.get_facecolor()[:3])) == 1 for patch in axes.patches)
    assert f"{len(fair)} of the 9 cells" in sweep.content.sentence
    note = words(axes.figure.texts)[1]
    assert "The luck of the dice is ±2.2 points at most." in note
    assert note.endswith("With Supporting squads = 0 and Defending HMGs = 3")


def test_a_count_has_no_fair_cells_and_no_even_line(killdice):
    sweep = Drawn(killdice, "sweep", "mortar-light", "--trials", "500",
                  "--vary", "mortar.calibre=light,heavy", "--vary", "target.spacing=0.5..2:0.5")
    means = np.reshape(numbers(sweep.rows("cells"), "killed"), (2, 4))
    same(sweep.panels("heat-map")[0].images[0].get_array(), means)
    assert not sweep.panels("heat-map")[0].lines and "fair" not in sweep.content.sentence
    assert text_at(sweep.panels("odds-card")[0])[3, 1] == f"{means[1, 3]:.1f}"


def test_three_parameters_give_small_multiples_and_effects_that_skipping_does_not_tilt(killdice):
    sweep = Drawn(killdice, "sweep", *WALL, "--vary", "defender.squads=1,2",
                  "--vary", "attacker.squads=1..4", "--vary", "defender.hmg=0,2,5")
    means = np.reshape(numbers(sweep.rows("cells"), "attacker_win"), (2, 4, 3))
    for axes, plane in zip(sweep.panels("small-multiples"), means):
        same(axes.images[0].get_array(), plane.T)
        assert axes.images[0].get_clim() == (0, 1)
    defenders, attackers, hmgs = (axes.lines[0].get_ydata() for axes in sweep.panels("effects"))
    same(defenders, means[:, :, :2].mean(axis=(1, 2)))
    same(attackers, np.nanmean(means, axis=(0, 2)))
    same(hmgs, means[1].mean(axis=0))
    assert "depending most on attacking squads" in sweep.content.sentence


def test_five_parameters_average_the_shortest_away(killdice):
    axes = ["attacker.squads=1..3", "defender.hmg=0..2", "support.squads=0,1",
            "defender.grenades=0,3", "fire.targeting=spread,paired"]
    sweep = Drawn(killdice, "sweep", "wall-game2", "--trials", "100",
                  *(word for axis in axes for word in ("--vary", axis)))
    means = np.reshape(numbers(sweep.rows("cells"), "attacker_win"), (3, 3, 2, 2, 2))
    same(sweep.panels("small-multiples")[1].images[0].get_array(), means[:, :, 0, 1].mean(2).T)
    assert "averaged over" in sweep.charts["small-multiples"].caption


def test_a_cells_file_is_a_map_only_if_it_is_a_grid(killdice):
    cells = killdice.cwd / "cells.csv"
    cells.write_text("attacker.squads,defender.hmg\n2,4\n1,0\n2,0\n1,4\n")
    sweep = Drawn(killdice, "sweep", *WALL, "--cells", cells)
    means = np.array(numbers(sweep.rows("cells"), "attacker_win"))
    same(sweep.panels("heat-map")[0].images[0].get_array(), means[[[1, 3], [2, 0]]])

    cells.write_text("attacker.squads,defender.hmg\n2,4\n1,0\n2,\n")
    sweep = Drawn(killdice, "sweep", *WALL, "--cells", cells)
    assert words(sweep.panels("curve")[0].get_yticklabels()) == ["2 / 4", "1 / 0", "2 / 2"]

    cells.write_text("label,attacker.squads,defender.hmg\n$\\frac{1}{$,2,4\n,1,\n")
    sweep = Drawn(killdice, "sweep", *WALL, "--cells", cells)
    assert words(sweep.panels("curve")[0].get_yticklabels()) == [r"$\frac{1}{$", "Row 2"]
    assert [row[1:3] for row in cells_of(sweep.content.tables[0])] == [["2", "4"], ["1", "2"]]
    # As in a notebook, outside the report's own settings: the label is still not mathematics.
    sweep.charts["curve"].figure.draw_without_rendering()


def test_when_rows_must_be_left_out_skipped_cells_go_first(killdice):
    sweep = Drawn(killdice, "sweep", *WALL, "--vary", "fire.attacker_hit=0..60")
    for name in ("endings", "shift-attacker_killed"):
        assert words(sweep.panels(name)[0].get_yticklabels()) == [str(hit) for hit in range(11)]
    assert len(sweep.panels("curve")[0].lines[0].get_xdata()) == 61


def test_a_word_may_stand_among_numbers(killdice):
    sweep = Drawn(killdice, "sweep", "mortar-light", "--trials", "100",
                  "--set", "mortar.move_limit=6", "--vary", "mortar.rounds=2,all")
    assert words(sweep.panels("curve")[0].get_yticklabels()) == ["2", "all"]
    assert sweep.results.table("cells")["mortar.rounds"].tolist() == [2, "all"]


def test_a_town_shows_how_its_casualties_shift(killdice):
    sweep = Drawn(killdice, "sweep", "town-game2", "--trials", "50", "--vary", "defender.hmg=0,1")
    assert [name for name in sweep.charts if name.startswith("shift")] == [
        "shift-attacker_killed", "shift-defender_killed"]


@pytest.mark.parametrize("scenario", ["town-game2", "mortar-light"])
def test_one_trial_claims_no_certainty(killdice, scenario):
    run = Drawn(killdice, "run", scenario, "--trials", "1")
    said = run.content.sentence + " ".join(words(run.panels("endings")[0].texts))
    assert "nan" not in said and "100%" not in said and " 0%" not in said
    assert "<80%" in said or ">20%" in said  # Wilson's interval for one trial
    assert run.content.method.startswith("From 1 trial.")
