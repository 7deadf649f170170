"""The margins of a drawing that has a row for each step: labels at the left, notes at the right."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from ..drawings import StepAxis, ValueAxis
from ..text import longest_line, most_lines, shorten, wrap
from . import style
from .drawer import Place, limits, tick_values

# In characters. A label that is in two parts already is set smaller, and may be longer.
_LONGEST_LABEL, _LONGEST_PART = 32, 44
_LONGEST_ENTRY = 14
_LONGEST_NOTE = 32
_MOST_NOTED_ACROSS = 2
_POINTS_AN_INCH = 72
_HEADING_CHARACTER = 0.062  # inches


class Rows:
    def __init__(self, steps: StepAxis, place: Place, notes: Sequence[str] = ()) -> None:
        self._steps, self._place = steps, place
        self._are_shared = getattr(place.left, "rows", None) == steps
        self._is_in_parts = most_lines(steps.texts) > 1
        width = _LONGEST_PART if self._is_in_parts else _LONGEST_LABEL
        self._labels = [wrap(text, width if place.across == 1 else 26) for text in steps.texts]
        has_room = place.across <= _MOST_NOTED_ACROSS
        self._notes = [wrap(note.replace(": ", ":\n", 1), _LONGEST_NOTE // place.across)
                       for note in notes if has_room]
        self._widths, self._headings_are_level = self._fit_table()

    def _fit_table(self) -> tuple[list[float], bool]:
        """The inches of each column, or none if the steps will not go in a table; and whether the
        headings can stay level."""
        room = 3.4 if self._place.across == 1 else 2.5
        entries = zip(*(step.entries for step in self._steps.steps))
        narrow = [0.25 + style.CHARACTER * min(longest_line(own), _LONGEST_ENTRY)
                  for own in entries]
        wide = [max(width, 0.15 + _HEADING_CHARACTER * longest_line(heading.split()))
                for width, heading in zip(narrow, self._steps.columns)]
        if sum(wide) <= room:
            return wide, True
        return (narrow, False) if sum(narrow) <= room else ([], True)

    @property
    def heading(self) -> str:
        return "" if self._widths else self._steps.heading

    def height(self, least_a_row: float = style.ROW_HEIGHT) -> float:
        two_lines = most_lines(self._notes + ([] if self._widths else self._labels)) > 1
        row = max(least_a_row, 0.46 if self._is_in_parts else 0.39 if two_lines else 0)
        headings = 0 if not self._widths else 0.4 if self._headings_are_level else 1.1
        return 0.35 + headings + row * len(self._steps)

    def draw(self, axes: Axes) -> None:
        """The rows are at 0, 1, 2... from the top."""
        count = len(self._steps)
        is_labelled = not (self._are_shared or self._widths)
        axes.set_yticks(range(count), self._labels if is_labelled else [""] * count,
                        size=style.SMALL if self._is_in_parts else 9)
        axes.set_ylim(count - 0.5, -0.5)
        axes.tick_params(axis="y", length=0)
        if not self._are_shared:
            self._write_table(axes)
        # A row has several notes if it has several marks, which stand side by side.
        each = max(1, len(self._notes) // max(1, count))
        for index, note in enumerate(self._notes):
            if note:
                y = side_by_side(count, index // count, each)[index % count]
                _write(axes, note, (1, y), 0.08, size=9 if each == 1 else 8)

    def _write_table(self, axes: Axes) -> None:
        for column, width in enumerate(self._widths):
            centre = width / 2 - sum(self._widths[column:]) - 0.05
            for row, step in enumerate(self._steps.steps):
                _write(axes, shorten(step.entries[column], _LONGEST_ENTRY), (0, row), centre,
                       ha="center", size=style.SMALL)
            is_level = self._headings_are_level
            letters = int(width / _HEADING_CHARACTER) - 1 if is_level else 18
            _write(axes, wrap(self._steps.columns[column], letters, 4 if is_level else 2),
                   (0, -0.5), centre, ha="center", va="bottom", size=7.5,
                   rotation=0 if is_level else 90)

    def scale(self, axes: Axes, axis: ValueAxis, values: ArrayLike, spare: float) -> None:
        """The axis along the foot."""
        axes.set_xlim(limits(axis, values, spare))
        if axis.hidden:
            axes.set_xticks([])
            axes.spines[:].set_visible(False)
        else:
            tick_values(axes.xaxis, axis.percent, {1: 5, 2: 3, 3: 3}.get(self._place.across, 2))


def _write(
    axes: Axes, text: str, edge: tuple[float, float], inches: float, va: str = "center",
    **look: object
) -> None:
    """So many inches to the right of a place at the left (0) or right (1) edge."""
    axes.annotate(text, edge, (inches * _POINTS_AN_INCH, 0), axes.get_yaxis_transform(),
                  "offset points", annotation_clip=False, va=va, **look)


def side_by_side(rows: int, index: int, count: int) -> list[float]:
    """Where one of `count` marks stands in each row."""
    return list(np.arange(rows) + 0.76 * ((index + 0.5) / count - 0.5))


def hatch_rows(axes: Axes, skipped: ArrayLike) -> dict[str, Artist]:
    """`skipped` has a flag for each row. Returns the mark for the key, if there is one."""
    return {"skipped": axes.axhspan(row - 0.42, row + 0.42, **style.SKIPPED)
            for row in np.flatnonzero(skipped)}
