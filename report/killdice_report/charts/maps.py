"""Heat maps: one for a sweep of two parameters, and small multiples for more."""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import numpy.typing as npt
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Normalize
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle

from ..manifest import Metric
from ..sweep import Axis, Floats, Sweep, mean_of, spread_out
from ..text import list_of, shorten, wrap
from . import style
from .style import Chart

#: A step of each axis that tells one map of a figure from another.
Panel = tuple[int, ...]

# Down and across a map, and down and across a page of maps.
_MOST_DIMENSIONS = 4
# A finer map than this shows nothing more on a page.
_MOST_STEPS = 201
_MOST_PANELS = 12
_MOST_PANEL_ROWS = 4
_MOST_PANEL_COLUMNS = 3
# The inches that a number needs, to be printed in its cell.
_NUMBER_WIDTH = 0.26
_NUMBER_HEIGHT = 0.17
_NUMBER_CHARACTERS = 4
_CHARACTER_WIDTH = 0.08
_LONGEST_TICK = 22
# If every chance is this small, a scale to 100% would paint the whole map one colour.
_RARE = 0.2


@dataclass(frozen=True)
class Plane:
    """The metric's mean over two axes, a row for each step of `down`; NaN where skipped."""

    down: Axis
    across: Axis
    means: Floats
    #: In the shape of `means`: what is printed in each cell, and whether it is a fair fight.
    labels: npt.NDArray[np.str_]
    fair: npt.NDArray[np.bool_]

    @property
    def longest_label(self) -> int:
        return int(np.char.str_len(self.labels).max())

    def thinned(self, most_down: int, most_across: int) -> Plane:
        rows = spread_out(len(self.down), most_down)
        columns = spread_out(len(self.across), most_across)
        kept = np.ix_(rows, columns)
        return Plane(self.down.part(rows), self.across.part(columns), self.means[kept],
                     self.labels[kept], self.fair[kept])

    def frame(self) -> pd.DataFrame:
        return pd.DataFrame(
            self.means,
            index=pd.Index(self.down.steps, name=self.down.heading),
            columns=pd.Index(self.across.steps, name=self.across.heading),
        )


def planes_of(sweep: Sweep, panels: Sequence[Panel] = ((),)) -> dict[Panel, Plane]:
    """The map of each panel, averaged over any axes that have no part in the figure."""
    drawing = sweep.drawing["map"]
    roles = drawing["roles"]
    means = mean_of(sweep.means.transpose(roles), tuple(range(_MOST_DIMENSIONS, len(roles))))
    labels = np.array(drawing["labels"].split()).reshape(means.shape)
    fair = np.zeros(means.shape, dtype=bool)
    fair.flat[drawing["fair"]] = True
    down, across = (sweep.axes[dimension] for dimension in roles[:2])
    planes = {}
    for panel in panels:
        own: Any = (..., *panel)
        planes[panel] = Plane(down, across, means[own], labels[own], fair[own])
    return planes


def even_line(means: Floats) -> Floats:
    """The edges between cells on either side of an even chance: [edge, end, (x, y)]."""
    side = np.where(np.isnan(means), 0, np.where(means >= style.EVEN, 1, -1))
    upright = [
        [(x + 0.5, y - 0.5), (x + 0.5, y + 0.5)]
        for y, x in np.argwhere(side[:, :-1] * side[:, 1:] < 0)
    ]
    level = [
        [(x - 0.5, y + 0.5), (x + 0.5, y + 0.5)] for y, x in np.argwhere(side[:-1] * side[1:] < 0)
    ]
    return np.array(upright + level, dtype=float).reshape(-1, 2, 2)


def colours_for(metric: Metric, means: Floats) -> ScalarMappable:
    low, high = np.nanmin(means), np.nanmax(means)
    if metric.is_chance and (high == 0 or high > _RARE):
        return ScalarMappable(Normalize(0, 1), style.CHANCES)
    return ScalarMappable(Normalize(low, high if high > low else low + 1), style.AMOUNTS)


