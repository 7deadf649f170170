"""What the drawers of the sorts of drawing have in common."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.cm import ScalarMappable
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from ..drawings import Drawing, Point, Series, StepAxis, ValueAxis
from . import style

Sort = TypeVar("Sort")


@dataclass(frozen=True)
class Place:
    """Where a panel stands among those of its chart."""

    #: The chart's panels side by side, and its rows of them.
    across: int
    down: int
    #: The drawings beside it and under it, if there are any.
    left: Drawing | None
    below: Drawing | None


@dataclass(frozen=True)
class ColourScale:
    colours: ScalarMappable
    heading: str
    percent: bool


class Drawer(ABC, Generic[Sort]):
    """Draws one panel. What panels may share is left to the layout, which reads it from here."""

    #: The colour of the chart's footnote.
    footnote_colour = style.GREY

    def __init__(self, drawing: Sort, place: Place) -> None:
        self.drawing = drawing
        self.place = place
        #: The rest are filled in by `draw`. A mark for each tone that was drawn, for the key.
        self.marks: dict[str, Artist] = {}
        #: Marks that have labels of their own.
        self.keys: dict[str, Artist] = {}
        #: What the caption must add, if not all of the drawing fits the paper.
        self.note = ""

    @abstractmethod
    def headings(self) -> tuple[str, str]:
        """Along the foot, and up the side."""

    @abstractmethod
    def height(self) -> float:
        """In inches, with its ticks but without its title and headings."""

    def colour_scales(self) -> list[ColourScale]:
        return []

    @abstractmethod
    def draw(self, axes: Axes) -> pd.DataFrame:
        """Returns the numbers that were drawn."""


def limits(axis: ValueAxis, values: ArrayLike, spare: float) -> tuple[float, float]:
    """The axis's own, with `spare` of its length added at each end, so that no mark is halved.
    An end that it leaves open is a little beyond the values."""
    known = np.append(np.asarray(values, dtype=float), [axis.low, axis.high])
    known = known[np.isfinite(known)]
    low, high = (known.min(), known.max()) if len(known) else (0, 1)
    span = high - low or abs(high) or 1
    low = low - 0.08 * span if np.isnan(axis.low) else axis.low - spare * span
    high = high + 0.08 * span if np.isnan(axis.high) else axis.high + spare * span
    return low, high if high > low else low + span


def tick_values(scale: Axis, percent: bool, most: int) -> None:
    scale.set_major_locator(MaxNLocator(most, steps=[1, 2, 2.5, 5, 10]))
    scale.grid(True)
    (style.as_percent if percent else style.as_plain_numbers)(scale)


def estimates(points: Sequence[Point]) -> pd.DataFrame:
    figures = [(point.value, point.low, point.high) for point in points]
    return pd.DataFrame(figures, columns=["mean", "ci_low", "ci_high"], dtype=float)


def frame_of(steps: StepAxis, series: Sequence[Series]) -> pd.DataFrame:
    """A row for each point. It names its series if there are several."""
    frame = estimates([point for own in series for point in own.points])
    frame.insert(0, "step", steps.texts * len(series))
    if len(series) > 1:
        frame.insert(0, "series", [own.label for own in series for _ in own.points])
    return frame
