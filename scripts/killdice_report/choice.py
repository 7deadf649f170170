"""Which figures a folder gets, in the order of the page."""

from __future__ import annotations

import numpy as np

from .charts import balance, curves, intervals, points, sensitivity, single
from .charts.card import odds_card
from .charts.effects import sweep_effects
from .charts.ground import scenery_charts
from .charts.maps import heat_map, small_multiples
from .charts.style import Chart
from .folder import Results
from .sweep import Sweep, spread_out


def charts_of(results: Results) -> list[Chart]:
    command = results.manifest.command
    if command == "balance":
        return [balance.candidates(results)]
    if command == "compare":
        return [intervals.differences(results)]
    if command == "check":
        return [intervals.verdicts(results)]
    if command == "matchups":
        return [points.mix(results), points.pairs(results)]
    if command == "price":
        has_pairs = "pairs" in results.brief.drawing
        return [points.prices(results), *([points.pairs(results)] if has_pairs else [])]
    if command == "sensitivity":
        indices = sensitivity.ranked_indices(results)
        ranked = indices.data["parameter"].tolist()
        return [sensitivity.spread(results), indices, sensitivity.effects(results, ranked)]
    if "axes" not in results.brief.drawing:  # no trial fits the given test
        return []
    sweep = Sweep(results)
    if not sweep.axes:
        return _run_charts(sweep)
    if len(sweep.axes) == 1:
        charts = _line_charts(sweep)
    elif len(sweep.axes) == 2:
        charts = [heat_map(sweep), odds_card(sweep)]
    else:
        charts = [small_multiples(sweep), sweep_effects(sweep)]
    return charts + scenery_charts(sweep)


def _run_charts(sweep: Sweep) -> list[Chart]:
    metrics = list(sweep.manifest.metrics.values())
    only = np.array([0])
    found = sweep.distributions(only, metrics)
    counts = [metric for metric in metrics if not metric.is_chance]
    counts.sort(key=lambda metric: metric != sweep.metric)
    rows = {metric.name: found[found["metric"] == metric.name] for metric in counts}
    distributions = [
        single.distribution(sweep, metric, rows[metric.name])
        for metric in counts
        if len(rows[metric.name]) > 1 or metric == sweep.metric
    ]
    endings = []
    if len(counts) < len(metrics):
        endings.append(single.endings(sweep, sweep.summary(only, metrics).droplevel("cell")))
    leading = 0 if sweep.metric.is_chance else 1
    return [*distributions[:leading], *scenery_charts(sweep), *endings, *distributions[leading:]]


def _line_charts(sweep: Sweep) -> list[Chart]:
    whole = sweep.axes[0]
    most = curves.MOST_ROWS if whole.numbers is None else curves.MOST_POINTS
    steps = spread_out(len(whole), most)
    metrics = list(sweep.manifest.metrics.values())
    summary = sweep.summary(sweep.rows[steps], metrics)
    ways = [metric for metric in metrics if metric.type == "ending"]
    others = [
        metric for metric in metrics
        if metric != sweep.metric and metric not in ways and summary.loc[metric.name]["mean"].any()
    ]
    charts = [curves.curve(sweep, steps, summary)]
    if ways:
        charts.append(curves.shifting_endings(sweep, whole.part(steps), ways, summary))
    charts += curves.shifting_distributions(sweep)
    if others:
        charts.append(curves.other_curves(whole.part(steps), others, summary))
    return charts
