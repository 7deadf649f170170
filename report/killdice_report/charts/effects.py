"""Each parameter's average effect: a small panel for each, all on one scale."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np
import pandas as pd

from ..manifest import Metric
from ..sweep import Axis, Sweep, spread_out
from ..text import printable, shorten, wrap
from . import style
from .curves import MOST_POINTS, draw_means
from .style import Chart

#: An axis, with the `mean`, `ci_low` and `ci_high` of each of its steps.
Effect = tuple[Axis, pd.DataFrame]

_ACROSS = 3
_MOST_WORDS = 12
_PANEL_CHARACTERS = 22


def effect_curves(metric: Metric, effects: Sequence[Effect], caption: str) -> Chart:
    title = f"Each parameter's average effect on “{metric.label}”"
    across = 2 if len(effects) == 4 else min(_ACROSS, len(effects))
    figure = style.new_figure(title, 0.8 + 2.1 * math.ceil(len(effects) / across))
    frames = []
    for axes, (axis, data) in zip(style.panels(figure, len(effects), across, sharey=True), effects):
        steps = spread_out(len(axis), _MOST_WORDS if axis.numbers is None else MOST_POINTS)
        axis, data = axis.part(steps), data.iloc[steps]
        if axis.numbers is None:
            draw_means(axes, Axis("", axis.steps, np.arange(len(axis), dtype=float)), metric, data)
            axes.lines[0].set_linestyle("none")
            axes.set_xticks(range(len(axis)), **_word_ticks(axis, across))
            axes.set_xlim(-0.5, len(axis) - 0.5)
        else:
            draw_means(axes, axis, metric, data)
            if len(axis) <= 4:
                axes.set_xticks(axis.numbers, axis.steps)
            else:
                axes.locator_params(axis="x", nbins=6)
            axes.margins(x=0.1)
        axes.set_title(wrap(axis.heading, _PANEL_CHARACTERS * _ACROSS // across), size=9)
        frames.append(data.assign(parameter=axis.heading, step=axis.steps))
    figure.supylabel(wrap(metric.mean_heading, 30), size=10)
    data = pd.concat(frames, ignore_index=True)[["parameter", "step", "mean", "ci_low", "ci_high"]]
    return Chart("effects", title, caption, figure, data)


def _word_ticks(axis: Axis, across: int) -> dict[str, object]:
    """Level if they fit side by side, and otherwise aslant."""
    room = (_PANEL_CHARACTERS + 6) * _ACROSS // across // len(axis)
    if max(map(len, axis.steps)) <= room:
        return {"labels": [printable(step) for step in axis.steps], "size": 8}
    labels = [shorten(step, 16) for step in axis.steps]
    return {"labels": labels, "size": 8, "rotation": 30, "ha": "right", "rotation_mode": "anchor"}


def sweep_effects(sweep: Sweep) -> Chart:
    effects = []
    for axis, effect in zip(sweep.axes, sweep.drawing["effects"]):
        means = np.array(effect, dtype=float)
        effects.append((axis, pd.DataFrame({"mean": means, "ci_low": np.nan, "ci_high": np.nan})))
    caption = "Each point is the average over all the values of the other parameters."
    if np.isnan(sweep.means).any():
        caption += (
            " So that skipped cells do not tilt a curve, it uses only the settings of the others "
            "that ran all along it, if there are any."
        )
    chart = effect_curves(sweep.metric, effects, caption)
    chart.figure.axes[0].set_ylim(style.with_zero(chart.data["mean"]))
    style.add_margin(chart.figure, sweep.drawing["margin"])
    return chart
