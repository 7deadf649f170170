"""Plays the default wall or barrage as a designer's own script would, on one thread.

Prints one JSON object: `peer`, `version`, `scenario`, `trials`, `seconds`, `trials_per_second`,
`histograms` (for each metric, the trials with each value from 0 up) and `men` (the trials in which
each man of a barrage was killed). The time leaves out imports and compiling.
"""

import argparse
import importlib
import json
import time

import numpy as np

from scenarios import BARRAGE_METRICS, EACH_MAN, TARGET_MEN, WALL_METRICS

WALL, BARRAGE = "wall-game2", "mortar-medium"
WARM_UP_TRIALS = 1000


def measure(peer: str, scenario: str, trials: int, seed: int) -> dict[str, object]:
    module = importlib.import_module(f"with_{peer}")
    play = module.wall if scenario == WALL else module.barrage
    rng = np.random.Generator(np.random.SFC64(seed))
    play(rng, WARM_UP_TRIALS)

    start = time.perf_counter()
    counts = play(rng, trials)
    seconds = time.perf_counter() - start

    names = WALL_METRICS if scenario == WALL else BARRAGE_METRICS
    return {
        "peer": peer,
        "version": importlib.import_module(peer).__version__,
        "scenario": scenario,
        "trials": trials,
        "seconds": seconds,
        "trials_per_second": trials / seconds,
        "histograms": {name: np.trim_zeros(row.tolist(), "b") for name, row in zip(names, counts)},
        "men": counts[EACH_MAN, :TARGET_MEN].tolist() if scenario == BARRAGE else [],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", choices=["numpy", "numba"])
    parser.add_argument("scenario", choices=[WALL, BARRAGE])
    parser.add_argument("--trials", type=int, default=2_000_000)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    if arguments.trials < 1 or arguments.seed < 0:
        parser.error("--trials must be 1 or more, and --seed 0 or more")
    print(json.dumps(measure(arguments.peer, arguments.scenario, arguments.trials, arguments.seed)))


if __name__ == "__main__":
    main()
