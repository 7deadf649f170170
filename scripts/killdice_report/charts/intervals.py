"""Figures of estimates with their intervals: balance, compare and check."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from ..folder import Results
from ..text import shorten, wrap
from . import style
from .curves import MOST_ROWS
from .style import Chart

#: A colour and a marker, so that neither has to be told apart alone.
Mark = tuple[str, str]
_GOOD: Mark = (style.BLUE, "o")
_UNSURE: Mark = (style.GREY, "D")
_BAD: Mark = (style.VERMILION, "X")

_MOST_SETTING_COLUMNS = 7
_SETTING_CHARACTERS = 56


def _draw_intervals(
    axes: Axes, figures: pd.DataFrame, words: Sequence[str], marks: dict[str, Mark]
) -> None:
    """A row for each (estimate, low, high) in `figures`, marked according to its word."""
    middle, low, high = figures.to_numpy(dtype=float).T
    for word, (colour, marker) in marks.items():
        rows = np.flatnonzero(np.asarray(words) == word)
        style.add_intervals(axes, rows, low[rows], high[rows], color=colour, linewidth=1.8)
        axes.plot(middle[rows], rows, marker, color=colour, ms=6, label=word)


def _keys(words: Sequence[str], marks: dict[str, Mark], labels: Sequence[str]) -> list[Artist]:
    return [
        Line2D([], [], color=colour, marker=marker, linestyle="", label=label)
        for (word, (colour, marker)), label in zip(marks.items(), labels)
        if word in words
    ]


def _write_settings(axes: Axes, headings: list[str], rows: list[list[str]]) -> None:
    room = _SETTING_CHARACTERS // len(headings)
    for row, values in enumerate(rows):
        for column, value in enumerate(values):
            axes.text(column, row, shorten(value, room), ha="center", va="center", size=style.SMALL)
    words = [word for heading in headings for word in heading.split()]
    if max(map(len, words)) < room:
        labels, rotation = [wrap(heading, room - 1, 4) for heading in headings], 0
    else:
        labels, rotation = [wrap(heading, 16) for heading in headings], 90
    axes.set_xticks(range(len(headings)), labels, size=7.5, rotation=rotation)
    axes.set(xlim=(-0.5, len(headings) - 0.5), ylim=(len(rows) - 0.5, -0.5), yticks=[])
    axes.xaxis.tick_top()
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)


def candidates(results: Results) -> Chart:
    manifest, drawing = results.manifest, results.brief.drawing
    metric = manifest.metric()
    target, tolerance = float(manifest.analysis["target"]), float(manifest.analysis["tolerance"])
    data = results.table("balance").head(MOST_ROWS)
    # Each is a rank, the settings, a figure and a verdict.
    rows = drawing["rows"][:MOST_ROWS]
    names, values = drawing["settings"], [row[1:-2] for row in rows]
    if not 0 < len(names) <= _MOST_SETTING_COLUMNS:
        names, values = ["Rank"], [row[:1] for row in rows]
    title = "The settings nearest the target"
    figure = style.new_figure(title, 2.0 + style.ROW_HEIGHT * len(data))
    settings, axes = figure.subplots(1, 2, width_ratios=[min(1.3, 0.3 + 0.25 * len(names)), 1])
    _write_settings(settings, names, values)

    marks = {"yes": _GOOD, "unsure": _UNSURE, "no": _BAD}
    figures = data[["estimate", "ci_low", "ci_high"]]
    band = axes.axvspan(target - tolerance, target + tolerance, color=style.BAND, linewidth=0,
                        label="Target band", zorder=0)
    axes.axvline(target, color=style.ORANGE, linewidth=1)
    _draw_intervals(axes, figures, data["within"].tolist(), marks)
    for row, (*_, found, _) in enumerate(rows):
        style.note_row(axes, row, found)
    style.name_rows(axes, [""] * len(data))
    style.scale_for(axes.xaxis, metric, ticks=4)
    axes.margins(x=0.12)
    axes.set_xlabel(wrap(metric.mean_heading, 34))
    labels = ["Within it", "Too close to call", "Outside it"]
    style.add_key(figure, [band, *_keys(data["within"].tolist(), marks, labels)])
    caption = "The nearest is at the top."
    if manifest.engine != "exact":
        caption += " Lines are 95% intervals, from fresh trials that played no part in the search."
    return Chart("candidates", title, caption, figure, data)


def differences(results: Results) -> Chart:
    """Chances and averages have a panel each, as their units differ."""
    manifest, rows = results.manifest, results.table("compare")
    is_chance = rows["metric"].map(lambda name: manifest.metric(name).is_chance).astype(bool)
    groups = [group for group in (rows[is_chance], rows[~is_chance]) if len(group)]
    title = "What changes from A to B"
    figure = style.new_figure(title, 0.9 + 0.7 * len(groups) + style.ROW_HEIGHT * len(rows))
    ratios = [len(group) for group in groups]
    marks = {"yes": _GOOD, "no": _UNSURE}
    for axes, group in zip(figure.subplots(len(groups), squeeze=False, height_ratios=ratios).flat,
                           groups):
        metrics = [manifest.metric(name) for name in group["metric"]]
        figures = group[["difference", "ci_low", "ci_high"]]
        scaled = figures * (100 if metrics[0].is_chance else 1)
        _draw_intervals(axes, scaled, group["differs"].tolist(), marks)
        axes.axvline(0, color=style.INK, linewidth=0.8, zorder=1)
        for row, metric in enumerate(metrics):
            style.note_row(axes, row, results.brief.drawing["differences"][metric.name])
        style.name_rows(axes, [metric.heading for metric in metrics], width=34)
        reach = 1.1 * scaled.abs().max().max() or 1
        unit = "percentage points" if metrics[0].is_chance else "each in its own unit"
        axes.set(xlim=(-reach, reach), xlabel=f"B minus A, {unit}")
        axes.locator_params(axis="x", nbins=6)
        axes.grid(True, linestyle=":")
    labels = ["Differs", "No difference shown"]
    style.add_key(figure, _keys(rows["differs"].tolist(), marks, labels))
    caption = f"A is {manifest.analysis['a']}, and B is {manifest.analysis['b']}."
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
    marks = {"pass": _GOOD, "unsure": _UNSURE, "fail": _BAD}
    axes.barh(range(len(data)), shares["high"] - shares["low"], left=shares["low"], height=0.5,
              color=style.BAND, edgecolor=style.ORANGE, linewidth=0.6)
    _draw_intervals(axes, shares.iloc[:, :3], data["verdict"].tolist(), marks)
    for row, note in enumerate(notes):
        style.note_row(axes, row, note)
    style.name_rows(axes, [""] * len(data))
    labels = [f"{shorten(scenario, 46)}\n{shorten(name, 46)}"
              for scenario, name in zip(data["scenario"], data["name"])]
    axes.set_yticks(range(len(data)), labels, size=style.SMALL)
    axes.set(xlim=(-0.08, 1.08), xticks=[])
    axes.spines[:].set_visible(False)
    band = Patch(facecolor=style.BAND, edgecolor=style.ORANGE, linewidth=0.6, label="Bounds")
    keys = _keys(data["verdict"].tolist(), marks, ["Pass", "Unsure", "Fail"])
    style.add_key(figure, [band, *keys])
    caption = "Each row has a scale of its own. It passes if its whole interval is in its bounds."
    if len(data) < len(rows):
        caption += f" These are {len(data)} of {len(rows):,}, with any that did not pass first."
    return Chart("verdicts", title, caption, figure, data)
