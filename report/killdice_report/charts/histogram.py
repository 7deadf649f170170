"""One distribution beside its chances of at least, or several one under another on one scale."""

from __future__ import annotations

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from ..drawings import Distribution, Floats, Histogram
from ..text import longest_line, wrap
from . import style
from .drawer import Drawer, Place, tick_values
from .rows import Rows, hatch_rows

# Past this many bins, bars touch and points lose their markers.
_MOST_SEPARATE_BINS = 40
# The bins that have room for a number on each.
_MOST_NUMBERED_BINS = 14
# The characters that fit along an axis, for each short tick that does.
_TICK_CHARACTERS = 3.4


class HistogramDrawer(Drawer[Histogram]):
    def __init__(self, drawing: Histogram, place: Place) -> None:
        super().__init__(drawing, place)
        self._rows = Rows(drawing.rows, place) if drawing.rows.steps else None
        self._firsts = np.array([step.number for step in drawing.bins.steps])
        self._centres = self._firsts + (drawing.bin_width - 1) / 2
        self._stride = max(np.diff(self._firsts), default=drawing.bin_width)

    def headings(self) -> tuple[str, str]:
        # One that stands alone has two halves, and heads each itself.
        return (self.drawing.bins.heading, self._rows.heading) if self._rows else ("", "")

    def height(self) -> float:
        return max(1.6, self._rows.height(0.42)) if self._rows else 2.3

    def draw(self, axes: Axes) -> pd.DataFrame:
        if self._rows:
            return self._draw_ridges(axes, self._rows)
        return self._draw_alone(axes, self.drawing.distributions[0])

    def _draw_alone(self, exactly: Axes, own: Distribution) -> pd.DataFrame:
        halves = exactly.get_subplotspec().subgridspec(1, 2)
        exactly.set_subplotspec(halves[0])
        at_least = exactly.figure.add_subplot(halves[1])
        data = self._frame(own).assign(at_least=[point.value for point in own.at_least])
        chances, width = data["probability"].to_numpy(), self.drawing.bin_width
        self._draw_bars(exactly, chances, 0)
        title = "Chance of exactly" if width == 1 else f"Chance of each range of {width:,}"
        exactly.set(title=title, ylim=(0, 1.12 * chances.max()))
        numbered = [index for index, point in enumerate(own.chances) if point.brief and point.value]
        if (np.diff(numbered) * _MOST_NUMBERED_BINS >= len(chances)).all():
            for index in numbered:
                exactly.text(self._centres[index], chances[index] + chances.max() / 60,
                             own.chances[index].brief, ha="center", va="bottom", size=8)
        at_least.plot(self._firsts, data["at_least"], color=style.VERMILION, ms=4,
                      marker="o" if len(data) <= _MOST_SEPARATE_BINS else "")
        at_least.set(title="Chance of at least", ylim=(0, 1.05))
        for axes in (exactly, at_least):
            axes.set_xlabel(wrap(self.drawing.bins.heading, 36))
            self._scale_bins(axes, 10)
            tick_values(axes.yaxis, True, 5)
        return data

    def _draw_ridges(self, axes: Axes, rows: Rows) -> pd.DataFrame:
        every = self.drawing.distributions
        frames = {row: self._frame(own) for row, own in enumerate(every) if own.chances}
        tallest = max(frame["probability"].max() for frame in frames.values())
        bases = np.arange(len(every)) + 0.42
        for row, frame in frames.items():
            # The rows run downwards, so a bar grows towards smaller y.
            self._draw_bars(axes, -0.85 * frame["probability"].to_numpy() / tallest, bases[row])
            frame.insert(0, "step", self.drawing.rows.steps[row].text)
            frame["mean"] = every[row].mean
        self._scale_bins(axes, 12)
        axes.hlines(bases, *axes.get_xlim(), color=style.GREY, linewidth=0.5)
        colour, marker = style.TONES["guide"]
        self.marks["guide"], = axes.plot([own.mean for own in every], bases, marker, color=colour,
                                         mec="white", ms=7, clip_on=False, zorder=3)
        self.marks |= hatch_rows(axes, [not own.chances for own in every])
        rows.draw(axes)
        return pd.concat(frames.values(), ignore_index=True)

    def _frame(self, own: Distribution) -> pd.DataFrame:
        return pd.DataFrame({"value": self._firsts.astype(int),
                             "probability": [point.value for point in own.chances]})

    def _draw_bars(self, axes: Axes, heights: Floats, base: float) -> None:
        """As one collection, which draws far faster than a patch for each bar."""
        half = self._stride * (0.42 if len(heights) <= _MOST_SEPARATE_BINS else 0.5)
        corners = [
            [(x - half, base), (x - half, base + top), (x + half, base + top), (x + half, base)]
            for x, top in zip(self._centres, heights) if top
        ]
        axes.add_collection(PolyCollection(corners, facecolor=style.BLUE, linewidth=0))

    def _scale_bins(self, axes: Axes, ticks: int) -> None:
        """Long numbers get fewer ticks."""
        spare = 0.7 * self._stride
        axes.set_xlim(self._centres[0] - spare, self._centres[-1] + spare)
        longest = longest_line(f"{first:.0f}" for first in self._firsts[[0, -1]])
        fewer = max(3, int(ticks * _TICK_CHARACTERS / (longest + 2)))
        style.whole_ticks(axes.xaxis, ticks if longest < 3 else fewer)
