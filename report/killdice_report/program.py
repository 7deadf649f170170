"""Asks the killdice program for a folder's Document. It words and rounds, and Python draws."""

from __future__ import annotations

import json
import os
import shutil
import subprocess
from pathlib import Path

from .document import Document, from_json
from .errors import BadFolder, ReportError

_PACKAGE = Path(__file__).resolve().parent
# From PREFIX/share/killdice/python/killdice_report, and from report/killdice_report.
_NEARBY_PROGRAMS = ("../../../../bin/killdice", "../../build/killdice")
_BAD_INPUT = 2


def find_program() -> str:
    """$KILLDICE; or else the program that came with this package; or else that on the PATH."""
    if os.environ.get("KILLDICE"):
        return os.environ["KILLDICE"]
    for nearby in _NEARBY_PROGRAMS:
        if _PACKAGE.parent.name in ("python", "report") and (_PACKAGE / nearby).is_file():
            return str((_PACKAGE / nearby).resolve())
    return shutil.which("killdice") or "killdice"


def ask_for_document(program: str, folder: Path) -> Document:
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
        document: Document = from_json(Document, json.loads(done.stdout))
    except (KeyError, TypeError, ValueError) as error:
        cause = said or f"exit status {done.returncode}"
        raise ReportError(f"{program} gave no brief of {folder} ({cause}); {advice}") from error
    return document
