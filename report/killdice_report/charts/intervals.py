"""A mark with its interval for each row, against the band that it was meant to be in."""

from __future__ import annotations

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from ..drawings import Intervals, Series
from . import style
from .drawer import Drawer, Place, frame_of
from .rows import Rows, hatch_rows


class IntervalsDrawer(Drawer[Intervals]):
    def __init__(self, drawing: Intervals, place: Place) -> None:
        super().__init__(drawing, place)
        self._rows = Rows(drawing.rows, place, [point.text for point in drawing.points])

    def headings(self) -> tuple[str, str]:
        return self.drawing.axis.heading, self._rows.heading

    def height(self) -> float:
        return self._rows.height()

    def draw(self, axes: Axes) -> pd.DataFrame:
        own = self.drawing
        data = frame_of(own.rows, [Series("", own.points)])
        if own.bands:
            data[["low", "high"]] = [(band.low, band.high) for band in own.bands]
        figures = data.copy()
        if own.scales:
            low, high = np.array([(scale.low, scale.high) for scale in own.scales]).T
            numbers = data.columns.drop("step")
            data[numbers] = data[numbers].sub(low, axis=0).div(high - low, axis=0)
        self._rows.scale(axes, own.axis, np.append(data.drop(columns="step"), own.guide), 0.02)
        tones = np.array([point.tone for point in own.points])
        for tone in dict.fromkeys(tones):
            colour, marker = style.TONES[tone]
            rows = data[tones == tone]
            style.add_intervals(axes, rows.index, rows["ci_low"], rows["ci_high"], color=colour,
                                linewidth=1.8)
            self.marks[tone], = axes.plot(rows["mean"], rows.index, marker, color=colour, ms=6,
                                          clip_on=False, in_layout=False, gid=tone)
        if own.bands:
            self._draw_bands(axes, data[["low", "high"]])
        else:
            axes.yaxis.grid(True, linestyle=":")
        if not np.isnan(own.guide):
            self.marks["guide"] = axes.axvline(own.guide, **style.GUIDE)
        self.marks |= hatch_rows(axes, data["mean"].isna())
        self._rows.draw(axes)
        return figures

    def _draw_bands(self, axes: Axes, bands: pd.DataFrame) -> None:
        """If the rows are on one scale and have one band, it is drawn down all of them."""
        left, right = axes.get_xlim()
        ends = bands.fillna({"low": 2 * left - right, "high": 2 * right - left})
        is_one = len(ends.drop_duplicates()) == 1 and not self.drawing.axis.hidden
        rows, height = ([(len(ends) - 1) / 2], len(ends)) if is_one else (ends.index, 0.5)
        low, high = ends.head(len(rows)).to_numpy().T
        self.marks["band"] = axes.barh(rows, high - low, height, low, color=style.BAND, zorder=0,
                                       edgecolor=style.ORANGE, linewidth=0 if is_one else 0.6)[0]
