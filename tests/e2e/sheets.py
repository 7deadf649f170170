"""Helpers for the tests of spreadsheets and armies."""

import shutil

from conftest import ROOT

ARMIES = ROOT / "tests" / "data" / "armies"


def write(killdice, name, text):
    (killdice.cwd / name).parent.mkdir(exist_ok=True)
    (killdice.cwd / name).write_text(text, encoding="utf-8")
    return name


def bring(killdice, *paths):
    for path in paths:
        shutil.copy(path, killdice.cwd)


def bridge(killdice):
    bring(killdice, *(ROOT / "examples" / "rules").glob("bridge.*"))
    return "bridge.kd"


def means(killdice, *words):
    """Each metric's mean in a run."""
    row, = killdice.rows("run", *words)
    return {name: float(value) for name, value in row.items()
            if name not in ("cell", "status", "trials", "reason")}
