"""The report as a user gets it: the command, the page in a browser, and what is refused."""

import csv
import html
import json
import os
import resource
import shutil
import subprocess
import sys
import xml.etree.ElementTree as ElementTree

import numpy as np
import pytest

from drawing import SCRIPTS, Drawn, killdice_report, numbers, same, words

RUN = ("run", "wall-game2", "--trials", "100")
# A job whose report has few figures, and so is quick to draw.
SMALL = ("sweep", "wall-game2", "--trials", "100", "--vary", "defender.hmg=0,1",
         "--vary", "attacker.squads=1,2")
AWKWARD = ["<script>alert(1)</script>", r"$\frac{1}{$ & $2$", "=1+1", "'tis", "NA", "007",
           "_under --> ]]>", 'é "軍", x']


def figure_files(folder):
    return {path.name for path in (folder / "figures").iterdir()}


def test_labels_stay_text_in_the_tables_and_the_figures(killdice):
    with open(killdice.cwd / "cases.csv", "w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("label", "target.men"), *zip(AWKWARD, range(1, 99))])
    done = killdice("sweep", "mortar-medium", "--cells", "cases.csv", "--trials", "500",
                    "--out", "out", "--report")
    assert done.stdout.endswith("Report: out/report.html\n") and "Warning" not in done.stderr
    out = killdice.cwd / "out"
    assert killdice_report.load(out).table("cells")["label"].tolist() == AWKWARD
    drawing = ElementTree.parse(out / "figures" / "curve.svg")
    assert set(AWKWARD) <= {text.text for text in drawing.findall(".//{*}text")}


def test_a_101_by_101_sweep_stays_small_and_readable(killdice):
    sweep = Drawn(killdice, "sweep", "wall-game2", "--trials", "16",
                  "--vary", "fire.spot_chance=0..100", "--vary", "fire.assault_chance=0..100")
    means = np.reshape(numbers(sweep.rows("cells"), "attacker_win"), (101, 101))
    axes = sweep.panels("heat-map")[0]
    same(axes.images[0].get_array(), means)
    assert words(axes.get_xticklabels()) == [str(tick) for tick in range(0, 101, 10)]
    assert not axes.texts
    card = sweep.charts["odds-card"].data
    assert card.shape == (21, 11)
    same(card, means[::5, ::10])
    assert killdice_report.write_report(sweep.results).stat().st_size < 10_000_000


def test_only_our_own_stale_figures_are_removed(killdice):
    out = killdice.cwd / "out"
    killdice(*SMALL, "--out", "out")
    killdice_report.write_report(killdice_report.load(out))
    shutil.copy(out / "figures" / "heat-map.png", out / "figures" / "kept.png")
    (out / "figures" / "curve.svg").write_text("mine")
    killdice(*SMALL, "--vary", "support.squads=0,1", "--out", "out", "--force")
    # Neither a module in the current folder nor a notebook's backend may get in the way.
    (killdice.cwd / "pandas.py").write_text("raise SystemExit(9)")
    done = killdice("report", "out", env={**os.environ, "MPLBACKEND": "no-such-backend"})
    assert done.stdout == "out/report.html\n"
    assert figure_files(out) == {"kept.png", "curve.svg", "effects.png", "effects.svg",
                                 "small-multiples.png", "small-multiples.svg"}


def test_a_failed_write_exits_3_and_leaves_no_half_file(killdice):
    killdice(*SMALL, "--out", "out")
    done = killdice("report", "out", status=3, env={**os.environ, "PYTHONDONTWRITEBYTECODE": "1"},
                    preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)))
    assert "killdice: cannot write out/figures/heat-map.png: File too large" in done.stderr
    assert figure_files(killdice.cwd / "out") == set()


def edit_manifest(**changes):
    def edit(out):
        manifest = json.loads((out / "manifest.json").read_bytes())
        (out / "manifest.json").write_text(json.dumps({**manifest, **changes}))
    return edit


def change_a_digit(out):
    (out / "summary.csv").write_text((out / "summary.csv").read_text().replace("1", "2", 1))


