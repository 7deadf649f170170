"""The look of every figure. Nothing here touches pyplot, the backend or the caller's settings."""

from __future__ import annotations

import math
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache

import matplotlib.style
import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis as Scale
from matplotlib.colors import LinearSegmentedColormap, to_rgb
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from matplotlib.patches import Patch
from matplotlib.ticker import FuncFormatter, MaxNLocator
from numpy.typing import ArrayLike

from ..manifest import Metric
from ..text import wrap

# From Okabe and Ito's palette, which readers with any common colour blindness can tell apart.
BLUE = "#0072b2"
SKY = "#56b4e9"
ORANGE = "#e69f00"
VERMILION = "#d55e00"
GREEN = "#009e73"
PURPLE = "#cc79a7"
INK = "#1c2128"
GREY = "#6b7280"
FAINT = "#e3e6ea"
BAND = "#fbecc8"
SERIES = (BLUE, SKY, VERMILION, ORANGE, GREEN, PURPLE)

#: Orange below an even chance and blue above it.
CHANCES = LinearSegmentedColormap.from_list(
    "chances", ["#9c4400", "#eba84f", "#f8f5ee", "#74b3dc", "#08508a"]
)
AMOUNTS = LinearSegmentedColormap.from_list("amounts", ["#f2f7fb", "#74b3dc", "#083a68"])
DANGER = LinearSegmentedColormap.from_list("danger", ["#fff8ec", "#eba84f", "#7d2d00"])
SKIPPED = {"facecolor": "white", "edgecolor": "#a9afb8", "hatch": "////", "linewidth": 0}

EVEN = 0.5  # the chance at which lines are drawn and colours turn

WIDTH = 7.0  # inches: a printed page's text, and still legible on a phone
ROW_HEIGHT = 0.3
SMALL = 8.5  # points

_TITLE_WIDTH = 62
_ROW_LABEL_WIDTH = 30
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
_NOTE_HEIGHT = 0.22
_MOST_KEYS_A_LINE = 4


@dataclass(frozen=True)
class Chart:
    #: The file's name in figures/, without its ending.
    name: str
    title: str
    #: How to read it.
    caption: str
    figure: Figure
    #: The numbers that are drawn.
    data: pd.DataFrame
    #: Whether the page has it folded away.
    folded: bool = False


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


def new_figure(title: str, height: float) -> Figure:
    figure = Figure(figsize=(WIDTH, height), layout="constrained")
    figure.suptitle(wrap(title, _TITLE_WIDTH), x=0.012, ha="left", size=12, weight="bold")
    return figure


def add_to_title(figure: Figure, line: str) -> None:
    """For a figure from `new_figure`, whose first text is its title."""
    title, lines = figure.texts[0], wrap(line, _TITLE_WIDTH)
    title.set_text(f"{title.get_text()}\n{lines}")
    figure.set_figheight(figure.get_figheight() + _NOTE_HEIGHT * len(lines.splitlines()))


def panels(figure: Figure, count: int, across: int, **shared: bool) -> list[Axes]:
    """`count` panels in rows of `across`."""
    grid = figure.subplots(math.ceil(count / across), across, squeeze=False, **shared).ravel()
    for unused in grid[count:]:
        unused.remove()
    return list(grid[:count])


def add_key(figure: Figure, handles: Sequence[Artist]) -> None:
    """A legend in a strip of its own at the foot, where it hides nothing."""
    across = len(handles) if len(handles) <= _MOST_KEYS_A_LINE else _MOST_KEYS_A_LINE - 1
    strip = _LEGEND_HEIGHT * math.ceil(len(handles) / across) / figure.get_figheight()
    figure.get_layout_engine().set(rect=(0, strip, 1, 1 - strip))
    figure.legend(
        handles=handles, loc="lower center", ncol=across, borderaxespad=0.1,
        handlelength=1.4, handletextpad=0.5, columnspacing=1.4,
    )


def add_margin(figure: Figure, note: str) -> None:
    """The margin of error of a figure's numbers, in a strip above its key, so that it goes with the
    figure wherever that is sent. Call it after `add_key`."""
    if not note:
        return
    engine = figure.get_layout_engine()
    inches = engine.get()["rect"][1] * figure.get_figheight()
    figure.set_figheight(figure.get_figheight() + _NOTE_HEIGHT)
    strip = (inches + _NOTE_HEIGHT) / figure.get_figheight()
    engine.set(rect=(0, strip, 1, 1 - strip))
    figure.text(0.5, strip - _NOTE_HEIGHT / 2 / figure.get_figheight(), note, ha="center",
                va="center", size=SMALL, color=GREY)


def series_colours(count: int) -> Sequence[str]:
    """Past the palette, colours come round again."""
    return [SERIES[index % len(SERIES)] for index in range(count)]


def with_zero(values: ArrayLike) -> tuple[float, float]:
    """Limits that hold 0 and all these values, of either sign."""
    low, high = float(np.nanmin(values, initial=0)), float(np.nanmax(values, initial=0))
    span = high - low or 1
    return low - (0.08 if low else 0.03) * span, low + 1.08 * span


def skipped_key() -> Patch:
    return Patch(label="Skipped", **SKIPPED)


def as_percent(scale: Scale) -> None:
    def label(chance: float, _index: int) -> str:
        return f"{round(100 * chance, 6) + 0:g}%".replace("-", "−")

    scale.set_major_formatter(FuncFormatter(label))


def as_plain_numbers(scale: Scale) -> None:
    """A whole number has no decimals, even beside one that has: 0, 2.5, 5."""
    def label(number: float, _index: int) -> str:
        return f"{round(number, 10) + 0:.12g}".replace("-", "−")

    scale.set_major_formatter(FuncFormatter(label))


def scale_for(scale: Scale, metric: Metric, ticks: int = 5) -> None:
    scale.set_major_locator(MaxNLocator(ticks, steps=[1, 2, 2.5, 5, 10]))
    scale.grid(True)
    if metric.is_chance:
        as_percent(scale)
    else:
        as_plain_numbers(scale)


def whole_ticks(scale: Scale, ticks: int = 10) -> None:
    scale.set_major_locator(MaxNLocator(ticks, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))


def name_rows(axes: Axes, labels: Sequence[str], width: int = _ROW_LABEL_WIDTH) -> None:
    """Rows at 0, 1, 2... from the top."""
    axes.set_yticks(range(len(labels)), [wrap(label, width) for label in labels])
    axes.set_ylim(len(labels) - 0.5, -0.5)
    axes.tick_params(axis="y", length=0)


def rows_height(labels: Sequence[str]) -> float:
    """The inches that `name_rows` needs."""
    two_lines = any(len(label) > _ROW_LABEL_WIDTH for label in labels)
    return len(labels) * ROW_HEIGHT * (1.3 if two_lines else 1)


def note_row(axes: Axes, row: int, text: str) -> None:
    """Text in the margin to the right of a row."""
    axes.text(1.02, row, text, transform=axes.get_yaxis_transform(), va="center", size=9)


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
