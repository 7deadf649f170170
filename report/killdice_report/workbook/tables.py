"""The sheets that come from the CSV files: each as it is, and the distributions side by side."""

from __future__ import annotations

import itertools
from collections.abc import Iterator

from ..folder import VALUE_COLUMNS, Results
from .sheet import MOST_COLUMNS, MOST_VALUES, Book, Value, number_in

Row = list[Value]

_ROWS_MEASURED = 200


def _read(results: Results, name: str) -> tuple[list[str], Iterator[Row]]:
    """A table's header, and its rows with numbers as numbers."""
    rows = results.rows(name)
    header: list[str] = next(rows, [])
    text = results.text_columns(name)
    numbers = [index for index, column in enumerate(header) if column not in text]
    # Each of these may be a number or a word, as the parameter that its row names is.
    values = [header.index(column) for column in text & VALUE_COLUMNS if header[0] == "parameter"]

    def typed(fields: list[str]) -> Row:
        row: Row = list(fields)
        for index in numbers:
            row[index] = number_in(fields[index])
        for index in values:
            if fields[0].split("+")[0] in results.manifest.numeric:
                row[index] = number_in(fields[index])
        return row

    return header, map(typed, rows)


def add_table(book: Book, results: Results, name: str) -> None:
    sheet = book.add_sheet(name)
    header, rows = _read(results, name)
    first = list(itertools.islice(rows, min(_ROWS_MEASURED, MOST_VALUES // len(header))))
    sheet.fit_columns([header, *first])
    sheet.worksheet.freeze_panes(1, 0)
    sheet.add(header, "heading")
    # A sweep's cell is kept or left out whole, unless it is the first and too large by itself.
    has_cells = header[0] == "cell"
    rows = itertools.chain(first, rows)
    groups = itertools.groupby(enumerate(rows), lambda item: item[1][0] if has_cells else item[0])
    room = MOST_VALUES // len(header)
    is_cut = False
    for _, group in groups:
        own = [row for _, row in itertools.islice(group, room + 1)]
        is_cut = len(own) > room
        for row in own[:room] if not is_cut or sheet.rows == 1 else []:
            sheet.add(row)
        if is_cut:
            break
        room -= len(own)
    sheet.worksheet.autofilter(0, 0, sheet.rows - 1, min(len(header), MOST_COLUMNS) - 1)
    if is_cut:
        sheet.end_early(f"has only the first {sheet.rows - 1:,} rows of {name}.csv")


def add_distributions_by_cell(book: Book, results: Results) -> None:
    """A row for each value of each metric, and a column of chances for each cell."""
    header, rows = _read(results, "distributions")
    # The columns before these say which cell a row is of.
    metric, value, chance = (header.index(name) for name in ("metric", "value", "probability"))
    cells: list[tuple[Row, dict[tuple[Value, Value], Value]]] = []
    outcomes: dict[tuple[Value, Value], None] = {}
    cut = ""
    for cell, group in itertools.groupby(rows, lambda row: row[:metric]):
        chances = {(row[metric], row[value]): row[chance] for row in group}
        more = [outcome for outcome in chances if outcome not in outcomes]
        columns = 2 + len(cells) + 1
        if cells and (columns > MOST_COLUMNS
                      or columns * (metric + len(outcomes) + len(more)) > MOST_VALUES):
            cut = f"has only the first {len(cells):,} cells of distributions.csv"
            break
        cells.append((cell, chances))
        outcomes |= dict.fromkeys(more)
    if not cells:
        return

    sheet = book.add_sheet("distributions by cell")
    places = {name: place for place, name in enumerate(dict.fromkeys(name for name, _ in outcomes))}
    ordered = sorted(outcomes, key=lambda outcome: (places[outcome[0]], outcome[1]))
    sheet.fit_columns([(name,) for name in [*header[:metric], *places]])
    sheet.worksheet.set_column(1, 1 + len(cells), 12)
    sheet.worksheet.freeze_panes(metric, 2)
    for index in range(1, metric):
        sheet.add([header[index], None, *(cell[index] for cell, _ in cells)], "bold")
    numbers = (f"cell {cell[0]:.0f}" for cell, _ in cells)
    sheet.add(["metric", "value", *numbers], "heading")
    room = MOST_VALUES // (2 + len(cells))
    for outcome in ordered[:room]:
        sheet.add([*outcome, *(chances.get(outcome, 0) for _, chances in cells)])
    if len(ordered) > room:
        cut = f"has only the first {room:,} values of the first cell"
    if cut:
        sheet.end_early(cut)
