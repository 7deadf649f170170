"""The mortar article's claims. Every figure here is exact."""

from __future__ import annotations

import pandas as pd

from killdice_report.charts import style

from . import drawing, wording
from .study import Finding, Study, between, holds, roughly, table

_SWEEP = "sweep mortar-medium --engine exact"
_CALIBRES = "--vary mortar.calibre=light,medium,heavy"
# More rounds than there is time for, so that the move limit ends the barrage.
_TIMED = "--set mortar.rounds=200"
_MOVES = 6


def _across(rows: pd.DataFrame, name: str, metric: str = "killed") -> pd.DataFrame:
    """A column for each value of the sweep's first parameter, and a row for each reading."""
    groups = rows.groupby(name, sort=False)[metric]
    return pd.DataFrame({value: group.to_numpy() for value, group in groups})


def bell_curve(study: Study) -> Finding:
    scatter = "--vary template.scatter=3d6,uniform"
    shapes = "--vary target.formation=line,column,block"
    rows = study.rows(f"{_SWEEP} {scatter} --vary template.layout=grid,centred {shapes}")
    rows = rows.set_index(["template.layout", "target.formation", "template.scatter"])
    killed, wiped = rows["killed"].unstack(), rows["wiped_out"].unstack()
    gain = killed["3d6"] / killed["uniform"] - 1
    tried = study.rows(f"{_SWEEP} {scatter} {shapes} {study.readings('mortar-medium')}")
    tried = _across(tried, "template.scatter")
    gains = tried["3d6"] / tried["uniform"] - 1
    line, column = ("grid", "line"), ("grid", "column")

    holds(gain[line] > 0.05 and gain[column] < -0.05, "it favours fire on a line, not on a column")
    holds(gain["centred"].abs().max() < gain["grid"].abs().max() / 3, "a centred template cures it")
    labels = [f"{layout.capitalize()} template, men in {shape}" for layout, shape in gain.index]
    figure = style.new_figure("What the bell curve does to the men killed", 3.1)
    axes = figure.subplots()
    drawing.draw_bars(axes, gain.set_axis(labels),
                      [f"{share:+.0%}".replace("-", "−") for share in gain])
    axes.axvline(0, color=style.INK, linewidth=0.8)
    axes.margins(x=0.15)
    axes.set_xlabel("Three dice, against equally likely spots")
    return Finding(
        "bell-curve",
        "Does ignoring the bell curve of three dice matter?",
        f"Yes: it changes the men killed by {between(gain, scale=100)} percent, and by more on "
        "other templates.",
        "Three dice pick one of the template's spots, and the author knowingly disregards that "
        "some totals are likelier than others.",
        [
            "On a template numbered in rows, the likely totals fill the two middle rows, so the "
            "beaten area is in effect a belt across the line of fire. A line of men loses "
            f"{killed['3d6'][line]:.2f}, where equally likely spots would kill "
            f"{killed['uniform'][line]:.2f}, and is wiped out {roughly(wiped['3d6'][line])} of the "
            f"time and not {roughly(wiped['uniform'][line])}. A column loses "
            f"{killed['3d6'][column]:.2f} and not {killed['uniform'][column]:.2f}. With the "
            "likeliest totals in the centre, the average moves by "
            f"{roughly(gain['centred'].abs().max())} at most.",
        ],
        "Greatly, since the article's picture of the template is lost. Across all "
        f"{len(gains):,} combinations of formation and reading, the bell curve changes the men "
        f"killed by {between(gains, scale=100)} percent.",
        figure,
    )


def rates_of_fire(study: Study) -> Finding:
    rates = "--vary medium.rate=2,6"
    rows = study.rows(f"{_SWEEP} {_TIMED} {rates} --vary mortar.move_limit=1..12")
    killed, wiped = (
        rows.pivot(index="mortar.move_limit", columns="medium.rate", values=metric)
        .set_axis(["The article's rate", "The real rate"], axis=1)
        for metric in ("killed", "wiped_out")
    )
    article, real = killed.columns
    tried = study.rows(
        f"{_SWEEP} {_TIMED} --set mortar.move_limit={_MOVES} {rates} "
        f"{study.readings('mortar-medium')}"
    )
    tried = _across(tried, "medium.rate")
    gains = tried[6] / tried[2] - 1
    ranging = rows["ranging_moves"].max()

    holds(gains.max() < 1, "three times the rate never doubles the men killed")
    holds(wiped[real][_MOVES] > 0.5 > wiped[article][_MOVES], "the real rate wipes them out")
    figure, (left, right) = drawing.line_figure("A medium mortar, by the time that it is given", 2)
    drawing.draw_lines(left, killed, "Moves, ranging included", "Men killed", chances=False)
    drawing.draw_lines(right, wiped, "Moves, ranging included", "Target wiped out", chances=True)
    drawing.add_line_key(figure)
    return Finding(
        "rates-of-fire",
        "Would real rates of fire rule the table?",
        "In part. They wipe a target out far more often, but kill less than twice as many.",
        "A real 81 mm mortar fires up to three times as fast as the rules allow, and was slowed "
        "because it would otherwise dominate the game.",
        [
            f"In {_MOVES} moves the article's rate kills {killed[article][_MOVES]:.1f} men and the "
            f"real rate {killed[real][_MOVES]:.1f}. The chance of leaving nobody goes from "
            f"{roughly(wiped[article][_MOVES])} to {roughly(wiped[real][_MOVES])}. The gain in "
            "kills is small because the slowed mortar already destroys most of a group that stands "
            f"still, and because ranging takes {ranging:.1f} moves on average at any rate of fire. "
            "killdice plays one barrage on one target, so it cannot say what a mortar would do "
            "with the time saved, or to men who run.",
        ],
        "The burst circles' sizes are assumed, and they set how deadly any rate is. Across all "
        f"{len(gains):,} readings, {_MOVES} moves at the article's rate kill "
        f"{between(tried[2], 1)} men, and the real rate adds {between(gains, scale=100)} percent.",
        figure,
    )


