"""Figures as data: the types of service/core/chart.hpp, which says what each field means.

A number that is missing is NaN. Fields that only the workbench needs are left out.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Union

import numpy as np
import numpy.typing as npt

Floats = npt.NDArray[np.float64]


@dataclass(frozen=True)
class ValueAxis:
    heading: str
    percent: bool
    low: float
    high: float
    hidden: bool


@dataclass(frozen=True)
class Step:
    text: str
    number: float
    entries: list[str]


@dataclass(frozen=True)
class StepAxis:
    heading: str
    steps: list[Step]
    columns: list[str]

    def __len__(self) -> int:
        return len(self.steps)

    @property
    def texts(self) -> list[str]:
        return [step.text for step in self.steps]

    @property
    def numbers(self) -> Floats | None:
        """None if the steps are words."""
        numbers = np.array([step.number for step in self.steps])
        return None if np.isnan(numbers).any() else numbers


@dataclass(frozen=True)
class Point:
    value: float
    low: float
    high: float
    text: str
    brief: str
    tone: str


@dataclass(frozen=True)
class Series:
    label: str
    points: list[Point]


@dataclass(frozen=True)
class Bars:
    rows: StepAxis
    axis: ValueAxis
    series: list[Series]
    stacked: bool


@dataclass(frozen=True)
class Band:
    low: float
    high: float


@dataclass(frozen=True)
class Intervals:
    rows: StepAxis
    axis: ValueAxis
    points: list[Point]
    bands: list[Band]
    guide: float
    scales: list[Band]


@dataclass(frozen=True)
class Curves:
    steps: StepAxis
    axis: ValueAxis
    series: list[Series]
    guide: float


@dataclass(frozen=True)
class Distribution:
    chances: list[Point]
    at_least: list[Point]
    mean: float


@dataclass(frozen=True)
class Histogram:
    bins: StepAxis
    bin_width: int
    distributions: list[Distribution]
    rows: StepAxis


@dataclass(frozen=True)
class Squares:
    down: StepAxis
    across: StepAxis
    values: Floats
    briefs: list[str]
    fair: list[int]

    @property
    def grid(self) -> Floats:
        """The values, with a row for each step down."""
        return self.values.reshape(len(self.down), len(self.across))


@dataclass(frozen=True)
class HeatMap:
    squares: Squares
    axis: ValueAxis
    middle: float
    divided: bool


@dataclass(frozen=True)
class Card:
    squares: Squares
    axis: ValueAxis


@dataclass(frozen=True)
class Shading:
    heading: str
    high: float
    tone: str


@dataclass(frozen=True)
class Shape:
    form: str
    tone: str
    x: float
    y: float
    width: float
    depth: float
    bow: float
    value: float
    shading: int
    brief: str
    text: str


@dataclass(frozen=True)
class Map:
    x: ValueAxis
    y: ValueAxis
    shapes: list[Shape]
    shadings: list[Shading]


#: In JSON each has a `sort`, which is its name here in snake case.
Drawing = Union[Bars, Intervals, Curves, Histogram, HeatMap, Card, Map]


@dataclass(frozen=True)
class Panel:
    drawing: Drawing
    title: str


@dataclass(frozen=True)
class Key:
    tone: str
    label: str


@dataclass(frozen=True)
class ChartSpec:
    """The program's `Chart`. This package's `Chart` is one that has been drawn."""

    name: str
    title: str
    panels: list[Panel]
    across: int
    keys: list[Key]
    footnote: str
    caption: str
    subtitle: str
    folded: bool
