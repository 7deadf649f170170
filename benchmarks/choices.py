"""Times the solver on Pig, and a trial of practice on the farm, each beside its yardstick."""

import argparse
from pathlib import Path

from ratios import QUICK, run_suite
from solved import NANOSECONDS, YARDSTICK
from whole_games import FOLDER, print_heading, print_row, processor_seconds

DATA = FOLDER.parents[1]
INVASIONS = 10_000_000
TRIALS = 100_000
LITTLE_PRACTICE = 10_000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the build folder")
    build = parser.parse_known_args()[0].build

    def seconds(*words: str | Path) -> float:
        return processor_seconds(build / "killdice", *words, "--threads=1", "--quiet")

    def farm(*options: str) -> float:
        return seconds("run", DATA / "armies" / "farm-choices.kd", *options)

    runs = run_suite(build, f"^{YARDSTICK}$", f"--benchmark_repetitions={QUICK.repeats}",
                     f"--benchmark_min_time={QUICK.seconds_a_case}")
    invasions = min(run["cpu_time"] for run in runs) / NANOSECONDS * INVASIONS
    pig = seconds("run", DATA / "decisions" / "pig.kd", "--engine=exact")
    print(f"Pig to 100, solved: {pig:.1f} s, or {pig / invasions:.2f} of {INVASIONS:,} plain "
          "invasions\n")

    def practice(play: str, learnings: int) -> float:
        """A run learns its strategy and each reply. The difference takes off its other trials."""
        more, less = (farm(f"--play={play}", "--trials=1", f"--practice={trials}")
                      for trials in (TRIALS + LITTLE_PRACTICE, LITTLE_PRACTICE))
        return (more - less) / learnings

    times = {f"Play, {how}": farm(f"--play={how}", f"--trials={TRIALS}")
             for how in ("usual", "random")}
    times["Practice, the defender"] = practice("attackers=usual", 2)
    times["Practice, both sides and replies"] = practice("best", 3)
    print_heading("The farm", "A trial", "Against usual play")
    for title, taken in times.items():
        print_row(title, f"{taken / TRIALS * 1e6:.0f} µs", f"{taken / times['Play, usual']:.1f}")


if __name__ == "__main__":
    main()
