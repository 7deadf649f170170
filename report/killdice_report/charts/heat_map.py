"""A coloured square for each pair of steps."""

from __future__ import annotations

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Normalize, TwoSlopeNorm
from matplotlib.patches import Rectangle

from ..drawings import Floats, HeatMap
from ..text import longest_line
from . import style
from .drawer import ColourScale, Drawer, limits
from .steps import frame_of_squares, name_columns, short_texts, ticks_for

# The inches that a number of so many characters needs, to be printed in its square.
_NUMBER_WIDTH = 0.26
_NUMBER_CHARACTERS = 4


def _dividing_line(values: Floats, middle: float) -> Floats:
    """The edges between squares on either side of `middle`, as (x, y) with NaN after each edge.
    One broken path is far smaller, in an SVG file, than a path for each edge."""
    side = np.where(np.isnan(values), 0, np.where(values >= middle, 1, -1))
    gap = (np.nan, np.nan)
    upright = [[(x + 0.5, y - 0.5), (x + 0.5, y + 0.5), gap]
               for y, x in np.argwhere(side[:, :-1] * side[:, 1:] < 0)]
    level = [[(x - 0.5, y + 0.5), (x + 0.5, y + 0.5), gap]
             for y, x in np.argwhere(side[:-1] * side[1:] < 0)]
    return np.array(upright + level, dtype=float).reshape(-1, 2)


class HeatMapDrawer(Drawer[HeatMap]):
    def headings(self) -> tuple[str, str]:
        return self.drawing.squares.across.heading, self.drawing.squares.down.heading

    def height(self) -> float:
        return self._size()[1] + 0.1 + 0.4 / self.place.down

    def _size(self) -> tuple[float, float]:
        """About the inches of the squares, across and down."""
        down, place = self.drawing.squares.down, self.place
        width = (5.6 - style.CHARACTER * longest_line(short_texts(down))) / place.across
        if place.across == place.down == 1:
            return width, min(4.6, max(1.8, 0.36 * len(down)))
        return width - 0.1, min(7.0 / place.down, 2.4, max(1.1, 0.27 * len(down)))

    def colour_scales(self) -> list[ColourScale]:
        own = self.drawing
        low, high = limits(own.axis, own.squares.values, spare=0)
        if low < own.middle < high:
            colours = ScalarMappable(TwoSlopeNorm(own.middle, low, high), style.DIVERGING)
        else:
            colours = ScalarMappable(Normalize(low, high), style.AMOUNTS)
        return [ColourScale(colours, own.axis.heading, own.axis.percent)]

    def draw(self, axes: Axes) -> pd.DataFrame:
        squares, (width, height) = self.drawing.squares, self._size()
        colours = self.colour_scales()[0].colours
        if np.isnan(squares.values).any():
            self.marks["skipped"] = axes.add_patch(
                Rectangle((0, 0), 1, 1, transform=axes.transAxes, zorder=0, **style.SKIPPED))
        axes.imshow(squares.grid, cmap=colours.cmap, norm=colours.norm, origin="upper",
                    aspect="auto", interpolation="nearest", zorder=1)
        if self.drawing.divided:
            self.marks["strong"], = axes.plot(
                *_dividing_line(squares.grid, self.drawing.middle).T, color=style.INK,
                linewidth=1.6, scalex=False, scaley=False)
        axes.spines[:].set_visible(False)
        rows = ticks_for(squares.down, height / style.LINE)
        axes.set_yticks(rows, short_texts(squares.down, rows))
        name_columns(axes, squares.across, width)
        axes.tick_params(length=2, labelleft=not self.place.left, labelbottom=not self.place.below)
        self._number(axes, colours, width, height)
        return frame_of_squares(squares)

    def _number(self, axes: Axes, colours: ScalarMappable, width: float, height: float) -> None:
        squares = self.drawing.squares
        longest = max(longest_line(squares.briefs), _NUMBER_CHARACTERS)
        needed = _NUMBER_WIDTH * longest / _NUMBER_CHARACTERS * len(squares.across)
        if width < needed or height < style.LINE * len(squares.down):
            return
        for index, (value, brief) in enumerate(zip(squares.values, squares.briefs)):
            if not np.isnan(value):
                y, x = divmod(index, len(squares.across))
                axes.text(x, y, brief, ha="center", va="center_baseline", in_layout=False,
                          size=9 if width > 1.5 * needed else 7.5,
                          color=style.ink_on(colours.to_rgba(value)))
