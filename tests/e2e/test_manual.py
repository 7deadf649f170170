"""Runs every command that the README and the tutorial show, and those that other pages show with
their output, and compares the output shown.

In a `console` block a line that starts with `$ ` is a command, and what follows is its output. One
line of `...` stands for lines left out, and a command that should fail ends with `# exits N`. A
block whose mark ends in `append=FILE` is added to that file. To write today's output and figure
into the manual, run these tests with KILLDICE_RENEW_MANUAL=1.
"""

import os
import re
import shutil
import subprocess

import pytest

from conftest import PATIENCE_SECONDS, PROGRAM, ROOT

RENEW = os.environ.get("KILLDICE_RENEW_MANUAL") == "1"
BLOCK = re.compile(r"^```(.*)\n((?:.*\n)*?)```\n", re.MULTILINE)
STEP = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
TIMING = re.compile(r"(?<=trials in )[^:]+: .*/s \((\w+ engine), .*threads?(?=, seed)")
LINK = re.compile(r"\]\((?!\w+:|#)([^)#\s]+)")
GAP = "...\n"
# These build the program and run this very test. scripts/test-bare-debian runs them.
SET_UP = {"scripts/quickstart", "scripts/test"}


@pytest.fixture
def shell(tmp_path):
    """Runs a command in an empty folder, with the program on the PATH and as build/killdice."""
    (tmp_path / "build").mkdir()
    (tmp_path / "build" / "killdice").symlink_to(PROGRAM)
    environment = {**os.environ, "PATH": f"{tmp_path / 'build'}:{os.environ['PATH']}"}

    def run(command):
        done = subprocess.run(["bash", "-c", command], cwd=tmp_path, env=environment,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8",
                              timeout=PATIENCE_SECONDS)
        status = re.search(r"# exits (\d+)$", command)
        assert done.returncode == (int(status[1]) if status else 0), f"{command}\n{done.stdout}"
        return done.stdout

    return run


def cut_like(shown, real):
    """The real output, with the same lines left out as the page leaves out."""
    shown_lines, lines = shown.splitlines(True), real.splitlines(True)
    if GAP not in shown_lines:
        return real
    head = shown_lines.index(GAP)
    tail = len(shown_lines) - head - 1
    assert head + tail < len(lines), f"nothing is left out of:\n{real}"
    return "".join(lines[:head] + [GAP] + lines[len(lines) - tail:])


def played(page, shell, folder, every_block=True):
    """The page, with what its commands really print. Output that differs only in timing stays."""
    def step(match):
        command, shown = match.groups()
        real = cut_like(shown, shell(command))
        same = TIMING.sub(r"\1", real) == TIMING.sub(r"\1", shown)
        return f"$ {command}\n{shown if same else real}"

    def block(match):
        language, text = match.groups()
        if language == "console":
            assert text.startswith("$ ")
            return f"```console\n{STEP.sub(step, text)}```\n"
        if " append=" in language:
            with open(folder / language.partition("=")[2], "a", encoding="utf-8") as file:
                file.write(text)
        elif every_block:
            commands = {line.partition("#")[0].strip() for line in text.splitlines()}
            assert commands <= SET_UP, f"nothing runs this block:\n{text}"
        return match[0]

    return BLOCK.sub(block, page)


@pytest.mark.parametrize("name, every_block", [
    ("README.md", True),
    ("docs/tutorial.md", True),
    ("docs/commands.md", False),
    ("docs/analysis.md", False),
    ("docs/expressions.md", False),
    ("docs/points.md", False),
    ("docs/armies.md", False),
    ("docs/inside-the-battle.md", False),
    ("docs/choices.md", False),
    ("docs/explain.md", False),
])
def test_the_output_shown_is_the_real_output(name, every_block, shell, tmp_path):
    page = (ROOT / name).read_text(encoding="utf-8")
    assert "```console\n" in page
    real = played(page, shell, tmp_path, every_block)
    if RENEW:
        (ROOT / name).write_text(real, encoding="utf-8")
    else:
        assert page == real, "if the program is right, run this with KILLDICE_RENEW_MANUAL=1"


def test_wrong_output_and_unrun_commands_are_noticed(shell, tmp_path):
    wrong = "```console\n$ seq 5\n1\n...\n4\n```\n"
    assert played(wrong, shell, tmp_path) == wrong.replace("4", "5")
    for page in ["```console\n$ false\n```\n", "```sh\nkilldice list\n```\n"]:
        with pytest.raises(AssertionError):
            played(page, shell, tmp_path)


def test_the_quickstarts_sweep_draws_the_readmes_figure(shell, tmp_path):
    script = (ROOT / "scripts" / "quickstart").read_text(encoding="utf-8")
    output = shell("build_dir=build; step() { :; }\n" + script[script.index("sweep=("):])
    assert output.endswith("Report: results/walls/report.html\n")
    # It ends on an odds card that bears out what is said of it.
    assert len(output.splitlines()) < 25
    card = [[float(chance) for chance in re.findall(r"([\d.]+)%", line)]
            for line in output.splitlines() if line.endswith("%")]
    assert all(50 < row[2] < 62 and row[3] > card[0][2] for row in card) and len(card) == 4
    figure = tmp_path / "results" / "walls" / "figures" / "small-multiples.png"
    assert figure.read_bytes().startswith(b"\x89PNG")
    if RENEW:
        shutil.copyfile(figure, ROOT / "docs" / "figures" / "walls.png")


def test_every_link_leads_somewhere_and_the_readme_lists_every_page():
    pages = sorted((ROOT / "docs").glob("*.md"))
    readme = ROOT / "README.md"
    broken = [f"{page.name}: {link}" for page in [readme, *pages]
              for link in LINK.findall(BLOCK.sub("", page.read_text(encoding="utf-8")))
              if not (page.parent / link).exists()]
    assert broken == []
    text = readme.read_text(encoding="utf-8")
    assert [page.name for page in pages if f"](docs/{page.name})" not in text] == []
