"""Runs clang-tidy on every source file that a build folder compiles, one process to a core.

clang-tidy is slow, so a file that has passed is not read again until something that bears on the
verdict changes: its text, that of any header it includes, its compile command, .clang-tidy or
clang-tidy's version. The stamps are in the user's cache folder and serve every clone; delete
~/.cache/killdice/tidy to check everything afresh.
"""

import argparse
import functools
import hashlib
import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
STAMPS = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "killdice" / "tidy"
# The commands may be g++'s, with options that clang does not know.
TIDY = ["clang-tidy", "--quiet", "--extra-arg=-Wno-unknown-warning-option",
        "--extra-arg=-Qunused-arguments"]
CONFIG = ROOT / ".clang-tidy"


@dataclass(frozen=True)
class Unit:
    """One entry of compile_commands.json."""

    file: Path
    directory: Path
    command: list[str]

    def sources(self) -> list[Path]:
        """The file itself, or those that CMake has joined in it."""
        if self.file.parent.name != "Unity":
            return [self.file]
        return [Path(name).resolve() for name in self.file.read_text().split('"')[1::2]]


def read_units(build: Path) -> list[Unit]:
    """The project's own sources, without those that the build generates."""
    units = {
        entry["file"]: Unit(
            Path(entry["file"]).resolve(), Path(entry["directory"]), shlex.split(entry["command"])
        )
        for entry in json.loads((build / "compile_commands.json").read_text())
    }
    return [u for u in units.values() if not any(s.is_relative_to(build) for s in u.sources())]


@functools.cache
def digest_of(file: Path) -> bytes:
    return hashlib.sha256(file.read_bytes()).digest()


def files_read(unit: Unit) -> list[Path] | None:
    """The source and all that it includes, or None if the compiler cannot tell."""
    output = unit.command.index("-o")
    command = unit.command[:output] + unit.command[output + 2:] + ["-M"]
    rule = subprocess.run(command, cwd=unit.directory, capture_output=True, text=True)
    if rule.returncode != 0:
        return None
    return [unit.directory / name for name in shlex.split(rule.stdout.replace("\\\n", " "))[1:]]


def stamp_of(unit: Unit, build: Path, settings: bytes) -> Path | None:
    files = files_read(unit)
    if files is None:
        return None
    command = " ".join(unit.command).replace(str(build), "BUILD").replace(str(ROOT), "ROOT")
    digest = hashlib.sha256(settings + command.encode())
    # The first is the unit itself, which spells out this clone's path if it only joins sources.
    for file in [CONFIG, *unit.sources(), *files[1:]]:
        digest.update(digest_of(file))
    return STAMPS / digest.hexdigest()


def check(unit: Unit, build: Path, settings: bytes) -> str:
    """Gives "unchanged", "clean" or "failed", and prints what clang-tidy found."""
    stamp = stamp_of(unit, build, settings)
    if stamp and stamp.exists():
        return "unchanged"
    tidy = subprocess.run([*TIDY, f"--config-file={CONFIG}", "-p", build, unit.file],
                          capture_output=True, text=True)
    if tidy.returncode != 0:
        print(tidy.stdout + tidy.stderr, flush=True)
        return "failed"
    if stamp:
        stamp.touch()
    return "clean"


def build_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("build", type=Path, help="a configured build folder")
    parser.add_argument("only", type=Path, nargs="*", help="check only these files and folders")
    return parser


def main() -> int:
    parser = build_parser(__doc__)
    arguments = parser.parse_args()
    build = arguments.build.resolve()
    places = [place.resolve() for place in arguments.only] or [ROOT]
    units = [unit for unit in read_units(build)
             if any(file.is_relative_to(place) for file in unit.sources() for place in places)]
    if not units:
        parser.error(f"{build} compiles no such source file")

    STAMPS.mkdir(parents=True, exist_ok=True)
    settings = subprocess.check_output([*TIDY, "--version"]) + " ".join(TIDY).encode()
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        verdicts = list(pool.map(lambda unit: check(unit, build, settings), units))
    print(
        f"clang-tidy: {verdicts.count('clean')} clean, {verdicts.count('unchanged')} unchanged "
        f"since they passed, {verdicts.count('failed')} with findings"
    )
    return 1 if "failed" in verdicts else 0


if __name__ == "__main__":
    sys.exit(main())
