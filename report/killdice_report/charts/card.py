"""A table to print in black and white, and keep beside the dice. It is thinned to fit one sheet."""

from __future__ import annotations

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from ..drawings import Card
from ..text import longest_line
from .drawer import Drawer, Place
from .steps import frame_of_squares, short_texts, spread_out

# What one sheet of paper holds.
_MOST_ROWS = 26
_MOST_COLUMNS = 16
_CHARACTERS_ACROSS = 66
_ROW_HEIGHT = 0.29
_STRIPE = "#efefef"


class CardDrawer(Drawer[Card]):
    footnote_colour = "black"

    def __init__(self, drawing: Card, place: Place) -> None:
        super().__init__(drawing, place)
        squares = drawing.squares
        fitting = _CHARACTERS_ACROSS // max([1, *map(len, squares.briefs)])
        self._rows = spread_out(len(squares.down), _MOST_ROWS)
        self._columns = spread_out(len(squares.across), max(2, min(_MOST_COLUMNS, fitting)))
        self._side = short_texts(squares.down, self._rows)
        self._top = short_texts(squares.across, self._columns)
        room = (_CHARACTERS_ACROSS - longest_line(self._side)) // len(self._top)
        self._is_top_upright = longest_line(self._top) > room

    def headings(self) -> tuple[str, str]:
        return self.drawing.squares.across.heading, self.drawing.squares.down.heading

    def height(self) -> float:
        top = 0.08 * longest_line(self._top) if self._is_top_upright else 0
        return 0.45 + top + _ROW_HEIGHT * max(3, len(self._rows))

    def draw(self, axes: Axes) -> pd.DataFrame:
        squares, fair = self.drawing.squares, set(self.drawing.squares.fair)
        self._draw_frame(axes)
        for y, row in enumerate(self._rows):
            for x, index in enumerate(row * len(squares.across) + self._columns):
                is_fair = index in fair
                if is_fair:
                    axes.add_patch(Rectangle((x - 0.46, y - 0.44), 0.92, 0.88, facecolor="black"))
                axes.text(x, y, squares.briefs[index], ha="center", va="center_baseline", size=9.5,
                          in_layout=False, color="white" if is_fair else "black",
                          weight="bold" if is_fair else "normal")
        data = frame_of_squares(squares).iloc[self._rows, self._columns]
        if data.shape != squares.grid.shape:
            self.note = (f"To fit one sheet it has {len(self._rows)} of {len(squares.down):,} rows "
                         f"and {len(self._columns)} of {len(squares.across):,} columns.")
        return data

    def _draw_frame(self, axes: Axes) -> None:
        rows, columns = len(self._side), len(self._top)
        heavy = {"weight": "bold", "color": "black"}
        axes.set_yticks(range(rows), self._side, **heavy)
        axes.set_xticks(range(columns), self._top, rotation=90 * self._is_top_upright, **heavy)
        axes.set(xlim=(-0.5, columns - 0.5), ylim=(rows - 0.5, -0.5))
        axes.xaxis.tick_top()
        axes.xaxis.set_label_position("top")
        axes.tick_params(length=0, pad=5)
        axes.spines[:].set_visible(True)
        axes.spines[:].set_color("black")
        for row in range(1, rows, 2):
            axes.axhspan(row - 0.5, row + 0.5, color=_STRIPE, linewidth=0)
