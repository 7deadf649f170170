"""The report of a sweep, with figures to suit the number of its axes."""

from __future__ import annotations

import numpy as np

from . import wording
from .charts import curves
from .charts.card import is_fair, odds_card
from .charts.effects import average_effect, sweep_effects
from .charts.maps import Plane, heat_map, small_multiples
from .charts.style import Chart
from .content import MOST_TABLE_ROWS, Content, Table
from .folder import Results
from .manifest import Metric
from .run_content import effort, ground_charts, reasons_table, run_content
from .sweep import VARIED, Axis, Places, Sweep, spread_out

# A table of more cells than this is folded away, under one of the notable cells.
_MOST_OPEN_ROWS = 30
_NOTABLE_CELLS = 10
_MOST_SHIFTS = 2


def sweep_content(results: Results) -> Content:
    sweep = Sweep(results)
    if not sweep.axes:
        return run_content(sweep)
    if len(sweep.axes) == 1:
        charts = _line_charts(sweep)
    elif len(sweep.axes) == 2:
        plane = Plane(sweep.axes[0], sweep.axes[1], sweep.means)
        charts = [heat_map(sweep.metric, plane), odds_card(sweep.manifest, plane)]
    else:
        charts = [small_multiples(sweep), sweep_effects(sweep)]
    tables = [*_cell_tables(sweep), *reasons_table(sweep)]
    charts += ground_charts(sweep)
    return Content(_answer(sweep), charts, tables, sweep.changed_values, effort(sweep))


def _line_charts(sweep: Sweep) -> list[Chart]:
    whole = sweep.axes[0]
    most = curves.MOST_ROWS if whole.numbers is None else curves.MOST_POINTS
    steps = spread_out(len(whole), most)
    axis = whole.part(steps)
    metrics = list(sweep.manifest.metrics.values())
    summary = sweep.summary(sweep.rows[steps], metrics)
    ways = [metric for metric in metrics if metric.type == "ending"]
    others = [
        metric for metric in metrics
        if metric != sweep.metric and metric not in ways and summary.loc[metric.name]["mean"].any()
    ]
    charts = [curves.curve(sweep, axis, summary)]
    if ways:
        charts.append(curves.shifting_endings(axis, ways, summary))
    charts += curves.shifting_distributions(sweep, _shifting(sweep.metric, metrics))
    if others:
        charts.append(curves.other_curves(axis, others, summary))
    return charts


def _shifting(interest: Metric, metrics: list[Metric]) -> list[Metric]:
    """A yes/no metric has no shape to show, so the casualties stand in for it."""
    if not interest.is_chance:
        return [interest]
    counts = [metric for metric in metrics if not metric.is_chance]
    return ([metric for metric in counts if metric.unit == "men"] or counts)[:_MOST_SHIFTS]


def _margin(sweep: Sweep, place: int) -> float:
    """The margin of error in a cell, by its place in the flattened grid."""
    if sweep.margins is not None:
        return float(sweep.margins.flat[place])
    if not sweep.metric.is_chance or sweep.manifest.engine == "exact":
        return 0.0
    # With no intervals to hand, a bound that holds for any chance from so many trials.
    return float(1 / np.sqrt(sweep.cells["trials"][sweep.rows.flat[place]]))


def _amount(sweep: Sweep, place: int) -> str:
    return wording.amount(sweep.metric, float(sweep.means.flat[place]), _margin(sweep, place))


def _weightiest(sweep: Sweep) -> Axis:
    """The axis whose average effect has the widest swing."""
    effects = [average_effect(sweep.means, dimension) for dimension in range(len(sweep.axes))]
    return sweep.axes[int(np.argmax([np.nanmax(means) - np.nanmin(means) for means in effects]))]


def _answer(sweep: Sweep) -> str:
    metric = sweep.metric
    ends = int(np.nanargmin(sweep.means)), int(np.nanargmax(sweep.means))
    low, high = (_amount(sweep, place) for place in ends)
    suffix = "of the time" if metric.is_chance else "on average"
    cells = wording.count_of(len(sweep.ran), "cell")
    if low == high:
        where = f"each of the {cells}" if len(sweep.ran) > 1 else "the one cell"
        return f"{metric.label}: {low} {suffix}, in {where} that ran."
    if len(sweep.axes) <= 2:
        first, last = (sweep.describe(int(sweep.rows.flat[place])) for place in ends)
        answer = f"{metric.label}: from {low} {suffix} ({first}) to {high} ({last})"
    else:
        answer = f"{metric.label}: from {low} to {high} {suffix}"
        answer += f", depending most on {wording.in_running_text(_weightiest(sweep).heading)}"
    fair = int(is_fair(sweep.means).sum())
    crosses_even = sweep.means.flat[ends[0]] < wording.EVEN < sweep.means.flat[ends[1]]
    if not metric.is_chance or not (fair or crosses_even):
        return f"{answer}."
    verb = "is" if fair <= 1 else "are"
    bounds = "{:.0%} to {:.0%}".format(*wording.FAIR)
    return f"{answer}; {f'{fair:,}' if fair else 'none'} of the {cells} {verb} fair, at {bounds}."


def _cell_table(sweep: Sweep, title: str, places: Places, folded: bool = False) -> Table:
    names = [name for name, value in sweep.changed_values.items() if value == VARIED]
    rows = []
    for place in places:
        cell = sweep.cells.iloc[sweep.rows.flat[place]]
        mean = float(sweep.means.flat[place])
        figure = "skipped"
        if not np.isnan(mean):
            figure = wording.with_margin(sweep.metric, mean, _margin(sweep, place))
        settings = [cell[n] if n == "label" else wording.value_text(cell[n]) for n in names]
        rows.append([*settings, figure])
    parameters = [sweep.manifest.parameter(name) for name in names]
    headings = ["Case" if term.name == "label" else term.heading for term in parameters]
    headings.append(sweep.metric.mean_heading)
    words = [column for column, parameter in enumerate(parameters) if not parameter.is_number]
    return Table(title, headings, rows, words=words, folded=folded)


def _cell_tables(sweep: Sweep) -> list[Table]:
    means = sweep.means.ravel()
    tables = []
    if len(means) > _MOST_OPEN_ROWS:
        # NaN sorts last, so skipped cells are never among these.
        count = min(_NOTABLE_CELLS, len(sweep.ran))
        if sweep.metric.is_chance:
            nearest = np.argsort(np.abs(means - wording.EVEN), kind="stable")[:count]
            tables.append(_cell_table(sweep, "The cells nearest an even chance", nearest))
        else:
            for title, sign in (("The highest cells", -1), ("The lowest cells", 1)):
                order = np.argsort(sign * means, kind="stable")
                tables.append(_cell_table(sweep, title, order[:count]))
    if len(means) <= MOST_TABLE_ROWS:
        tables.append(_cell_table(sweep, "Every cell", np.arange(len(means)), folded=bool(tables)))
    return tables