def woods_spacing_calibre(study: Study) -> Finding:
    def by_calibre(name: str, values: str, changes: str = "") -> pd.DataFrame:
        rows = study.rows(f"{_SWEEP} {changes} {_CALIBRES} --vary {name}={values}")
        lines = rows.pivot(index=name, columns="mortar.calibre", values="killed")
        return lines[["light", "medium", "heavy"]]

    woods = by_calibre("cover.canopy_chance", "0..100:20")
    spacing = by_calibre("target.spacing", "0.5..4:0.5")
    timed = by_calibre("mortar.move_limit", "2..10", _TIMED)
    cases = "--vary cover.canopy_chance=0,100 --vary target.spacing=1,2"
    tried = study.rows(f"{_SWEEP} {cases} {study.readings('mortar-medium')}")
    base, apart, wooded, _ = map(pd.Series, tried["killed"].to_numpy().reshape(4, -1))
    saved_by_woods, saved_apart = 1 - wooded / base, 1 - apart / base
    bursts = study.rows(
        "sweep mortar-heavy --engine exact "
        f"{_TIMED} --set mortar.move_limit={_MOVES} --vary heavy.outer=2.25,4.5"
    )["killed"]

    holds((saved_by_woods > 0).all(), "woods always protect")
    holds((spacing.loc[2] < woods.loc[100]).iloc[1:].all(), "spacing protects more than woods")
    holds(abs(timed["heavy"][_MOVES] - timed["medium"][_MOVES]) < 0.2, "medium and heavy tie")
    holds(bursts[0] < timed["medium"][_MOVES] < bursts[1], "the burst size decides the tie")
    figure, panels = drawing.line_figure("Men killed, by calibre", 3)
    for axes, lines, across in zip(panels, (timed, woods, spacing), (
        "Moves of fire and ranging", "Tree bursts (%)", "Inches between men",
    )):
        drawing.draw_lines(axes, lines, across, "", chances=False)
        axes.set_ylim(0, 1.03 * spacing.max().max())
        style.whole_ticks(axes.xaxis, 5)
    drawing.add_line_key(figure)
    cases_shown = {
        "In the open": woods.loc[0], "Every bomb bursts in the trees": woods.loc[100],
        "The men twice as far apart": spacing.loc[2],
        f"{wording.count_of(_MOVES, 'move')}, not a set number of rounds": timed.loc[_MOVES],
    }
    rows = [(case, *(f"{men:.1f}" for men in line)) for case, line in cases_shown.items()]
    return Finding(
        "woods-spacing-calibre",
        "What do woods, spacing and calibre do?",
        "Woods protect, and spreading out protects more. In equal time, heavy is no better than "
        "medium.",
        "A bomb that hits a tree or a roof bursts in the air, and men save more easily against it. "
        "Heavier mortars fire more slowly.",
        [
            "As the table is printed, woods are shelter: against a medium mortar they save "
            f"{roughly(1 - woods['medium'][100] / woods['medium'][0])} of the casualties. Doubling "
            "the gaps between the men saves "
            f"{roughly(1 - spacing['medium'][2.0] / spacing['medium'][1.0])}. Round for round, "
            "heavier is deadlier; move for move, the heavy mortar's slow fire cancels its larger "
            "burst.",
            table(("Men killed", "Light", "Medium", "Heavy"), rows),
        ],
        f"Across all {len(base):,} readings, woods save {between(saved_by_woods, scale=100)} "
        "percent of a medium mortar's casualties, and doubled gaps "
        f"{between(saved_apart, scale=100)}. The "
        "comparison of calibres rests on assumed burst sizes: over the plausible readings of its "
        f"outer circle, the heavy mortar kills {between(bursts, 1)} men in {_MOVES} moves, which "
        "is on both sides of the medium's figure.",
        figure,
    )
