"""A barrage's table from above, to scale."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import PatchCollection
from matplotlib.colors import Normalize
from matplotlib.lines import Line2D
from matplotlib.patches import Circle, Patch, Rectangle

from ..sweep import Floats, Sweep
from . import style
from .style import Chart

_COVER = {"facecolor": "#d5ece3", "edgecolor": style.GREEN, "linewidth": 0.8}
_MAP_INCHES = 6.2
_TALLEST_MAP = 4.6
_TALLEST_CLOSE_UP = 3.2
_LOWEST_MAP = 1.3
# The size of a man or a spot on the paper, in inches.
_LARGEST_MARK = 0.32
_SMALLEST_MARK = 0.035
_SMALLEST_NUMBERED_MARK = 0.17
# When the whole table is this many times the size of the beaten area, that gets a close-up.
_CLOSE_UP_RATIO = 2.5


@dataclass(frozen=True)
class View:
    """The part of the table that a panel shows, in table inches."""

    centre: Floats
    width: float
    depth: float
    has_men: bool = True

    @staticmethod
    def around(points: Floats, tallest: float) -> View:
        low, high = points.min(axis=0), points.max(axis=0)
        width, depth = (high - low) + max(1.0, 0.1 * (high - low).max())
        width = max(width, depth * _MAP_INCHES / tallest)
        return View((low + high) / 2, width, max(depth, width * _LOWEST_MAP / _MAP_INCHES))

    @property
    def scale(self) -> float:
        """Inches of paper to an inch of table."""
        return _MAP_INCHES / self.width

    def holds(self, points: Floats) -> Any:
        return (np.abs(points - self.centre) <= (self.width / 2, self.depth / 2)).all(axis=1)


def _corners(centres: Floats, reach: Floats | float) -> Floats:
    return np.concatenate([centres - reach, centres + reach])


def _closest(points: Floats) -> float:
    """The least distance between two different places."""
    distances = np.linalg.norm(points[:, None] - points[None], axis=2)
    return float(distances[distances > 0].min(initial=np.inf))


class _Table:
    def __init__(self, ground: dict[str, Any], men: pd.DataFrame, labels: list[str]) -> None:
        # Totals that share a spot are drawn as one.
        places = pd.DataFrame(ground["spots"]).groupby(["x", "y"], as_index=False, sort=False)
        self.spots = places.agg(total=("total", list), probability=("probability", "sum"))
        self.spot_places: Floats = self.spots[["x", "y"]].to_numpy(dtype=float)
        self.likeliest = self.spot_places[self.spots["probability"].argmax()]
        self.men = men.assign(text=labels)
        self.man_places: Floats = men[["x", "y"]].to_numpy(dtype=float)
        self.inner, self.outer = float(ground["inner"]), float(ground["outer"])
        self.circles = np.array(ground["circles"], dtype=float).reshape(-1, 3)
        self.rectangles = np.array(ground["rectangles"], dtype=float).reshape(-1, 4)
        self.likelihood = ScalarMappable(
            Normalize(0, self.spots["probability"].max()), style.AMOUNTS
        )
        self.danger = ScalarMappable(Normalize(0, 1), style.DANGER)

    def views(self) -> list[View]:
        beaten = np.concatenate([self.spot_places, _corners(self.likeliest[None], self.outer)])
        close = View.around(beaten, _TALLEST_CLOSE_UP)
        whole = View.around(np.concatenate([
            beaten,
            self.man_places,
            _corners(self.circles[:, :2], self.circles[:, 2:]),
            _corners(self.rectangles[:, :2], self.rectangles[:, 2:] / 2),
        ]), _TALLEST_MAP)
        if whole.width <= _CLOSE_UP_RATIO * close.width and not self._men_hide_spots(whole):
            return [whole]
        return [whole, replace(close, has_men=not self._men_hide_spots(close))]

    def _men_hide_spots(self, view: View) -> bool:
        reach = (_mark_size(self.man_places, view) + _mark_size(self.spot_places, view)) / 2
        apart = np.abs(self.man_places[:, None] - self.spot_places[None]).max(axis=2)
        return bool(apart.min() < reach)

    def draw(self, axes: Axes, view: View) -> None:
        for x, y, radius in self.circles:
            axes.add_patch(Circle((x, y), radius, **_COVER))
        for x, y, width, depth in self.rectangles:
            axes.add_patch(Rectangle((x - width / 2, y - depth / 2), width, depth, **_COVER))
        for radius, line in ((self.inner, "-"), (self.outer, "--")):
            axes.add_patch(Circle(self.likeliest, radius, fill=False, color=style.INK, ls=line))
        self._draw_spots(axes, view)
        if view.has_men:
            self._draw_men(axes, view)
        axes.plot(0, 0, "+", color=style.INK, ms=8, zorder=1.5)
        x, y = view.centre
        axes.set(xlim=(x - view.width / 2, x + view.width / 2), aspect="equal",
                 ylim=(y - view.depth / 2, y + view.depth / 2))
        axes.spines[:].set_visible(True)
        style.as_plain_numbers(axes.xaxis)
        style.as_plain_numbers(axes.yaxis)

    def _draw_spots(self, axes: Axes, view: View) -> None:
        size = _mark_size(self.spot_places, view)
        if view.has_men and self._men_hide_spots(view):
            size = min(size, 2 * _SMALLEST_MARK / view.scale)
        shapes = [Circle(place, size / 2) for place in self.spot_places]
        labels = [f"{totals[0]}{'+' * (len(totals) > 1)}" for totals in self.spots["total"]]
        _draw_marks(axes, shapes, self.spots["probability"], self.likelihood, layer=2)
        _number(axes, view, size, self.spots.assign(text=labels), self.likelihood)

    def _draw_men(self, axes: Axes, view: View) -> None:
        size = _mark_size(self.man_places, view)
        shapes = [Rectangle(place - size / 2, size, size) for place in self.man_places]
        _draw_marks(axes, shapes, self.men["probability"], self.danger, layer=4)
        men = self.men.drop_duplicates(["x", "y"], keep="last")
        _number(axes, view, size, men, self.danger)


def _mark_size(places: Floats, view: View) -> float:
    """In table inches: as large as keeps the marks apart, within what suits the paper."""
    on_paper = np.clip(0.8 * _closest(places) * view.scale, _SMALLEST_MARK, _LARGEST_MARK)
    return float(on_paper / view.scale)


def _draw_marks(
    axes: Axes, shapes: list[Patch], chances: Floats, colours: ScalarMappable, layer: int
) -> None:
    marks = PatchCollection(shapes, cmap=colours.cmap, norm=colours.norm, edgecolor=style.GREY,
                            linewidth=0.4, zorder=layer)
    marks.set_array(np.asarray(chances))
    axes.add_collection(marks)


def _number(
    axes: Axes, view: View, size: float, marks: pd.DataFrame, colours: ScalarMappable
) -> None:
    """Writes each mark's `text` on it, if there is room. Call it straight after `_draw_marks`."""
    on_paper = size * view.scale
    if on_paper < _SMALLEST_NUMBERED_MARK:
        return
    for mark in marks[view.holds(marks[["x", "y"]].to_numpy(dtype=float))].itertuples():
        axes.text(
            mark.x, mark.y, mark.text, ha="center", va="center_baseline", clip_on=True,
            size=min(9, 30 * on_paper), color=style.ink_on(colours.to_rgba(mark.probability)),
            zorder=axes.collections[-1].zorder + 1, in_layout=False,
        )


