"""The bars of a histogram: one for each value, or for each range if the values lie far apart."""

from __future__ import annotations

import math
from dataclasses import dataclass

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from . import style

#: Past this many values, bars touch and points lose their markers.
MOST_SEPARATE_VALUES = 40
#: Values in a tail that is rarer than this would only squeeze the rest.
RAREST_TAIL = 1e-4
# With more values than this a bar for each would be too thin to see, so they share about so many.
_MOST_SINGLE_VALUES = 300
_WIDE_BARS = 40
# The characters that fit along an axis, for every ten short ticks that do.
_TICK_CHARACTERS = 34


@dataclass(frozen=True)
class Bins:
    #: The least and the greatest value worth drawing.
    low: int
    high: int
    #: The values to a bar.
    width: int

    @staticmethod
    def covering(rows: pd.DataFrame) -> Bins:
        """From rows of distributions.csv."""
        at_most = 1 - rows["at_least"] + rows["probability"]
        values = rows["value"][(rows["at_least"] >= RAREST_TAIL) & (at_most >= RAREST_TAIL)]
        low, high = int(values.min()), int(values.max())
        if high - low < _MOST_SINGLE_VALUES:
            return Bins(low, high, 1)
        least = (high - low) / _WIDE_BARS
        power = 10 ** math.floor(math.log10(least))
        return Bins(low, high, next(s * power for s in (1, 2, 5, 10) if s * power >= least))

    @property
    def meaning(self) -> str:
        return "exactly that number" if self.width == 1 else f"a range of {self.width:,} numbers"

    @property
    def limits(self) -> tuple[float, float]:
        return self.centre(self.low) - 0.7 * self.width, self.centre(self.high) + 0.7 * self.width

    def centre(self, value: int) -> int:
        """That of the value's bar."""
        return (value + self.width // 2) // self.width * self.width

    def ticks(self, most: int) -> int:
        """Long numbers get fewer."""
        longest = max(len(str(self.low)), len(str(self.high)))
        return most if longest < 3 else max(3, most * _TICK_CHARACTERS // 10 // (longest + 2))

    def chances(self, rows: pd.DataFrame) -> pd.Series:
        """The height of each bar that has one, by its centre."""
        return rows["probability"].groupby(rows["value"].map(self.centre)).sum()

    def draw(self, axes: Axes, heights: pd.Series, base: float = 0) -> None:
        """As one collection, which draws far faster than a patch for each bar."""
        half = self.width * (0.42 if self.high - self.low <= MOST_SEPARATE_VALUES else 0.5)
        corners = [
            [(x - half, base), (x - half, base + top), (x + half, base + top), (x + half, base)]
            for x, top in heights.items()
        ]
        axes.add_collection(PolyCollection(corners, facecolor=style.BLUE, linewidth=0))
