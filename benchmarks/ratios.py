"""Runs the benchmarks and prints every speed as a ratio to another from the same run.

Timings on a shared machine only ever come out too slow, so each is the best of several, taken in
turn with the others.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
BASELINE = "reference"
PEERS = {"numpy": "NumPy", "numba": "Numba"}
PEER_SCENARIOS = ("wall-game2", "mortar-medium")
SMALL_CELL = 100_000

# Trials a second, by scenario and then by engine, instruction set or peer.
Rates = dict[str, dict[str, float]]


@dataclass(frozen=True)
class Effort:
    repeats: int
    seconds_a_case: float
    peer_trials: int
    program_cells: int  # a multiple of 200, up to 2,000


FULL = Effort(repeats=7, seconds_a_case=0.1, peer_trials=2_000_000, program_cells=2000)
QUICK = Effort(repeats=2, seconds_a_case=0.02, peer_trials=200_000, program_cells=400)


def run_suite(build: Path, pattern: str, *options: str) -> list[dict[str, Any]]:
    done = subprocess.run(
        [str(build / "benchmarks" / "killdice_bench"), f"--benchmark_filter={pattern}",
         "--benchmark_format=json", *options], check=True, stdout=subprocess.PIPE)
    return [run for run in json.loads(done.stdout)["benchmarks"] if run["run_type"] == "iteration"]


def time_kernels(build: Path, effort: Effort) -> tuple[Rates, dict[str, float]]:
    """The engines' rates, and the generator's bytes a second on each instruction set."""
    runs = run_suite(build, "^(play|generate)/", f"--benchmark_repetitions={effort.repeats}",
                     f"--benchmark_min_time={effort.seconds_a_case}",
                     "--benchmark_enable_random_interleaving=true")
    rates: Rates = {}
    generator: dict[str, float] = {}
    for run in sorted(runs, key=lambda run: int(run["family_index"])):
        kind, *scenario, player = run["run_name"].split("/")
        best = rates.setdefault(scenario[0], {}) if kind == "play" else generator
        best[player] = max(best.get(player, 0), run.get("trials") or run["bytes_per_second"])
    return rates, generator


def time_peers(rates: Rates, effort: Effort) -> None:
    for scenario in PEER_SCENARIOS:
        for peer, name in PEERS.items():
            done = subprocess.run(
                [sys.executable, str(HERE / "peers" / "peer.py"), peer, scenario,
                 f"--trials={effort.peer_trials}"], check=True, stdout=subprocess.PIPE)
            rates[scenario][name] = json.loads(done.stdout)["trials_per_second"]


def time_program(build: Path, effort: Effort) -> dict[str, float]:
    """The whole program, by the clock."""
    with tempfile.TemporaryDirectory() as folder:
        # The cells differ in a rule that costs nothing, so they are as much work as the long run.
        long_run = ["run", "wall-game2", f"--trials={effort.program_cells * SMALL_CELL}"]
        commands = {
            "default": ["run", "wall-game2"],
            "one": [*long_run, "--threads=1"],
            "two": [*long_run, "--threads=2"],
            "sweep": ["sweep", "wall-game2", f"--trials={SMALL_CELL}", "--threads=1",
                      "--vary=dice.lmg=1..10", "--vary=dice.revolver=1..10",
                      f"--vary=grenades.per_round=3..{2 + effort.program_cells // 200}",
                      "--vary=melee.ties=reroll,defender"],
        }
        seconds: dict[str, list[float]] = {name: [] for name in commands}
        for repeat in range(effort.repeats):
            for name, words in commands.items():
                out = [f"--out={folder}/{repeat}"] if name == "sweep" else []
                start = time.perf_counter()
                subprocess.run([str(build / "killdice"), *words, *out, "--quiet"], check=True,
                               stdout=subprocess.DEVNULL)
                seconds[name].append(time.perf_counter() - start)
    best = {name: min(times) for name, times in seconds.items()}
    return {"two_threads_over_one": best["one"] / best["two"],
            "small_cells_over_one_run": best["one"] / best["sweep"],
            "default_run_seconds": best["default"]}


def processor() -> str:
    lines = Path("/proc/cpuinfo").read_text().split("\n\n")[0].splitlines()
    fields = {key.strip(): value.strip() for key, _, value in (x.partition(":") for x in lines)}
    name = fields.get("model name", os.uname().machine)
    return f"{name}, family {fields['cpu family']}" if "cpu family" in fields else name


def times(ratio: float) -> str:
    return f"{ratio:.0f}x" if ratio >= 10 else f"{ratio:.1f}x"


def print_ratios(rates: Rates) -> None:
    players = [name for name in rates[PEER_SCENARIOS[0]] if name != BASELINE]
    print("Speed on one thread, as a multiple of the reference engine's\n")
    print(f"{'Scenario':<20}{'Reference':>12}" + "".join(f"{name:>10}" for name in players))
    for scenario, rate in rates.items():
        ratios = (times(rate[name] / rate[BASELINE]) if name in rate else "" for name in players)
        print(f"{scenario:<20}{1e9 / rate[BASELINE]:>9,.0f} ns"
              + "".join(f"{ratio:>10}" for ratio in ratios).rstrip())


def print_others(runs: list[dict[str, Any]]) -> None:
    standard = {"name", "run_name", "run_type", "family_index", "per_family_instance_index",
                "repetitions", "repetition_index", "threads", "iterations", "real_time",
                "cpu_time", "time_unit"}
    for run in runs:
        counters = ", ".join(f"{key} {value:.3g}" for key, value in run.items()
                             if key not in standard and isinstance(value, float))
        print(f"{run['name']:<52}{run['real_time']:>10.4g} {run['time_unit']}  {counters}".rstrip())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the build folder")
    parser.add_argument("--quick", action="store_true", help="rougher figures, in under a minute")
    parser.add_argument("--json", type=Path, help="where to keep them (BUILD/bench.json)")
    arguments = parser.parse_args()
    build: Path = arguments.build
    effort = QUICK if arguments.quick else FULL

    rates, generator = time_kernels(build, effort)
    time_peers(rates, effort)
    program = time_program(build, effort)
    others = run_suite(build, "-^(play|generate|interpret|compiled|solved)/",
                       f"--benchmark_min_time={effort.seconds_a_case}")

    print(f"{processor()}; {os.cpu_count()} cores\n")
    print_ratios(rates)
    print("\nThe generator alone, in bytes a nanosecond: "
          + ", ".join(f"{name} {rate / 1e9:.1f}" for name, rate in generator.items()))
    print(f"Two threads: {program['two_threads_over_one']:.2f}x one")
    print(f"A sweep of {SMALL_CELL:,}-trial cells, with its files: "
          f"{program['small_cells_over_one_run']:.2f}x the rate of one long run")
    print(f"killdice run wall-game2: {1000 * program['default_run_seconds']:.0f} ms\n")
    print_others(others)

    path = arguments.json or build / "bench.json"
    ratios = {scenario: {name: rate / by_player[BASELINE] for name, rate in by_player.items()}
              for scenario, by_player in rates.items()}
    path.write_text(json.dumps({
        "processor": processor(),
        "toolchain": (build / "benchmarks" / "toolchain.txt").read_text().strip(),
        "trials_per_second": rates, "ratios": ratios, "generator_bytes_per_second": generator,
        "program": program, "others": others}, indent=2) + "\n")
    print(f"\nThe figures are in {path}")


if __name__ == "__main__":
    main()
