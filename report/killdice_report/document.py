"""All that a report says: the types of service/core/document.hpp, and how their JSON is read."""

from __future__ import annotations

import math
from dataclasses import dataclass, is_dataclass
from functools import cache
from typing import Any, get_args, get_origin, get_type_hints

import numpy as np

from .drawings import ChartSpec, Drawing, Floats


@dataclass(frozen=True)
class Column:
    heading: str
    #: Words are set to the left, and figures to the right.
    words: bool


@dataclass(frozen=True)
class Row:
    entries: list[str]


@dataclass(frozen=True)
class Table:
    title: str
    columns: list[Column]
    rows: list[Row]
    note: str
    folded: bool


@dataclass(frozen=True)
class Passage:
    title: str
    text: str
    folded: bool


@dataclass(frozen=True)
class Force:
    label: str
    value: str
    #: Whether it was changed or varied.
    unusual: bool


@dataclass(frozen=True)
class Forces:
    title: str
    note: str
    entries: list[Force]


@dataclass(frozen=True)
class Background:
    description: str
    assumed: str
    forces: list[Forces]
    changes: list[Table]
    rules: list[Table]
    files: list[Passage]


@dataclass(frozen=True)
class Document:
    title: str
    changes: str
    sentence: str
    method: str
    setting: list[Table]
    passages: list[Passage]
    figures: list[ChartSpec]
    tables: list[Table]
    remarks: list[str]
    background: Background
    #: What makes the folder again. `killdice report --brief` adds it.
    command_line: str


_SORTS = {sort.__name__.lower(): sort for sort in get_args(Drawing)}
_fields_of = cache(get_type_hints)


def from_json(wanted: Any, found: Any) -> Any:
    """Parsed JSON as the `wanted` type. Raises KeyError or TypeError if it has another shape."""
    if wanted is float:
        return math.nan if found is None else found
    if wanted is Drawing:
        wanted = _SORTS[found["sort"].replace("_", "")]
    if is_dataclass(wanted):
        fields = _fields_of(wanted).items()
        return wanted(**{name: from_json(own, found[name]) for name, own in fields})
    # A card may have a million values and texts, so those are taken whole.
    if wanted == Floats:
        return np.array(found, dtype=float)
    if get_origin(wanted) is list and is_dataclass(item := get_args(wanted)[0]):
        return [from_json(item, each) for each in found]
    return found
