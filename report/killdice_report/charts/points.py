"""The figures of `matchups` and `price`."""

from __future__ import annotations

import numpy as np
import pandas as pd

from ..folder import Results
from ..sweep import Axis
from ..text import wrap
from . import style
from .curves import MOST_ROWS
from .intervals import BAD, GOOD, UNSURE, draw_intervals, keys_for
from .maps import Plane, colours_for, draw_map
from .style import Chart

_SIDES = ("ours", "theirs")
_MARKS = {"in the mix": GOOD, "open": UNSURE, "not taken": BAD}
_STATES = {"cannot tell": "open", "as good": "open"}
_MAP_WIDTH = 4.4  # inches


def mix(results: Results) -> Chart:
    """For each side: how often to take each choice, and how it does against the other's mix."""
    metric, drawing = results.manifest.metric(), results.brief.drawing
    found = results.table("mix")
    # Each is a side, a choice, its share, its figure and whether it is dominated.
    words = [drawing["mix"][side] for side in _SIDES]
    parts = [found[found["side"] == side].head(len(own)) for side, own in zip(_SIDES, words)]
    title = "What each side should take"
    figure = style.new_figure(title, 2.3 + style.ROW_HEIGHT * sum(map(len, parts)))
    grid = figure.subplots(2, 2, sharex="col", height_ratios=[len(part) for part in parts])

    states: list[str] = []
    for (shares, scores), part, rows, heading in zip(grid, parts, words,
                                                     drawing["pairs"]["headings"]):
        shares.barh(range(len(part)), part["share"], height=0.6,
                    color=[style.SKY if own[2] in _STATES else style.BLUE for own in rows])
        for row, (share, own) in enumerate(zip(part["share"], rows)):
            shares.text(share + 0.02, row, own[2], va="center", size=style.SMALL)
            style.note_row(scores, row, own[3])
        style.name_rows(shares, [own[1] for own in rows], width=22)
        shares.set_title(wrap(heading, 60, 2), size=9, weight="bold")
        own_states = [_STATES.get(own[2], "in the mix" if share > 0 else "not taken")
                      for share, own in zip(part["share"], rows)]
        draw_intervals(scores, part[["estimate", "ci_low", "ci_high"]], own_states, _MARKS)
        states += own_states
        scores.axvline(float(results.manifest.analysis["value"]), color=style.ORANGE, linewidth=1)
        style.name_rows(scores, [""] * len(part))
        style.scale_for(scores.xaxis, metric, ticks=3)
        scores.margins(x=0.1)
    shares.set(xlim=(0, 1.45), xticks=[0, 0.5, 1], xlabel="How often to take it")
    style.as_percent(shares.xaxis)
    scores.set_xlabel(wrap(f"{metric.mean_heading} against the other side's mix", 30, 3))
    style.add_key(figure, keys_for(states, _MARKS, ["In the mix", "May be as good", "Not taken"]))
    caption = "The orange line is the result of best play. Ours want it high, and theirs low."
    data = pd.concat(parts)
    if len(data) < len(found):
        caption += f" These are the best {len(data)} of the {len(found):,} choices."
    return Chart("mix", title, caption, figure, data)


def pairs(results: Results) -> Chart:
    metric, grid = results.manifest.metric(), results.brief.drawing["pairs"]
    down, across = (Axis(*side) for side in zip(grid["headings"], grid["choices"]))
    means = np.array(grid["means"], dtype=float)
    plane = Plane(down, across, means, np.array(grid["labels"]), np.zeros(means.shape, dtype=bool))
    title = f"{metric.label}, for each pair"
    height = max(1.6, 0.32 * len(down))
    figure = style.new_figure(title, 1.8 + height)
    axes = figure.subplots()
    colours = colours_for(metric, means if np.isfinite(means).any() else np.zeros(1))
    draw_map(axes, plane, metric, colours, (_MAP_WIDTH, height), with_even_line=False)
    axes.set_xlabel(wrap(across.heading, 60))
    axes.set_ylabel(wrap(down.heading, int(13 * height), 3))
    bar = figure.colorbar(colours, ax=axes, fraction=0.04, pad=0.02)
    bar.outline.set_visible(False)
    if metric.is_chance:
        style.as_percent(bar.ax.yaxis)
    else:
        style.as_plain_numbers(bar.ax.yaxis)
    style.add_margin(figure, grid["margin"])

    caption = "Darker is more."
    if colours.cmap is style.CHANCES:
        caption = "Blue is above an even chance, and orange below."
    if "note" in grid:
        caption += " " + grid["note"]
    if grid["cut"]:
        caption += f" It shows the first {len(down)} by {len(across)}; matchups.csv has them all."
    return Chart("matchups", title, caption, figure, plane.frame())


def prices(results: Results) -> Chart:
    found = results.table("prices")
    data = found.head(MOST_ROWS)
    units = data["unit"].tolist()
    title = "What each unit should cost"
    figure = style.new_figure(title, 1.3 + style.rows_height(units))
    axes = figure.subplots()
    rows = np.arange(len(data))
    axes.barh(rows, data["price"].fillna(0), height=0.6, color=style.SKY)
    style.add_intervals(axes, rows, data["price_low"], data["price_high"], color=style.INK)
    for row in rows:
        style.note_row(axes, row, results.brief.drawing["prices"][row])
    style.name_rows(axes, units)
    axes.set_xlabel("Points each")
    axes.xaxis.grid(True)
    style.as_plain_numbers(axes.xaxis)
    caption = "Equal budgets at these prices come nearest to an even fight over all the pairs."
    if len(data) < len(found):
        caption += f" These are the first {len(data)} of {len(found)} units."
    return Chart("prices", title, caption, figure, data)
