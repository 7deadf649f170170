"""The look of every figure. Nothing here touches pyplot, the backend or the caller's settings."""

from __future__ import annotations

import math
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache

import matplotlib.style
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis as Scale
from matplotlib.colors import LinearSegmentedColormap, to_rgb
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from matplotlib.ticker import FuncFormatter, MaxNLocator
from numpy.typing import ArrayLike

from ..text import longest_line, most_lines, wrap

# From Okabe and Ito's palette, which readers with any common colour blindness can tell apart.
BLUE = "#0072b2"
SKY = "#56b4e9"
ORANGE = "#e69f00"
VERMILION = "#d55e00"
GREEN = "#009e73"
PURPLE = "#cc79a7"
INK = "#1c2128"
GREY = "#6b7280"
SILVER = "#a9afb8"
FAINT = "#e3e6ea"
BAND = "#fbecc8"
SERIES = (BLUE, SKY, VERMILION, ORANGE, GREEN, PURPLE)

#: Orange below the middle and blue above it.
DIVERGING = LinearSegmentedColormap.from_list(
    "diverging", ["#9c4400", "#eba84f", "#f8f5ee", "#74b3dc", "#08508a"]
)
AMOUNTS = LinearSegmentedColormap.from_list("amounts", ["#f2f7fb", "#74b3dc", "#083a68"])
DANGER = LinearSegmentedColormap.from_list("danger", ["#fff8ec", "#eba84f", "#7d2d00"])
SKIPPED = {"facecolor": "white", "edgecolor": SILVER, "hatch": "////", "linewidth": 0}
GUIDE = {"color": ORANGE, "linestyle": "--", "linewidth": 1.2, "zorder": 1.5}

#: Each tone's colour, and the marker that tells it from the others without its colour.
TONES = {
    "plain": (BLUE, "o"), "light": (SKY, "o"), "other": (ORANGE, "s"),
    "good": (BLUE, "o"), "unsure": (GREY, "D"), "bad": (VERMILION, "X"),
    "band": (BAND, "s"), "guide": (ORANGE, "D"), "skipped": (SILVER, "s"),
    "strong": (INK, "s"), "dashed": (INK, "s"), "faint": (SILVER, "o"),
    "cover": (GREEN, "s"), "route": (VERMILION, ">"),
}

WIDTH = 7.0  # inches: a printed page's text, and still legible on a phone
ROW_HEIGHT = 0.3
SMALL = 8.5  # points
#: The inches that a character of a tick's label takes, and a line of text.
CHARACTER = 0.075
LINE = 0.17

_TITLE_WIDTH = 62
# The characters on a line of a strip, times their size.
_STRIP_POINTS = 900
# For scripts that matplotlib's own font lacks; those that are installed are used.
_FALLBACK_FONTS = ("Noto Sans CJK JP", "Hiragino Sans", "Microsoft YaHei", "Droid Sans Fallback")
_SETTINGS: dict[str, object] = {
    # What users wrote is never mathematics, and stays text in an SVG file.
    "text.parse_math": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "killdice",
    "font.sans-serif": ["DejaVu Sans", "Verdana"],
    "font.size": 10,
    "text.color": INK,
    "axes.labelcolor": INK,
    "axes.edgecolor": GREY,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.titlesize": 10,
    "axes.titlelocation": "left",
    "axes.formatter.useoffset": False,
    "axes.formatter.limits": (-7, 10),
    "figure.constrained_layout.w_pad": 0.07,
    "figure.constrained_layout.h_pad": 0.07,
    "grid.color": FAINT,
    "xtick.color": GREY,
    "ytick.color": GREY,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "xtick.labelsize": 9,
    "ytick.labelsize": 9,
    "legend.frameon": False,
    "legend.fontsize": 9,
    "hatch.linewidth": 0.6,
}
_LEGEND_HEIGHT = 0.28
_KEY_WIDTH = 0.4
_MOST_KEYS_A_LINE = 4


