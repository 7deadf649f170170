"""Bars from 0, side by side or stacked."""

from __future__ import annotations

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from ..drawings import Bars
from . import style
from .drawer import Drawer, Place, estimates, frame_of
from .rows import Rows, hatch_rows, side_by_side

# A narrower piece of a stacked bar has no room for its number.
_LEAST_NUMBERED_SHARE = 0.05


class BarsDrawer(Drawer[Bars]):
    def __init__(self, drawing: Bars, place: Place) -> None:
        super().__init__(drawing, place)
        notes = [point.text for series in drawing.series for point in series.points]
        self._rows = Rows(drawing.rows, place, () if drawing.stacked else notes)

    def headings(self) -> tuple[str, str]:
        return self.drawing.axis.heading, self._rows.heading

    def height(self) -> float:
        bars_a_row = 1 if self.drawing.stacked else len(self.drawing.series)
        return self._rows.height(max(0.33, 0.2 * bars_a_row))

    def draw(self, axes: Axes) -> pd.DataFrame:
        bars = self.drawing
        data = frame_of(bars.rows, bars.series)
        values = data["mean"].to_numpy().reshape(len(bars.series), len(bars.rows))
        ends = np.nansum(values, axis=0) if bars.stacked else data[["mean", "ci_low", "ci_high"]]
        self._rows.scale(axes, bars.axis, np.append(ends, 0), spare=0)
        if np.isnan(bars.axis.low) and not (values < 0).any():
            axes.set_xlim(left=0)
        (self._stack if bars.stacked else self._set_side_by_side)(axes)
        self.marks |= hatch_rows(axes, np.isnan(values).all(axis=0))
        self._rows.draw(axes)
        return data

    def _set_side_by_side(self, axes: Axes) -> None:
        count = len(self.drawing.series)
        for index, series in enumerate(self.drawing.series):
            own, rows = estimates(series.points), side_by_side(len(series.points), index, count)
            bars = axes.barh(rows, own["mean"].fillna(0), min(0.66, 0.76 / count),
                             color=[style.TONES[point.tone][0] for point in series.points])
            style.add_intervals(axes, rows, own["ci_low"], own["ci_high"], color=style.INK, lw=1.2)
            self.marks |= {point.tone: bar for point, bar in zip(series.points, bars)}
            if count > 1:
                self.keys[series.label] = bars[0]

    def _stack(self, axes: Axes) -> None:
        left = np.zeros(len(self.drawing.rows))
        for index, series in enumerate(self.drawing.series):
            colour = style.SERIES[index % len(style.SERIES)]
            widths = estimates(series.points)["mean"].fillna(0).to_numpy()
            bars = axes.barh(range(len(left)), widths, left=left, color=colour, edgecolor="white")
            self.keys[series.label] = bars[0]
            for row in np.flatnonzero(widths >= _LEAST_NUMBERED_SHARE * np.ptp(axes.get_xlim())):
                axes.text(left[row] + widths[row] / 2, row, series.points[row].brief, ha="center",
                          va="center_baseline", size=style.SMALL, color=style.ink_on(colour))
            left = left + widths
