"""All that a report says, which the killdice program words and rounds. This package only draws."""

from __future__ import annotations

import json
import os
import shutil
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass, fields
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
class Force:
    label: str
    value: str
    #: Whether it was changed or varied.
    unusual: bool


@dataclass(frozen=True)
class Forces:
    """A group of the parameters that come before the rest."""

    title: str
    note: str
    entries: Sequence[Force]


@dataclass(frozen=True)
class RulesText:
    """A rules file."""

    title: str
    text: str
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
    forces: list[Forces]
    #: What else was played: the sides of a comparison, and the changes from the defaults.
    setting: list[Table]
    #: A sentence on the assumed rules; empty if there are none.
    assumed: str
    #: The pieces of the kind's scenery, each by the name of its figure.
    scenery: dict[str, Any]
    tables: list[Table]
    rules: list[Table]
    texts: list[RulesText]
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


def _parse(found: dict[str, Any]) -> Brief:
    for key in ("setting", "tables", "rules"):
        found[key] = [Table(**table) for table in found[key]]
    found["texts"] = [RulesText(**text) for text in found["texts"]]
    found["forces"] = [
        Forces(group["title"], group["note"], [Force(**entry) for entry in group["entries"]])
        for group in found["forces"]
    ]
    return Brief(**{field.name: found[field.name] for field in fields(Brief)})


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
        return _parse(json.loads(done.stdout))
    except (KeyError, TypeError, ValueError) as error:
        cause = said or f"exit status {done.returncode}"
        raise ReportError(f"{program} gave no brief of {folder} ({cause}); {advice}") from error
