"""Which figures a folder gets, in the order of the page, and which of them are folded away."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from .charts import balance, curves, intervals, points, sensitivity, single
from .charts.card import odds_card
from .charts.effects import sweep_effects
from .charts.ground import table_from_above
from .charts.maps import heat_map, small_multiples
from .charts.style import Chart, add_to_title
from .charts.town import town_map
from .folder import Results
from .sweep import Sweep, spread_out

#: Figures that are shown or folded together, as the losses of the two sides are.
Group = list[Chart]

_MOST_OPEN = 3


def charts_of(results: Results) -> list[Chart]:
    """The groups come by importance, and each is open if there is still room for all of it."""
    if results.manifest.command not in ("run", "sweep"):
        groups = [[chart] for chart in _analysis_charts(results)]
        groups.insert(_MOST_OPEN - 1, _scenery(results))
    elif "axes" in results.brief.drawing:
        groups = _sweep_groups(Sweep(results))
    else:  # no trial fits the given test
        groups = []
    shown: list[Chart] = []
    folded: list[Chart] = []
    for group in groups:
        fits = len(shown) + len(group) <= _MOST_OPEN
        for chart in group:
            if results.manifest.given:
                add_to_title(chart.figure, results.manifest.given)
            (shown if fits and not chart.folded else folded).append(chart)
    return shown + _folded(folded)


def _folded(charts: list[Chart]) -> list[Chart]:
    return [replace(chart, folded=True) for chart in charts]


def _scenery(results: Results, sweep: Sweep | None = None) -> Group:
    """A figure of each piece of scenery that the brief has."""
    pieces = results.brief.scenery
    charts = []
    if "ground" in pieces and sweep:
        charts.append(table_from_above(sweep, pieces["ground"]))
    if "town" in pieces:
        charts.append(town_map(pieces["town"], sweep.drawing["first"]["words"] if sweep else ""))
    return charts


def _analysis_charts(results: Results) -> list[Chart]:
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
    indices = sensitivity.ranked_indices(results)
    ranked = indices.data["parameter"].tolist()
    return [sensitivity.spread(results), indices, sensitivity.effects(results, ranked)]


def _sweep_groups(sweep: Sweep) -> list[Group]:
    scenery = _scenery(sweep.results, sweep)
    if not sweep.axes:
        return _run_groups(sweep, scenery)
    if len(sweep.axes) == 1:
        return _line_groups(sweep, scenery)
    if len(sweep.axes) == 2:
        return [[heat_map(sweep), odds_card(sweep)], scenery]
    return [[small_multiples(sweep), sweep_effects(sweep)], scenery]


def _run_groups(sweep: Sweep, scenery: Group) -> list[Group]:
    metrics = list(sweep.manifest.metrics.values())
    only = np.array([0])
    found = sweep.distributions(only, metrics)
    counts = [metric for metric in metrics if not metric.is_chance]
    rows = {metric.name: found[found["metric"] == metric.name] for metric in counts}
    distributions = {
        metric.name: single.distribution(sweep, metric, rows[metric.name])
        for metric in counts
        if len(rows[metric.name]) > 1 or metric == sweep.metric
    }
    endings = []
    if len(counts) < len(metrics):
        endings.append(single.endings(sweep, sweep.summary(only, metrics).droplevel("cell")))

    def take(names: list[str]) -> Group:
        return [distributions.pop(name) for name in names if name in distributions]

    own, chief = take([sweep.metric.name]), take(sweep.drawing["counts"])
    leading = [endings, scenery] if sweep.metric.is_chance else [own, scenery, endings]
    return [*leading, chief, _folded(list(distributions.values()))]


def _line_groups(sweep: Sweep, scenery: Group) -> list[Group]:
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
    endings = [curves.shifting_endings(sweep, whole.part(steps), ways, summary)] if ways else []
    shifts = curves.shifting_distributions(sweep)
    rest = [curves.other_curves(whole.part(steps), others, summary)] if others else []
    detail, more = (endings, shifts) if sweep.metric.is_chance else (shifts, endings)
    return [[curves.curve(sweep, steps, summary)], detail, scenery, more, _folded(rest)]
