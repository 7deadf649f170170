"""Figures along one axis: curves with intervals, and how the distributions shift."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Patch

from ..manifest import Metric
from ..sweep import Axis, Floats, Indices, Sweep, spread_out
from ..text import in_running_text, sentences, wrap
from . import style
from .bins import Bins
from .style import Chart

MOST_POINTS = 401
MOST_ROWS = 40
_MOST_MARKERS = 60
_MOST_RIDGES = 12
_MOST_STACKS = 21
_ACROSS = 3
_PANEL_TITLE_WIDTH = 22
# A narrower piece of a stacked bar has no room for its number.
_LEAST_LABELLED_SHARE = 0.05


def thinned_note(shown: int, count: int) -> str:
    return f" It shows {shown} of the {count:,} values." if shown < count else ""


def _rows_to_show(means: Floats, most: int) -> Indices:
    """Every step if there is room; otherwise skipped ones give way to those that ran."""
    ran = np.flatnonzero(~np.isnan(means))
    if len(means) <= most or len(ran) == 0:
        return spread_out(len(means), most)
    return ran[spread_out(len(ran), most)]


def draw_means(axes: Axes, axis: Axis, metric: Metric, data: pd.DataFrame) -> None:
    """Each step's `mean`, from `ci_low` to `ci_high`: a curve along numbers, or else rows."""
    skipped = data["mean"].isna().to_numpy()
    if axis.numbers is None:
        rows = np.arange(len(axis))
        axes.plot(data["mean"], rows, "o", color=style.BLUE, ms=5, clip_on=False)
        style.add_intervals(axes, rows, data["ci_low"], data["ci_high"], color=style.BLUE)
        style.name_rows(axes, axis.steps)
        style.scale_for(axes.xaxis, metric, ticks=4)
        axes.yaxis.grid(True, linestyle=":")
        for row in rows[skipped]:
            axes.axhspan(row - 0.5, row + 0.5, **style.SKIPPED)
        return
    size, bars = (4.5, style.BLUE) if len(axis) <= _MOST_MARKERS else (2, style.SKY)
    axes.plot(axis.numbers, data["mean"], "o-", color=style.BLUE, ms=size, linewidth=1.4)
    style.add_intervals(axes, axis.numbers, data["ci_low"], data["ci_high"], upright=True,
                        color=bars, linewidth=1, zorder=1)
    style.scale_for(axes.yaxis, metric)
    if np.array_equal(axis.numbers, axis.numbers.round()):
        style.whole_ticks(axes.xaxis)
    style.as_plain_numbers(axes.xaxis)
    _hatch_columns(axes, axis.numbers, np.flatnonzero(skipped))


def _hatch_columns(axes: Axes, numbers: Floats, steps: Indices) -> None:
    """One band for each unbroken run of these steps."""
    halves = np.diff(numbers) / 2
    edges = np.concatenate([numbers[:1] - halves[:1], numbers[:-1] + halves,
                            numbers[-1:] + halves[-1:]])
    for run in np.split(steps, np.flatnonzero(np.diff(steps) > 1) + 1):
        if len(run):
            axes.axvspan(edges[run[0]], edges[run[-1] + 1], **style.SKIPPED)


def _limits(data: pd.DataFrame) -> tuple[float, float]:
    return style.with_zero(data[["mean", "ci_low", "ci_high"]].to_numpy())


def _with_steps(axis: Axis, summary: pd.DataFrame) -> pd.DataFrame:
    data = summary[["mean", "ci_low", "ci_high"]].reset_index()
    data.insert(0, "step", np.resize(np.array(axis.steps, dtype=object), len(data)))
    return data


def curve(sweep: Sweep, steps: Indices, summary: pd.DataFrame) -> Chart:
    """The metric of interest at these steps, which are the part of the sweep in `summary`."""
    metric, axis = sweep.metric, sweep.axes[0].part(steps)
    data = _with_steps(axis, summary.loc[metric.name])
    in_rows = axis.numbers is None
    title = f"{metric.label}, by {in_running_text(axis.heading)}"
    figure = style.new_figure(title, 1.5 + style.rows_height(axis.steps) if in_rows else 4.0)
    axes = figure.subplots()
    draw_means(axes, axis, metric, data)
    along, across = ("x", "y") if in_rows else ("y", "x")
    axes.set(**{f"{along}label": wrap(metric.mean_heading, 42)})
    limits = (-0.02, 1.02) if metric.is_chance else _limits(data)
    axes.set(**{f"{along}lim": limits})
    keys = [style.skipped_key()] if data["mean"].isna().any() else []
    if metric.is_chance:
        line = axes.axvline if in_rows else axes.axhline
        keys.append(line(style.EVEN, color=style.ORANGE, linestyle="--", label="Even chance"))
    if in_rows:
        for row, step in enumerate(steps):
            style.note_row(axes, row, sweep.drawing["rows"][step])
    else:
        axes.set(**{f"{across}label": wrap(axis.heading, 70)})
    if keys:
        style.add_key(figure, keys)
    caption = "Each point is one cell"
    exact = sweep.manifest.engine == "exact"
    caption += "." if exact else ", with its 95% interval, which is often too short to see."
    caption += thinned_note(len(axis), len(sweep.axes[0]))
    return Chart("curve", title, caption, figure, data)


