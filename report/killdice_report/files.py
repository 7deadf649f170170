"""Writes the page, the figures and the workbook, and harms no file that a user wrote or changed.

killdice's own are known by a seal at their end, which has the CRC-32 of all before it. The page and
the figures have a mark near their start too. sim/store/report_files.cpp knows them as well.
"""

from __future__ import annotations

import itertools
import os
import re
import struct
import zlib
from collections.abc import Callable, Mapping
from enum import Enum, auto
from pathlib import Path

from .errors import ReportError, WriteFailed

PAGE_MARK = '<meta name="generator" content="killdice">'
WORKBOOK_NAME = "results.xlsx"
_HEAD_BYTES = 4096
# Many times the size of any file that a report writes.
_MOST_BYTES = 128 << 20
_ANY_SEAL = re.compile(rb"killdice report [0-9a-f]{8}")
_COMMENT_END = b" -->\n"
_PNG_END_BYTES = 12
# What follows the seal in each sort of file.
_BYTES_AFTER_SEAL = {".xlsx": 0, ".png": 4 + _PNG_END_BYTES}


class _Whose(Enum):
    OURS = auto()
    USERS = auto()
    #: Up to release 1.1.0 a page or a figure had no seal, so it may have been changed unseen.
    UNKNOWN = auto()


def figure_mark(name: str) -> str:
    """It has the figure's name, so a copy that someone saves under another name is theirs."""
    return f"killdice report ({name})"


def _seal_for(before: bytes) -> bytes:
    return b"killdice report %08x" % zlib.crc32(before)


_SEAL_BYTES = len(_seal_for(b""))


def _sealed(data: bytes, ending: str) -> bytes:
    """Adds the seal as a comment, so that any change shows. A mark alone would not do, since
    editors and spreadsheets keep that when they save."""
    if ending == ".xlsx":
        # A ZIP file ends with its comment's length, in two bytes, and then the comment.
        before = data[:-2] + struct.pack("<H", _SEAL_BYTES)
        return before + _seal_for(before)
    if ending == ".png":
        # A chunk is its length, its type, its contents, and the CRC-32 of those two.
        kind, key = b"tEXt", b"Comment\0"
        before = data[:-_PNG_END_BYTES] + struct.pack(">I", len(key) + _SEAL_BYTES) + kind + key
        seal = _seal_for(before)
        return before + seal + struct.pack(">I", zlib.crc32(kind + key + seal)) + data[
            -_PNG_END_BYTES:]
    before = data + b"<!-- "
    return before + _seal_for(before) + _COMMENT_END


def write_files(
    folder: Path, page: bytes, images: Mapping[str, bytes],
    make_workbook: Callable[[], bytes] | None, force: bool, note: Callable[[str], None],
) -> Path:
    """`images` has each file of figures/ by its name. The workbook takes a while, so it is made
    only once nothing is in the way. Returns the page's path."""
    path, figures, workbook = folder / "report.html", folder / "figures", folder / WORKBOOK_NAME
    try:
        figures_is_other = figures.is_symlink() or (figures.exists() and not figures.is_dir())
        wanted = [path, *([figures] if figures_is_other else (figures / name for name in images))]
        wanted += [workbook] if make_workbook else []
        others = [str(file) for file in wanted
                  if os.path.lexists(file) and _whose(file) is _Whose.USERS]
        if others and not force:
            it = "it" if len(others) == 1 else "them"
            raise ReportError(
                f"the report would replace {', '.join(others)}, which killdice did not write as "
                f"{'it now stands' if len(others) == 1 else 'they now stand'}; move {it}, or add "
                "--force"
            )
        if figures_is_other:
            figures.unlink()
        figures.mkdir(exist_ok=True)
        pictures = [file for file in figures.iterdir() if file.suffix in (".png", ".svg")]
        _set_aside(folder, [file for file in [path, *pictures] if _whose(file) is _Whose.UNKNOWN],
                   note)
        for name, image in images.items():
            _write_sealed(figures / name, image)
        for old in pictures:
            if old.name not in images and _whose(old) is _Whose.OURS:
                old.unlink()
        _write_sealed(path, page)
        if make_workbook:
            _write_sealed(workbook, make_workbook())
    except OSError as error:
        raise WriteFailed(
            f"cannot write {error.filename or folder}: {error.strerror}; "
            "the results are untouched, so mend that and run `killdice report` again"
        ) from error
    return path


def _whose(path: Path) -> _Whose:
    """A link is the user's, whatever it leads to."""
    if path.is_symlink() or not path.is_file() or not os.access(path, os.R_OK):
        return _Whose.USERS
    with open(path, "rb") as stream:
        held = stream.read(_MOST_BYTES)
    is_workbook = path.name == WORKBOOK_NAME
    mark = PAGE_MARK if path.suffix == ".html" else figure_mark(path.stem)
    if not is_workbook and os.fsencode(mark) not in held[:_HEAD_BYTES]:
        return _Whose.USERS
    at = len(held) - _BYTES_AFTER_SEAL.get(path.suffix, len(_COMMENT_END)) - _SEAL_BYTES
    if held.startswith(_seal_for(held[:at]), at):
        return _Whose.OURS
    return _Whose.USERS if is_workbook or _ANY_SEAL.search(held) else _Whose.UNKNOWN


def _set_aside(folder: Path, files: list[Path], note: Callable[[str], None]) -> None:
    if not files:
        return
    names = (folder / f"earlier-report-{number}" for number in itertools.count(1))
    aside = next(name for name in names if not os.path.lexists(name))
    aside.mkdir()
    for file in files:
        file.rename(aside / file.name)
    note(f"the earlier report is now in {aside}, in case you had changed it")


def _write_sealed(path: Path, data: bytes) -> None:
    """A reader sees the old file or the new one, and never half of either."""
    partial = path.with_name(f".{path.name}.{os.urandom(4).hex()}.part")
    try:
        with open(partial, "xb") as stream:
            stream.write(_sealed(data, path.suffix))
            stream.flush()
            os.fsync(stream.fileno())
        os.replace(partial, path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        partial.unlink(missing_ok=True)
