"""The odds card as a sheet. Unlike the printed card, it is not thinned to fit a page."""

from __future__ import annotations

import math

from ..charts.maps import planes_of
from ..sweep import Axis, Sweep
from ..text import sentences
from .sheet import MOST_COLUMNS, MOST_VALUES, Book, Value

_HEADING_ROWS = 5
_MOST_COLUMNS_A_PAGE = 20


def _steps(axis: Axis) -> list[Value]:
    return list(axis.steps) if axis.numbers is None else [float(step) for step in axis.numbers]


def add_card(book: Book, sweep: Sweep) -> None:
    """For a sweep of two axes."""
    sheet = book.add_sheet("odds card")
    plane = planes_of(sweep)[()]
    columns = min(len(plane.across), MOST_COLUMNS - 1)
    rows = min(len(plane.down), MOST_VALUES // (columns + 1))
    down = _steps(plane.down)[:rows]
    top = [plane.down.heading, *_steps(plane.across)[:columns]]
    sheet.fit_columns([top])
    sheet.fit_columns([(step,) for step in [top[0], *down]])
    sheet.worksheet.freeze_panes(_HEADING_ROWS, 1)
    if columns <= _MOST_COLUMNS_A_PAGE:
        sheet.worksheet.fit_to_pages(1, 0)
    fair = f"Black cells are fair ({sweep.drawing['map']['fair_range']})."
    title = [sweep.metric.mean_heading, sweep.manifest.given]
    sheet.add([". ".join(filter(None, title))], "title")
    sheet.add([sentences(fair if plane.fair.any() else "", sweep.drawing["margin"],
                         sweep.results.brief.changes)])
    sheet.add([])
    sheet.add([None, plane.across.heading], "bold")
    sheet.add(top, "heading")
    usual = "chance" if sweep.metric.is_chance else "plain"
    for row, step in enumerate(down):
        means = [None if math.isnan(mean) else mean for mean in plane.means[row, :columns].tolist()]
        looks = ["fair" if is_fair else usual for is_fair in plane.fair[row, :columns]]
        sheet.add([step, *means], looks=["bold", *looks])
    if (rows, columns) != plane.means.shape:
        sheet.end_early("has only the first {:,} by {:,} of the {:,} by {:,} cells".format(
            rows, columns, *plane.means.shape))
