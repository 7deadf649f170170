"""The findings' own figures, in the reports' style."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from killdice_report.charts import style

from . import wording

# The lines differ in their markers as well as in colour.
_LOOKS = ((style.BLUE, "o"), (style.VERMILION, "s"), (style.GREEN, "^"))


def chance_bars(title: str, groups: Mapping[str, pd.Series]) -> Figure:
    """A panel for each group, with a bar for each label in its index."""
    labels = list(next(iter(groups.values())).index)
    figure = style.new_figure(title, 1.2 + style.rows_height(labels))
    panels = style.panels(figure, len(groups), len(groups), sharey=True)
    for axes, (heading, chances) in zip(panels, groups.items()):
        bars = axes.barh(range(len(chances)), chances, 0.66, color=style.BLUE)
        axes.bar_label(bars, [wording.odds(chance) for chance in chances], padding=3, size=9)
        axes.set(title=heading, xlim=(0, 1.15), xticks=[0, 0.5, 1])
        axes.xaxis.grid(True)
        style.as_percent(axes.xaxis)
        style.name_rows(axes, labels)
    return figure


def draw_lines(axes: Axes, lines: pd.DataFrame, across: str, up: str, chances: bool) -> None:
    """A line for each column, against the index."""
    for (name, line), (colour, marker) in zip(lines.items(), _LOOKS):
        axes.plot(line.index, line, color=colour, marker=marker, ms=4.5, label=name, clip_on=False)
    axes.set(xlabel=across, ylabel=up, ylim=(0, 1 if chances else None))
    axes.yaxis.grid(True)
    style.whole_ticks(axes.xaxis, 8)
    if chances:
        style.as_percent(axes.yaxis)


def line_figure(title: str, panels: int = 1) -> tuple[Figure, list[Axes]]:
    figure = style.new_figure(title, 3.6 if panels < 3 else 3.2)
    return figure, style.panels(figure, panels, panels, sharey=panels == 3)


def add_line_key(figure: Figure) -> None:
    style.add_key(figure, figure.axes[0].get_legend_handles_labels()[0])


def spreads(title: str, labels: Sequence[str], readings: pd.DataFrame) -> Figure:
    """A row for each row of `readings`, which has readings.csv's columns."""
    figure = style.new_figure(title, 1.5 + 1.3 * style.rows_height(labels))
    axes = figure.subplots()
    rows = range(len(labels))
    keys = [
        axes.barh(rows, readings["p95"] - readings["p05"], 0.5, left=readings["p05"],
                  color=style.SKY, label="Nine readings in ten"),
        *axes.plot(readings["p50"], rows, "|", color=style.INK, ms=16, mew=2, label="Median"),
        *axes.plot(readings["scenario"], rows, "D", color=style.VERMILION, mec="white", ms=8,
                   label="The defaults"),
    ]
    axes.axvline(wording.EVEN, color=style.GREY, linewidth=0.8, linestyle="--", zorder=0)
    axes.set(xlim=(-0.02, 1.02), xlabel="Attacker wins")
    style.as_percent(axes.xaxis)
    style.name_rows(axes, labels)
    style.add_key(figure, keys)
    return figure
