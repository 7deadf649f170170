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


def name_rows(axes: Axes, labels: Sequence[str]) -> None:
    """Rows at 0, 1, 2... from the top."""
    axes.set_yticks(range(len(labels)), labels)
    axes.set_ylim(len(labels) - 0.5, -0.5)
    axes.tick_params(axis="y", length=0)


def draw_bars(axes: Axes, shares: pd.Series, texts: Sequence[str]) -> None:
    """A bar for each label in the index, with its text at its end."""
    axes.bar_label(axes.barh(range(len(shares)), shares, 0.66, color=style.BLUE), texts, padding=3,
                   size=9)
    name_rows(axes, shares.index)
    style.as_percent(axes.xaxis)


def chance_bars(title: str, groups: Mapping[str, pd.Series]) -> Figure:
    """A panel for each group, with a bar for each label in its index."""
    figure = style.new_figure(title, 1.2 + style.ROW_HEIGHT * max(map(len, groups.values())))
    panels = figure.subplots(1, len(groups), sharey=True)
    for axes, (heading, chances) in zip(panels, groups.items()):
        draw_bars(axes, chances, [wording.odds(chance) for chance in chances])
        axes.set(title=heading, xlim=(0, 1.15), xticks=[0, 0.5, 1])
        axes.xaxis.grid(True)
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
    return figure, list(figure.subplots(1, panels, squeeze=False, sharey=panels == 3)[0])


def add_line_key(figure: Figure) -> None:
    style.add_key(figure, figure.axes[0].get_legend_handles_labels()[0])


def spreads(title: str, labels: Sequence[str], readings: pd.DataFrame) -> Figure:
    """A row for each row of `readings`, which has readings.csv's columns."""
    figure = style.new_figure(title, 1.5 + 1.3 * style.ROW_HEIGHT * len(labels))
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
    name_rows(axes, labels)
    style.add_key(figure, keys)
    return figure
