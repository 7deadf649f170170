"""Figures of one cell: how the fights end, and each metric's distribution."""

from __future__ import annotations

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Patch

from ..manifest import SHARE, Metric
from ..sweep import Sweep
from ..text import sentences
from . import style
from .bins import MOST_SEPARATE_VALUES, RAREST_TAIL, Bins
from .style import Chart

# Numbers on bars that are nearer than this share of the axis would run together.
_LEAST_LABEL_GAP = 1 / 11


def endings(sweep: Sweep, summary: pd.DataFrame) -> Chart:
    """A bar for each way to end, then one for each other yes/no metric."""
    manifest = sweep.manifest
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
    for row, metric in enumerate(chances):
        style.note_row(axes, row, sweep.drawing["means"][metric.name])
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


def distribution(sweep: Sweep, metric: Metric, rows: pd.DataFrame) -> Chart:
    """The chance of each value, beside the chance of at least that value."""
    bins = Bins.covering(rows)
    data = rows.set_index("value")[["probability", "at_least"]].loc[bins.low:bins.high]
    if bins.width == 1:
        data = data.reindex(pd.Index(np.arange(bins.low, bins.high + 1), name="value"))
    data = data.assign(probability=data["probability"].fillna(0), at_least=data["at_least"].bfill())
    data = data.reset_index()

    figure = style.new_figure(metric.label, 2.7)
    exactly, at_least = figure.subplots(1, 2, sharex=True)
    _draw_exactly(exactly, bins, data, sweep.drawing["bars"][metric.name])
    at_least.plot(data["value"], data["at_least"], color=style.VERMILION, ms=4,
                  marker="o" if len(data) <= MOST_SEPARATE_VALUES else "",
                  drawstyle="default" if bins.width == 1 else "steps-pre")
    at_least.set(title="Chance of at least", ylim=(0, 1.05), xlim=bins.limits)
    for axes in (exactly, at_least):
        axes.set_xlabel(metric.heading)
        style.whole_ticks(axes.xaxis, bins.ticks(10))
        style.scale_for(axes.yaxis, SHARE)
    style.add_margin(figure, sweep.drawing["chance_margin"])
    caption = sentences(metric.help, f"The average is {sweep.drawing['means'][metric.name]}.")
    if rows["value"].min() < bins.low or rows["value"].max() > bins.high:
        caption += f" Tails rarer than 1 in {1 / RAREST_TAIL:,.0f} are not drawn."
    return Chart(sweep.file_name("distribution", metric), metric.label, caption, figure, data)


def _draw_exactly(
    axes: Axes, bins: Bins, data: pd.DataFrame, labels: list[tuple[int, str]]
) -> None:
    chances = bins.chances(data)
    bins.draw(axes, chances)
    title = "Chance of exactly" if bins.width == 1 else f"Chance of each range of {bins.width:,}"
    axes.set(title=title, ylim=(0, 1.12 * chances.max()))
    shown = [(bins.centre(value), text) for value, text in labels if bins.low <= value <= bins.high]
    gaps = np.diff([centre for centre, _ in shown])
    if (gaps < _LEAST_LABEL_GAP * np.ptp(bins.limits)).any():
        return
    for centre, text in shown:
        axes.text(centre, chances[centre] + chances.max() / 60, text, ha="center", va="bottom",
                  size=8)
