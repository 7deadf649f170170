"""Writes the page and the figures, and harms no file that killdice did not write.

killdice's own are known by a mark near their start. sim/store/report_files.cpp knows them too.
"""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path

from .errors import ReportError, WriteFailed

PAGE_MARK = '<meta name="generator" content="killdice">'
_HEAD_BYTES = 4096


def figure_mark(name: str) -> str:
    """It has the figure's name, so a copy that someone saves under another name is theirs."""
    return f"killdice report ({name})"


def write_files(folder: Path, page: bytes, images: Mapping[str, bytes], force: bool) -> Path:
    """`images` has each file of figures/ by its name. Returns the page's path."""
    path, figures = folder / "report.html", folder / "figures"
    try:
        figures_is_other = figures.is_symlink() or (figures.exists() and not figures.is_dir())
        wanted = [path, *([figures] if figures_is_other else (figures / name for name in images))]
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
