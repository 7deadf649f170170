"""The first sheet: what was asked, the answer, and what the other sheets' names mean."""

from __future__ import annotations

import math
from collections.abc import Sequence

from ..folder import Results
from .sheet import Sheet

_LABEL_WIDTH, _TEXT_WIDTH = 32, 90  # characters
_LINE_POINTS = 15
_MOST_LINES = 27  # Excel's tallest row


def _add(sheet: Sheet, label: str, text: str) -> None:
    # Not every spreadsheet makes a row tall enough for its wrapped text.
    lines = sum(math.ceil(len(line) / _TEXT_WIDTH) or 1 for line in text.split("\n"))
    lines = max(lines, math.ceil(len(label) / _LABEL_WIDTH))
    sheet.worksheet.set_row(sheet.rows, _LINE_POINTS * min(lines, _MOST_LINES))
    sheet.add([label, text], "prose")


def _add_list(sheet: Sheet, title: str, entries: Sequence[tuple[str, str]]) -> None:
    if entries:
        sheet.add([])
        sheet.add([title], "bold")
    for label, text in entries:
        _add(sheet, label, text)


def write_about(sheet: Sheet, results: Results, cuts: Sequence[str]) -> None:
    manifest, document = results.manifest, results.document
    sheet.worksheet.set_column(0, 0, _LABEL_WIDTH)
    sheet.worksheet.set_column(1, 1, _TEXT_WIDTH)
    sheet.worksheet.fit_to_pages(1, 0)
    sheet.add([document.title], "title")
    for label, text in [
        ("Description", document.background.description.strip()),
        ("Answer", document.sentence),
        ("Changes", document.changes),
        ("Method", document.method),
        ("Seed", manifest.seed),
        ("Command", document.command_line),
    ]:
        if text:
            _add(sheet, label, text)
    # These come after the user's own texts, which may have added to them.
    for cut in list(cuts):
        _add(sheet, "Cut short", f"{cut[0].upper()}{cut[1:]}.")
    for group in document.background.forces:
        _add_list(sheet, group.title, [(entry.label, entry.value) for entry in group.entries])
    _add_list(sheet, "Metrics", list(manifest.metrics.items()))
