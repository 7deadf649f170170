"""A folder's figures, its page and its workbook."""

from __future__ import annotations

import io
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from . import page
from .charts.layout import Chart, draw
from .charts.style import house_style
from .document import Document
from .files import WORKBOOK_NAME, figure_mark, write_files
from .folder import Results

_DOTS_AN_INCH = 150


@dataclass(frozen=True)
class Content(Document):
    """What a report says, with its figures drawn."""

    charts: list[Chart]


def describe(results: Results) -> Content:
    """The answer, the figures and the tables of a folder. Nothing is written."""
    document = results.document
    with house_style():
        return Content(**vars(document), charts=[draw(spec) for spec in document.figures])


def figures(results: Results) -> dict[str, Chart]:
    """The folder's figures by name, in the order of the page."""
    return {chart.name: chart for chart in describe(results).charts}


def print_note(text: str) -> None:
    print(f"killdice: note: {text}", file=sys.stderr)


def write_report(
    results: Results, force: bool = False, note: Callable[[str], None] = print_note
) -> Path:
    """Writes report.html, figures/ and results.xlsx, and returns the page's path. Raises
    WriteFailed. `note` is told of a missing or cut workbook, and of files that are set aside.

    Unless `force` is true, it raises ReportError, and writes nothing, if it would replace a file
    that the user wrote or changed.
    """
    charts = describe(results).charts
    images = {
        f"{chart.name}.{ending}": image
        for chart in charts
        for ending, image in _images(chart).items()
    }
    drawings = [(chart, images[f"{chart.name}.svg"]) for chart in charts]
    html = page.render(results.manifest, results.document, drawings)
    make_workbook = _workbook_maker(results, note)
    path = write_files(results.path, html.encode("utf-8", errors="replace"), images, make_workbook,
                       force, note)
    if make_workbook is None:
        note(f"{WORKBOOK_NAME} was not written, as {sys.executable} has no XlsxWriter; install it "
             "with 'sudo apt install python3-xlsxwriter' or 'python3 -m pip install xlsxwriter'")
    return path


def _workbook_maker(results: Results, note: Callable[[str], None]) -> Callable[[], bytes] | None:
    """None if XlsxWriter is missing."""
    try:
        from .workbook.book import make_workbook
    except ModuleNotFoundError as error:
        if error.name != "xlsxwriter":
            raise
        return None
    return lambda: make_workbook(results, note)


def _images(chart: Chart) -> dict[str, bytes]:
    png, svg = io.BytesIO(), io.BytesIO()
    mark = figure_mark(chart.name)
    with house_style():
        chart.figure.savefig(png, format="png", dpi=_DOTS_AN_INCH, metadata={"Software": mark})
        # Laying out is half the work, and need not be done again.
        chart.figure.set_layout_engine(None)
        chart.figure.savefig(
            svg, format="svg", dpi=_DOTS_AN_INCH, metadata={"Creator": mark, "Date": None}
        )
    return {"png": png.getvalue(), "svg": svg.getvalue()}
