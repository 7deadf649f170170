"""A result folder, whose tables are read no further than is asked."""

from __future__ import annotations

import csv
import os
import zlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

import pandas as pd

from .document import Document
from .errors import BadFolder, damaged
from .manifest import Manifest, read_manifest
from .program import ask_for_document, find_program

# A larger file is checked against its checksum only if it is read; its size always is.
_ALWAYS_CHECKED_BYTES = 64 << 20
_BLOCK_BYTES = 1 << 20
_CHUNK_ROWS = 100_000
_LONGEST_FIELD = 1 << 30

_TEXT_COLUMNS = {
    "label", "status", "reason", "metric", "within", "parameter", "monotone", "differs", "name",
    "verdict", "goal", "side", "dominated", "take_it", "unit", "best_against", "worst_against",
    "ours", "theirs",
}
#: In a table with a `parameter` column, these hold values of the parameter that their row names.
VALUE_COLUMNS = {"value", "from", "to"}
# Columns that hold text beside the one that is named, and numbers elsewhere.
_TEXT_BESIDE = {
    "parameter": VALUE_COLUMNS, "verdict": {"scenario", "given", "plan"},
    "per_battle": {"decision", "commonest", "situation", "option"}, "tally": {"tally", "by"},
    "notable": {"file", "text", "what", "notable"},
}


def load(folder: str | os.PathLike[str], program: str | None = None) -> Results:
    """Opens a folder that killdice wrote. Raises BadFolder if it is not whole and sound.

    `program` is the killdice that will word its figures; by default, `program.find_program()`.
    """
    return Results(Path(folder), read_manifest(Path(folder)), program)


def _unescape(text: str) -> str:
    """Takes off the apostrophe that keeps a spreadsheet from reading text as a formula."""
    return text.removeprefix("'")


class Results:
    """The tables of one folder, as DataFrames. Text stays text: a label "NA" is not a gap."""

    def __init__(self, path: Path, manifest: Manifest, program: str | None = None) -> None:
        self.path = path
        self._program = program
        self.manifest = manifest
        self._checked: set[str] = set()
        for file, seal in manifest.files.items():
            self._check_size(file)
            if seal.size <= _ALWAYS_CHECKED_BYTES:
                self._check_contents(file)

    @cached_property
    def document(self) -> Document:
        """What the report says. Only this needs the killdice program."""
        return ask_for_document(self._program or find_program(), self.path)

    @property
    def tables(self) -> list[str]:
        """The names that `table` takes: the CSV files, without their ending."""
        return [file.removesuffix(".csv") for file in self.manifest.files if file.endswith(".csv")]

    def columns(self, name: str) -> list[str]:
        with self._reading(name) as path:
            return [_unescape(column) for column in pd.read_csv(path, nrows=0).columns]

    def table(
        self,
        name: str,
        columns: Collection[str] | None = None,
        cells: Collection[int] | None = None,
        metrics: Collection[str] | None = None,
    ) -> pd.DataFrame:
        """One CSV file, or just these columns of the rows of these cells and metrics.

        The file is read a piece at a time, and no further than the last cell wanted.
        """
        kept = []
        for chunk in self._chunks(name, columns):
            past_the_last = cells is not None and chunk["cell"].max() > max(cells, default=0)
            if cells is not None:
                chunk = chunk[chunk["cell"].isin(cells)]
            if metrics is not None:
                chunk = chunk[chunk["metric"].isin(metrics)]
            kept.append(chunk)
            if past_the_last:
                break
        return pd.concat(kept, ignore_index=True)

    def rows(self, name: str) -> Iterator[list[str]]:
        """One CSV file a row at a time, its header first, with each field as it was meant."""
        csv.field_size_limit(max(csv.field_size_limit(), _LONGEST_FIELD))
        with self._reading(name) as path, open(path, encoding="utf-8", newline="") as stream:
            for row in csv.reader(stream):
                yield [field[1:] if field[:1] == "'" else field for field in row]

    def text_columns(self, name: str) -> set[str]:
        """Those of a table's columns that hold text, however like numbers some of it may look."""
        header, manifest = self.columns(name), self.manifest
        # A rules file's parameters and metrics may have the names of other columns, such as `value`
        # or `side`. A table whose rows are parameters or metrics has a column for neither.
        is_listing = header[0] in {"parameter", "metric"} - manifest.varied
        varied = () if is_listing else manifest.varied
        means = manifest.metrics if header[0] == "cell" and "status" in header else ()
        usual = _TEXT_COLUMNS.union(*(
            columns for beside, columns in _TEXT_BESIDE.items()
            if beside in header and beside not in varied and beside not in means
        ))

        # In plays.csv these are ways to play, and elsewhere the ends of a range.
        if header[:2] == ["high", "low"]:
            usual.update(header[:2])

        def is_text(column: str) -> bool:
            if column in varied:
                return column not in manifest.numeric
            # A column of the user's own starts with #.
            return column not in means and (column.startswith("#") or column in usual)

        return set(filter(is_text, header))

    def _chunks(self, name: str, columns: Collection[str] | None) -> Iterator[pd.DataFrame]:
        header = self.columns(name)
        wanted = header if columns is None else list(columns)
        text = self.text_columns(name).intersection(wanted)
        numbers = [column for column in wanted if column not in text]
        with self._reading(name) as path, pd.read_csv(
            path,
            header=0,
            names=header,
            usecols=wanted,
            dtype=dict.fromkeys(text, "category"),
            keep_default_na=False,
            na_values={column: [""] for column in numbers},
            float_precision="round_trip",
            chunksize=_CHUNK_ROWS,
        ) as reader:
            for chunk in reader:
                for column in text:
                    chunk[column] = chunk[column].map(_unescape).astype(object)
                for column in numbers:
                    chunk[column] = self._numbers(chunk[column])
                yield chunk

    def _numbers(self, column: pd.Series) -> pd.Series:
        """A parameter may take a word among its numbers, and then keeps it."""
        if column.name not in self.manifest.varied:
            return pd.to_numeric(column)
        numbers = pd.to_numeric(column, errors="coerce")
        words = numbers.isna() & column.notna()
        return numbers.astype(object).mask(words, column) if words.any() else numbers

    @contextmanager
    def _reading(self, name: str) -> Iterator[Path]:
        file = f"{name}.csv"
        self._require(file)
        self._check_contents(file)
        with self._failing_clearly(file):
            yield self.path / file

    @contextmanager
    def _failing_clearly(self, file: str) -> Iterator[None]:
        path = self.path / file
        try:
            yield
        except FileNotFoundError as error:
            raise damaged(self.path, f"{file} is missing") from error
        except OSError as error:
            raise BadFolder(f"cannot read {path}: {error.strerror}") from error
        except (ValueError, csv.Error) as error:
            raise damaged(path, " ".join(str(error).split())) from error

    def _require(self, file: str) -> None:
        if file not in self.manifest.files:
            raise damaged(self.path, f"its manifest lists no {file}")

    def _check_size(self, file: str) -> None:
        with self._failing_clearly(file):
            size = (self.path / file).stat().st_size
        written = self.manifest.files[file].size
        if size != written:
            raise damaged(self.path / file, f"it has {size} bytes, and killdice wrote {written}")

    def _check_contents(self, file: str) -> None:
        if file in self._checked:
            return
        crc32 = 0
        with self._failing_clearly(file), open(self.path / file, "rb") as stream:
            while block := stream.read(_BLOCK_BYTES):
                crc32 = zlib.crc32(block, crc32)
        if crc32 != self.manifest.files[file].crc32:
            raise damaged(self.path / file, "it has changed since killdice wrote it")
        self._checked.add(file)
