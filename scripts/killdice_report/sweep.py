"""The cells of a run or a sweep, arranged along the axes that were varied."""

from __future__ import annotations

import math
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import numpy.typing as npt
import pandas as pd

from .errors import damaged
from .folder import Results
from .manifest import Manifest, Metric
from .wording import list_of, shorten, value_text

Floats = npt.NDArray[np.float64]
Places = npt.NDArray[np.intp]

#: What a table says in place of the value of a parameter that took several.
VARIED = "varied"

# summary.csv is a dozen times the size of cells.csv; past this, maps go without it.
_MOST_CELLS_WITH_MARGINS = 20_000
_LONGEST_VALUE = 60
_LONGEST_ODD_STRIDE = 3


def spread_out(count: int, most: int) -> Places:
    """At most `most` of `count` places, at a round stride, with the first and the last."""
    stride = max(1, math.ceil((count - 1) / (most - 1)))
    if stride > _LONGEST_ODD_STRIDE:
        power = 10 ** (len(str(stride)) - 1)
        stride = next(step * power for step in (1, 2, 5, 10) if step * power >= stride)
    places = np.arange(0, count, stride)
    if places[-1] == count - 1:
        return places
    crowded = count - 1 - places[-1] <= stride / 2
    return np.append(places[:-1] if crowded else places, count - 1)


