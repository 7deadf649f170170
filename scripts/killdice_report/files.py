"""Writes the page, the figures and the workbook, and harms no file that killdice did not write.

killdice's own are known by a mark near their start, and the workbook by a seal at its end.
sim/store/report_files.cpp knows them too.
"""

from __future__ import annotations

import os
import struct
import zlib
from collections.abc import Callable, Mapping
from pathlib import Path

from .errors import ReportError, WriteFailed

PAGE_MARK = '<meta name="generator" content="killdice">'
WORKBOOK_NAME = "results.xlsx"
_HEAD_BYTES = 4096
# Many times the size of any workbook that a report writes.
_MOST_WORKBOOK_BYTES = 128 << 20


def figure_mark(name: str) -> str:
    """It has the figure's name, so a copy that someone saves under another name is theirs."""
    return f"killdice report ({name})"


def _seal_for(before: bytes) -> bytes:
    return b"killdice report %08x" % zlib.crc32(before)


_SEAL_BYTES = len(_seal_for(b""))


def _sealed(workbook: bytes) -> bytes:
    """Adds a ZIP comment that has the CRC-32 of all before it, so that any change shows.

    A mark inside the workbook would not do, since a spreadsheet keeps that when it saves. A ZIP
    file ends with its comment's length, in two bytes, and then the comment.
    """
    before = workbook[:-2] + struct.pack("<H", _SEAL_BYTES)
    return before + _seal_for(before)


def write_files(
    folder: Path, page: bytes, images: Mapping[str, bytes],
    make_workbook: Callable[[], bytes] | None, force: bool,
) -> Path:
    """`images` has each file of figures/ by its name. The workbook takes a while, so it is made
    only once nothing is in the way. Returns the page's path."""
    path, figures, workbook = folder / "report.html", folder / "figures", folder / WORKBOOK_NAME
    try:
        figures_is_other = figures.is_symlink() or (figures.exists() and not figures.is_dir())
        wanted = [path, *([figures] if figures_is_other else (figures / name for name in images))]
        wanted += [workbook] if make_workbook else []
        others = [str(file) for file in wanted if os.path.lexists(file) and not _is_ours(file)]
        if others and not force:
            raise ReportError(
                f"the report would replace {', '.join(others)}, which killdice did not write; "
                f"move {'it' if len(others) == 1 else 'them'}, or add --force"
            )
        if figures_is_other:
            figures.unlink()
        figures.mkdir(exist_ok=True)
        for name, image in images.items():
            _write_whole(figures / name, image)
        for old in figures.iterdir():
            if old.name not in images and old.suffix in (".png", ".svg") and _is_ours(old):
                old.unlink()
        _write_whole(path, page)
        if make_workbook:
            _write_whole(workbook, _sealed(make_workbook()))
    except OSError as error:
        raise WriteFailed(
            f"cannot write {error.filename or folder}: {error.strerror}; "
            "the results are untouched, so mend that and run `killdice report` again"
        ) from error
    return path


def _is_ours(path: Path) -> bool:
    """A link never is, whatever it leads to."""
    if path.is_symlink() or not path.is_file() or not os.access(path, os.R_OK):
        return False
    mark = PAGE_MARK if path.suffix == ".html" else figure_mark(path.stem)
    with open(path, "rb") as stream:
        if path.name == WORKBOOK_NAME:
            held = stream.read(_MOST_WORKBOOK_BYTES)
            return held.endswith(_seal_for(held[:-_SEAL_BYTES]))
        return os.fsencode(mark) in stream.read(_HEAD_BYTES)


def _write_whole(path: Path, data: bytes) -> None:
    """A reader sees the old file or the new one, and never half of either."""
    partial = path.with_name(f".{path.name}.{os.urandom(4).hex()}.part")
    try:
        with open(partial, "xb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        os.replace(partial, path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        partial.unlink(missing_ok=True)