def _name_steps(axes: Axes, plane: Plane, width: float, height: float) -> None:
    rows = spread_out(len(plane.down), _most_ticks(plane.down, height / _NUMBER_HEIGHT))
    axes.set_yticks(rows, [shorten(plane.down.steps[row], _LONGEST_TICK) for row in rows])
    longest = min(_LONGEST_TICK, max(map(len, plane.across.steps)))
    room = width / (_CHARACTER_WIDTH * (longest + 1))
    aslant = plane.across.numbers is None and room < len(plane.across)
    room = width / _NUMBER_WIDTH if aslant else room
    columns = spread_out(len(plane.across), _most_ticks(plane.across, room))
    labels = [shorten(plane.across.steps[column], _LONGEST_TICK) for column in columns]
    slant = {"rotation": 35, "ha": "right", "rotation_mode": "anchor"} if aslant else {}
    axes.set_xticks(columns, labels, **slant)
    axes.tick_params(length=2)


def _most_ticks(axis: Axis, room: float) -> int:
    """A long number line is named at its tenths, fifths or halves."""
    if axis.numbers is None or len(axis) <= room:
        return max(2, int(room))
    return next((ticks for ticks in (11, 6, 3) if ticks <= room), 2)


def draw_map(
    axes: Axes, plane: Plane, metric: Metric, colours: ScalarMappable, size: tuple[float, float],
    with_even_line: bool = True,
) -> None:
    """`size` is about the inches that the map will have, across and down."""
    if np.isnan(plane.means).any():
        axes.add_patch(Rectangle((0, 0), 1, 1, transform=axes.transAxes, zorder=0, **style.SKIPPED))
    # The first row is at the top, as on the odds card and in any table.
    axes.imshow(plane.means, cmap=colours.cmap, norm=colours.norm, origin="upper", aspect="auto",
                interpolation="nearest", zorder=1)
    axes.spines[:].set_visible(False)
    _name_steps(axes, plane, *size)
    if metric.is_chance and with_even_line:
        edges = even_line(plane.means)
        # One path broken by NaN is far smaller, in an SVG file, than a path for each edge.
        points = np.concatenate([edges, np.full((len(edges), 1, 2), np.nan)], axis=1).reshape(-1, 2)
        axes.plot(*points.T, color=style.INK, linewidth=1.6, scalex=False, scaley=False)
    needed = _NUMBER_WIDTH * max(1, plane.longest_label / _NUMBER_CHARACTERS) * len(plane.across)
    if size[0] < needed or size[1] < _NUMBER_HEIGHT * len(plane.down):
        return
    roomy = size[0] > 1.5 * needed
    for y, x in np.argwhere(~np.isnan(plane.means)):
        mean = plane.means[y, x]
        axes.text(x, y, plane.labels[y, x], ha="center", va="center_baseline", in_layout=False,
                  size=9 if roomy else 7.5, color=style.ink_on(colours.to_rgba(mean)))


def _add_scale(figure: Figure, sweep: Sweep, colours: ScalarMappable, planes: list[Plane]) -> str:
    """Adds the colour bar, the key and the margin, and returns what the caption says of them."""
    metric = sweep.metric
    bar = figure.colorbar(colours, ax=list(figure.axes), aspect=8 * figure.get_figheight(),
                          fraction=0.04, pad=0.02)
    average = f"Average ({metric.unit})" if metric.unit else "Average"
    bar.set_label("Chance" if metric.is_chance else average)
    bar.outline.set_visible(False)
    keys, words = [], "Darker is more."
    if metric.is_chance:
        style.as_percent(bar.ax.yaxis)
    else:
        style.as_plain_numbers(bar.ax.yaxis)
    if colours.cmap is style.CHANCES:
        bar.set_ticks(np.linspace(0, 1, 5))
        words = "Blue is above an even chance, and orange below."
        if any(len(even_line(plane.means)) for plane in planes):
            keys.append(Line2D([], [], color=style.INK, linewidth=1.6, label="The 50% line"))
        else:
            words += " No neighbouring cells lie on either side of 50%, so there is no 50% line."
    if any(np.isnan(plane.means).any() for plane in planes):
        keys.append(style.skipped_key())
    if keys:
        style.add_key(figure, keys)
    style.add_margin(figure, sweep.drawing["margin"])
    return words


