"""The reports of balance, sensitivity, compare and check, which bring their own answer."""

from __future__ import annotations

import math
import re

import pandas as pd

from . import wording
from .charts import intervals, sensitivity
from .content import MOST_TABLE_ROWS, Content, Table, cut_note
from .folder import Results
from .manifest import SHARE, Manifest, Metric
from .sweep import VARIED

# For figures that come with no interval: rounds them to a tenth of a point, or a hundredth.
_ROUGHLY = 0.005
# A name that is no English word, with its "=" if it is being set, and not as a part of a test.
_NAME = re.compile(r"\b([a-z]+(?:[._][a-z]+)+)\b(?!\s*(?:[<>]|[=!]=))(=)?")


def _answer(manifest: Manifest) -> str:
    """The command's own sentences, with the designer's words in place of names."""
    terms = manifest.parameters | manifest.metrics

    def in_words(found: re.Match[str]) -> str:
        if found[1] not in terms:
            return found[0]
        return f"{terms[found[1]].label} = " if found[2] else f"“{terms[found[1]].label}”"

    answer, metric = manifest.analysis["answer"], manifest.metric()
    if metric.name.isalpha():
        answer = re.sub(rf"(?<![.\w]){metric.name}\b", f"“{metric.label}”", answer, count=1)
    return _NAME.sub(in_words, answer)


def _effort(manifest: Manifest, of_what: str) -> str:
    """Nothing under --precision, when the manifest's `trials` is only a cap."""
    trials = manifest.raw.get("trials")
    if not trials or manifest.raw.get("precision"):
        return ""
    return f"From {wording.count_of(trials, 'trial')} {of_what}."


def _varied(names: list[str]) -> dict[str, str]:
    return {name: VARIED for joined in names for name in joined.split("+")}


def balance_content(results: Results) -> Content:
    manifest, found = results.manifest, results.table("balance")
    metric = manifest.metric()
    names = intervals.setting_columns(found)
    plans = manifest.analysis.get("plans") or []
    headings = [
        manifest.parameter(name).heading + (" (chosen in play)" if name in plans else "")
        for name in names
    ]
    rows = [
        [str(row["rank"]), *(wording.value_text(row[name]) for name in names),
         wording.estimate(metric, row["estimate"], row["ci_low"], row["ci_high"]), row["within"]]
        for row in found.head(MOST_TABLE_ROWS).to_dict("records")
    ]
    table = Table("The candidates", ["Rank", *headings, metric.mean_heading, "Within the band"],
                  rows, cut_note(len(found), "balance.csv"), words=())
    return Content(
        _answer(manifest), [intervals.candidates(manifest, found)], [table], _varied(names)
    )


def _points(metric: Metric) -> str:
    return "points" if metric.is_chance else metric.unit


def _indices_table(manifest: Manifest, ranked: pd.DataFrame) -> Table:
    metric = manifest.metric()
    trends = {"up": "raises it", "down": "lowers it", "no": "no trend"}
    rows = [
        [manifest.parameter(row.parameter).label,
         wording.estimate(SHARE, row.first_order, row.first_order_low, row.first_order_high),
         wording.estimate(SHARE, row.total, row.total_low, row.total_high),
         wording.change(metric, row.swing, _ROUGHLY).lstrip("+"),
         trends.get(row.monotone, "")]
        for row in ranked.itertuples()
    ]
    headings = ("Rule", "Alone", "In all", f"Swing ({_points(metric)})", "More of it")
    note = "The swing is the gap between the highest and lowest points of the rule's effect curve."
    return Table("Each rule's share of the variation", headings, rows, note, words=(0, 4))


