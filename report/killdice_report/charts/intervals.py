"""Figures of estimates with their intervals: compare and check, and their marks."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from ..folder import Results
from ..text import shorten
from . import style
from .curves import MOST_ROWS
from .style import Chart

#: A colour and a marker, so that neither has to be told apart alone.
Mark = tuple[str, str]
GOOD: Mark = (style.BLUE, "o")
UNSURE: Mark = (style.GREY, "D")
BAD: Mark = (style.VERMILION, "X")


def draw_intervals(
    axes: Axes, figures: pd.DataFrame, words: Sequence[str], marks: dict[str, Mark]
) -> None:
    """A row for each (estimate, low, high) in `figures`, marked according to its word."""
    middle, low, high = figures.to_numpy(dtype=float).T
    for word, (colour, marker) in marks.items():
        rows = np.flatnonzero(np.asarray(words) == word)
        style.add_intervals(axes, rows, low[rows], high[rows], color=colour, linewidth=1.8)
        axes.plot(middle[rows], rows, marker, color=colour, ms=6, label=word)


def keys_for(words: Sequence[str], marks: dict[str, Mark], labels: Sequence[str]) -> list[Artist]:
    return [
        Line2D([], [], color=colour, marker=marker, linestyle="", label=label)
        for (word, (colour, marker)), label in zip(marks.items(), labels)
        if word in words
    ]


def differences(results: Results) -> Chart:
    """Chances and averages have a panel each, as their units differ."""
    manifest, rows = results.manifest, results.table("compare")
    is_chance = rows["metric"].map(lambda name: manifest.metric(name).is_chance).astype(bool)
    groups = [group for group in (rows[is_chance], rows[~is_chance]) if len(group)]
    title = "What changes from A to B"
    figure = style.new_figure(title, 0.9 + 0.7 * len(groups) + style.ROW_HEIGHT * len(rows))
    ratios = [len(group) for group in groups]
    marks = {"yes": GOOD, "no": UNSURE}
    for axes, group in zip(figure.subplots(len(groups), squeeze=False, height_ratios=ratios).flat,
                           groups):
        metrics = [manifest.metric(name) for name in group["metric"]]
        figures = group[["difference", "ci_low", "ci_high"]]
        scaled = figures * (100 if metrics[0].is_chance else 1)
        draw_intervals(axes, scaled, group["differs"].tolist(), marks)
        axes.axvline(0, color=style.INK, linewidth=0.8, zorder=1)
        for row, metric in enumerate(metrics):
            style.note_row(axes, row, results.brief.drawing["differences"][metric.name])
        style.name_rows(axes, [metric.heading for metric in metrics], width=34)
        reach = 1.1 * scaled.abs().max().max() or 1
        unit = "percentage points" if metrics[0].is_chance else "each in its own unit"
        axes.set(xlim=(-reach, reach), xlabel=f"B minus A, {unit}")
        axes.locator_params(axis="x", nbins=6)
        style.as_plain_numbers(axes.xaxis)
        axes.grid(True, linestyle=":")
    labels = ["Differs", "No difference shown"]
    style.add_key(figure, keys_for(rows["differs"].tolist(), marks, labels))
    caption = "To the right of the line, B has more than A."
    if manifest.engine != "exact":
        caption += " The intervals hold all together, 95 times in 100."
    return Chart("differences", title, caption, figure, rows)


def verdicts(results: Results) -> Chart:
    """Each row has a scale of its own, which just holds its bounds and its interval."""
    rows = results.table("check")
    passed = rows["verdict"] == "pass"
    data = rows if len(rows) <= MOST_ROWS else pd.concat([rows[~passed], rows[passed]])
    notes = [results.brief.drawing["verdicts"][row] for row in data.index[:MOST_ROWS]]
    data = data.head(MOST_ROWS).reset_index(drop=True)
    figures = data[["estimate", "ci_low", "ci_high", "low", "high"]]
    least, span = figures.min(axis=1), figures.max(axis=1) - figures.min(axis=1)
    shares = figures.sub(least, axis=0).div(span.where(span > 0, np.nan), axis=0)
    shares[span == 0] = 0.5
    # An open bound runs off the edge.
    shares["low"] = shares["low"].mask(data["low"].isna(), -1)
    shares["high"] = shares["high"].mask(data["high"].isna(), 2)

    title = "Each expectation against its bounds"
    figure = style.new_figure(title, 1.0 + 0.5 * len(data))
    axes = figure.subplots()
    marks = {"pass": GOOD, "unsure": UNSURE, "fail": BAD}
    axes.barh(range(len(data)), shares["high"] - shares["low"], left=shares["low"], height=0.5,
              color=style.BAND, edgecolor=style.ORANGE, linewidth=0.6)
    draw_intervals(axes, shares.iloc[:, :3], data["verdict"].tolist(), marks)
    for row, note in enumerate(notes):
        style.note_row(axes, row, note)
    style.name_rows(axes, [""] * len(data))
    labels = [f"{shorten(scenario, 46)}\n{shorten(name, 46)}"
              for scenario, name in zip(data["scenario"], data["name"])]
    axes.set_yticks(range(len(data)), labels, size=style.SMALL)
    axes.set(xlim=(-0.08, 1.08), xticks=[])
    axes.spines[:].set_visible(False)
    band = Patch(facecolor=style.BAND, edgecolor=style.ORANGE, linewidth=0.6, label="Bounds")
    keys = keys_for(data["verdict"].tolist(), marks, ["Pass", "Unsure", "Fail"])
    style.add_key(figure, [band, *keys])
    caption = "Each row has a scale of its own. It passes if its whole interval is in its bounds."
    if len(data) < len(rows):
        caption += f" These are {len(data)} of {len(rows):,}, with any that did not pass first."
    return Chart("verdicts", title, caption, figure, data)
