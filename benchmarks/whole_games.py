"""Prints killdice's speed on whole games beside plain C++, as Markdown tables.

Each time is the processor time of a whole program on one thread, start and compiling included, and
is the best of several, taken in turn with the others.
"""

import argparse
import functools
import resource
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

FOLDER = Path(__file__).resolve().parents[1] / "tests" / "data" / "language" / "games"
INSTRUCTION_SET = "AVX2"


@dataclass(frozen=True)
class Game:
    """A size is what killdice_plain takes, and `settings` gives killdice the same forces."""

    settings: Callable[[int], list[str]]
    usual_size: int
    size_for_10: int  # units a side, roughly
    size_for_100: int


def each_of(*parameters: str) -> Callable[[int], list[str]]:
    return lambda size: [f"{parameter}={size}" for parameter in parameters]


def scaled_fleets(size: int) -> list[str]:
    fleets = {"red": [10, 2, 2, 2, 3, 1], "blue": [14, 4, 4, 3, 4, 0]}
    return [f"{side}={[(count * size + 10) // 20 for count in counts]}"
            for side, counts in fleets.items()]


GAMES = {
    "armour": Game(each_of("walkers"), 8, 10, 100),
    "cards": Game(each_of("units"), 9, 10, 100),
    "companies": Game(each_of("size"), 1, 2, 22),
    "fleets": Game(scaled_fleets, 20, 8, 80),
    "gangs": Game(each_of("figures"), 10, 10, 100),
    "hedgerow": Game(each_of("size"), 1, 1, 12),
    "platoon": Game(each_of("red_rifles", "blue_rifles"), 3, 6, 96),
    "ships": Game(each_of("ships"), 10, 10, 100),
}
# The first table has a second row for these.
LARGER = {"companies": 3, "gangs": 30}


@dataclass(frozen=True)
class Effort:
    repeats: int
    seconds_a_run: float


FULL = Effort(repeats=3, seconds_a_run=3.0)
QUICK = Effort(repeats=2, seconds_a_run=0.3)
OF_LARGE = Effort(repeats=1, seconds_a_run=4.0)
# killdice is at its speed only in whole blocks.
FEWEST_TRIALS = 32_768
FEWEST_PLAIN_TRIALS = 1024


@dataclass(frozen=True)
class Timing:
    """In seconds."""

    plain_a_trial: float
    killdice_a_trial: float
    run_of_one: float

    def ratio(self) -> str:
        speed = self.plain_a_trial / self.killdice_a_trial
        return f"{speed:.1f}x" if speed >= 1 else f"{speed:#.2g}x"


def rules_and_settings(name: str, size: int) -> list[str]:
    """What follows `killdice run`."""
    return [str(FOLDER / f"{name}.kd"), *(f"--set={each}" for each in GAMES[name].settings(size))]


def processor_seconds(*command: str | Path) -> float:
    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = used()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return used() - before


def fill(seconds: float, trials: int, run: Callable[[int], float]) -> tuple[int, float]:
    """Raises the trials until they take so long. Gives them, and the time of each."""
    while (taken := run(trials)) < seconds:
        trials *= 4 if taken < seconds / 4 else 2
    return trials, taken / trials


def time_game(build: Path, simd: str, effort: Effort, name: str, size: int) -> Timing:
    def plain(trials: int) -> float:
        return processor_seconds(build / "benchmarks" / "killdice_plain", name, str(trials), "1",
                                 str(size))

    def killdice(trials: int) -> float:
        return processor_seconds(build / "killdice", "run", *rules_and_settings(name, size),
                                 f"--trials={trials}", "--threads=1", f"--simd={simd}", "--quiet")

    plain_trials, plain_time = fill(effort.seconds_a_run / 6, FEWEST_PLAIN_TRIALS, plain)
    trials, time = fill(effort.seconds_a_run, FEWEST_TRIALS, killdice)
    rounds = [(plain_time, time, killdice(1))]
    rounds += [(plain(plain_trials) / plain_trials, killdice(trials) / trials, killdice(1))
               for _repeat in range(effort.repeats - 1)]
    return Timing(*(min(times) for times in zip(*rounds)))


def instruction_set(build: Path) -> str:
    """INSTRUCTION_SET, or the best on a processor that lacks it."""
    version = subprocess.check_output([build / "killdice", "--version"], text=True)
    offered = version.partition("simd:")[2].splitlines()[0].split()
    return INSTRUCTION_SET if INSTRUCTION_SET in offered else offered[0]


def print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def print_heading(*cells: str) -> None:
    print_row(*cells)
    print("|---|" + "--:|" * (len(cells) - 1))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the build folder")
    parser.add_argument("--quick", action="store_true", help="rougher, and no large armies")
    parser.add_argument("--game", action="append", choices=GAMES, help="only this; repeatable")
    arguments, _ = parser.parse_known_args()
    build: Path = arguments.build
    games = {name: GAMES[name] for name in arguments.game or GAMES}
    simd = instruction_set(build)

    @functools.cache
    def timing(name: str, size: int) -> Timing:
        effort = OF_LARGE if size == GAMES[name].size_for_100 else FULL
        return time_game(build, simd, QUICK if arguments.quick else effort, name, size)

    def print_times(label: str, found: Timing) -> None:
        print_row(label, f"{1e6 * found.plain_a_trial:,.2f} µs",
                  f"{1e6 * found.killdice_a_trial:,.2f} µs", found.ratio(),
                  f"{1e3 * found.run_of_one:,.0f} ms")

    print_heading("Rules file", "Plain C++, a trial", f"killdice on {simd}, a trial",
                  "Speed against plain C++", "A run of one trial")
    for name, game in games.items():
        print_times(f"`{name}.kd`", timing(name, game.usual_size))
        if name in LARGER:
            settings = " ".join(game.settings(LARGER[name]))
            print_times(f"`{name}.kd`, `{settings}`", timing(name, LARGER[name]))

    if arguments.quick:
        return
    print()
    print_heading("Speed against plain C++", "About 10 units a side", "About 100 units a side",
                  "A run of one trial, at 100")
    for name, game in games.items():
        large = timing(name, game.size_for_100)
        print_row(f"`{name}.kd`", timing(name, game.size_for_10).ratio(), large.ratio(),
                  f"{1e3 * large.run_of_one:,.0f} ms")


if __name__ == "__main__":
    main()
