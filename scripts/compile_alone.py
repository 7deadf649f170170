"""Compiles, for syntax only, each source file that a build folder joins with others.

A unity build lets a file use what its neighbours include or declare, and then KILLDICE_UNITY=OFF
fails. As with tidy.py, a file that has passed is read again only when it, a header of its or its
command changes.
"""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tidy import STAMPS, Unit, build_parser, read_units, stamp_of


def files_alone(unit: Unit) -> list[Unit]:
    """A unit for each file that this one joins; none if it is compiled alone already."""
    sources = unit.sources()
    if len(sources) == 1:
        return []
    options = unit.command[:unit.command.index("-c")]
    return [Unit(file, unit.directory, [*options, "-fsyntax-only", str(file)]) for file in sources]


def compiles(unit: Unit, build: Path) -> bool:
    stamp = stamp_of(unit, build, b"alone")
    if stamp and stamp.exists():
        return True
    done = subprocess.run(unit.command, cwd=unit.directory, capture_output=True, text=True)
    if done.returncode != 0:
        print(done.stderr, flush=True)
    elif stamp:
        stamp.touch()
    return done.returncode == 0


def main() -> int:
    parser = build_parser(__doc__)
    arguments = parser.parse_args()
    build = arguments.build.resolve()
    places = [place.resolve() for place in arguments.only]
    units = [alone for unit in read_units(build) for alone in files_alone(unit)
             if not places or any(alone.file.is_relative_to(place) for place in places)]
    if places and not units:
        parser.error(f"{build} joins no such source file with others")

    STAMPS.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        passed = list(pool.map(lambda unit: compiles(unit, build), units))
    print(f"{sum(passed)} of {len(units)} joined files compile alone")
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
