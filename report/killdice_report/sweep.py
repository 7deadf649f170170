"""The cells of a run or a sweep, arranged along the axes that were varied."""

from __future__ import annotations

import math
import warnings
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import numpy.typing as npt
import pandas as pd

from .folder import Results
from .manifest import Metric
from .text import shorten

Floats = npt.NDArray[np.float64]
Indices = npt.NDArray[np.intp]

_LONGEST_VALUE = 60
_LONGEST_ODD_STRIDE = 3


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
    #: Each step's point on a number line, rising; None for words, flags, lists and labels.
    numbers: Floats | None = None
    #: Whether its steps are the designer's own labels, which need no heading to be understood.
    labelled: bool = False

    def __len__(self) -> int:
        return len(self.steps)

    def part(self, steps: Indices) -> Axis:
        """The axis with these steps alone."""
        numbers = None if self.numbers is None else self.numbers[steps]
        return Axis(self.heading, [self.steps[step] for step in steps], numbers, self.labelled)

    def describe(self, step: int) -> str:
        text = shorten(self.steps[step], _LONGEST_VALUE)
        return text if self.labelled else f"{self.heading}: {text}"


class Sweep:
    """Axes of a single step are left out, so a run has no axis at all."""

    def __init__(self, results: Results) -> None:
        self.results = results
        self.manifest = results.manifest
        self.metric: Metric = self.manifest.metric()
        #: The labels and the margins that the figures show.
        self.drawing = results.brief.drawing
        self.axes = [
            Axis(axis["heading"], axis["steps"],
                 None if axis["numbers"] is None else np.array(axis["numbers"]), axis["labelled"])
            for axis in self.drawing["axes"]
        ]
        #: With a dimension for each axis: one less than the cell's number.
        self.rows = self._arrange()
        cells = results.table("cells", [self.metric.name, "cell"])
        means = np.full(self.rows.size, np.nan)
        means[cells["cell"].to_numpy() - 1] = cells[self.metric.name].to_numpy(dtype=float)
        #: In the shape of `rows`: the mean of the metric of interest, NaN where there is none.
        self.means: Floats = means[self.rows]

    def file_name(self, figure: str, metric: Metric) -> str:
        """The name of a figure of one metric, whose own name may not do for a file."""
        return f"{figure}-{self.drawing['files'][metric.name]}"

    def _arrange(self) -> Indices:
        shape = [len(ranks) for ranks in self.drawing["ranks"]]
        rows = np.arange(math.prod(shape)).reshape(shape)
        for dimension, ranks in enumerate(self.drawing["ranks"]):
            rows = np.take(rows, np.argsort(ranks), axis=dimension)
        return rows.reshape([len(axis) for axis in self.axes])

    def summary(self, rows: Indices, metrics: Sequence[Metric]) -> pd.DataFrame:
        """summary.csv for these cells, indexed by metric and cell, with gaps for those skipped."""
        names = [metric.name for metric in metrics]
        columns = ["cell", "metric", "mean", "sd", "ci_low", "ci_high", "p05", "p50", "p95"]
        found = self.results.table("summary", columns, set(rows + 1), names)
        wanted = pd.MultiIndex.from_product([names, rows + 1], names=["metric", "cell"])
        return found.set_index(["metric", "cell"]).reindex(wanted)

    def distributions(self, rows: Indices, metrics: Sequence[Metric]) -> pd.DataFrame:
        columns = ["cell", "metric", "value", "probability", "at_least"]
        names = [metric.name for metric in metrics]
        return self.results.table("distributions", columns, set(rows + 1), names)
