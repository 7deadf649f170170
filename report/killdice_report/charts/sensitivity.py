"""Figures of a sensitivity analysis: which rules matter, and how far the answer moves."""

from __future__ import annotations

import numpy as np
import pandas as pd

from ..folder import Results
from ..manifest import SHARE
from ..sweep import Axis
from ..text import sentences, wrap
from . import style
from .effects import Effect, effect_curves
from .style import Chart

_BAR = 0.36


def ranked_indices(results: Results) -> Chart:
    manifest, rows = results.manifest, results.table("sensitivity")
    data = rows.sort_values("total", ascending=False, kind="stable", ignore_index=True)
    labels = [manifest.parameter(name).label for name in data["parameter"]]
    title = f"Which rules matter most to “{manifest.metric().label}”"
    figure = style.new_figure(title, 1.5 + 1.25 * style.rows_height(labels))
    axes = figure.subplots()
    keys = []
    for index, shift, colour, label in (
        ("total", -_BAR / 2, style.BLUE, "Alone and with others (total)"),
        ("first_order", _BAR / 2, style.SKY, "Alone (first order)"),
    ):
        positions = np.arange(len(data)) + shift
        keys.append(axes.barh(positions, data[index].fillna(0), _BAR, color=colour, label=label))
        style.add_intervals(axes, positions, data[f"{index}_low"], data[f"{index}_high"],
                            color=style.INK, lw=1)
    style.name_rows(axes, labels)
    style.scale_for(axes.xaxis, SHARE)
    axes.set_xlim(0, max(0.05, 1.05 * data[["total", "total_high"]].max().max()))
    axes.set_xlabel("Share of the variation in the answer")
    style.add_key(figure, keys)
    caption = (
        "Sobol indices, with 95% intervals. A dark bar much longer than its light one is a rule "
        "whose effect depends on how the others are set."
    )
    return Chart("indices", title, caption, figure, data)


def _effect_of(results: Results, name: str, rows: pd.DataFrame) -> Effect:
    parameter = results.manifest.parameter(name)
    numbers = pd.to_numeric(rows["value"], errors="coerce").to_numpy(dtype=float)
    if np.isnan(numbers).any() or not rows["value"].is_unique:
        return Axis(parameter.heading, results.brief.drawing["steps"][name]), rows
    rows = rows.iloc[np.argsort(numbers)]
    return Axis(parameter.heading, rows["value"].tolist(), np.sort(numbers)), rows


def effects(results: Results, ranked: list[str]) -> Chart:
    """A panel for each parameter in `ranked`."""
    rows = results.table("effects")
    curves = [_effect_of(results, name, rows[rows["parameter"] == name]) for name in ranked]
    caption = (
        "Each point is the average over all the values of the other parameters, with its 95% "
        "interval. The panels are on one scale, and the rule that matters most comes first."
    )
    return effect_curves(results.manifest.metric(), curves, caption)


def spread(results: Results) -> Chart:
    """The metric of interest's row of readings.csv."""
    metric, rows = results.manifest.metric(), results.table("readings")
    labels = results.brief.drawing["spread"]
    data = rows[rows["metric"] == metric.name].reset_index(drop=True)
    row = data.iloc[0]
    title = "How far the answer moves across the readings"
    figure = style.new_figure(title, 2.3)
    axes = figure.subplots()
    keys = [
        *axes.plot(row[["min", "max"]], [0, 0], "|-", color=style.GREY, ms=12, zorder=1,
                   label="All", clip_on=False),
        axes.barh(0, row["p95"] - row["p05"], 0.5, left=row["p05"], color=style.SKY, zorder=2,
                  label="The middle 90%"),
        *axes.plot(row["p50"], 0, "|", color=style.INK, ms=20, mew=2, label="Median"),
        *axes.plot(row["scenario"], 0.45, "v", color=style.VERMILION, ms=10, clip_on=False,
                   label="The scenario as it stands"),
    ]
    marks = (("min", -0.4, "right"), ("max", -0.4, "left"), ("scenario", 0.8, "center"))
    for name, height, side in marks:
        if labels[name]:
            axes.text(row[name], height, f" {labels[name]} ", ha=side, va="center", size=9)
    style.scale_for(axes.xaxis, metric)
    axes.use_sticky_edges = False
    axes.margins(x=0.15)
    axes.set(ylim=(-0.7, 1), yticks=[], xlabel=wrap(metric.mean_heading, 70))
    if metric.is_chance:
        axes.set_xlim(-0.04, 1.04)
    axes.spines["left"].set_visible(False)
    style.add_key(figure, keys)
    style.add_margin(figure, labels["margin"])
    caption = sentences("A reading is one combination of the values that were tried.",
                        labels["note"])
    return Chart("readings", title, caption, figure, data)
