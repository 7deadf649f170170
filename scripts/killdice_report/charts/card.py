"""The odds card: a table to print in black and white, and keep beside the dice."""

from __future__ import annotations

import math

import numpy as np
import numpy.typing as npt
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from .. import wording
from ..manifest import Manifest, Metric
from ..sweep import Floats
from . import style
from .maps import Plane, cell_text
from .style import Chart

# What one sheet of paper holds.
_MOST_ROWS = 26
_MOST_COLUMNS = 16
_ROW_HEIGHT = 0.29
_STRIPE = "#efefef"
_SKIPPED = "–"
_LONGEST_STEP = 22
_CHARACTERS_ACROSS = 66
_NOTE_CHARACTERS = 95


def is_fair(chances: Floats | float) -> npt.NDArray[np.bool_]:
    """By the number that is printed, so that every 45 and every 55 is marked."""
    low, high = wording.FAIR
    printed = np.round(100 * np.asarray(chances))
    return np.asarray((printed >= round(100 * low)) & (printed <= round(100 * high)))


def odds_card(manifest: Manifest, whole: Plane) -> Chart:
    metric = manifest.metric()
    plane = whole.thinned(_MOST_ROWS, _MOST_COLUMNS)
    what = "chance in 100" if metric.is_chance else f"average, in {metric.unit}"
    title = f"{metric.label}: {what}"
    height = 2.0 + _ROW_HEIGHT * max(3, len(plane.down))
    figure = style.new_figure(f"Odds card: {manifest.title}", height)
    axes = figure.subplots()
    axes.set_title(wording.wrap(title, 60), color="black", loc="center", size=11, pad=10)
    _draw_frame(axes, plane)
    for row, means in enumerate(plane.means):
        for column, mean in enumerate(means):
            _draw_cell(axes, metric, mean, column, row)
    notes = (_key(metric, plane), wording.wrap(wording.overrides(manifest), _NOTE_CHARACTERS, 3))
    figure.supxlabel("\n".join(filter(None, notes)), size=style.SMALL, color="black")

    caption = "Print it as it is: it needs no colour."
    if plane.means.shape != whole.means.shape:
        caption += " To fit one sheet it has {} of {:,} rows and {} of {:,} columns.".format(
            len(plane.down), len(whole.down), len(plane.across), len(whole.across)
        )
    return Chart("odds-card", f"Odds card. {title}", caption, figure, plane.frame())


def _key(metric: Metric, plane: Plane) -> str:
    notes = []
    if metric.is_chance:
        which = "Black cells are" if is_fair(plane.means).any() else "No cell here is"
        notes.append("{} fair ({:.0%} to {:.0%}).".format(which, *wording.FAIR))
    if any(math.isnan(mean) for mean in plane.means.flat):
        notes.append("A dash is a cell that was skipped.")
    return "   ".join(notes)


def _draw_frame(axes: Axes, plane: Plane) -> None:
    rows, columns = plane.means.shape
    heavy = {"weight": "bold", "color": "black"}
    steps = [wording.shorten(step, _LONGEST_STEP) for step in plane.down.steps]
    axes.set_yticks(range(rows), steps, **heavy)
    room = (_CHARACTERS_ACROSS - max(map(len, steps))) // columns
    steps = [wording.shorten(step, _LONGEST_STEP) for step in plane.across.steps]
    slant = {"rotation": 90} if max(map(len, steps)) > room else {}
    axes.set_xticks(range(columns), steps, **heavy, **slant)
    if slant:
        axes.figure.set_figheight(axes.figure.get_figheight() + 0.08 * max(map(len, steps)))
    axes.set(xlim=(-0.5, columns - 0.5), ylim=(rows - 0.5, -0.5))
    axes.set_xlabel(wording.wrap(plane.across.heading, 60), color="black", labelpad=6)
    axes.set_ylabel(wording.wrap(plane.down.heading, max(16, 4 * rows)), color="black")
    axes.xaxis.tick_top()
    axes.xaxis.set_label_position("top")
    axes.tick_params(length=0, pad=5)
    axes.spines[:].set_visible(True)
    axes.spines[:].set_color("black")
    for row in range(1, rows, 2):
        axes.axhspan(row - 0.5, row + 0.5, color=_STRIPE, linewidth=0)


def _draw_cell(axes: Axes, metric: Metric, mean: float, column: int, row: int) -> None:
    fair = metric.is_chance and bool(is_fair(mean))
    if fair:
        axes.add_patch(Rectangle((column - 0.46, row - 0.44), 0.92, 0.88, facecolor="black"))
    axes.text(
        column, row, _SKIPPED if math.isnan(mean) else cell_text(metric, mean),
        ha="center", va="center_baseline", size=9.5, in_layout=False,
        color="white" if fair else "black", weight="bold" if fair else "normal",
    )
