#!/usr/bin/env python3
"""Shows that a sweep's time and memory grow no faster than its cells.

Each size is swept with --out on one thread, so the journal and every result file count. It exits 1
if a cell costs more in a larger sweep than in the smallest, or if memory passes the limit.
"""

from __future__ import annotations

import argparse
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

MOST_MEGABYTES = 200
#: Room for the noise of timing. A cost that grew as the square of the cells would be far past it.
MOST_TIME_RATIO = 1.5
CELLS_A_STEP = 100


@dataclass(frozen=True)
class Cost:
    cells: int
    seconds: float
    processor_seconds: float
    megabytes: float


def measure(program: Path, cells: int, trials: str) -> Cost:
    # heavy.outer changes nothing for a medium mortar, so a cell is the same work at every size.
    last = 2 + (cells // CELLS_A_STEP - 1) / 1000
    with tempfile.TemporaryDirectory() as folder:
        command = [
            str(program), "sweep", "mortar-medium", "--vary", f"heavy.outer=2..{last:.3f}:0.001",
            "--vary", "mortar.rounds=1..10", "--vary", "target.men=1..10", "--trials", trials,
            "--threads", "1", "--quiet", "--out", folder,
        ]
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        sys.exit(f"the sweep of {cells} cells exited {process.returncode}")
    return Cost(cells, seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6)


def faults_of(cost: Cost, smallest: Cost) -> list[str]:
    growth = cost.cells / smallest.cells
    faults = []
    if cost.processor_seconds > smallest.processor_seconds * growth * MOST_TIME_RATIO:
        faults.append("time grew faster than the cells")
    if cost.megabytes > min(smallest.megabytes * growth, MOST_MEGABYTES):
        faults.append(f"memory grew faster than the cells, or past {MOST_MEGABYTES} MB")
    return faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=Path("build/killdice"))
    parser.add_argument("--cells", type=int, nargs="+", default=[10_000, 100_000],
                        help=f"the sizes to sweep, each a multiple of {CELLS_A_STEP}")
    parser.add_argument("--trials", default="100", help="few, so that the bookkeeping shows")
    options = parser.parse_args()
    if any(cells <= 0 or cells % CELLS_A_STEP for cells in options.cells):
        parser.error(f"--cells takes multiples of {CELLS_A_STEP}")

    print(f"{'cells':>9}  {'seconds':>8}  {'processor us a cell':>19}  {'peak MB':>7}")
    costs: list[Cost] = []
    for cells in sorted(options.cells):
        cost = measure(options.program, cells, options.trials)
        costs.append(cost)
        print(f"{cells:>9,}  {cost.seconds:>8.2f}  {cost.processor_seconds / cells * 1e6:>19.1f}  "
              f"{cost.megabytes:>7.1f}", flush=True)
    faults = [f"at {cost.cells:,} cells, {fault}"
              for cost in costs for fault in faults_of(cost, costs[0])]
    print("\n".join(faults) or "Time and memory grew no faster than the cells.")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
