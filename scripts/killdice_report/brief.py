"""All that a report says, which the killdice program words and rounds. This package only draws."""

from __future__ import annotations

import json
import os
import shutil
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .errors import BadFolder, ReportError

_PACKAGE = Path(__file__).resolve().parent
# From PREFIX/share/killdice/python/killdice_report, and from scripts/killdice_report.
_NEARBY_PROGRAMS = ("../../../../bin/killdice", "../../build/killdice")
_BAD_INPUT = 2


@dataclass(frozen=True)
class Table:
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    note: str
    #: The columns of words, which are set to the left.
    words: Sequence[int]
    #: Whether it starts folded away.
    folded: bool


@dataclass(frozen=True)
class Brief:
    #: What differs from the defaults; empty if nothing does.
    changes: str
    #: The designer's own text.
    description: str
    answer: str
    #: The trials behind the figures, and what a margin is.
    method: str
    tables: list[Table]
    rules: list[Table]
    #: The axes, labels and margins of the figures. Its entries depend on the command.
    drawing: dict[str, Any]


def find_program() -> str:
    """$KILLDICE; or else the program that came with this package; or else that on the PATH."""
    if os.environ.get("KILLDICE"):
        return os.environ["KILLDICE"]
    for nearby in _NEARBY_PROGRAMS:
        if _PACKAGE.parent.name in ("python", "scripts") and (_PACKAGE / nearby).is_file():
            return str((_PACKAGE / nearby).resolve())
    return shutil.which("killdice") or "killdice"


def ask_for_brief(program: str, folder: Path) -> Brief:
    """Raises BadFolder if the program refuses the folder, and ReportError if it cannot answer."""
    advice = "set KILLDICE to the killdice program of this package's release"
    name = os.path.join(".", folder) if str(folder).startswith("-") else str(folder)
    try:
        done = subprocess.run([program, "report", name, "--brief"], stdin=subprocess.DEVNULL,
                              capture_output=True, check=False)
    except OSError as error:
        raise ReportError(f"cannot run {program}: {error.strerror}; {advice}") from error
    said = done.stderr.decode(errors="replace").strip().removeprefix("killdice: ")
    if done.returncode == _BAD_INPUT and "--brief" not in said:
        raise BadFolder(said)
    try:
        found = json.loads(done.stdout)
        tables, rules = ([Table(**table) for table in found[key]] for key in ("tables", "rules"))
        return Brief(found["changes"], found["description"], found["answer"], found["method"],
                     tables, rules, found["drawing"])
    except (KeyError, TypeError, ValueError) as error:
        cause = said or f"exit status {done.returncode}"
        raise ReportError(f"{program} gave no brief of {folder} ({cause}); {advice}") from error
