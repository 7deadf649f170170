"""The installed tree, its completion and manual page, and the example for a designer's CI."""

import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from conftest import PROGRAM, ROOT

CMAKE = os.environ.get("KILLDICE_CMAKE", "cmake")


def output_of(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def tree(tmp_path_factory):
    """An installation that has been moved, to a name with a space in it."""
    folder = tmp_path_factory.mktemp("installed")
    output_of(CMAKE, "--install", PROGRAM.parent, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved tree")


def commands_of(killdice):
    listed = killdice("--help").stdout.partition("Commands:\n")[2].partition("\n\n")[0]
    commands = [line.split()[0] for line in listed.splitlines()]
    assert "run" in commands
    return commands


def test_a_moved_tree_draws_with_its_own_package(tree, tmp_path):
    page_style = tree / "share/killdice/python/killdice_report/page.css"
    page_style.write_text(page_style.read_text() + "/* from the moved tree */\n")
    output_of(tree / "bin/killdice", "run", tree / "share/killdice/scenarios/wall-game2.toml",
              "--trials", "1000", "--out", tmp_path, "--report")
    assert "from the moved tree" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_no_installed_text_names_the_prefix_or_the_source(tree):
    files = [path for texts in ("*.cmake", "*.hpp", "*.py", "man1/*") for path in tree.rglob(texts)]
    assert {"killdice-config.cmake", "killdice.hpp", "killdice.1"} <= {path.name for path in files}
    for path in files:
        text = path.read_text(encoding="utf-8")
        assert str(tree.parent) not in text and f"{ROOT}/api" not in text, path


def test_installed_headers_include_only_their_own_and_the_standard_library(tree):
    included = {name for header in (tree / "include").rglob("*.hpp")
                for name in re.findall(r"#include (.*)", header.read_text())}
    assert "<killdice/job.hpp>" in included
    assert [name for name in included if not re.fullmatch(r"<(killdice/\w+\.hpp|\w+)>", name)] == []


def test_every_command_has_an_example_in_its_help_and_in_the_manual_page(killdice, tree):
    manual = (tree / "share/man/man1/killdice.1").read_text().replace("\\-", "-")
    for command in commands_of(killdice):
        text = killdice(command, "--help").stdout
        example = re.search(rf"\nExamples?:\n  (killdice {command}\b.*)", text)
        assert example, command
        assert example[1] in manual.replace("\\(aq", "'")


@pytest.mark.parametrize("line, expected", [
    ("s", ["sensitivity", "sweep"]),
    ("run wall-", ["wall-game1", "wall-game2"]),
    ("run m", ["mortar-heavy", "mortar-light", "mortar-medium", "my town.toml"]),
    ("params t", ["town"]),
    ("examples wall-v", ["wall-veterans"]),
    (r"run our\ game.kd --set ", ["cover=", "men="]),
    (r"run our\ game.kd --set cover=", ["open", "wood"]),
    ("run using.toml --metric ", ["hits"]),
    ("report r", ["results"]),
    ("sweep wall-game2 --va", ["--vary"]),
    ("run wall-game2 --va", []),
    ("run wall-game2 --engine ", ["exact", "reference", "vector"]),
    ("run wall-game2 --simd P", ["PORTABLE"]),
    ("run wall-game2 --trials ", []),
    ("run wall-game2 --set defender.h", ["defender.hmg="]),
    ("run wall-game2 --set town.tu", []),
    (r"run my\ town.toml --set town.tu", ["town.turns="]),
    (r"run my\ town.toml --set mortar.tu", []),
    ("run --set mortar.tu", ["mortar.tubes="]),
    ("run wall-game2 --set fire.targeting=p", ["paired"]),
    ("sweep wall-game2 --vary fire.targeting=spread,p", ["spread,paired"]),
    ("sweep wall-game2 --vary defender.squads+defender.h", ["defender.squads+defender.hmg="]),
    ("balance wall-game2 --target attacker_w", ["attacker_win="]),
    ("run wall-game2 --metric taken_b", ["taken_by_fire"]),
])
def test_bash_completes(tree, tmp_path, line, expected):
    (tmp_path / "my town.toml").write_text('kind = "town"\n')
    (tmp_path / "our game.kd").write_text(
        'men = param(3)\ncover = param("open", choices=["open", "wood", "$(date)"])\n'
        'def play():\n    return result(hits=men)\n')
    (tmp_path / "using.toml").write_text('rules = "our game.kd"\n')
    (tmp_path / "results").mkdir()
    script = ('source "$0"; COMP_LINE=$1; COMP_POINT=${#1}; _killdice; '
              'for word in "${COMPREPLY[@]}"; do echo "$word"; done')
    found = output_of("bash", "-c", script, tree / "share/bash-completion/completions/killdice",
                      f"killdice {line}", cwd=tmp_path,
                      env={**os.environ, "PATH": f"{tree / 'bin'}:{os.environ['PATH']}"})
    assert found.splitlines() == expected


def test_the_example_workflows_check_passes_and_can_fail(killdice, tmp_path):
    shutil.copytree(ROOT / "examples" / "rules-repository", tmp_path, dirs_exist_ok=True)
    workflow = (tmp_path / ".github/workflows/balance.yml").read_text()
    command = re.search(r"^ *killdice (check .*)", workflow, re.MULTILINE)[1]
    check = ["bash", "-c", f"{shlex.quote(str(PROGRAM))} {command}"]
    assert "hold" in output_of(*check, cwd=tmp_path)
    assert (tmp_path / "balance.xml").exists()

    assert "paths" not in workflow  # rules may be kept anywhere

    later = tmp_path / "scenarios" / "later"
    later.mkdir()
    wall = Path(shutil.copy(later.parent / "farmhouse.toml", later))
    wall.write_text(wall.read_text().replace("squads = 4", "squads = 5"))
    assert subprocess.run(check, cwd=tmp_path, capture_output=True).returncode == 1
