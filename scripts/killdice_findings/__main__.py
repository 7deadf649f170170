"""python3 -m killdice_findings KILLDICE DOCS [--check]; scripts/findings runs it."""

from __future__ import annotations

import argparse
import difflib
import re
import sys
import tempfile
import textwrap
from pathlib import Path

from matplotlib.figure import Figure

from killdice_report.charts.style import house_style

from . import choices, combined, games, mortar, town
from .study import Finding, Stale, Study, table

_QUESTIONS = (
    games.walkover, games.fixes, town.plans, games.nine_figures, town.the_battle,
    mortar.bell_curve, mortar.rates_of_fire, mortar.woods_spacing_calibre, combined.rounds_a_squad,
    choices.good_play,
)
_COLUMNS = 100
_DOTS_AN_INCH = 120


def _fill(paragraph: str) -> str:
    if paragraph.startswith("|"):
        return paragraph
    return textwrap.fill(paragraph, _COLUMNS, break_on_hyphens=False, break_long_words=False)


def _shell(command: str) -> str:
    """Broken before an option wherever a line would be too long."""
    first, *options = re.split(r"\s+(?=--)", command)
    lines = [first]
    for option in options:
        if len(lines[-1]) + len(option) < _COLUMNS - 3:
            lines[-1] += f" {option}"
        else:
            lines.append(f"  {option}")
    return " \\\n".join(lines)


def _section(finding: Finding, commands: list[str]) -> list[str]:
    return [
        f"## {finding.question}",
        _fill(f"**The article.** {finding.claim}"),
        f"![{finding.figure.texts[0].get_text()}](figures/{finding.name}.png)",
        *map(_fill, finding.answer),
        _fill(f"**Does it depend on assumed rules?** {finding.dependence}"),
        "<details><summary>Commands</summary>",
        "\n".join(["```sh", *map(_shell, commands), "```"]),
        "</details>",
    ]


def _opening(study: Study, findings: list[Finding]) -> list[str]:
    def link(question: str) -> str:
        return f"[{question}](#{re.sub(r'[^a-z -]', '', question.lower()).replace(' ', '-')})"

    values = study.folder("run mortar-medium --engine exact").manifest.raw["parameters"]
    men, formation, gap, rounds = (
        values[name]
        for name in ("target.men", "target.formation", "target.spacing", "mortar.rounds")
    )
    return [
        "<!-- Written by scripts/findings; edit scripts/killdice_findings, not this page. -->",
        "# What the articles' rules really do",
        _fill(
            "The claims of Wally Simon's house assault (*PW Review*, December 1993) and of the "
            "mortar rules in *Wargamer's Newsletter* 174 (1976), put to killdice."
        ),
        table(("Question", "Answer"), [(link(f.question), f.verdict) for f in findings]),
        _fill(
            "Both articles leave gaps, which [the rules](rules.md) fill with assumed defaults. A "
            "*reading* is one combination of the other plausible guesses, which `killdice params` "
            f"lists. Unless it says otherwise, a barrage is {rounds} rounds from one medium mortar "
            f"on {men} men in {formation}, {gap:g} inch apart."
        ),
        _fill(
            "`scripts/findings` remakes this page and its figures by running the commands shown, "
            "and stops if the numbers no longer bear out a sentence. Figures from `--engine exact` "
            "have no sampling error. The others are rounded to what their 95% intervals support; "
            "the ends of a range across readings may be out by a point or two."
        ),
    ]


def _investigate(study: Study) -> tuple[str, dict[str, Figure]]:
    findings, sections = [], []
    for question in _QUESTIONS:
        study.commands.clear()
        findings.append(question(study))
        sections += _section(findings[-1], study.commands)
    page = "\n\n".join(_opening(study, findings) + sections) + "\n"
    return page, {finding.name: finding.figure for finding in findings}


def _check(path: Path, page: str) -> int:
    changes = difflib.unified_diff(
        path.read_text(encoding="utf-8").splitlines(), page.splitlines(), n=0, lineterm=""
    )
    if text := "\n".join(changes):
        print(f"{text}\n{path} is out of date; run scripts/findings", file=sys.stderr)
    return 1 if text else 0


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/findings")
    parser.add_argument("program", type=Path)
    parser.add_argument("docs", type=Path)
    parser.add_argument("--check", action="store_true", help="fail if the page is out of date")
    arguments = parser.parse_args()
    path = arguments.docs / "findings.md"
    with tempfile.TemporaryDirectory() as scratch, house_style():
        study = Study(arguments.program.resolve(), Path(scratch))
        try:
            page, figures = _investigate(study)
        except Stale as error:
            print(f"scripts/findings: {error}", file=sys.stderr)
            return 1
        if arguments.check:
            return _check(path, page)
        (arguments.docs / "figures").mkdir(exist_ok=True)
        for name, figure in figures.items():
            figure.savefig(arguments.docs / "figures" / f"{name}.png", dpi=_DOTS_AN_INCH,
                           metadata={"Software": None})
    path.write_text(page, encoding="utf-8")
    print(path)
    return 0


if __name__ == "__main__":
    sys.exit(main())
