"""Fits words to the room that a figure has for them."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterable

# Control characters and non-characters, which XML forbids and no font draws.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def sentences(*parts: str) -> str:
    """Those that are not empty, one after another."""
    return " ".join(filter(None, parts))


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text)


def shorten(text: str, width: int) -> str:
    """One line of at most `width` characters. The end is kept, as it often tells two apart."""
    text = " ".join(printable(text).split())
    if len(text) <= width:
        return text
    tail = width // 3
    return f"{text[:width - tail - 1]}…{text[len(text) - tail:]}"


def wrap(text: str, width: int, lines: int = 2) -> str:
    """At most `lines` lines of at most `width` characters, broken at its line feeds if it can."""
    parts = text.split("\n")
    wrapped = [line for part in parts for line in textwrap.wrap(printable(part), width)]
    if len(wrapped) > lines >= len(parts) > 1:
        wrapped = parts
    kept = [*wrapped[:lines - 1], " ".join(wrapped[lines - 1:])]
    return "\n".join(shorten(line, width) for line in kept).strip()


def longest_line(texts: Iterable[str]) -> int:
    return max((len(line) for text in texts for line in text.split("\n")), default=0)


def most_lines(texts: Iterable[str]) -> int:
    return max((len(text.splitlines()) for text in texts), default=0)
