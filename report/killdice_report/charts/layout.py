"""Lays out a chart: its title, its panels and their headings, its scales, keys and footnote."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.gridspec import SubplotSpec
from matplotlib.patches import Patch

from ..drawings import Bars, Card, ChartSpec, Curves, HeatMap, Histogram, Intervals, Map
from ..text import most_lines, sentences, shorten, wrap
from . import style
from .bars import BarsDrawer
from .card import CardDrawer
from .curves import CurvesDrawer
from .drawer import ColourScale, Drawer, Place, tick_values
from .heat_map import HeatMapDrawer
from .histogram import HistogramDrawer
from .intervals import IntervalsDrawer
from .map import MapDrawer

_DRAWERS: dict[type, type[Drawer[Any]]] = {
    Bars: BarsDrawer, Intervals: IntervalsDrawer, Curves: CurvesDrawer, Histogram: HistogramDrawer,
    HeatMap: HeatMapDrawer, Card: CardDrawer, Map: MapDrawer,
}
# In inches.
_TITLE_HEIGHT = 0.45
_SCALE_HEIGHT, _SCALE_LABELS_HEIGHT = 0.12, 0.55
# The characters of a heading that fit an inch, and of the panels' headings that fit the page.
_CHARACTERS_AN_INCH = 12
_CHARACTERS_ACROSS = 60
_LONGEST_KEY = 80


@dataclass(frozen=True)
class Chart:
    #: The file's name in figures/, without its ending.
    name: str
    title: str
    #: How to read it.
    caption: str
    figure: Figure
    #: The numbers that are drawn. If there are several panels, the index starts with their titles.
    data: pd.DataFrame
    #: Whether the page has it folded away.
    folded: bool


def draw(spec: ChartSpec) -> Chart:
    """Call it inside `style.house_style`."""
    drawers = _drawers_of(spec)
    across, down = drawers[0].place.across, drawers[0].place.down
    rows = [slice(row * across, (row + 1) * across) for row in range(down)]
    # A title may run on over the panels beside it, if only those at the left have any.
    titled = across if any(own.title for i, own in enumerate(spec.panels) if i % across) else 1
    titles = [wrap(panel.title, (_CHARACTERS_ACROSS + 8) // titled) for panel in spec.panels]
    common_foot, feet = _foot_headings(drawers)
    heights = [max(drawer.height() for drawer in drawers[row]) for row in rows]
    lines = sum(most_lines(titles[row]) + most_lines(feet[row]) for row in rows)
    # One scale of colour stands at the right. Several need a row of their own.
    scales = drawers[0].colour_scales()
    strip = [_SCALE_HEIGHT] if len(scales) > 1 else []
    height = sum(heights) + 1.2 * style.LINE * lines + len(strip) * _SCALE_LABELS_HEIGHT
    figure = style.new_figure(spec.title, _TITLE_HEIGHT + height, spec.subtitle)
    # The ticks are no part of a panel's share of the height.
    split = max(1, len(scales))
    grid = figure.add_gridspec(down + len(strip), across * split,
                               height_ratios=[own - 0.3 for own in heights] + strip)
    panels = [figure.add_subplot(grid[index * split:(index + 1) * split])
              for index in range(len(drawers))]

    frames = [drawer.draw(axes) for drawer, axes in zip(drawers, panels)]
    size = {1: 10, 2: 9}.get(across, style.SMALL)
    for axes, title, foot in zip(panels, titles, feet):
        if title:
            axes.set_title(title, size=size, pad=5)
        if foot:
            axes.set_xlabel(foot, size=size)
    _add_side_headings(figure, panels, drawers)
    for index, scale in enumerate(scales):
        below = grid[-1, index * across:(index + 1) * across] if strip else None
        _add_scale(figure, panels, scale, below)
    _add_keys(figure, spec, drawers)
    if spec.footnote:
        style.add_strip(figure, spec.footnote, drawers[0].footnote_colour, style.SMALL)
    if common_foot:
        style.add_strip(figure, common_foot, style.INK, 10)

    names = [(panel.title or drawer.headings()[0]).replace("\n", ", ")
             for panel, drawer in zip(spec.panels, drawers)]
    data = pd.concat(frames, keys=names) if len(frames) > 1 else frames[0]
    caption = sentences(spec.caption, *(drawer.note for drawer in drawers))
    return Chart(spec.name, spec.title, caption, figure, data, spec.folded)


def _drawers_of(spec: ChartSpec) -> list[Drawer[Any]]:
    drawings = [panel.drawing for panel in spec.panels]
    across = min(spec.across, len(drawings))
    down = math.ceil(len(drawings) / across)
    return [
        _DRAWERS[type(drawing)](drawing, Place(
            across, down, left=drawings[index - 1] if index % across else None,
            below=drawings[index + across] if index + across < len(drawings) else None))
        for index, drawing in enumerate(drawings)
    ]


def _foot_headings(drawers: Sequence[Drawer[Any]]) -> tuple[str, list[str]]:
    """One that all the columns share; or else each panel's, unless the one below has the same."""
    across = drawers[0].place.across
    headings = [drawer.headings()[0] for drawer in drawers]
    if across > 1 and len(set(headings)) == 1:
        return headings[0], [""] * len(drawers)
    return "", [
        "" if heading == below else wrap(heading, _CHARACTERS_ACROSS // across - 2, 1 + across)
        for heading, below in zip(headings, headings[across:] + [""] * across)
    ]


def _add_side_headings(
    figure: Figure, panels: Sequence[Axes], drawers: Sequence[Drawer[Any]]
) -> None:
    """One that all the panels share is written once."""
    headings = [drawer.headings()[1] for drawer in drawers]
    place = drawers[0].place
    if place.down > 1 and headings[0] and len(set(headings)) == 1:
        letters = int(0.7 * _CHARACTERS_AN_INCH * figure.get_figheight())
        figure.supylabel(wrap(headings[0], letters), size=10)
        return
    for index, (axes, drawer) in enumerate(zip(panels, drawers)):
        if not drawer.place.left or headings[index] != headings[index - 1]:
            letters = max(14, int(_CHARACTERS_AN_INCH * (drawer.height() - 0.2)))
            axes.set_ylabel(wrap(headings[index], letters, 3))


def _add_scale(
    figure: Figure, panels: Sequence[Axes], scale: ColourScale, below: SubplotSpec | None
) -> None:
    """In its place `below` the panels, or else to their right."""
    if below:
        bar = figure.colorbar(scale.colours, cax=figure.add_subplot(below),
                              orientation="horizontal")
    else:
        bar = figure.colorbar(scale.colours, ax=panels, aspect=8 * figure.get_figheight(),
                              fraction=0.04, pad=0.02)
    bar.set_label(wrap(scale.heading, 44), size=9)
    bar.outline.set_visible(False)
    tick_values(bar.ax.xaxis if below else bar.ax.yaxis, scale.percent,
                4 if scale.percent and not below else 6)
    bar.ax.grid(False)


def _add_keys(figure: Figure, spec: ChartSpec, drawers: Sequence[Drawer[Any]]) -> None:
    """A key shows the mark that was drawn in its tone. The figure grows to hold them."""
    keys: dict[str, Artist] = {}
    marks: dict[str, Artist] = {}
    for drawer in drawers:
        keys |= drawer.keys
        marks |= drawer.marks
    for key in spec.keys:
        keys[key.label] = marks.get(key.tone) or Patch(color=style.TONES[key.tone][0])
    if keys:
        labels = [shorten(label, _LONGEST_KEY) for label in keys]
        figure.set_figheight(figure.get_figheight() + style.key_height(labels))
        style.add_key(figure, list(keys.values()), labels)
