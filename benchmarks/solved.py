"""Prints the exact engine's time on rules files, beside that of a million sampled invasions.

The invasions are of 10 against 10, in plain C++ and die by die. Each time is the best of several,
taken in turn with the others.
"""

import argparse
from pathlib import Path

from ratios import FULL, QUICK, run_suite

YARDSTICK = "compiled/invasion/plain"
YARDSTICK_TRIALS = 1_000_000
NANOSECONDS = 1e9


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the build folder")
    parser.add_argument("--quick", action="store_true", help="rougher figures, and no slow cases")
    arguments, _ = parser.parse_known_args()
    effort = QUICK if arguments.quick else FULL

    runs = run_suite(arguments.build, f"^(solved/[^/]*|{YARDSTICK})$",
                     f"--benchmark_repetitions={effort.repeats}",
                     f"--benchmark_min_time={effort.seconds_a_case}",
                     "--benchmark_enable_random_interleaving=true")
    if not arguments.quick:
        runs += run_suite(arguments.build, "^solved/slow/",
                          f"--benchmark_min_time={effort.seconds_a_case}")
    best: dict[str, float] = {}
    for run in runs:
        name = f"{run['run_name']} {run.get('label', '')}".strip()
        seconds = run["cpu_time"] / NANOSECONDS
        best[name] = min(best.get(name, seconds), seconds)

    yardstick = best.pop(YARDSTICK) * YARDSTICK_TRIALS
    print(f"{'Rules file, solved':<24}{'Time':>13}   Over {YARDSTICK_TRIALS:,} plain invasions, "
          f"of {1000 * yardstick:.0f} ms")
    for name, seconds in sorted(best.items(), key=lambda item: item[1]):
        print(f"{name.split('/')[-1]:<24}{1000 * seconds:>10,.1f} ms{seconds / yardstick:>10.3f}x")


if __name__ == "__main__":
    main()
