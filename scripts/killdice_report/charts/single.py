"""Figures of one cell: how the fights end, and each metric's distribution."""

from __future__ import annotations

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.patches import Patch

from .. import wording
from ..manifest import SHARE, Manifest, Metric
from ..sweep import Floats
from . import style
from .style import Chart

# Past this many values, bars touch and points lose their markers.
_MOST_SEPARATE_VALUES = 40
_MOST_LABELLED_BARS = 10
# Values in a tail that is rarer than this would only squeeze the rest.
_RAREST_TAIL = 1e-4


def endings(manifest: Manifest, summary: pd.DataFrame) -> Chart:
    """A bar for each way to end, then one for each other yes/no metric."""
    chances = [metric for metric in manifest.metrics.values() if metric.is_chance]
    chances.sort(key=lambda metric: metric.type != "ending")
    data = summary.loc[[metric.name for metric in chances], ["mean", "ci_low", "ci_high"]]
    labels = [metric.label for metric in chances]
    ways = sum(metric.type == "ending" for metric in chances)
    mixed = 0 < ways < len(chances)
    title = "How the fights end" if ways else "How it ends"

    figure = style.new_figure(title, 1.0 + 0.3 * mixed + 1.2 * style.rows_height(labels))
    axes = figure.subplots()
    colours = [style.BLUE] * ways + [style.ORANGE if mixed else style.BLUE] * (len(chances) - ways)
    axes.barh(range(len(data)), data["mean"], height=0.66, color=colours)
    style.add_intervals(axes, range(len(data)), data["ci_low"], data["ci_high"], color=style.INK)
    for row, (metric, figures) in enumerate(zip(chances, data.to_numpy())):
        style.note_row(axes, row, wording.estimate(metric, *figures))
    style.name_rows(axes, labels)
    style.scale_for(axes.xaxis, chances[0], ticks=4)
    axes.set_xlim(0, 1)
    if mixed:
        axes.axhline(ways - 0.5, color=style.FAINT)
        style.add_key(figure, [
            Patch(color=style.BLUE, label="Endings, which add up to 100%"),
            Patch(color=style.ORANGE, label="Other chances"),
        ])
    caption = "Each bar is a chance."
    if manifest.engine != "exact":
        caption += " The black line at its end is the 95% interval, often too short to see."
    return Chart("endings", title, caption, figure, data.reset_index())


def likely_span(rows: pd.DataFrame) -> tuple[int, int]:
    """The least and the greatest value worth drawing, from rows of distributions.csv."""
    at_most = 1 - rows["at_least"] + rows["probability"]
    values = rows["value"][(rows["at_least"] >= _RAREST_TAIL) & (at_most >= _RAREST_TAIL)]
    return int(values.min()), int(values.max())


def add_bars(axes: Axes, values: Floats, heights: Floats, base: float, span: int) -> None:
    """A histogram as one collection, which draws far faster than a patch for each bar."""
    half = 0.42 if span <= _MOST_SEPARATE_VALUES else 0.5
    corners = [
        [(x - half, base), (x - half, base + top), (x + half, base + top), (x + half, base)]
        for x, top in zip(values, heights)
    ]
    axes.add_collection(PolyCollection(corners, facecolor=style.BLUE, linewidth=0))


def distribution(metric: Metric, rows: pd.DataFrame, mean: float) -> Chart:
    """The chance of each value, beside the chance of at least that value."""
    low, high = likely_span(rows)
    data = rows.set_index("value")[["probability", "at_least"]]
    data = data.reindex(pd.Index(np.arange(low, high + 1), name="value"))
    data = data.assign(probability=data["probability"].fillna(0), at_least=data["at_least"].bfill())
    data = data.reset_index()

    figure = style.new_figure(metric.label, 2.7)
    exactly, at_least = figure.subplots(1, 2, sharex=True)
    _draw_exactly(exactly, data)
    marker = "o" if len(data) <= _MOST_SEPARATE_VALUES else ""
    at_least.plot(data["value"], data["at_least"], color=style.VERMILION, marker=marker, ms=4)
    at_least.set(title="Chance of at least", ylim=(0, 1.05), xlim=(low - 0.7, high + 0.7))
    for axes in (exactly, at_least):
        axes.set_xlabel(metric.heading)
        style.whole_ticks(axes.xaxis, 10 if high < 100 else 6)
        style.scale_for(axes.yaxis, SHARE)
    caption = f"{metric.help} The average is {wording.amount(metric, mean)}."
    if rows["value"].min() < low or rows["value"].max() > high:
        caption += f" Tails rarer than 1 in {1 / _RAREST_TAIL:,.0f} are not drawn."
    return Chart(f"distribution-{metric.name}", metric.label, caption, figure, data)


def _draw_exactly(axes: Axes, data: pd.DataFrame) -> None:
    add_bars(axes, data["value"], data["probability"], 0, len(data))
    tallest = data["probability"].max()
    axes.set(title="Chance of exactly", ylim=(0, 1.12 * tallest))
    if len(data) > _MOST_LABELLED_BARS:
        return
    for value, chance in zip(data["value"], data["probability"]):
        if chance > 0:
            text = "100" if chance == 1 else wording.odds(chance)
            axes.text(value, chance + tallest / 60, text, ha="center", va="bottom", size=8)
