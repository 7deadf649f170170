"""manifest.json: the result files, and what their columns are."""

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
class Seal:
    """What a result file was when killdice wrote it."""

    size: int
    crc32: int


@dataclass(frozen=True)
class Manifest:
    #: The parameters that are numbers, even if given a word in place of one, as "all" for rounds.
    numeric: frozenset[str]
    #: The names of the parameters that took several values.
    varied: frozenset[str]
    #: What each metric means.
    metrics: dict[str, str]
    files: dict[str, Seal]
    #: Empty if no dice were thrown.
    seed: str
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


def _meaning(metric: dict[str, str]) -> str:
    label, unit = metric["label"], metric["unit"]
    heading = label if unit.lower() in label.lower() else f"{label} ({unit})"
    return f"{heading}. {metric['help']}".strip()


def _parse(raw: dict[str, Any]) -> Manifest:
    glossary, values = raw["glossary"], raw.get("parameters") or {}
    return Manifest(
        numeric=frozenset(
            name for name, entry in glossary.get("parameters", {}).items()
            if {type(values.get(name)), type(entry.get("default"))} & {int, float}
        ),
        varied=frozenset(name for axis in raw["vary"] for name in axis["parameters"]),
        metrics={name: _meaning(entry) for name, entry in glossary["metrics"].items()},
        files={
            name: Seal(int(seal["bytes"]), int(seal["crc32"]))
            for name, seal in raw["files"].items()
        },
        seed="" if raw["engine"] == "exact" else str(raw["seed"]),
        raw=raw,
    )