def mean_of(values: Floats, over: tuple[int, ...]) -> Floats:
    """The mean of the cells that ran; NaN where none did."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", RuntimeWarning)
        return np.asarray(np.nanmean(values, axis=over))


@dataclass(frozen=True)
class Axis:
    """Something that was varied: a parameter, several together, or the rows of a cells file."""

    heading: str
    #: What each step is called.
    steps: Sequence[str]
    #: Each step's place on a number line, rising; None for words, flags, lists and labels.
    numbers: Floats | None = None
    #: Whether its steps are the designer's own labels, which need no heading to be understood.
    labelled: bool = False

    def __len__(self) -> int:
        return len(self.steps)

    def part(self, steps: Places) -> Axis:
        """The axis with these steps alone."""
        numbers = None if self.numbers is None else self.numbers[steps]
        return Axis(self.heading, [self.steps[step] for step in steps], numbers, self.labelled)

    def describe(self, step: int) -> str:
        text = shorten(self.steps[step], _LONGEST_VALUE)
        return text if self.labelled else f"{self.heading}: {text}"


def axis_of(manifest: Manifest, steps: pd.DataFrame) -> tuple[Axis, Places]:
    """The axis with a step for each row of `steps`, and the order in which it shows the rows."""
    names = [name for name in steps if name != "label"]
    names = [name for name in names if steps[name].nunique() > 1] or names
    parameters = [manifest.parameter(name) for name in names]
    columns = [steps[name].map(value_text).tolist() for name in names]
    order = np.arange(len(steps))
    if "label" in steps:
        labels = [label or f"Row {row + 1}" for row, label in enumerate(steps["label"])]
        return Axis("Case", labels, labelled=True), order
    if any(column != columns[0] for column in columns):
        heading = " / ".join(parameter.heading for parameter in parameters)
        return Axis(heading, [" / ".join(values) for values in zip(*columns)]), order
    heading = list_of([parameter.heading for parameter in parameters])
    if not parameters[0].is_number or not steps[names[0]].is_unique:
        return Axis(heading, columns[0]), order
    numbers = steps[names[0]].to_numpy(dtype=float)
    order = np.argsort(numbers)
    return Axis(heading, [columns[0][row] for row in order], numbers[order]), order


def _as_grid(steps: pd.DataFrame) -> tuple[list[str], Places] | None:
    """If the rows are every combination of some columns' values: those, and each one's row."""
    names = [name for name in steps if steps[name].nunique() > 1]
    shape = [steps[name].nunique() for name in names]
    if "label" in steps or len(names) < 2 or math.prod(shape) != len(steps):
        return None
    if steps.duplicated().any():
        return None
    rows = np.empty(shape, dtype=np.intp)
    rows[tuple(pd.factorize(steps[name])[0] for name in names)] = np.arange(len(steps))
    return names, rows


def _along(rows: Places, dimension: int) -> Places:
    """The rows met in going along one dimension from the first cell."""
    return np.moveaxis(rows, dimension, 0).reshape(rows.shape[dimension], -1)[:, 0]


class Sweep:
    """Axes of a single step are left out, so a run has no axis at all."""

    def __init__(self, results: Results) -> None:
        self.results = results
        self.manifest = results.manifest
        self.metric: Metric = self.manifest.metric()
        labels = ["label"] if "label" in results.columns("cells") else []
        #: The columns that tell one cell from another.
        self.keys = labels + [name for varied in self.manifest.vary for name in varied.names]
        self.cells = results.table(
            "cells", ["cell", *self.keys, "status", "trials", self.metric.name, "reason"]
        )
        self.axes: list[Axis] = []
        #: With a dimension for each axis: the cell's row in `cells`, one less than its number.
        self.rows = self._arrange()
        #: In the shape of `rows`: the mean of the metric of interest, NaN if skipped.
        self.means: Floats = self.cells[self.metric.name].to_numpy(dtype=float)[self.rows]
        self.ran = self.cells[self.cells["status"] == "ok"]
        if self.ran.empty:
            raise damaged(results.path / "cells.csv", "no cell in it ran")

    @cached_property
    def margins(self) -> Floats | None:
        """Like `means`, the longer arm of each 95% interval. None for a very large sweep."""
        if len(self.cells) > _MOST_CELLS_WITH_MARGINS:
            return None
        summary = self.summary(self.rows.ravel(), [self.metric])
        arms = np.maximum(summary["mean"] - summary["ci_low"], summary["ci_high"] - summary["mean"])
        return np.asarray(arms.fillna(0), dtype=float).reshape(self.rows.shape)

    def summary(self, rows: Places, metrics: Sequence[Metric]) -> pd.DataFrame:
        """summary.csv for these cells, indexed by metric and cell, with gaps for those skipped."""
        names = [metric.name for metric in metrics]
        columns = ["cell", "metric", "mean", "sd", "ci_low", "ci_high", "p05", "p50", "p95"]
        found = self.results.table("summary", columns, set(rows + 1), names)
        wanted = pd.MultiIndex.from_product([names, rows + 1], names=["metric", "cell"])
        return found.set_index(["metric", "cell"]).reindex(wanted)

    def distributions(self, rows: Places, metrics: Sequence[Metric]) -> pd.DataFrame:
        columns = ["cell", "metric", "value", "probability", "at_least"]
        names = [metric.name for metric in metrics]
        return self.results.table("distributions", columns, set(rows + 1), names)

    def describe(self, row: int) -> str:
        """A cell in words: "Attacking squads: 3, Defending HMGs: 2"."""
        place = np.argwhere(self.rows == row)[0]
        return ", ".join(axis.describe(step) for axis, step in zip(self.axes, place))

    @cached_property
    def changed_values(self) -> dict[str, str]:
        """What to say of each parameter whose value is not simply the scenario's."""
        return {
            name: VARIED if self.cells[name].nunique() > 1 else value_text(self.cells[name][0])
            for name in self.keys
        }

    def _arrange(self) -> Places:
        shape = [varied.steps for varied in self.manifest.vary]
        if math.prod(shape) != len(self.cells):
            raise damaged(self.results.path, "cells.csv does not have the manifest's cells")
        rows = np.arange(len(self.cells)).reshape([steps for steps in shape if steps > 1])
        for varied in self.manifest.vary:
            if varied.steps > 1:
                rows = self._add_axis(rows, list(varied.names))
        return rows

    def _add_axis(self, rows: Places, names: list[str]) -> Places:
        """Describes the next dimension of `rows`, and returns them in the order to be shown."""
        dimension = len(self.axes)
        steps = self.cells.iloc[_along(rows, dimension)]
        labelled = "label" in steps and steps["label"].nunique() > 1
        steps = steps[["label", *names] if labelled else names]
        if steps.columns.empty:
            steps = steps.assign(label="")
        grid = _as_grid(steps)
        if grid is None:
            axis, order = axis_of(self.manifest, steps)
            self.axes.append(axis)
            return np.take(rows, order, axis=dimension)
        rows = np.take(rows, grid[1], axis=dimension)
        for name in grid[0]:
            rows = self._add_axis(rows, [name])
        return rows