def _worth_tables(results: Results) -> list[Table]:
    manifest = results.manifest
    found = results.table("worth") if "worth" in results.tables else pd.DataFrame()
    if found.empty:
        return []
    metric = manifest.metric()
    unit = manifest.analysis.get("unit")
    priced = bool(unit) and found["in_units"].notna().any()
    rows = []
    for row in found.head(MOST_TABLE_ROWS).to_dict("records"):
        step = f"{wording.value_text(row['from'])} → {wording.value_text(row['to'])}"
        rows.append([manifest.parameter(row["parameter"]).label, step,
                     wording.change(metric, row["change"], _ROUGHLY)])
        if priced:
            rows[-1].append(_in_units(row["in_units"], row["in_units_low"], row["in_units_high"]))
    headings = ["Rule", "Step", f"Change ({_points(metric)})"]
    note = cut_note(len(found), "worth.csv")
    if priced:
        headings.append(f"Worth, in {manifest.parameter(str(unit)).heading}")
        miss = wording.change(metric, found["fit_error"].max(), _ROUGHLY)
        note += (
            " Worth comes from a fit in which the rules' effects add up. Its worst miss is "
            f"{miss.lstrip('+')} {_points(metric)}: the larger that is, the more a step's worth "
            "depends on the other rules."
        )
    return [Table("What each step is worth", headings, rows, note.strip(), words=(0, 1))]


def _in_units(worth: float, low: float, high: float) -> str:
    if math.isnan(worth):
        return "–"
    return _signed_estimate(Metric("", ""), worth, low, high)


def _signed_estimate(metric: Metric, difference: float, low: float, high: float) -> str:
    margin = wording.margin_of(difference, low, high)
    text = wording.change(metric, difference, margin)
    return f"{text} {wording.plus_minus(metric, margin)}".strip()


def sensitivity_content(results: Results) -> Content:
    manifest = results.manifest
    indices = sensitivity.ranked_indices(manifest, results.table("sensitivity"))
    ranked = indices.data["parameter"].tolist()
    charts = [
        sensitivity.spread(manifest, results.table("readings")),
        indices,
        sensitivity.effects(manifest, ranked, results.table("effects")),
    ]
    tables = [_indices_table(manifest, indices.data), *_worth_tables(results)]
    return Content(_answer(manifest), charts, tables, _varied(ranked))


def compare_content(results: Results) -> Content:
    manifest, found = results.manifest, results.table("compare")
    rows = []
    for row in found.itertuples():
        metric = manifest.metric(row.metric)
        margin = wording.margin_of(row.difference, row.ci_low, row.ci_high)
        rows.append([
            metric.heading,
            wording.amount(metric, row.a, margin),
            wording.amount(metric, row.b, margin),
            _signed_estimate(metric, row.difference, row.ci_low, row.ci_high),
            row.differs,
        ])
    note = (
        f"A is {manifest.analysis['a']}, and B is {manifest.analysis['b']}. "
        "Chances differ by percentage points."
    )
    table = Table("Every metric", ("Metric", "A", "B", "B minus A", "Differs"), rows, note)
    return Content(_answer(manifest), [intervals.differences(manifest, found)], [table],
                   effort=_effort(manifest, "of each scenario"), rules_note="The values are A's.")


def check_content(results: Results) -> Content:
    manifest, found = results.manifest, results.table("check")
    rows = []
    for row in found.head(MOST_TABLE_ROWS).itertuples():
        metric = manifest.metric(row.metric)
        rows.append([
            row.scenario, row.name, metric.heading,
            wording.estimate(metric, row.estimate, row.ci_low, row.ci_high),
            intervals.bounds_text(metric, row.low, row.high), row.verdict,
        ])
    headings = ("Scenario", "Expectation", "Metric", "Found", "Bounds", "Verdict")
    table = Table("The verdicts", headings, rows, cut_note(len(found), "check.csv"), (0, 1, 2))
    whose = f"The values are those of {found['scenario'][0]}, before any expectation changes them."
    return Content(manifest.analysis["answer"], [intervals.verdicts(manifest, found)], [table],
                   effort=_effort(manifest, "of each expectation"), rules_note=whose)
