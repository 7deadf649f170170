"""The odds card as a sheet. Unlike the printed card, it is not thinned to fit a page."""

from __future__ import annotations

import math

from ..drawings import Card, ChartSpec, StepAxis
from ..text import printable
from .sheet import MOST_COLUMNS, MOST_VALUES, Book, Value

_HEADING_ROWS = 5
_MOST_COLUMNS_A_PAGE = 20


def _steps(axis: StepAxis) -> list[Value]:
    return [step.text if math.isnan(step.number) else step.number for step in axis.steps]


def add_card(book: Book, chart: ChartSpec, card: Card) -> None:
    sheet = book.add_sheet(chart.name.replace("-", " "))
    squares, fair = card.squares, set(card.squares.fair)
    columns = min(len(squares.across), MOST_COLUMNS - 1)
    rows = min(len(squares.down), MOST_VALUES // (columns + 1))
    down = _steps(squares.down)[:rows]
    top = [squares.down.heading, *_steps(squares.across)[:columns]]
    sheet.fit_columns([top])
    sheet.fit_columns([(step,) for step in [top[0], *down]])
    sheet.worksheet.freeze_panes(_HEADING_ROWS, 1)
    if columns <= _MOST_COLUMNS_A_PAGE:
        sheet.worksheet.fit_to_pages(1, 0)
    sheet.add([". ".join(filter(None, [card.axis.heading, chart.subtitle]))], "title")
    sheet.add([printable(chart.footnote)])
    sheet.add([])
    sheet.add([None, squares.across.heading], "bold")
    sheet.add(top, "heading")
    usual = "chance" if card.axis.percent else "plain"
    for row, step in enumerate(down):
        values = squares.grid[row, :columns].tolist()
        first = row * len(squares.across)
        looks = ["fair" if first + column in fair else usual for column in range(columns)]
        sheet.add([step, *(None if math.isnan(value) else value for value in values)],
                  looks=["bold", *looks])
    if (rows, columns) != squares.grid.shape:
        sheet.end_early("has only the first {:,} by {:,} of the {:,} by {:,} cells".format(
            rows, columns, *squares.grid.shape))
