"""Prints the vector engine's speed on rules files, beside plain C++ and CPython.

Each is the best of several timings, taken in turn with the others.
"""

import argparse
import resource
import subprocess
import tempfile
from pathlib import Path

from interpreter import CASES, python_rate
from ratios import FULL, QUICK, SMALL_CELL, Effort, Rates, run_suite, times

FEW_TRIALS = 1000
SWEEP = ["--vary=fire_spot_chance=51..70", "--vary=reaction_fall_back_above=61..70"]
SWEEP_CELLS = 200


def time_players(build: Path, effort: Effort) -> Rates:
    rates: Rates = {}
    for _repeat in range(effort.repeats):
        for run in run_suite(build, "^compiled/", f"--benchmark_min_time={effort.seconds_a_case}"):
            _, name, player = run["run_name"].split("/")
            found = {player: run["trials"]}
            if player == "vector":
                found["python"] = python_rate(name, effort.seconds_a_case)
            best = rates.setdefault(name, {})
            for who, rate in found.items():
                best[who] = max(best.get(who, 0), rate)
    return rates


def processor_seconds(build: Path, *words: str) -> float:
    """Of the whole program, on one thread."""
    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = used()
    subprocess.run([build / "killdice", *words, "--threads=1", "--quiet"], check=True,
                   stdout=subprocess.DEVNULL)
    return used() - before


def sweep_over_long_run(build: Path, effort: Effort) -> float:
    wall = str(CASES / "wall.kd")
    long_runs, sweeps = [], []
    with tempfile.TemporaryDirectory() as folder:
        for repeat in range(effort.repeats):
            long_runs.append(
                processor_seconds(build, "run", wall, f"--trials={SWEEP_CELLS * SMALL_CELL}"))
            sweeps.append(processor_seconds(build, "sweep", wall, f"--trials={SMALL_CELL}", *SWEEP,
                                            f"--out={folder}/{repeat}"))
    return min(long_runs) / min(sweeps)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the build folder")
    parser.add_argument("--quick", action="store_true", help="rougher figures")
    arguments, _ = parser.parse_known_args()
    build: Path = arguments.build
    effort = QUICK if arguments.quick else FULL

    print(f"{'Rules file, compiled':<22}{'A trial':>12}{'Plain C++':>11}{'CPython':>10}"
          f"{'Kernel':>9}{f'{FEW_TRIALS:,} trials':>15}")
    for name, rate in time_players(build, effort).items():
        plain = times(rate["vector"] / rate["plain"]) if "plain" in rate else ""
        kernel = f"{rate['vector'] / rate['kernel']:.2f}x" if "kernel" in rate else ""
        file = str(CASES / f"{name}.kd")
        answer = processor_seconds(build, "run", file, f"--trials={FEW_TRIALS}")
        print(f"{name + '.kd':<22}{1e9 / rate['vector']:>9,.1f} ns{plain:>11}"
              f"{times(rate['vector'] / rate['python']):>10}{kernel:>9}{1000 * answer:>12.0f} ms")
    print(f"\nA sweep of wall.kd in {SMALL_CELL:,}-trial cells, with its files: "
          f"{sweep_over_long_run(build, effort):.2f}x the rate of one long run")


if __name__ == "__main__":
    main()
