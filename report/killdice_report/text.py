"""Fits words to the room that a figure has for them."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Sequence

# Control characters and non-characters, which XML forbids and no font draws.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def sentences(*parts: str) -> str:
    """Those that are not empty, one after another."""
    return " ".join(filter(None, parts))


def list_of(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def in_running_text(label: str) -> str:
    """A label without its opening capital, unless that begins an abbreviation."""
    return label if label[1:2].isupper() else label[:1].lower() + label[1:]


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
    """At most `lines` lines of at most `width` characters."""
    wrapped = textwrap.wrap(printable(text), width)
    last = shorten(" ".join(wrapped[lines - 1:]), width)
    return "\n".join([*wrapped[:lines - 1], last]).strip()
