"""The finalists of `balance`, with a panel for each goal."""

from __future__ import annotations

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Patch

from ..folder import Results
from ..manifest import Metric
from ..text import shorten, wrap
from . import style
from .curves import MOST_ROWS
from .intervals import BAD, GOOD, UNSURE, draw_intervals, keys_for
from .style import Chart

_MOST_SETTING_COLUMNS = 7
_SETTING_CHARACTERS = 56
_MOST_GOALS = 4
_MARKS = {"yes": GOOD, "unsure": UNSURE, "no": BAD}


def _write_settings(axes: Axes, headings: list[str], rows: list[list[str]], width: int) -> None:
    room = width // len(headings)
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


def _goals(results: Results) -> list[pd.DataFrame]:
    """For each goal, a row for each finalist. Release 1.0.0 had one goal, and no goals.csv."""
    found = results.table("balance")
    if "goals" in results.tables:
        table = results.table("goals")
        count = len(table) // len(found)
        return [table.iloc[goal::count].head(MOST_ROWS) for goal in range(count)]
    analysis = results.manifest.analysis
    target, tolerance = float(analysis["target"]), float(analysis["tolerance"])
    return [found.head(MOST_ROWS).assign(metric=results.manifest.metric().name,
                                         low=target - tolerance, high=target + tolerance)]


def _draw_goal(axes: Axes, goal: pd.DataFrame, metric: Metric, ticks: int) -> None:
    draw_intervals(axes, goal[["estimate", "ci_low", "ci_high"]], goal["within"].tolist(), _MARKS)
    low, high = goal["low"].iloc[0], goal["high"].iloc[0]
    seen = goal[["estimate", "ci_low", "ci_high", "low", "high"]].stack()
    spare = 0.12 * (seen.max() - seen.min() or 1) if len(seen) else 1
    left, right = np.nan_to_num([seen.min() - spare, seen.max() + spare]) + [0, len(seen) == 0]
    # An open bound runs off the edge.
    axes.axvspan(np.fmax(low, left), np.fmin(high, right), color=style.BAND, linewidth=0, zorder=0)
    if np.isfinite(high - low):
        axes.axvline((low + high) / 2, color=style.ORANGE, linewidth=1)
    style.name_rows(axes, [""] * len(goal))
    style.scale_for(axes.xaxis, metric, ticks=ticks)
    axes.set_xlim(left, right)


def candidates(results: Results) -> Chart:
    manifest, drawing = results.manifest, results.brief.drawing
    every_goal = _goals(results)
    goals, is_alone = every_goal[:_MOST_GOALS], len(every_goal) == 1
    # Each is a rank, the settings, a figure for each goal and a verdict.
    rows = drawing["rows"][:MOST_ROWS]
    names = drawing["settings"]
    values = [row[1:1 + len(names)] for row in rows]
    if not 0 < len(names) <= _MOST_SETTING_COLUMNS:
        names, values = ["Rank"], [row[:1] for row in rows]
    title = "The settings nearest the " + ("target" if is_alone else "goals")
    figure = style.new_figure(title, (2.0 if is_alone else 2.6) + style.ROW_HEIGHT * len(rows))
    share = min(1.3, 0.3 + 0.25 * len(names)) if is_alone else 0.25 + 0.1 * len(names)
    widths = [share, *[1 / len(goals)] * len(goals)]
    settings, *panels = figure.subplots(1, len(widths), width_ratios=widths)
    _write_settings(settings, names, values, _SETTING_CHARACTERS // (1 if is_alone else 2))

    for number, (axes, goal) in enumerate(zip(panels, goals)):
        metric = manifest.metric(goal["metric"].iloc[0])
        _draw_goal(axes, goal, metric, 4 if is_alone else 2)
        heading = metric.mean_heading if is_alone else drawing["goals"][number]
        axes.set_xlabel(wrap(heading, 34 if is_alone else 48 // len(goals), 4),
                        size=10 if is_alone else style.SMALL)
    for row, (*_, found, _) in enumerate(rows if is_alone else []):
        style.note_row(panels[0], row, found)
    verdicts = [word for goal in goals for word in goal["within"]]
    band = Patch(color=style.BAND, linewidth=0, label="Target band")
    labels = ["Within it", "Too close to call", "Outside it"]
    style.add_key(figure, [band, *keys_for(verdicts, _MARKS, labels)])
    caption = "The nearest is at the top."
    if len(goals) < len(every_goal):
        caption += f" These are the first {len(goals)} of the {len(every_goal)} goals."
    if manifest.engine != "exact":
        caption += " Lines are 95% intervals, from fresh trials that played no part in the search."
    return Chart("candidates", title, caption, figure, results.table("balance").head(MOST_ROWS))
