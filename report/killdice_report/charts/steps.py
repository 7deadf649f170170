"""Chooses which of an axis's steps there is room to name."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np
import numpy.typing as npt
import pandas as pd
from matplotlib.axes import Axes

from ..drawings import Squares, StepAxis
from ..text import longest_line, shorten
from . import style

Indices = npt.NDArray[np.intp]

_LONGEST_STEP = 22
_LONGEST_ODD_STRIDE = 3
_SLANTED_WIDTH = 0.26  # inches


def spread_out(count: int, most: int) -> Indices:
    """At most `most` of `count` indices, at a round stride, with the first and the last."""
    stride = max(1, math.ceil((count - 1) / (most - 1)))
    if stride > _LONGEST_ODD_STRIDE:
        power = 10 ** (len(str(stride)) - 1)
        stride = next(step * power for step in (1, 2, 5, 10) if step * power >= stride)
    indices = np.arange(0, count, stride)
    if indices[-1] == count - 1:
        return indices
    crowded = count - 1 - indices[-1] <= stride / 2
    return np.append(indices[:-1] if crowded else indices, count - 1)


def short_texts(axis: StepAxis, steps: Sequence[int] | Indices | None = None) -> list[str]:
    chosen = axis.steps if steps is None else [axis.steps[step] for step in steps]
    return [shorten(step.text, _LONGEST_STEP) for step in chosen]


def ticks_for(axis: StepAxis, room: float) -> Indices:
    """The steps to name, given room for so many. A long number line is named at its tenths, fifths
    or halves."""
    if axis.numbers is not None and len(axis) > room:
        room = next((ticks for ticks in (11, 6, 3) if ticks <= room), 2)
    return spread_out(len(axis), max(2, int(room)))


def name_columns(axes: Axes, axis: StepAxis, width: float) -> None:
    """The steps are at 0, 1, 2... over so many inches. Words that will not fit level are aslant."""
    room = width / (style.CHARACTER * (longest_line(short_texts(axis)) + 1))
    aslant = axis.numbers is None and room < len(axis)
    ticks = ticks_for(axis, width / _SLANTED_WIDTH if aslant else room)
    slant = {"rotation": 35, "ha": "right", "rotation_mode": "anchor", "size": 8} if aslant else {}
    axes.set_xticks(ticks, short_texts(axis, ticks), **slant)


def frame_of_squares(squares: Squares) -> pd.DataFrame:
    return pd.DataFrame(
        squares.grid,
        index=pd.Index(squares.down.texts, name=squares.down.heading),
        columns=pd.Index(squares.across.texts, name=squares.across.heading),
    )