def other_curves(axis: Axis, metrics: Sequence[Metric], summary: pd.DataFrame) -> Chart:
    in_rows = axis.numbers is None
    title = f"Everything else, by {in_running_text(axis.heading)}"
    height = 0.9 + 0.8 * style.rows_height(axis.steps) if in_rows else 1.75
    figure = style.new_figure(title, 0.8 + height * math.ceil(len(metrics) / _ACROSS))
    for axes, metric in zip(style.panels(figure, len(metrics), _ACROSS, sharey=in_rows), metrics):
        draw_means(axes, axis, metric, summary.loc[metric.name])
        axes.set_title(wrap(metric.heading, _PANEL_TITLE_WIDTH), size=style.SMALL)
        axes.set(**{"xlim" if in_rows else "ylim": _limits(summary.loc[metric.name])})
        axes.locator_params(axis="x", nbins=3 if in_rows else 5)
    if not in_rows:
        figure.supxlabel(wrap(axis.heading, 70), size=10)
    caption = "The chance or the average of each other metric, each on a scale of its own."
    data = _with_steps(axis, summary.loc[[metric.name for metric in metrics]])
    return Chart("other-curves", title, caption, figure, data)


def _mark_skipped_row(axes: Axes, row: int) -> None:
    axes.axhspan(row - 0.4, row + 0.4, **style.SKIPPED)
    axes.text(
        0.5, row, "skipped", transform=axes.get_yaxis_transform(), ha="center", va="center",
        size=style.SMALL, bbox={"facecolor": "white", "linewidth": 0, "pad": 1},
    )


def _name_steps(axes: Axes, axis: Axis) -> None:
    style.name_rows(axes, axis.steps)
    if not axis.labelled:
        axes.set_ylabel(wrap(axis.heading, max(20, 4 * len(axis))))


def shifting_endings(
    sweep: Sweep, axis: Axis, ways: Sequence[Metric], summary: pd.DataFrame
) -> Chart:
    """A bar for each step, divided among the ways that a fight can end."""
    steps = _rows_to_show(summary.loc[ways[0].name]["mean"].to_numpy(), _MOST_STACKS)
    shown = axis.part(steps)
    data = pd.DataFrame({way.name: summary.loc[way.name]["mean"].to_numpy()[steps] for way in ways})
    title = "How the fights end"
    figure = style.new_figure(title, 1.4 + style.rows_height(shown.steps))
    axes = figure.subplots()
    left = np.zeros(len(data))
    cells = summary.loc[ways[0].name].index[steps]
    colours = style.series_colours(len(ways))
    for way, colour in zip(ways, colours):
        labels = sweep.drawing["endings"][way.name].split()
        shares = data[way.name].fillna(0).to_numpy()
        axes.barh(range(len(data)), shares, left=left, color=colour, edgecolor="white")
        for row in np.flatnonzero(shares >= _LEAST_LABELLED_SHARE):
            axes.text(left[row] + shares[row] / 2, row, labels[cells[row] - 1], ha="center",
                      va="center_baseline", size=style.SMALL, color=style.ink_on(colour))
        left = left + shares
    for row in np.flatnonzero(data.isna().all(axis=1)):
        _mark_skipped_row(axes, int(row))
    _name_steps(axes, shown)
    axes.set_xlim(0, 1)
    style.as_percent(axes.xaxis)
    style.add_key(figure, [Patch(color=c, label=way.label) for way, c in zip(ways, colours)])
    style.add_margin(figure, sweep.drawing["chance_margin"])
    data.insert(0, "step", shown.steps)
    caption = "Each bar is all the fights of one cell, divided by their ending, in percent."
    if len(shown) < len(axis):
        caption += " Not every cell has a bar."
    return Chart("endings", title, caption, figure, data)


def shifting_distributions(sweep: Sweep) -> list[Chart]:
    """For each of a few counts, a histogram for each step, one under another on one scale."""
    metrics = [sweep.manifest.metric(name) for name in sweep.drawing["shifting"]]
    if not metrics:
        return []
    steps = _rows_to_show(sweep.means, _MOST_RIDGES)
    found = sweep.distributions(sweep.rows[steps], metrics)
    return [_ridges(sweep, steps, m, found[found["metric"] == m.name]) for m in metrics]


def _ridges(sweep: Sweep, steps: Indices, metric: Metric, data: pd.DataFrame) -> Chart:
    axis, cells = sweep.axes[0].part(steps), sweep.rows[steps] + 1
    title = f"How the distribution shifts: {in_running_text(metric.label)}"
    figure = style.new_figure(title, 1.5 + 0.42 * max(len(axis), 3))
    axes = figure.subplots()
    bins = Bins.covering(data)
    tallest = max(bins.chances(own).max() for _, own in data.groupby("cell"))
    means = np.full(len(cells), np.nan)
    for row, cell in enumerate(cells):
        own = data[data["cell"] == cell]
        if own.empty:
            _mark_skipped_row(axes, row)
            continue
        # The rows run downwards, so a bar grows towards smaller y.
        bins.draw(axes, -0.85 * bins.chances(own) / tallest, row + 0.42)
        means[row] = (own["value"] * own["probability"]).sum()
    bases = np.arange(len(cells)) + 0.42
    axes.hlines(bases, *bins.limits, color=style.GREY, linewidth=0.5)
    keys = axes.plot(means, bases, "D", color=style.ORANGE, mec="white", ms=7, label="Average",
                     clip_on=False, zorder=3)
    _name_steps(axes, axis)
    axes.set(xlim=bins.limits, xlabel=metric.heading)
    style.whole_ticks(axes.xaxis, bins.ticks(12))
    style.add_key(figure, keys)
    caption = sentences(
        f"Each row is one cell, and each bar the chance of {bins.meaning}. All are on one scale."
        + thinned_note(len(axis), len(sweep.axes[0])),
        sweep.drawing["chance_margin"],
    )
    data = data.assign(step=data["cell"].map(dict(zip(cells, axis.steps))))
    return Chart(sweep.file_name("shift", metric), title, caption, figure, data)
