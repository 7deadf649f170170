"""Runs the commands behind a finding, and words the results."""

from __future__ import annotations

import math
import shlex
import subprocess
import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd
from matplotlib.figure import Figure

import killdice_report

from . import wording

_Z95 = 1.96


class Stale(Exception):
    """The results no longer bear out a sentence on the page."""


def holds(condition: object, sentence: str) -> None:
    """Ties a statement in words to the numbers, so that it cannot outlive them."""
    if not condition:
        raise Stale(f"it is no longer true that {sentence}; rewrite that finding")


@dataclass(frozen=True)
class Finding:
    #: The name of its figure in docs/figures.
    name: str
    question: str
    #: One line, for the table at the top of the page.
    verdict: str
    #: What the article says, in our words.
    claim: str
    #: Markdown paragraphs.
    answer: Sequence[str]
    #: How far the answer depends on assumed rules.
    dependence: str
    figure: Figure


@dataclass
class Study:
    program: Path
    scratch: Path
    #: Those run since the list was last cleared, as a user would type them.
    commands: list[str] = field(default_factory=list)

    def folder(self, command: str, may_find_nothing: bool = False) -> killdice_report.Results:
        out = tempfile.mkdtemp(dir=self.scratch)
        self._run(command, ["--out", out], may_find_nothing)
        return killdice_report.load(out)

    def rows(self, command: str, may_find_nothing: bool = False) -> pd.DataFrame:
        """The command's main file. Nothing else is written, which is quicker for many cells."""
        path = self._run(command, ["--format", "csv"], may_find_nothing)
        return pd.read_csv(path, float_precision="round_trip")

    def save_example(self, name: str) -> None:
        """Puts NAME.kd where the commands are run."""
        self._run(f"examples {name} --out {name}.kd", [], False)

    def readings(self, scenario: str, without: Sequence[str] = ()) -> str:
        """The --vary options that try every plausible reading, as `sensitivity` does."""
        effects = self.folder(f"sensitivity {scenario} --trials 100").table("effects")
        self.commands.pop()
        return " ".join(
            "--vary " + shlex.quote(f"{name}={','.join(rows['value'])}")
            for name, rows in effects.groupby("parameter", sort=False)
            if name not in without
        )

    def _run(self, command: str, options: list[str], may_find_nothing: bool) -> Path:
        self.commands.append(f"killdice {command}")
        output = self.scratch / "output"
        with open(output, "wb") as stream:
            words = [str(self.program), *shlex.split(command), "--quiet", *options]
            done = subprocess.run(words, stdout=stream, check=False, cwd=self.scratch)
        if not (may_find_nothing and done.returncode == 1):
            done.check_returncode()
        return output


def chance(row: pd.Series, metric: str = "attacker_win") -> str:
    """A chance in a row of cells.csv, to the digits that its trials support."""
    share, trials = float(row[metric]), float(row["trials"])
    if math.isnan(trials):
        return wording.percent(share)
    # The last digit shown is then out by one at most, 95 times in 100.
    error = _Z95 * math.sqrt(max(share * (1 - share), 1 / trials) / trials)
    return wording.percent(share, 0.001) if error <= 0.001 else roughly(share)


def roughly(share: float) -> str:
    return wording.percent(share, 0.01)


def between(values: pd.Series, decimals: int = 0, scale: float = 1) -> str:
    """From the least to the greatest."""
    low, high = (round(scale * end, decimals) + 0 for end in (values.min(), values.max()))
    sign = "+" if low < 0 < high else ""
    return f"{low:{sign}.{decimals}f} to {high:{sign}.{decimals}f}".replace("-", "−")


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)
