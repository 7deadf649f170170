"""A town's map: its houses in ranks by their distance from the Armory, and the attacker's route."""

from __future__ import annotations

from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import FancyArrowPatch

from ..text import sentences
from . import style
from .style import Chart

#: Across and up the paper, in inches from the middle of the map.
Place = tuple[float, float]

_MAP_WIDTH = 6.0
_WIDEST_GAP = 2.2
_RANK_HEIGHT = 0.72
_TALLEST_MAP = 6.5
# A long way to the Armory turns back on itself after so many ranks.
_MOST_RANKS_ACROSS = 10
_HOUSE_POINTS = 32
_SMALLEST_HOUSE_WITH_SQUADS = 24
_POINTS_AN_INCH = 72
# A link within a rank bows out by so many inches, to go round the houses between.
_BOW = 0.38


def _lay_out(houses: pd.DataFrame) -> tuple[dict[int, Place], float, float]:
    """Each house's place, the map's height, and the least gap between two houses.

    The farthest rank is on the left, so the attack goes as a line is read. Many ranks are laid
    out in bands, to and fro.
    """
    ranks = [list(rank["house"]) for _, rank in houses.groupby("distance")][::-1]
    across = min(len(ranks), _MOST_RANKS_ACROSS)
    bands = [ranks[start:start + across] for start in range(0, len(ranks), across)]
    rows = sum(max(map(len, band)) for band in bands)
    gap_x = min(_WIDEST_GAP, _MAP_WIDTH / max(1, across - 1))
    gap_y = min(_RANK_HEIGHT, _TALLEST_MAP / rows)
    places: dict[int, Place] = {}
    top = rows * gap_y / 2
    for index, band in enumerate(bands):
        depth = max(map(len, band)) * gap_y
        for column, rank in enumerate(band):
            x = (column - (across - 1) / 2) * gap_x * (-1) ** index
            # A short rank is spread over the band, so that links seldom run through a house.
            gap = depth / len(rank)
            places |= {house: (x, top - (row + 0.5) * gap) for row, house in enumerate(rank)}
        top -= depth
    return places, rows * gap_y, min(gap_x, gap_y)


def _join(axes: Axes, places: dict[int, Place], ends: list[int], **look: Any) -> None:
    start, end = (places[house] for house in ends)
    low, high = sorted((start[1], end[1]))
    is_blocked = any(x == start[0] == end[0] and low < y < high for x, y in places.values())
    bend = 2 * _BOW / (end[1] - start[1]) if is_blocked else 0
    axes.add_patch(FancyArrowPatch(start, end, connectionstyle=f"arc3,rad={bend}", **look))


def town_map(town: dict[str, Any], cell: str) -> Chart:
    """`cell` says which cell of a sweep it is the map of, and is empty if there is no sweep."""
    houses = pd.DataFrame(town["houses"])
    places, height, gap = _lay_out(houses)
    size = min(_HOUSE_POINTS, 0.7 * gap * _POINTS_AN_INCH)
    has_squads = size >= _SMALLEST_HOUSE_WITH_SQUADS
    title = "The town"
    figure = style.new_figure(title, 1.0 + height)
    axes = figure.subplots()
    axes.set(xlim=(-style.WIDTH / 2, style.WIDTH / 2), ylim=(-height / 2 - 0.1, height / 2 + 0.1))
    axes.set_axis_off()
    for link in sorted({tuple(sorted(link)) for link in town["links"]}):
        _join(axes, places, list(link), arrowstyle="-", color="#a9afb8", linewidth=1)
    for step in zip(town["route"], town["route"][1:]):
        _join(axes, places, list(step), arrowstyle="-|>", color=style.VERMILION, linewidth=2.5,
              mutation_scale=size / 2, shrinkA=size / 2, shrinkB=0.6 * size, zorder=2)
    square = {"marker": "s", "linestyle": "", "mec": style.INK, "mew": 0.8}
    colours = {town["entry"]: style.BAND, town["armory"]: style.INK}
    for house in houses.itertuples():
        colour = colours.get(house.house, "white")
        axes.plot(*places[house.house], ms=size, mfc=colour, zorder=3, clip_on=False, **square)
        label = f"{house.house}\n×{house.squads}" if has_squads else str(house.house)
        axes.text(*places[house.house], label, ha="center", va="center", zorder=4, in_layout=False,
                  size=min(9, 0.6 * size), color=style.ink_on(colour))
    style.add_key(figure, [
        Line2D([], [], ms=10, mfc=style.BAND, label=f"Entry: house {town['entry']}", **square),
        Line2D([], [], ms=10, mfc=style.INK, label=f"Armory: house {town['armory']}", **square),
        Line2D([], [], color=style.VERMILION, linewidth=2.5, label="The attacker's route"),
    ])
    caption = sentences(
        "Lines join adjacent houses; it is not to scale.",
        "After × are the squads that defend each." if has_squads else "",
        f"It is the town of the first cell ({cell})." if cell else "",
    )
    return Chart("town", title, caption, figure, houses)
