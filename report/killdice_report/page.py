"""report.html: one file, with no script, that asks the network for nothing."""

from __future__ import annotations

import base64
import html
import re
from collections.abc import Sequence
from pathlib import Path

from .charts.layout import Chart
from .document import Document, Forces, Passage, Table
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

    def row(tag: str, texts: Sequence[str]) -> str:
        cells = (_cell(tag, text, column.words) for column, text in zip(table.columns, texts))
        return f"<tr>{''.join(cells)}</tr>"

    headings = [column.heading for column in table.columns]
    head = f"<thead>{row('th', headings)}</thead>" if any(headings) else ""
    body = "\n".join(row("td", own.entries) for own in table.rows)
    return (
        f'{_note(table.note)}<div class="scroll"><table>{head}\n<tbody>{body}</tbody></table></div>'
    )


def _forces(group: Forces) -> str:
    entries = "\n".join(
        ('<div class="unusual">' if entry.unusual else "<div>")
        + f"<dt>{_text(entry.label)}</dt><dd>{_text(entry.value)}</dd></div>"
        for entry in group.entries
    )
    return _section(group.title, f'{_note(group.note)}<dl class="forces">{entries}</dl>')


def _lines(passage: Passage) -> str:
    lines = (_text(line.expandtabs(_TAB_COLUMNS)) for line in passage.text.splitlines())
    return '<pre class="rules">' + "\n".join(lines) + "</pre>"


def _inside(part: Table | Passage) -> str:
    return _grid(part) if isinstance(part, Table) else _lines(part)


def _section(title: str, inside: str) -> str:
    short = ' class="short"' if inside.count("\n") <= _MOST_UNBROKEN_LINES else ""
    heading = f"<h2>{_text(title)}</h2>" if title else ""
    return f"<section{short}>{heading}{inside}</section>"


def _open(*parts: Table | Passage) -> list[str]:
    return [_section(part.title, _inside(part)) for part in parts if not part.folded]


def _folds(document: Document, drawings: Sequence[tuple[Chart, bytes]]) -> str:
    """All that is folded away, in one place at the end."""
    background = document.background
    others: list[Table | Passage] = [*document.setting, *document.passages, *document.tables,
                                     *background.changes, *background.rules, *background.files]
    parts = [
        *((chart.title, _figure(chart, svg)) for chart, svg in drawings if chart.folded),
        *((part.title, _inside(part)) for part in others if part.folded),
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


def render(manifest: Manifest, document: Document, drawings: Sequence[tuple[Chart, bytes]]) -> str:
    """`drawings` has each chart with its SVG."""
    background = document.background
    style = Path(__file__).with_name("page.css").read_text(encoding="utf-8")
    made = f"killdice {manifest.raw.get('version', '')}, {manifest.raw['engine']} engine"
    if manifest.seed:
        made += f", seed {manifest.seed}"
    return "\n".join([
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        PAGE_MARK,
        f"<title>{_text(document.title)}</title>\n<style>\n{style}</style>\n</head>\n<body>",
        f"<h1>{_text(document.title)}</h1>",
        *_paragraphs(background.description),
        f'<p class="answer">{_text(document.sentence)}</p>',
        _note(sentences(document.method, background.assumed)),
        *map(_forces, background.forces),
        *_open(*document.setting, *background.changes, *document.passages),
        *(_figure(chart, svg) for chart, svg in drawings if not chart.folded),
        *_open(*document.tables),
        *(f"<p>{_text(remark)}</p>" for remark in document.remarks),
        *_open(*background.rules, *background.files),
        _folds(document, drawings),
        f"<footer>Made by {_text(made)}. To make it again:",
        f"<pre>{html.escape(document.command_line)}</pre></footer>",
        "</body>\n</html>\n",
    ])
