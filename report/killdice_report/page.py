"""report.html: one file, with no script, that asks the network for nothing."""

from __future__ import annotations

import base64
import html
import re
from collections.abc import Sequence
from pathlib import Path

from .brief import Brief, Forces, RulesText, Table
from .charts.style import Chart
from .files import PAGE_MARK
from .manifest import Manifest
from .text import printable, sentences

_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_PIXELS_AN_INCH = 96
# A longer text may be broken anywhere, or one long list would widen its table past the page.
_LONGEST_UNBROKEN = 40
# A section of no more rows or lines than this is not split between two printed pages.
_MOST_UNBROKEN_LINES = 16
_TAB_COLUMNS = 4


def _text(text: str) -> str:
    return html.escape(printable(text))


def _paragraphs(text: str) -> list[str]:
    """The designer's own text, in which an empty line starts a paragraph."""
    parts = (" ".join(part.split()) for part in re.split(r"\n\s*\n", text))
    return [f'<p class="description">{_text(part)}</p>' for part in parts if part]


def _figure(chart: Chart, svg: bytes) -> str:
    width, height = (round(_PIXELS_AN_INCH * side) for side in chart.figure.get_size_inches())
    # As an image, each SVG keeps its styles and its ids to itself.
    source = "data:image/svg+xml;base64," + base64.b64encode(svg).decode("ascii")
    return (
        f'<figure id="{_text(chart.name)}">'
        f'<img alt="{_text(chart.title)}" width="{width}" height="{height}" src="{source}">'
        f"<figcaption>{_text(chart.caption)}</figcaption></figure>"
    )


def _cell(tag: str, text: str, is_words: bool) -> str:
    kinds = ["words"] * is_words + ["words long"] * (len(text) > _LONGEST_UNBROKEN)
    attribute = f' class="{kinds[-1]}"' if kinds else ""
    return f"<{tag}{attribute}>{_text(text)}</{tag}>"


def _note(text: str) -> str:
    return f'<p class="note">{_text(text)}</p>' if text else ""


def _grid(table: Table) -> str:
    """The table without its title. One that has no rows is only its note."""
    if not table.rows:
        return _note(table.note)
    head, *rows = [
        "<tr>"
        + "".join(_cell(tag, text, column in table.words) for column, text in enumerate(row))
        + "</tr>"
        for tag, row in [("th", table.headings), *(("td", row) for row in table.rows)]
    ]
    body = "\n".join(rows)
    return (
        f'{_note(table.note)}<div class="scroll"><table><thead>{head}</thead>\n'
        f"<tbody>{body}</tbody></table></div>"
    )


def _forces(group: Forces) -> str:
    entries = "\n".join(
        ('<div class="unusual">' if entry.unusual else "<div>")
        + f"<dt>{_text(entry.label)}</dt><dd>{_text(entry.value)}</dd></div>"
        for entry in group.entries
    )
    return _section(group.title, f'{_note(group.note)}<dl class="forces">{entries}</dl>')


def _rules_text(rules: RulesText) -> str:
    lines = (_text(line.expandtabs(_TAB_COLUMNS)) for line in rules.text.splitlines())
    return '<pre class="rules">' + "\n".join(lines) + "</pre>"


def _section(title: str, inside: str) -> str:
    short = ' class="short"' if inside.count("\n") <= _MOST_UNBROKEN_LINES else ""
    return f"<section{short}><h2>{_text(title)}</h2>{inside}</section>"


def _folds(brief: Brief, drawings: Sequence[tuple[Chart, bytes]]) -> str:
    """All that is folded away, in one place at the end."""
    parts = [
        *((chart.title, _figure(chart, svg)) for chart, svg in drawings if chart.folded),
        *((table.title, _grid(table)) for table in [*brief.tables, *brief.rules] if table.folded),
        *((rules.title, _rules_text(rules)) for rules in brief.texts if rules.folded),
    ]
    if not parts:
        return ""
    folds = "\n".join(
        f"<details><summary>{_text(title)}</summary>{inside}</details>" for title, inside in parts
    )
    return (
        '<section class="more"><h2>More detail</h2>'
        '<p class="note on-screen">Open any of these to read it, or to have it printed.</p>'
        '<p class="note on-paper">The web page has more, which is only named here:</p>'
        f"{folds}</section>"
    )


def render(manifest: Manifest, brief: Brief, drawings: Sequence[tuple[Chart, bytes]]) -> str:
    """`drawings` has each chart with its SVG."""
    style = Path(__file__).with_name("page.css").read_text(encoding="utf-8")
    made = f"killdice {manifest.raw.get('version', '')}, {manifest.engine} engine"
    if manifest.engine != "exact":
        made += f", seed {manifest.raw.get('seed')}"
    return "\n".join([
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        PAGE_MARK,
        f"<title>{_text(manifest.title)}</title>\n<style>\n{style}</style>\n</head>\n<body>",
        f"<h1>{_text(manifest.title)}</h1>",
        *_paragraphs(brief.description),
        f'<p class="answer">{_text(brief.answer)}</p>',
        _note(sentences(brief.method, brief.assumed)),
        *map(_forces, brief.forces),
        *(_section(table.title, _grid(table)) for table in brief.setting),
        *(_figure(chart, svg) for chart, svg in drawings if not chart.folded),
        *(_section(table.title, _grid(table)) for table in brief.tables if not table.folded),
        *(_section(rules.title, _rules_text(rules)) for rules in brief.texts if not rules.folded),
        _folds(brief, drawings),
        f"<footer>Made by {_text(made)}. To make it again:",
        f"<pre>{html.escape(manifest.command_line)}</pre></footer>",
        "</body>\n</html>\n",
    ])
