"""Values up the side with their intervals, against the steps of a parameter."""

from __future__ import annotations

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from ..drawings import Curves, Floats
from ..text import longest_line
from . import style
from .drawer import Drawer, estimates, frame_of, limits, tick_values
from .steps import Indices, name_columns, short_texts

_MOST_MARKERS = 60
_MOST_NAMED_NUMBERS = 4


class CurvesDrawer(Drawer[Curves]):
    def headings(self) -> tuple[str, str]:
        return self.drawing.steps.heading, self.drawing.axis.heading

    def height(self) -> float:
        place = self.place
        return 3.1 if place.across == place.down == 1 else max(1.45, 2.6 - 0.38 * place.down)

    def draw(self, axes: Axes) -> pd.DataFrame:
        curves, numbers = self.drawing, self.drawing.steps.numbers
        places = np.arange(len(curves.steps), dtype=float) if numbers is None else numbers
        is_dense = len(places) > _MOST_MARKERS
        for index, series in enumerate(curves.series):
            own, colour = estimates(series.points), style.SERIES[index % len(style.SERIES)]
            line, = axes.plot(places, own["mean"], "o" if numbers is None else "o-", color=colour,
                              ms=2 if is_dense else 4.5, linewidth=1.4)
            style.add_intervals(axes, places, own["ci_low"], own["ci_high"], upright=True,
                                color=colour, alpha=0.5 if is_dense else 1, linewidth=1, zorder=1)
            if len(curves.series) > 1:
                self.keys[series.label] = line
        data = frame_of(curves.steps, curves.series)
        if not np.isnan(curves.guide):
            self.marks["guide"] = axes.axhline(curves.guide, **style.GUIDE)
        skipped = data["mean"].isna().to_numpy().reshape(-1, len(places)).all(axis=0)
        self._hatch(axes, places, np.flatnonzero(skipped))
        self._scale_values(axes, np.append(data[["mean", "ci_low", "ci_high"]], curves.guide))
        self._scale_steps(axes, numbers)
        return data

    def _hatch(self, axes: Axes, places: Floats, steps: Indices) -> None:
        """One band for each unbroken run of these steps."""
        halves = np.diff(places) / 2 if len(places) > 1 else np.array([0.5])
        edges = np.append(places - np.append(halves[0], halves)[:len(places)],
                          places[-1] + halves[-1])
        for run in np.split(steps, np.flatnonzero(np.diff(steps) > 1) + 1):
            if len(run):
                self.marks["skipped"] = axes.axvspan(edges[run[0]], edges[run[-1] + 1],
                                                     **style.SKIPPED)

    def _scale_values(self, axes: Axes, values: Floats) -> None:
        axis, left = self.drawing.axis, self.place.left
        axes.set_ylim(limits(axis, values, spare=0.03))
        tick_values(axes.yaxis, axis.percent, 5)
        # Panels that have one heading and one pair of limits share their labels.
        if isinstance(left, Curves) and left.axis == axis and axis.heading and axis.low < axis.high:
            axes.tick_params(labelleft=False)

    def _scale_steps(self, axes: Axes, numbers: Floats | None) -> None:
        steps, across = self.drawing.steps, self.place.across
        if numbers is None:
            name_columns(axes, steps, (style.WIDTH - 1) / across)
            axes.set_xlim(-0.5, len(steps) - 0.5)
            return
        axes.margins(x=0.05 if across == 1 else 0.1)
        longest = max(2, longest_line(short_texts(steps)))
        most = int(np.clip(66 / across / (longest + 1.5), 2, 10))
        if np.array_equal(numbers, numbers.round()):
            style.whole_ticks(axes.xaxis, most)
        else:
            axes.locator_params(axis="x", nbins=most)
        style.as_plain_numbers(axes.xaxis)
        gaps = np.diff(numbers)
        if len(numbers) <= _MOST_NAMED_NUMBERS and (gaps > gaps.sum() / 6).all():
            axes.set_xticks(numbers)