def _keys(table: _Table) -> list[Artist]:
    keys = [
        Line2D([], [], color=style.INK, marker="+", ms=8, linestyle="", label="Aim point"),
        Line2D([], [], color=style.INK, lw=1, label=f"Inner burst, {table.inner:g}″"),
        Line2D([], [], color=style.INK, lw=1, ls="--", label=f"Outer burst, {table.outer:g}″"),
    ]
    if len(table.circles) or len(table.rectangles):
        keys.append(Patch(label="Cover", **_COVER))
    return keys


def table_from_above(sweep: Sweep, ground: dict[str, Any]) -> Chart:
    """In the first cell that ran."""
    first = sweep.drawing["first"]
    men = sweep.results.table("men", ["cell", "man", "x", "y", "probability"], {first["cell"]})
    table = _Table(ground, men, first["items"].split())
    cell = first["words"]
    views = table.views()
    heights = [view.depth * view.scale for view in views]
    title = f"The table from above ({cell})" if cell else "The table from above"
    figure = style.new_figure(title, 1.5 + sum(heights) + 0.5 * len(views))
    grid = figure.add_gridspec(len(views) + 1, 2, height_ratios=[*heights, 0.12])
    for row, view in enumerate(views):
        axes = figure.add_subplot(grid[row, :])
        table.draw(axes, view)
        axes.set_ylabel("Inches long or short" if heights[row] > 2 else "Inches")
        if row > 0:
            axes.set_title("The template, close up" if view.has_men else "The template alone")
    axes.set_xlabel("Inches across the line of fire; the mortar is below")
    labels = ("Circles: chance that a bomb lands there", "Squares: chance that the man is killed")
    for column, (colours, label) in enumerate(zip((table.likelihood, table.danger), labels)):
        bar = figure.colorbar(colours, cax=figure.add_subplot(grid[-1, column]),
                              orientation="horizontal")
        bar.set_label(label, size=9)
        style.as_percent(bar.ax.xaxis)
    style.add_key(figure, _keys(table))
    style.add_margin(figure, sweep.drawing["chance_margin"])
    caption = (
        "To scale. Circles are the template's spots, numbered by the dice total, and the burst "
        "circles are drawn round the likeliest. Squares are the men, with the chance in 100 that "
        "the whole barrage kills each. The template is shown on the aim point; the men's chances "
        "allow for ranging that leaves it long or short."
    )
    return Chart("ground", title, caption, figure, men)
