"""manifest.json: what was asked, and the designer's words for each parameter and metric."""

from __future__ import annotations

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .errors import BadFolder, damaged

FORMAT = 1
# Other programs write a manifest.json too, but not with all of these.
_MARKS = {"format", "stream", "command"}


@dataclass(frozen=True)
class Term:
    """A name in the files, and how a designer says it."""

    name: str
    label: str
    unit: str
    help: str

    @property
    def heading(self) -> str:
        """The label with its unit, unless the label says it already."""
        if not self.unit or self.unit.lower() in self.label.lower():
            return self.label
        return f"{self.label} ({self.unit})"


@dataclass(frozen=True)
class Parameter(Term):
    value: Any
    default: Any

    @property
    def is_number(self) -> bool:
        """It is even where it has been given a word in place of a number, as "all" for rounds."""
        return any(type(value) in (int, float) for value in (self.value, self.default))


@dataclass(frozen=True)
class Seal:
    """What a result file was when killdice wrote it."""

    size: int
    crc32: int


@dataclass(frozen=True)
class Manifest:
    engine: str
    parameters: dict[str, Parameter]
    #: The names of the parameters that took several values.
    varied: frozenset[str]
    metrics: dict[str, Term]
    files: dict[str, Seal]
    #: The whole file, as JSON.
    raw: dict[str, Any]


def read_manifest(folder: Path) -> Manifest:
    """Raises BadFolder unless the manifest is that of a whole, finished job."""
    path = folder / "manifest.json"
    raw = _read_json(path)
    if not isinstance(raw, dict) or not _MARKS <= raw.keys():
        raise _not_ours(folder, "its manifest.json is another program's")
    try:
        _check_usable(folder, raw)
        return _parse(raw)
    except KeyError as error:
        raise damaged(path, f"it has no {error}") from error
    except (AttributeError, TypeError, ValueError) as error:
        raise damaged(path, f"an entry is of the wrong sort ({error})") from error


def _not_ours(folder: Path, cause: str) -> BadFolder:
    return BadFolder(
        f"{folder} holds no killdice results: {cause}; name a folder that --out has written"
    )


def _read_json(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes())
    except NotADirectoryError as error:
        raise _not_ours(path.parent, "it is a file, not a folder") from error
    except FileNotFoundError as error:
        if path.with_name("killdice.journal").exists():
            raise BadFolder(
                f"{path.parent} is unfinished: it has no manifest.json; run its command again"
            ) from error
        cause = "it has no manifest.json" if path.parent.is_dir() else "there is no such folder"
        raise _not_ours(path.parent, cause) from error
    except OSError as error:
        raise BadFolder(f"cannot read {path}: {error.strerror}") from error
    except (ValueError, RecursionError) as error:
        raise damaged(path, "it is not JSON") from error


def _check_usable(folder: Path, raw: dict[str, Any]) -> None:
    if raw["format"] > FORMAT:
        raise BadFolder(
            f"{folder} was written by a newer killdice (format {raw['format']}); draw it with that "
            "version"
        )
    if not raw["complete"]:
        again = f": {raw['command_line']}" if raw.get("command_line") else ""
        raise BadFolder(
            f"{folder} is unfinished; wait for its job, or go on with the same command{again}"
        )
    shard = raw.get("shard")
    if shard and shard["count"] > 1:
        raise BadFolder(
            f"{folder} is only piece {shard['index']} of {shard['count']} of a job; join the "
            "pieces with `killdice merge`, and report on the merged folder"
        )


def _words(name: str, entry: dict[str, Any]) -> tuple[str, str, str, str]:
    return name, str(entry["label"] or name), str(entry["unit"]), str(entry["help"])


def _parse(raw: dict[str, Any]) -> Manifest:
    glossary = raw["glossary"]
    values = raw.get("parameters") or {}
    return Manifest(
        engine=str(raw["engine"]),
        parameters={
            name: Parameter(*_words(name, entry), values.get(name), entry.get("default"))
            for name, entry in glossary.get("parameters", {}).items()
        },
        varied=frozenset(name for axis in raw["vary"] for name in axis["parameters"]),
        metrics={name: Term(*_words(name, entry)) for name, entry in glossary["metrics"].items()},
        files={
            name: Seal(int(seal["bytes"]), int(seal["crc32"]))
            for name, seal in raw["files"].items()
        },
        raw=raw,
    )
