"""Numbers and names as a reader would say them, to no more digits than the dice support."""

from __future__ import annotations

import json
import math
import re
import textwrap
from collections.abc import Sequence
from typing import Any

from .manifest import Manifest, Metric

#: A chance in this range is a fair fight.
FAIR = (0.45, 0.55)
EVEN = 0.5

_MOST_PERCENT_DECIMALS = 1
_MOST_DECIMALS = 2
_LONGEST_VALUE = 40
# Control characters and non-characters, which XML forbids and no font draws.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def decimals_for(margin: float, most: int) -> int:
    """The decimals that reach the first digit of a margin of error."""
    if not margin > 0:
        return most
    return min(most, max(0, -math.floor(math.log10(float(f"{margin:.0e}")))))


def percent(chance: float, margin: float = 0.0) -> str:
    """Never 0% or 100% for what is merely close, or for what was only sampled."""
    if chance in (0, 1) and margin == 0:
        return f"{chance:.0%}"
    decimals = decimals_for(100 * margin, _MOST_PERCENT_DECIMALS)
    least = 10.0**-decimals
    if chance in (0, 1):
        # It never came up, or always did: all that is known is the bound that the trials support.
        least *= math.ceil(round(100 * margin / least, 6))
    if 100 * chance < least:
        return f"<{least:.{decimals}f}%"
    if 100 * chance > 100 - least:
        return f">{100 - least:.{decimals}f}%"
    return f"{chance:.{decimals}%}"


def odds(chance: float) -> str:
    """A chance as an odds card prints it: a whole percentage, with "<1" and ">99"."""
    if chance < 0.01:
        return "<1"
    return ">99" if chance > 0.99 else f"{100 * chance:.0f}"


def amount(metric: Metric, mean: float, margin: float = 0.0) -> str:
    """A metric's mean, without its unit."""
    if math.isnan(mean):
        return "–"
    if metric.is_chance:
        return percent(mean, margin)
    return f"{mean:,.{decimals_for(margin, _MOST_DECIMALS)}f}"


def change(metric: Metric, difference: float, margin: float = 0.0) -> str:
    """A signed difference: in percentage points for a chance, and otherwise in its own unit."""
    scale = 100 if metric.is_chance else 1
    decimals = decimals_for(scale * margin, _MOST_DECIMALS)
    rounded = round(scale * difference, decimals)
    text = f"{rounded:+,.{decimals}f}" if rounded else f"{0:.{decimals}f}"
    return text.replace("-", "−")


def plus_minus(metric: Metric, margin: float) -> str:
    """A margin of error to go after `amount`, rounded up; nothing if there is none."""
    if not margin > 0:
        return ""
    scaled = 100 * margin if metric.is_chance else margin
    decimals = decimals_for(scaled, _MOST_PERCENT_DECIMALS if metric.is_chance else _MOST_DECIMALS)
    return f"±{math.ceil(scaled * 10**decimals) / 10**decimals:.{decimals}f}"


def margin_of(mean: float, low: float, high: float) -> float:
    """The longer arm of an interval; 0 if it is undefined."""
    longer = max(mean - low, high - mean)
    return longer if longer > 0 else 0.0


def estimate(metric: Metric, mean: float, low: float, high: float) -> str:
    return with_margin(metric, mean, margin_of(mean, low, high))


def with_margin(metric: Metric, mean: float, margin: float) -> str:
    """An amount and its margin of error. A bound, like "<2%", has the margin in it already."""
    text = amount(metric, mean, margin)
    return text if text[0] in "<>" else f"{text} {plus_minus(metric, margin)}".strip()


def value_text(value: Any) -> str:
    """A parameter's value, from the manifest or from a CSV file."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return json.dumps(value) if value else "none"
    if isinstance(value, str):
        return {"true": "yes", "false": "no", "[]": "none"}.get(value, value)
    return "–" if value is None or math.isnan(value) else f"{value:.12g}"


def overrides(manifest: Manifest) -> str:
    """What --set changed, as in "With Supporting squads = 0"; empty if nothing."""
    varied = {name for axis in manifest.vary for name in axis.names}
    changes = [
        f"{parameter.heading} = {shorten(value_text(parameter.value), _LONGEST_VALUE)}"
        for parameter in manifest.overridden
        if parameter.name not in varied
    ]
    return f"With {list_of(changes)}" if changes else ""


def count_of(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def list_of(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def in_running_text(label: str) -> str:
    """A label without its opening capital, unless that begins an abbreviation."""
    return label if label[1:2].isupper() else label[:1].lower() + label[1:]


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text)


def shorten(text: str, width: int) -> str:
    """One line of at most `width` characters. The end is kept, as it often tells two apart."""
    text = " ".join(printable(text).split())
    if len(text) <= width:
        return text
    tail = width // 3
    return f"{text[:width - tail - 1]}…{text[len(text) - tail:]}"


def wrap(text: str, width: int, lines: int = 2) -> str:
    """At most `lines` lines of at most `width` characters."""
    wrapped = textwrap.wrap(printable(text), width)
    last = shorten(" ".join(wrapped[lines - 1:]), width)
    return "\n".join([*wrapped[:lines - 1], last]).strip()
