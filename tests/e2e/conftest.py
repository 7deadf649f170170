"""Fixtures that run the program named by $KILLDICE (by default build/killdice) as a user would."""

import csv
import io
import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("KILLDICE", ROOT / "build" / "killdice")).resolve()
PATIENCE_SECONDS = 300


class Killdice:
    """Runs the program in a test's own folder, `cwd`."""

    program = PROGRAM

    def __init__(self, cwd):
        self.cwd = cwd
        self.started = []

    def command(self, *words):
        return [str(self.program), *map(str, words)]

    def __call__(self, *words, status=0, **options):
        """Runs to the end, and checks the exit status unless `status` is None."""
        defaults = dict(cwd=self.cwd, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                        encoding="utf-8", timeout=PATIENCE_SECONDS)
        done = subprocess.run(self.command(*words), **{**defaults, **options})
        assert status is None or done.returncode == status, done.stderr
        return done

    def start(self, *words, **options):
        """Starts it and does not wait. It is killed, if need be, when the test ends."""
        defaults = dict(cwd=self.cwd, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE,
                        encoding="utf-8")
        self.started.append(subprocess.Popen(self.command(*words), **{**defaults, **options}))
        return self.started[-1]

    def refuses(self, *words, **options):
        """The message of a command that must exit 2 and print no result."""
        done = self(*words, status=2, **options)
        assert done.stdout == ""
        assert done.stderr.startswith("killdice: ")
        return done.stderr

    def rows(self, *words, **options):
        """Standard output under --format csv, as dictionaries."""
        return list(csv.DictReader(io.StringIO(self(*words, "--format", "csv", **options).stdout)))

    def table(self, path):
        """A CSV file, as dictionaries."""
        with open(self.cwd / path, newline="", encoding="utf-8") as file:
            return list(csv.DictReader(file))

    def manifest(self, folder):
        return json.loads((self.cwd / folder / "manifest.json").read_bytes())

    def csv_bytes(self, folder):
        """The bytes of each CSV file in a result folder, which must have some."""
        files = {path.name: path.read_bytes() for path in (self.cwd / folder).glob("*.csv")}
        assert files
        return files


@pytest.fixture
def killdice(tmp_path):
    program = Killdice(tmp_path)
    yield program
    for process in program.started:
        with process:
            process.kill()


@pytest.fixture
def data():
    """tests/data, which tests must not write in."""
    return ROOT / "tests" / "data"
