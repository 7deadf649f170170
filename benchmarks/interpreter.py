"""Prints the interpreter's speed on rules files, as a multiple of CPython's on the same files.

Each is the best of several timings, taken in turn with the other's.
"""

import argparse
import platform
import subprocess
import sys
from pathlib import Path

from ratios import FULL, HERE, QUICK, run_suite, times

TESTS = HERE.parent / "tests"
CASES = TESTS / "data" / "language" / "cases"


def python_rate(name: str, seconds: float) -> float:
    return float(subprocess.check_output(
        [sys.executable, str(TESTS / "language" / "python_player.py"), "time",
         str(CASES / f"{name}.kd"), str(seconds)]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the build folder")
    parser.add_argument("--quick", action="store_true", help="rougher figures")
    arguments, _ = parser.parse_known_args()
    effort = QUICK if arguments.quick else FULL
    seconds = 2 * effort.seconds_a_case

    best: dict[str, tuple[float, float]] = {}
    for _repeat in range(effort.repeats):
        for run in run_suite(arguments.build, "^interpret/", f"--benchmark_min_time={seconds}"):
            name = run["run_name"].split("/")[1]
            ours, pythons = best.get(name, (0, 0))
            best[name] = max(ours, run["trials"]), max(pythons, python_rate(name, seconds))

    print(f"{'Rules file':<20}{'Interpreter':>14}{'CPython ' + platform.python_version():>18}")
    for name, (ours, pythons) in best.items():
        print(f"{name + '.kd':<20}{1e6 / ours:>11,.2f} µs{1e6 / pythons:>15,.1f} µs"
              f"{times(ours / pythons):>8}")


if __name__ == "__main__":
    main()
