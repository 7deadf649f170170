"""The odds card: a table to print in black and white, and keep beside the dice."""

from __future__ import annotations

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from ..sweep import Sweep
from ..text import sentences, shorten, wrap
from . import style
from .maps import Plane, planes_of
from .style import Chart

# What one sheet of paper holds.
_MOST_ROWS = 26
_MOST_COLUMNS = 16
_ROW_HEIGHT = 0.29
_STRIPE = "#efefef"
_LONGEST_STEP = 22
_CHARACTERS_ACROSS = 66
_NOTE_CHARACTERS = 95


def odds_card(sweep: Sweep) -> Chart:
    metric, whole = sweep.metric, planes_of(sweep)[()]
    most_columns = min(_MOST_COLUMNS, _CHARACTERS_ACROSS // whole.longest_label)
    plane = whole.thinned(_MOST_ROWS, max(2, most_columns))
    what = f"average, in {metric.unit}" if metric.unit else "average"
    title = f"{metric.label}: {'chance in 100' if metric.is_chance else what}"
    height = 2.0 + _ROW_HEIGHT * max(3, len(plane.down))
    figure = style.new_figure(f"Odds card: {sweep.manifest.title}", height)
    axes = figure.subplots()
    axes.set_title(wrap(title, 60), color="black", loc="center", size=11, pad=10)
    _draw_frame(axes, plane)
    for (row, column), label in np.ndenumerate(plane.labels):
        _draw_cell(axes, str(label), bool(plane.fair[row, column]), column, row)
    notes = (_key(sweep, plane), sweep.results.brief.changes)
    figure.supxlabel("\n".join(wrap(note, _NOTE_CHARACTERS, 3) for note in notes if note),
                     size=style.SMALL, color="black")

    caption = "Print it as it is: it needs no colour."
    if plane.means.shape != whole.means.shape:
        caption += " To fit one sheet it has {} of {:,} rows and {} of {:,} columns.".format(
            len(plane.down), len(whole.down), len(plane.across), len(whole.across)
        )
    return Chart("odds-card", f"Odds card. {title}", caption, figure, plane.frame())


def _key(sweep: Sweep, plane: Plane) -> str:
    fair_range = sweep.drawing["map"]["fair_range"]
    which = "Black cells are" if plane.fair.any() else "No cell here is"
    return sentences(
        f"{which} fair ({fair_range})." if fair_range else "",
        "A dash is a cell that was skipped." if np.isnan(plane.means).any() else "",
        sweep.drawing["margin"],
    )


def _draw_frame(axes: Axes, plane: Plane) -> None:
    rows, columns = plane.means.shape
    heavy = {"weight": "bold", "color": "black"}
    steps = [shorten(step, _LONGEST_STEP) for step in plane.down.steps]
    axes.set_yticks(range(rows), steps, **heavy)
    room = (_CHARACTERS_ACROSS - max(map(len, steps))) // columns
    steps = [shorten(step, _LONGEST_STEP) for step in plane.across.steps]
    slant = {"rotation": 90} if max(map(len, steps)) > room else {}
    axes.set_xticks(range(columns), steps, **heavy, **slant)
    if slant:
        axes.figure.set_figheight(axes.figure.get_figheight() + 0.08 * max(map(len, steps)))
    axes.set(xlim=(-0.5, columns - 0.5), ylim=(rows - 0.5, -0.5))
    axes.set_xlabel(wrap(plane.across.heading, 60), color="black", labelpad=6)
    axes.set_ylabel(wrap(plane.down.heading, max(16, 4 * rows)), color="black")
    axes.xaxis.tick_top()
    axes.xaxis.set_label_position("top")
    axes.tick_params(length=0, pad=5)
    axes.spines[:].set_visible(True)
    axes.spines[:].set_color("black")
    for row in range(1, rows, 2):
        axes.axhspan(row - 0.5, row + 0.5, color=_STRIPE, linewidth=0)


def _draw_cell(axes: Axes, label: str, fair: bool, column: int, row: int) -> None:
    if fair:
        axes.add_patch(Rectangle((column - 0.46, row - 0.44), 0.92, 0.88, facecolor="black"))
    axes.text(
        column, row, label, ha="center", va="center_baseline", size=9.5, in_layout=False,
        color="white" if fair else "black", weight="bold" if fair else "normal",
    )