def _thinning(whole: Plane, shown: Plane) -> str:
    if whole.means.shape == shown.means.shape:
        return ""
    return " It shows {} by {} of the {:,} by {:,} cells, evenly spaced.".format(
        *shown.means.shape, *whole.means.shape
    )


def heat_map(sweep: Sweep) -> Chart:
    metric, whole = sweep.metric, planes_of(sweep)[()]
    plane = whole.thinned(_MOST_STEPS, _MOST_STEPS)
    height = min(4.6, max(1.8, 0.36 * len(plane.down)))
    figure = style.new_figure(metric.label, 1.4 + height)
    axes = figure.subplots()
    colours = colours_for(metric, whole.means)
    width = 5.4 - _CHARACTER_WIDTH * min(_LONGEST_TICK, max(map(len, plane.down.steps)))
    draw_map(axes, plane, metric, colours, (width, height))
    axes.set_xlabel(wrap(plane.across.heading, 60))
    axes.set_ylabel(wrap(plane.down.heading, int(13 * height)))
    caption = _add_scale(figure, sweep, colours, [plane]) + _thinning(whole, plane)
    return Chart("heat-map", metric.label, caption, figure, plane.frame())


def small_multiples(sweep: Sweep) -> Chart:
    """A map of the two longest axes for each step of the next two, averaged over any others."""
    down, across, *others = [sweep.axes[dimension] for dimension in sweep.drawing["map"]["roles"]]
    facets, averaged = others[:2], others[2:]
    limits = [_MOST_PANELS] if len(facets) == 1 else [_MOST_PANEL_ROWS, _MOST_PANEL_COLUMNS]
    steps = [spread_out(len(axis), most) for axis, most in zip(facets, limits)]
    shown = list(itertools.product(*steps))
    columns = len(steps[1]) if len(facets) == 2 else 2 if len(shown) <= 8 else _MOST_PANEL_COLUMNS
    wholes = list(planes_of(sweep, shown).values())
    planes = [whole.thinned(_MOST_STEPS // 2, _MOST_STEPS // 2) for whole in wholes]

    rows = math.ceil(len(shown) / columns)
    margin = _CHARACTER_WIDTH * min(_LONGEST_TICK, max(map(len, down.steps)))
    size = ((5.6 - margin) / columns, min(7.0 / rows, 2.4, max(1.1, 0.27 * len(down))))
    figure = style.new_figure(sweep.metric.label, 1.3 + rows * (size[1] + 0.2 + 0.17 * len(facets)))
    colours = colours_for(sweep.metric, sweep.means)
    titles = [[axis.describe(step) for axis, step in zip(facets, panel)] for panel in shown]
    for panel, axes in enumerate(style.panels(figure, len(shown), columns)):
        draw_map(axes, planes[panel], sweep.metric, colours, size)
        lines = [shorten(line, int(size[0] / 0.068)) for line in titles[panel]]
        axes.set_title("\n".join(lines), size=style.SMALL + (columns == 2), pad=4)
        lowest = panel + columns >= len(shown)
        axes.tick_params(labelleft=panel % columns == 0, labelbottom=lowest)
        axes.set_xlabel(wrap(across.heading, int(13 * size[0])) if lowest else "")
    figure.supylabel(wrap(down.heading, int(13 * size[1] * rows)), size=10)

    caption = "Every panel has the same colour scale. "
    caption += _add_scale(figure, sweep, colours, planes) + _thinning(wholes[0], planes[0])
    if len(shown) < math.prod(map(len, facets)):
        caption += f" These are {len(shown)} of {math.prod(map(len, facets)):,} possible panels."
    if averaged:
        caption += f" Cells are averaged over {list_of([a.heading for a in averaged])}."
    data = pd.concat([plane.frame() for plane in planes], keys=[", ".join(t) for t in titles])
    return Chart("small-multiples", sweep.metric.label, caption, figure, data)
