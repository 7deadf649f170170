"""A report replaces nothing that killdice did not write, unless it is forced, and no input."""

import shutil
from xml.etree import ElementTree

import pytest
from matplotlib.image import imread

from drawing import killdice_report

# A job with one figure, which is quick to draw.
SMALL = ("compare", "wall-game2", "wall-game1", "--trials", "100", "--out", "out")


def put(killdice, name, text="mine"):
    path = killdice.cwd / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def everything(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.parametrize("command, name", [
    (SMALL, "report.html"),
    (SMALL, "figures/differences.svg"),
    (SMALL, "figures"),
    (SMALL, "results.xlsx"),
    (("sensitivity", "town-game2", "--out", "out"), "figures/town.svg"),
    (("run", "wall-game2", "--out", "out"), "figures/endings.png"),
    (("run", "mortar-light", "--out", "out"), "figures/ground.png"),
    (("sweep", "mortar-light", "--vary", "target.men=1,2", "--out", "out"),
     "figures/shift-killed.png"),
])
def test_a_file_in_the_way_is_refused_before_any_trial(killdice, command, name):
    put(killdice, f"out/{name}")
    before = everything(killdice.cwd)
    message = killdice.refuses(*command, "--report")
    assert f"out/{name}" in message and "--force" in message
    assert everything(killdice.cwd) == before


def test_a_file_that_only_the_trials_put_in_the_way_stops_the_report_alone(killdice):
    mine = put(killdice, "out/figures/distribution-attacker_killed.png")
    done = killdice("run", "wall-game2", "--trials", "100", "--out", "out", "--report", status=2)
    assert "distribution-attacker_killed.png, which killdice did not write" in done.stderr
    assert list(mine.parent.iterdir()) == [mine] and mine.read_text() == "mine"
    assert killdice.manifest("out")["complete"] and not (killdice.cwd / "out/report.html").exists()


def test_only_force_replaces_a_users_files_and_killdice_replaces_its_own(killdice):
    killdice(*SMALL)
    page, figure = put(killdice, "out/report.html"), put(killdice, "out/figures/differences.png")
    before = everything(killdice.cwd)
    assert "out/report.html" in killdice.refuses("report", "out")
    with pytest.raises(killdice_report.ReportError, match="report.html, .*differences.png"):
        killdice_report.write_report(killdice_report.load(killdice.cwd / "out"))
    assert everything(killdice.cwd) == before

    killdice("report", "out", "--force")
    assert page.read_text().startswith("<!DOCTYPE") and figure.read_bytes()[1:4] == b"PNG"
    killdice(*SMALL, "--report")
    page.write_text("mine")
    killdice(*SMALL, "--report", "--force")
    assert page.read_text().startswith("<!DOCTYPE")


def test_a_page_or_a_figure_that_was_changed_is_the_users(killdice):
    killdice(*SMALL, "--report")
    out = killdice.cwd / "out"
    assert imread(out / "figures/differences.png").size > 0
    assert ElementTree.parse(out / "figures/differences.svg").getroot().tag.endswith("svg")
    edits = {"report.html": (b"<h1>", b"<h1>My "),
             "figures/differences.svg": (b"</svg>", b" </svg>"),
             "figures/differences.png": (b"IDAT", b"IDAT ")}
    for name, edit in edits.items():
        sound = (out / name).read_bytes()
        for changed in sound.replace(*edit, 1), sound + b"\n":
            (out / name).write_bytes(changed)
            assert f"out/{name}" in killdice.refuses(*SMALL, "--report")
        (out / name).write_bytes(sound)

    for name, edit in edits.items():
        (out / name).write_bytes((out / name).read_bytes().replace(*edit, 1))
    mine = {name: (out / name).read_bytes() for name in edits}
    message = killdice.refuses("report", "out")
    assert all(name in message for name in edits)
    killdice(*SMALL, "--seed", "2", "--force")
    assert {name: (out / name).read_bytes() for name in edits} == mine


def test_a_report_from_before_there_were_seals_outlasts_another_job(killdice):
    killdice(*SMALL)
    page = put(killdice, "out/report.html", '<meta name="generator" content="killdice"> and mine')
    killdice(*SMALL, "--seed", "2", "--force")
    assert page.read_text().endswith("and mine")


def test_a_report_from_before_there_were_seals_is_set_aside(killdice):
    page = '<meta name="generator" content="killdice"> and a note of mine'
    put(killdice, "out/report.html", page)
    put(killdice, "out/figures/differences.svg", "killdice report (differences)")
    assert "out/earlier-report-1" in killdice(*SMALL, "--report").stderr
    aside = killdice.cwd / "out" / "earlier-report-1"
    assert (aside / "report.html").read_text() == page and (aside / "differences.svg").exists()
    assert (killdice.cwd / "out" / "report.html").read_text().startswith("<!DOCTYPE")


@pytest.mark.parametrize("name", [
    "report.html", "figures", "figures/differences.png", "results.xlsx"])
def test_a_link_is_never_followed_even_to_an_earlier_report(killdice, name):
    killdice(*SMALL)
    out, sent = killdice.cwd / "out", killdice.cwd / "sent"
    killdice_report.write_report(killdice_report.load(out))
    shutil.copytree(out, sent)
    (shutil.rmtree if name == "figures" else type(out).unlink)(out / name)
    (out / name).symlink_to(sent / name)
    before = everything(sent)
    assert f"out/{name}" in killdice.refuses(*SMALL, "--report")
    killdice(*SMALL, "--seed", "2", "--report", "--force")
    assert everything(sent) == before and not (out / name).is_symlink()


@pytest.mark.parametrize("name", [
    "out/report.html", "out/figures/distribution-miss.svg", "out/results.xlsx"])
def test_an_input_is_not_replaced_even_by_force(killdice, name):
    scenario = put(killdice, name, 'kind = "barrage"')
    assert "which this command reads" in killdice.refuses(
        "run", name, "--out", "out", "--report", "--force")
    assert scenario.read_text() == 'kind = "barrage"'