@pytest.mark.parametrize("spoil, message", [
    (shutil.rmtree, "there is no such folder"),
    (lambda out: [path.unlink() for path in out.iterdir()], "it has no manifest.json"),
    (lambda out: (out / "manifest.json").unlink(), "is unfinished"),
    (lambda out: (out / "manifest.json").write_text('{"name": "an app"}'), "another program's"),
    (lambda out: (out / "manifest.json").write_text('{"format": 1, "str'), "it is not JSON"),
    (edit_manifest(complete=False), "is unfinished; .* killdice run wall-game2"),
    (edit_manifest(format=2), "newer killdice"),
    (edit_manifest(glossary=[]), "manifest.json is damaged"),
    (edit_manifest(metric="no_such"), "is damaged"),
    (edit_manifest(vary=[{"parameters": [], "steps": 2}]), "does not have the manifest's cells"),
    (lambda out: (out / "distributions.csv").unlink(), "distributions.csv is missing"),
    (lambda out: os.truncate(out / "cells.csv", 20), "cells.csv is damaged: it has 20 bytes"),
    (change_a_digit, "summary.csv is damaged: it has changed"),
])
def test_a_bad_folder_gets_one_clear_error(killdice, spoil, message):
    killdice(*RUN, "--out", "out")
    spoil(killdice.cwd / "out")
    with pytest.raises(killdice_report.BadFolder, match=message):
        killdice_report.write_report(killdice_report.load(killdice.cwd / "out"))
    assert not (killdice.cwd / "out" / "figures").exists()
    assert killdice.refuses("report", "out", "--brief").count("\n") == 1


def test_a_lone_shard_is_refused_and_the_merged_job_is_drawn(killdice):
    assert "killdice merge" in killdice.refuses(*SMALL, "--shard", "1/2", "--out", "a", "--report")
    killdice(*SMALL, "--shard", "1/2", "--out", "a")
    killdice(*SMALL, "--shard", "2/2", "--out", "b")
    message = killdice.refuses("report", "a")
    assert "only piece 1 of 2" in message and message.count("\n") == 1
    done = killdice("merge", "a", "b", "--out", "out", "--report", "--format", "CSV")
    assert done.stdout.encode() == killdice.csv_bytes("out")["cells.csv"]
    assert done.stderr.endswith("out/report.html\n")
    assert (killdice.cwd / "out" / "report.html").exists()


@pytest.mark.parametrize("python", ["/no/such/python", "true"])
def test_with_no_python_nothing_is_run(killdice, python):
    message = killdice.refuses(*RUN, "--out", "out", "--report",
                               env={**os.environ, "KILLDICE_PYTHON": python})
    assert "apt install python3-matplotlib python3-pandas" in message
    assert not (killdice.cwd / "out").exists()


def test_report_needs_a_folder(killdice):
    assert "--out" in killdice.refuses(*RUN, "--report")


def test_a_moved_installation_uses_its_own_package_and_the_first_python_that_can(killdice):
    subprocess.run(["cmake", "--install", killdice.program.parent, "--prefix", "first"],
                   cwd=killdice.cwd, check=True, stdout=subprocess.DEVNULL)
    prefix = (killdice.cwd / "first").rename(killdice.cwd / "moved $here")
    with open(prefix / "share/killdice/python/killdice_report/page.css", "a") as style:
        style.write("/* installed */")
    for name, action in (("bare", "exit 1"), ("good", f'exec "{sys.executable}" "$@"')):
        (killdice.cwd / name).mkdir()
        (killdice.cwd / name / "python3").write_text(f"#!/bin/sh\necho {name} >>tried\n{action}\n")
        (killdice.cwd / name / "python3").chmod(0o755)
    killdice.program = prefix / "bin" / "killdice"
    path = f"good:{killdice.cwd}/bare:{killdice.cwd}/good"
    killdice(*SMALL, "--out", "out", "--report",
             env={**os.environ, "KILLDICE_PYTHON": "", "PATH": path})
    assert (killdice.cwd / "tried").read_text().split() == ["bare", "good", "good"]
    assert "/* installed */" in (killdice.cwd / "out" / "report.html").read_text(encoding="utf-8")


def test_a_notebook_keeps_its_backend_and_its_settings(killdice):
    killdice(*SMALL, "--out", "out")
    subprocess.run([sys.executable, "-c", """if True:
        import sys, matplotlib
        matplotlib.use("pdf")
        before = dict(matplotlib.rcParams)
        import killdice_report
        results = killdice_report.load("out")
        assert results.table("cells")["attacker.squads"].tolist() == [1, 2, 1, 2]
        killdice_report.figures(results)["heat-map"].figure.savefig("mine.pdf")
        assert dict(matplotlib.rcParams) == before and "matplotlib.pyplot" not in sys.modules
    """], cwd=killdice.cwd, env={**os.environ, "PYTHONPATH": str(SCRIPTS)}, check=True)


def test_a_folder_of_format_1_is_drawn(killdice, data):
    shutil.copytree(data / "format-1" / "finished", killdice.cwd / "old")
    killdice("report", "old")
    page = (killdice.cwd / "old" / "report.html").read_text(encoding="utf-8")
    assert html.escape(killdice.manifest("old")["title"]) in page
    assert figure_files(killdice.cwd / "old")