@cache
def _font_families() -> list[str]:
    installed = {font.name for font in fontManager.ttflist}
    return ["sans-serif", *(name for name in _FALLBACK_FONTS if name in installed)]


@contextmanager
def house_style() -> Iterator[None]:
    """Figures are made and saved inside this."""
    settings = _SETTINGS | {"font.family": _font_families()}
    with matplotlib.style.context(["default", settings]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        yield


def new_figure(title: str, height: float, subtitle: str = "") -> Figure:
    """It is taller than `height` if its title takes more than a line."""
    lines = "\n".join(wrap(text, _TITLE_WIDTH) for text in (title, subtitle) if text)
    figure = Figure(figsize=(WIDTH, height + 0.22 * lines.count("\n")), layout="constrained")
    figure.suptitle(lines, x=0.012, ha="left", size=12, weight="bold")
    return figure


def _keys_across(labels: Sequence[str]) -> int:
    widths = [_KEY_WIDTH + 0.9 * CHARACTER * longest_line([label]) for label in labels]
    if len(labels) <= _MOST_KEYS_A_LINE and sum(widths) <= WIDTH:
        return max(1, len(labels))
    return max(1, min(_MOST_KEYS_A_LINE - 1, int(WIDTH / max(widths))))


def key_height(labels: Sequence[str]) -> float:
    return _LEGEND_HEIGHT * math.ceil(len(labels) / _keys_across(labels))


def add_key(figure: Figure, handles: Sequence[Artist], labels: Sequence[str] = ()) -> None:
    """A legend in a strip of its own at the foot, where it hides nothing."""
    labels = labels or [handle.get_label() for handle in handles]
    strip = key_height(labels) / figure.get_figheight()
    figure.get_layout_engine().set(rect=(0, strip, 1, 1 - strip))
    figure.legend(
        handles, labels, loc="lower center", ncol=_keys_across(labels), borderaxespad=0.1,
        handlelength=1.4, handletextpad=0.5, columnspacing=1.4,
    )


def add_strip(figure: Figure, note: str, colour: str, size: float) -> None:
    """Makes the figure taller by a strip of text, above its key and any earlier strip."""
    width = int(_STRIP_POINTS / size)
    text = "\n".join(wrap(line, width, 3) for line in note.splitlines()[:3])
    engine = figure.get_layout_engine()
    below = engine.get()["rect"][1] * figure.get_figheight()
    own = 0.07 + size / 56 * most_lines([text])
    height = figure.get_figheight() + own
    figure.set_figheight(height)
    engine.set(rect=(0, (below + own) / height, 1, 1 - (below + own) / height))
    figure.text(0.5, (below + own / 2) / height, text, ha="center", va="center", size=size,
                color=colour)


def as_percent(scale: Scale) -> None:
    def label(chance: float, _index: int) -> str:
        return f"{round(100 * chance, 6) + 0:g}%".replace("-", "−")

    scale.set_major_formatter(FuncFormatter(label))


def as_plain_numbers(scale: Scale) -> None:
    """A whole number has no decimals, even beside one that has: 0, 2.5, 5."""
    def label(number: float, _index: int) -> str:
        return f"{round(number, 10) + 0:.12g}".replace("-", "−")

    scale.set_major_formatter(FuncFormatter(label))


def whole_ticks(scale: Scale, ticks: int = 10) -> None:
    scale.set_major_locator(MaxNLocator(ticks, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))


def add_intervals(
    axes: Axes, positions: ArrayLike, low: ArrayLike, high: ArrayLike, upright: bool = False,
    **look: object,
) -> None:
    """A line from `low` to `high` at each position, except where they are undefined."""
    lines = np.array([positions, low, high], dtype=float)
    draw = axes.vlines if upright else axes.hlines
    draw(*lines[:, ~np.isnan(lines).any(axis=0)], **look)


def ink_on(colour: str | tuple[float, ...]) -> str:
    """Black or white, whichever is the easier to read on this colour."""
    red, green, blue = to_rgb(colour)
    return INK if 0.299 * red + 0.587 * green + 0.114 * blue > 0.56 else "white"
