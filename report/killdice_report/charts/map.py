"""Shapes on a plane, on which a unit is the same length both ways."""

from __future__ import annotations

import itertools
import math

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import PatchCollection
from matplotlib.colors import Normalize
from matplotlib.lines import Line2D
from matplotlib.patches import Ellipse, FancyArrowPatch, Patch, Rectangle

from ..drawings import Map, Shape
from ..text import longest_line, most_lines
from . import style
from .drawer import ColourScale, Drawer, Place, limits

_LINES = ("line", "arrow")
_TALLEST = 6.5  # inches
_SMALLEST_TEXT = 5  # points
_POINTS_AN_INCH = 72
# The tones whose usual colours would not do for a patch of ground or a house.
_FILLS = {"cover": "#d5ece3", "faint": "white", "other": style.INK}


def _patch(shape: Shape) -> Patch:
    if shape.form == "circle":
        return Ellipse((shape.x, shape.y), shape.width, shape.depth)
    corner = (shape.x - shape.width / 2, shape.y - shape.depth / 2)
    return Rectangle(corner, shape.width, shape.depth)


def _fill(shape: Shape) -> str:
    """A strong or a dashed circle is only an outline."""
    if shape.tone == "dashed" or (shape.tone, shape.form) == ("strong", "circle"):
        return "none"
    return _FILLS.get(shape.tone, style.TONES[shape.tone][0])


class MapDrawer(Drawer[Map]):
    def __init__(self, drawing: Map, place: Place) -> None:
        super().__init__(drawing, place)
        ends = np.array([
            (shape.x + share * shape.width, shape.y + share * shape.depth)
            for shape in drawing.shapes
            for share in ((0, 1) if shape.form in _LINES else (-0.5, 0.5))
        ]).reshape(-1, 2)
        self._x, self._y = limits(drawing.x, ends[:, 0], 0), limits(drawing.y, ends[:, 1], 0)
        room = style.WIDTH / place.across - (0.2 if drawing.y.hidden else 0.8)
        #: Inches of paper to a unit of the map.
        self._scale = float(min(room / np.ptp(self._x), _TALLEST / np.ptp(self._y)))

    def headings(self) -> tuple[str, str]:
        return self.drawing.x.heading, self.drawing.y.heading

    def height(self) -> float:
        return self._scale * float(np.ptp(self._y)) + (0.1 if self.drawing.x.hidden else 0.35)

    def colour_scales(self) -> list[ColourScale]:
        return [
            ColourScale(ScalarMappable(Normalize(0, shading.high),
                                       style.DANGER if shading.tone == "bad" else style.AMOUNTS),
                        shading.heading, percent=True)
            for shading in self.drawing.shadings
        ]

    def draw(self, axes: Axes) -> pd.DataFrame:
        axes.set(xlim=self._x, ylim=self._y, aspect="equal")
        axes.spines[:].set_visible(True)
        style.as_plain_numbers(axes.xaxis)
        style.as_plain_numbers(axes.yaxis)
        if self.drawing.x.hidden:
            axes.set_axis_off()
        # Each run of like shapes is drawn at once, over the runs before it.
        runs = itertools.groupby(self.drawing.shapes, lambda shape: (
            shape.form, shape.tone, None if math.isnan(shape.value) else shape.shading))
        for layer, ((form, tone, shading), run) in enumerate(runs, 1):
            shapes = list(run)
            if form in _LINES or form == "cross":
                self.marks.setdefault(tone, self._draw_strokes(axes, shapes, layer))
            elif shading is None:
                self.marks.setdefault(tone, self._draw_patches(axes, shapes, layer))
            else:
                self._draw_shaded(axes, shapes, layer)
        columns = ["form", "x", "y", "width", "depth", "value", "text"]
        return pd.DataFrame([vars(shape) for shape in self.drawing.shapes], columns=columns)

    def _draw_strokes(self, axes: Axes, shapes: list[Shape], layer: int) -> Artist:
        """Returns the mark for the key, as the next does."""
        form, tone = shapes[0].form, shapes[0].tone
        colour = style.TONES[tone][0]
        if form == "cross":
            return axes.plot([shape.x for shape in shapes], [shape.y for shape in shapes], "+",
                             color=style.INK, ms=8, zorder=layer)[0]
        look = {"color": colour, "linewidth": 2.5 if tone == "route" else 1,
                "linestyle": "--" if tone == "dashed" else "-"}
        for shape in shapes:
            length = math.hypot(shape.width, shape.depth) or 1
            # The arc is a quadratic Bézier curve, whose middle bows half as far as its control.
            axes.add_patch(FancyArrowPatch(
                (shape.x, shape.y), (shape.x + shape.width, shape.y + shape.depth), zorder=layer,
                connectionstyle=f"arc3,rad={-2 * shape.bow / length}", shrinkA=0, shrinkB=0,
                arrowstyle="-|>" if form == "arrow" else "-",
                mutation_scale=min(16, _POINTS_AN_INCH * self._scale * length), **look))
        return Line2D([], [], **look)

    def _draw_patches(self, axes: Axes, shapes: list[Shape], layer: int) -> Artist:
        tone, fill = shapes[0].tone, _fill(shapes[0])
        edge = style.GREEN if tone == "cover" else style.INK
        line = {"linewidth": 0.9, "linestyle": "--" if tone == "dashed" else "-"}
        axes.add_collection(PatchCollection(list(map(_patch, shapes)), facecolor=fill,
                                            edgecolor=edge, zorder=layer, **line))
        for shape in shapes:
            self._write(axes, shape, style.INK if fill == "none" else style.ink_on(fill), layer)
        if fill == "none":
            return Line2D([], [], color=edge, **line)
        return Patch(facecolor=fill, edgecolor=edge, **line)

    def _draw_shaded(self, axes: Axes, shapes: list[Shape], layer: int) -> None:
        colours = self.colour_scales()[shapes[0].shading].colours
        axes.add_collection(PatchCollection(
            list(map(_patch, shapes)), array=np.array([shape.value for shape in shapes]),
            cmap=colours.cmap, norm=colours.norm, edgecolor=style.GREY, linewidth=0.4,
            zorder=layer))
        for shape in shapes:
            self._write(axes, shape, style.ink_on(colours.to_rgba(shape.value)), layer)

    def _write(self, axes: Axes, shape: Shape, colour: str, layer: int) -> None:
        """Its brief, if that can be read inside it."""
        letters, lines = max(3, longest_line([shape.brief])), max(1, most_lines([shape.brief]))
        points = _POINTS_AN_INCH * self._scale
        size = min(9, 1.25 * points * shape.width / letters, 0.7 * points * shape.depth / lines)
        is_in_view = self._x[0] <= shape.x <= self._x[1] and self._y[0] <= shape.y <= self._y[1]
        if shape.brief and size >= _SMALLEST_TEXT and is_in_view:
            axes.text(shape.x, shape.y, shape.brief, ha="center", clip_on=True, size=size,
                      va="center_baseline" if lines == 1 else "center", color=colour,
                      zorder=layer + 0.5, in_layout=False)
