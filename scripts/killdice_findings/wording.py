"""Numbers as the page of findings says them, to no more digits than the dice support."""

from __future__ import annotations

import math

#: A chance in this range is a fair fight.
FAIR = (0.45, 0.55)
EVEN = 0.5

_MOST_PERCENT_DECIMALS = 1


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


def count_of(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"
