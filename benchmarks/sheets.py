"""Times a whole game that is written with a sheet and armies, and what its battle log costs."""

import argparse
import re
import shutil
import tempfile
from pathlib import Path

from whole_games import FOLDER, instruction_set, print_heading, print_row, processor_seconds

ARMIES = FOLDER.parents[1] / "armies"
TRIALS = 262_144
REPEATS = 3
ROWS = 10_000


def write_games(folder: Path) -> dict[str, Path]:
    shutil.copy(ARMIES / "farm.csv", folder)
    farm = (ARMIES / "farm.kd").read_text()
    (folder / "quiet.kd").write_text(re.sub(r"\b(tally|track)\(.*", "pass", farm))
    return {"hedgerow": FOLDER / "hedgerow.kd", "farm, with no log": folder / "quiet.kd",
            "farm": ARMIES / "farm.kd"}


def write_long_sheet(folder: Path) -> Path:
    heading, *units = (ARMIES / "farm.csv").read_text().splitlines()
    rows = [f"Reserve {number} {units[number % len(units)]}" for number in range(ROWS)]
    (folder / "long.csv").write_text("\n".join([heading, *units, *rows]))
    farm = (ARMIES / "farm.kd").read_text()
    (folder / "long.kd").write_text(farm.replace("farm.csv", "long.csv"))
    return folder / "long.kd"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the build folder")
    build = parser.parse_known_args()[0].build
    simd = instruction_set(build)

    def run(game: Path, trials: int) -> float:
        return processor_seconds(build / "killdice", "run", game, f"--trials={trials}",
                                 "--threads=1", f"--simd={simd}", "--quiet")

    with tempfile.TemporaryDirectory() as name:
        games = write_games(Path(name))
        rounds = [[run(game, TRIALS) / TRIALS for game in games.values()] for _ in range(REPEATS)]
        best = [min(times) for times in zip(*rounds)]
        print_heading("Game", "A trial", "Against hedgerow")
        for title, seconds in zip(games, best):
            print_row(title, f"{seconds * 1e6:.1f} µs", f"{seconds / best[0]:.2f}")
        print(f"\nOne trial of the farm with {ROWS:,} more rows: "
              f"{run(write_long_sheet(Path(name)), 1):.2f} s")


if __name__ == "__main__":
    main()
