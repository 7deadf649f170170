"""Fails if the vector engine needs more instructions a trial than its stored budget allows.

Callgrind counts instructions, so the answer does not depend on the machine's load. It does depend
on the toolchain, and nothing is checked under another than the budget was made with.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from interpreter import CASES
from whole_games import FOLDER as WHOLE_GAMES

HERE = Path(__file__).resolve().parent
BUDGET = HERE / "budget.json"
# Callgrind cannot run AVX-512.
INSTRUCTION_SET = "AVX2"
ALLOWED_CHANGE = 0.03
# Only this function and what it calls are counted. The whole program's count follows the clock:
# Highway measures its timer as it loads, which varies by millions of instructions from run to run.
PLAYS_TRIALS = "killdice::runner::Cell::play"


def count_instructions(program: Path, scenario: str, trials: int) -> int:
    files = (CASES / scenario, WHOLE_GAMES / scenario, HERE / "scenarios" / f"{scenario}.toml")
    named = next((str(file) for file in files if file.exists()), scenario)
    with tempfile.NamedTemporaryFile("r") as counts:
        subprocess.run(
            ["valgrind", "--tool=callgrind", "--quiet", f"--callgrind-out-file={counts.name}",
             f"--toggle-collect={PLAYS_TRIALS}(*",
             str(program), "run", named, f"--trials={trials}",
             "--threads=1", f"--simd={INSTRUCTION_SET}", "--format=csv", "--quiet"],
            check=True, stdout=subprocess.DEVNULL)
        counted = next(int(line.split()[1]) for line in counts if line.startswith("summary:"))
    if counted == 0:
        sys.exit(f"{program} played {scenario} without calling {PLAYS_TRIALS}, so nothing was "
                 f"counted; set PLAYS_TRIALS in {__file__} to the function that plays the trials.")
    return counted


def instructions_a_trial(program: Path, scenario: str, trials: int) -> float:
    """The difference between two runs leaves out what is done once, for the first block."""
    short, long = (count_instructions(program, scenario, n) for n in (trials, 2 * trials))
    return round((long - short) / trials, 1)


def runs_instruction_set(program: Path) -> bool:
    version = subprocess.run([program, "--version"], check=True, capture_output=True, text=True)
    return INSTRUCTION_SET in version.stdout.split()


def verdict(counted: float, budgeted: float) -> str:
    if counted > budgeted * (1 + ALLOWED_CHANGE):
        return "OVER BUDGET"
    return "under: renew the budget" if counted < budgeted * (1 - ALLOWED_CHANGE) else "ok"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the build folder")
    parser.add_argument("--budget", type=Path, default=BUDGET)
    parser.add_argument("--renew", action="store_true", help="store today's counts as the budget")
    arguments = parser.parse_args()
    program = arguments.build / "killdice"
    toolchain = (arguments.build / "benchmarks" / "toolchain.txt").read_text().strip()
    budget = json.loads(arguments.budget.read_text())

    if not runs_instruction_set(program):
        print(f"The instruction budget was not checked: this machine has no {INSTRUCTION_SET}.")
        return 0
    if toolchain != budget["toolchain"] and not arguments.renew:
        print(f"The instruction budget was not checked: it is for {budget['toolchain']},\n"
              f"and this build is {toolchain}.")
        return 0

    cases = budget["scenarios"]
    with ThreadPoolExecutor(2) as pool:
        counts = list(pool.map(
            lambda name: instructions_a_trial(program, name, cases[name]["trials"]), cases))
    print(f"{'Instructions a trial, ' + INSTRUCTION_SET:<28}{'counted':>10}{'budget':>10}")
    verdicts = []
    for (name, case), counted in zip(cases.items(), counts):
        if arguments.renew:
            case["instructions"] = counted
        verdicts.append(verdict(counted, case["instructions"]))
        print(f"{name:<28}{counted:>10}{case['instructions']:>10}  {verdicts[-1]}")
    if arguments.renew:
        budget["toolchain"] = toolchain
        arguments.budget.write_text(json.dumps(budget, indent=2) + "\n")
    return int("OVER BUDGET" in verdicts)


if __name__ == "__main__":
    sys.exit(main())
