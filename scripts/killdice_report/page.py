"""report.html: one file, with no script, that asks the network for nothing."""

from __future__ import annotations

import base64
import html
import re
from collections.abc import Sequence
from pathlib import Path

from .brief import Brief, Table
from .charts.style import Chart
from .files import PAGE_MARK
from .manifest import Manifest
from .text import printable

_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_PIXELS_AN_INCH = 96
# A longer text may be broken anywhere, or one long list would widen its table past the page.
_LONGEST_UNBROKEN = 40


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


def _table(table: Table) -> str:
    head, *rows = [
        "<tr>"
        + "".join(_cell(tag, text, column in table.words) for column, text in enumerate(row))
        + "</tr>"
        for tag, row in [("th", table.headings), *(("td", row) for row in table.rows)]
    ]
    note = f'<p class="note">{_text(table.note)}</p>' if table.note else ""
    body = "\n".join(rows)
    inside = (
        f'{note}<div class="scroll"><table><thead>{head}</thead>\n'
        f"<tbody>{body}</tbody></table></div>"
    )
    if table.folded:
        return f"<details><summary>{_text(table.title)}</summary>{inside}</details>"
    return f"<h3>{_text(table.title)}</h3>{inside}"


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
        f'<p class="changes">{_text(brief.changes)}</p>',
        f'<p class="answer">{_text(brief.answer)}</p>',
        f'<p class="note">{_text(brief.method)}</p>',
        *(_figure(chart, svg) for chart, svg in drawings),
        "<h2>The numbers</h2>",
        *map(_table, brief.tables),
        *(["<h2>The rules behind it</h2>", *map(_table, brief.rules)] if brief.rules else []),
        "<h2>To make it again</h2>",
        f"<pre>{html.escape(manifest.command_line)}</pre>",
        f"<footer>{_text(made)}.</footer>",
        "</body>\n</html>\n",
    ])
