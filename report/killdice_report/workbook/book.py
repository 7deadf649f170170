"""Puts the sheets of a folder's workbook together."""

from __future__ import annotations

import io
import tempfile
from collections.abc import Callable

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from ..drawings import Card
from ..errors import WriteFailed
from ..files import WORKBOOK_NAME
from ..folder import Results
from .about import write_about
from .card import add_card
from .sheet import Book
from .tables import add_distributions_by_cell, add_table


def make_workbook(results: Results, note: Callable[[str], None]) -> bytes:
    """`note` is told of all that is cut. Raises WriteFailed."""
    made = io.BytesIO()
    try:
        # Rows go to temporary files as they are written, and only the packed workbook is held.
        with tempfile.TemporaryDirectory(prefix="killdice-") as scratch:
            book = Book(Workbook(made, {"constant_memory": True, "tmpdir": scratch}))
            _add_sheets(book, results)
            book.workbook.close()
    except (OSError, FileCreateError) as error:
        raise WriteFailed(
            f"cannot write {results.path / WORKBOOK_NAME}: its temporary files failed ({error}); "
            "make room for them, or set TMPDIR, and run `killdice report` again"
        ) from error
    for cut in book.cuts:
        note(f"in {WORKBOOK_NAME}, {cut}")
    return made.getvalue()


def _add_sheets(book: Book, results: Results) -> None:
    about = book.add_sheet("about")
    for chart in results.document.figures:
        if len(chart.panels) == 1 and isinstance(chart.panels[0].drawing, Card):
            add_card(book, chart, chart.panels[0].drawing)
    # The most condensed come first.
    for name in sorted(results.tables, key=lambda name: results.manifest.files[f"{name}.csv"].size):
        add_table(book, results, name)
    if "distributions" in results.tables:
        add_distributions_by_cell(book, results)
    write_about(about, results, book.cuts)
