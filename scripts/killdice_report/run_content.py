"""The report of one cell."""

from __future__ import annotations

import math

import numpy as np
import pandas as pd

from . import wording
from .charts import single
from .charts.ground import table_from_above
from .charts.style import Chart
from .content import Content, Table
from .manifest import Manifest, Metric
from .sweep import Sweep

_MOST_REASONS = 20


def ground_charts(sweep: Sweep) -> list[Chart]:
    """A barrage's table, in the first cell that ran; nothing for the other kinds."""
    if not sweep.manifest.ground:
        return []
    cell = int(sweep.ran["cell"].iloc[0])
    men = sweep.results.table("men", ["cell", "man", "x", "y", "probability"], cells={cell})
    return [table_from_above(sweep.manifest.ground, men, sweep.describe(cell - 1))]


def reasons_table(sweep: Sweep) -> list[Table]:
    """Why cells were skipped, or fell short of --precision."""
    noted = sweep.cells[sweep.cells["reason"] != ""]
    if noted.empty:
        return []
    counts = noted.groupby(["status", "reason"], sort=False).size()
    shown = counts.head(_MOST_REASONS)
    rows = [
        ["Skipped" if status == "skipped" else "Ran", f"{count:,}", reason]
        for (status, reason), count in shown.items()
    ]
    note = f"The first {len(shown)} of {len(counts):,} reasons." if len(shown) < len(counts) else ""
    title = "Cells that were skipped or fell short"
    return [Table(title, ("Status", "Cells", "Reason"), rows, note, words=(0, 2))]


def effort(sweep: Sweep) -> str:
    trials = sweep.ran["trials"].dropna()
    if trials.empty:
        return ""
    fewest, most = int(trials.min()), int(trials.max())
    text = wording.count_of(most, "trial")
    text = text if fewest == most else f"{fewest:,} to {text}"
    if not sweep.axes:
        return f"From {text}."
    return f"From {text} in each cell, which is one combination of settings."


def run_content(sweep: Sweep) -> Content:
    manifest = sweep.manifest
    metrics = list(manifest.metrics.values())
    only = np.array([0])
    summary = sweep.summary(only, metrics).droplevel("cell")
    found = sweep.distributions(only, metrics)
    counts = [metric for metric in metrics if not metric.is_chance]
    counts.sort(key=lambda metric: metric != sweep.metric)
    rows = {metric.name: found[found["metric"] == metric.name] for metric in counts}
    distributions = [
        single.distribution(metric, rows[metric.name], summary.loc[metric.name, "mean"])
        for metric in counts
        if len(rows[metric.name]) > 1 or metric == sweep.metric
    ]
    leading = 0 if sweep.metric.is_chance else 1
    charts = [
        *distributions[:leading],
        *ground_charts(sweep),
        single.endings(manifest, summary),
        *distributions[leading:],
    ]
    tables = [_summary_table(manifest, summary, rows), *reasons_table(sweep)]
    answer = _answer(sweep.metric, summary.loc[sweep.metric.name])
    return Content(answer, charts, tables, sweep.changed_values, effort(sweep))


def _answer(metric: Metric, row: pd.Series) -> str:
    margin = wording.margin_of(row["mean"], row["ci_low"], row["ci_high"])
    mean = wording.amount(metric, row["mean"], margin)
    error = f" ({wording.plus_minus(metric, margin)})" if margin and mean[0] not in "<>" else ""
    if metric.is_chance:
        return f"{metric.label}: {mean} of the time{error}."
    return (
        f"{metric.label}: {mean} on average{error}, and {_span(row)} {metric.unit} "
        "at least nine times in ten."
    )


def _span(row: pd.Series) -> str:
    low, high = f"{row['p05']:,.0f}", f"{row['p95']:,.0f}"
    return low if low == high else f"{low} to {high}"


def _summary_table(
    manifest: Manifest, summary: pd.DataFrame, distributions: dict[str, pd.DataFrame]
) -> Table:
    rows = []
    for metric in manifest.metrics.values():
        row = summary.loc[metric.name]
        text = wording.estimate(metric, row["mean"], row["ci_low"], row["ci_high"])
        if metric.is_chance or math.isnan(row["p50"]):
            rows.append([metric.heading, text, "", ""])
        elif len(distributions[metric.name]) == 1:
            rows.append([metric.heading, f"always {row['p50']:.0f}", "", ""])
        else:
            rows.append([metric.heading, text, f"{row['p50']:.0f}", _span(row)])
    headings = ("Metric", "Chance or average", "Median", "Nine times in ten")
    return Table("Every metric", headings, rows)
