"""A sheet that is written from the top down, on which text stays text and nothing overflows."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import Any, Union

from xlsxwriter import Workbook

#: None is an empty cell.
Value = Union[str, float, None]

#: Excel's own limit. Its 1,048,576 rows are never reached, because of the next.
MOST_COLUMNS = 16_384
#: A sheet of so many values takes a few seconds to write, and as long to open.
MOST_VALUES = 500_000

_MOST_CHARACTERS = 32_767  # in a cell, as UTF-16 counts them
_MOST_NAME_CHARACTERS = 31
_NOT_IN_A_NAME = re.compile(r"[\[\]:*?/\\'\x00-\x1f]")
# Excel shows a longer text as ##### if its cell has the text format.
_LONGEST_FORMATTED_TEXT = 255
# A spreadsheet keeps 15 digits, so a longer whole number is text.
_LONG_WHOLE = re.compile(r"-?\d{16,}")
_NARROWEST, _WIDEST = 12, 40  # characters

_LOOKS: dict[str, dict[str, object]] = {
    "plain": {},
    "title": {"bold": True, "font_size": 14},
    "bold": {"bold": True},
    "heading": {"bold": True, "bottom": 1, "bg_color": "#E3E6EA"},
    "prose": {"text_wrap": True, "valign": "top"},
    # A spreadsheet's own 0% and 100% would claim certainty.
    "chance": {"num_format": '[<0.01]"<1%";[>0.99]">99%";0%', "align": "right"},
}
_LOOKS["fair"] = {**_LOOKS["chance"], "bold": True, "font_color": "white", "bg_color": "black"}
_AS_TEXT: dict[str, object] = {"num_format": "@"}


def number_in(field: str) -> Value:
    """A field of a column of numbers, which may be empty or have a word in place of a number."""
    if not field:
        return None
    if not field[-1].isdigit() or (len(field) > 15 and _LONG_WHOLE.fullmatch(field)):
        return field
    try:
        return float(field)
    except ValueError:
        return field


class Book:
    """The sheets, their shared formats, and what had to be cut from any of them."""

    def __init__(self, workbook: Workbook) -> None:
        self.workbook = workbook
        self.cuts: list[str] = []
        self.for_numbers = {name: workbook.add_format(look) for name, look in _LOOKS.items()}
        # With the text format, 007 is still text after its cell has been edited.
        self.for_text = {
            name: workbook.add_format(look | _AS_TEXT) for name, look in _LOOKS.items()
        }

    def add_sheet(self, name: str) -> Sheet:
        stem = _NOT_IN_A_NAME.sub("_", name)[:_MOST_NAME_CHARACTERS] or "table"
        taken = {sheet.name.lower() for sheet in self.workbook.worksheets()}
        name, copy = stem, 1
        while name.lower() in taken:
            copy += 1
            name = f"{stem[:_MOST_NAME_CHARACTERS - 4]} {copy}"
        return Sheet(self, self.workbook.add_worksheet(name))


class Sheet:
    def __init__(self, book: Book, worksheet: Any) -> None:
        self.worksheet = worksheet
        #: The rows that have been written.
        self.rows = 0
        self._book = book

    def add(self, values: Sequence[Value], look: str = "plain", looks: Sequence[str] = ()) -> None:
        """The next row. Its first cells have the `looks`, and the others the `look`."""
        if len(values) > MOST_COLUMNS:
            self.say_cut(f"has only the first {MOST_COLUMNS:,} columns, which is all that fit")
        formats = self._book.for_numbers
        for column, value in enumerate(values[:MOST_COLUMNS]):
            own = looks[column] if column < len(looks) else look
            if isinstance(value, str):
                self._write_text(column, value, own)
            elif value is not None:
                self.worksheet.write_number(self.rows, column, value, formats[own])
        self.rows += 1

    def fit_columns(self, rows: Iterable[Sequence[Value]]) -> None:
        """Makes each column as wide as its text in these rows, within reason."""
        for index, column in enumerate(zip(*(row[:MOST_COLUMNS] for row in rows))):
            longest = max((len(value) for value in column if isinstance(value, str)), default=0)
            self.worksheet.set_column(index, index, min(max(_NARROWEST, longest + 4), _WIDEST))

    def say_cut(self, what: str) -> str:
        """Has the workbook and the user told, once, that this sheet lacks something."""
        said = f"the sheet “{self.worksheet.name}” {what}"
        if said not in self._book.cuts:
            self._book.cuts.append(said)
        return said

    def end_early(self, what: str) -> None:
        """As `say_cut`, and under the last row too, where a reader will look for the rest."""
        self.add([])
        self.add([f"Cut short: {self.say_cut(what)}."], "bold")

    def _write_text(self, column: int, text: str, look: str) -> None:
        if not text:
            return
        if 2 * len(text) > _MOST_CHARACTERS:
            units = text.encode("utf-16-le", errors="replace")
            if len(units) > 2 * _MOST_CHARACTERS:
                text = units[:2 * _MOST_CHARACTERS - 2].decode("utf-16-le", errors="ignore") + "…"
                self.say_cut(f"has text cut at {_MOST_CHARACTERS:,} characters, a cell's limit")
        is_long = len(text) > _LONGEST_FORMATTED_TEXT
        own = (self._book.for_numbers if is_long else self._book.for_text)[look]
        if text.startswith("<r>") and text.endswith("</r>"):
            # XlsxWriter would take this for its own XML of a text in several runs.
            self.worksheet.write_rich_string(self.rows, column, text[0], text[1], text[2:], own)
        else:
            self.worksheet.write_string(self.rows, column, text, own)
