"""Chooses a folder's figures, and writes them and the page."""

from __future__ import annotations

import io
import os
from collections.abc import Callable
from pathlib import Path

from . import analysis_content, page
from .charts.style import Chart, house_style
from .content import Content
from .errors import WriteFailed, damaged
from .folder import Results
from .sweep_content import sweep_content

_CONTENTS: dict[str, Callable[[Results], Content]] = {
    "run": sweep_content,
    "sweep": sweep_content,
    "balance": analysis_content.balance_content,
    "sensitivity": analysis_content.sensitivity_content,
    "compare": analysis_content.compare_content,
    "check": analysis_content.check_content,
}
_DOTS_AN_INCH = 150
# A figure's signature is within this many bytes of its start.
_HEAD_BYTES = 2048


def describe(results: Results) -> Content:
    """The answer, the figures and the tables of a folder. Nothing is written."""
    try:
        with house_style():
            return _CONTENTS[results.manifest.command](results)
    except KeyError as error:
        raise damaged(results.path, f"its files have no {error}") from error


def figures(results: Results) -> dict[str, Chart]:
    """The folder's figures by name, in the order of the page."""
    return {chart.name: chart for chart in describe(results).charts}


def write_report(results: Results) -> Path:
    """Writes report.html and figures/, and returns the page's path. Raises WriteFailed."""
    content = describe(results)
    folder = results.path / "figures"
    path = results.path / "report.html"
    files = {
        f"{chart.name}.{ending}": image
        for chart in content.charts
        for ending, image in _images(chart).items()
    }
    drawings = {chart.name: files[f"{chart.name}.svg"] for chart in content.charts}
    html = page.render(results.manifest, content, drawings)
    try:
        folder.mkdir(exist_ok=True)
        for name, image in files.items():
            _write_whole(folder / name, image)
        for old in folder.iterdir():
            if old.name not in files and _is_our_figure(old):
                old.unlink()
        _write_whole(path, html.encode("utf-8", errors="replace"))
    except OSError as error:
        raise WriteFailed(
            f"cannot write {error.filename or results.path}: {error.strerror}; "
            "the results are untouched, so mend that and run `killdice report` again"
        ) from error
    return path


def _signature(name: str) -> str:
    """It has the figure's name, so a copy that someone saves under another name is theirs."""
    return f"killdice report ({name})"


def _images(chart: Chart) -> dict[str, bytes]:
    png, svg = io.BytesIO(), io.BytesIO()
    signature = _signature(chart.name)
    with house_style():
        chart.figure.savefig(png, format="png", dpi=_DOTS_AN_INCH, metadata={"Software": signature})
        # Laying out is half the work, and need not be done again.
        chart.figure.set_layout_engine(None)
        chart.figure.savefig(
            svg, format="svg", dpi=_DOTS_AN_INCH, metadata={"Creator": signature, "Date": None}
        )
    return {"png": png.getvalue(), "svg": svg.getvalue()}


def _is_our_figure(path: Path) -> bool:
    if path.suffix not in (".png", ".svg") or not path.is_file() or not os.access(path, os.R_OK):
        return False
    with open(path, "rb") as stream:
        return os.fsencode(_signature(path.stem)) in stream.read(_HEAD_BYTES)


def _write_whole(path: Path, data: bytes) -> None:
    """A reader sees the old file or the new one, and never half of either."""
    partial = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with open(partial, "wb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        os.replace(partial, path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        partial.unlink(missing_ok=True)
