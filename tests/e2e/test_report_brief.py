"""A report's sentences, rounding and list of changes are the program's, whatever the kind."""

import csv
import io
import json
import re
import shutil
import subprocess
import sys
import zlib

import pytest

from drawing import SCRIPTS, Drawn, bars, cells_of, killdice_report, text_at, words

MILLION = 1_000_000


def brief(killdice, *command):
    killdice(*command, "--out", "out", "--force")
    return json.loads(killdice("report", "out", "--brief").stdout)


def test_the_page_rounds_as_the_terminal_does(killdice):
    command = ("run", "wall-game2", "--trials", "1000")
    shown = " ".join(killdice(*command).stdout.split())
    found = brief(killdice, *command)
    assert found["sentence"] == "Attacker wins: 62.2% ±3.1 of the time."
    assert found["sentence"] == killdice.manifest("out")["analysis"]["answer"]
    names = {metric["label"]: name
             for name, metric in killdice.manifest("out")["glossary"]["metrics"].items()}
    figures = {names[re.sub(r" \(.*", "", row["entries"][0])]: row["entries"][1]
               for table in found["tables"] for row in table["rows"]}
    assert len(figures) == 13
    for name, figure in figures.items():
        assert re.search(rf"{name}( \(\w+\))? {figure}", shown)


@pytest.mark.parametrize("axes", [
    ["defender.hmg=4,0,7"],
    ["attacker.squads=1..4", "fire.targeting=paired,spread"],
    ["attacker.squads=1..4", "defender.squads+defender.hmg=1,2",
     "grenades.opening_fire=true,false"],
])
def test_a_sweep_has_one_sentence_whether_it_is_played_or_read_back(killdice, axes):
    found = brief(killdice, "sweep", "wall-game2", "--trials", "1000",
                  *(word for axis in axes for word in ("--vary", axis)))
    assert found["sentence"] == killdice.manifest("out")["analysis"]["answer"]
    assert re.match(r"Attacker wins: from [\d.]+% ±[\d.]+ .*to [\d.]+% ±[\d.]+", found["sentence"])


@pytest.mark.parametrize("command, changes", [
    (("mortar-medium",), ""),
    (("mortar-medium", "--set", "mortar.caliber=heavy"), "With Calibre = heavy"),
    (("mortar-heavy", "--set", "mortar.calibre=medium"), "With Calibre = medium"),
    (("mine.toml",), "With Mortar tubes = 2"),
])
def test_what_was_changed_comes_from_the_manifest(killdice, command, changes):
    (killdice.cwd / "mine.toml").write_text('kind = "barrage"\nmortar.tubes = 2')
    assert brief(killdice, "run", *command, "--trials", "10")["changes"] == changes
    for piece in "12":
        killdice("run", *command, "--trials", "10", "--shard", f"{piece}/2", "--out", piece)
    assert brief(killdice, "merge", "1", "2")["changes"] == changes


def test_a_report_needs_only_the_manifest_and_the_tables(killdice):
    killdice("check", "wall-game2", "--trials", "100", "--out", "out", status=1)
    (killdice.cwd / "out" / "killdice.journal").unlink()
    before = {path.name for path in (killdice.cwd / "out").iterdir()}
    subprocess.run([sys.executable, "-m", "killdice_report", str(killdice.cwd / "out")],
                   cwd=SCRIPTS, check=True, stdout=subprocess.DEVNULL)
    after = {path.name for path in (killdice.cwd / "out").iterdir()}
    assert after - before == {"report.html", "figures", "results.xlsx"}


def test_without_the_program_the_tables_load_and_the_figures_say_why_not(killdice):
    killdice("run", "wall-game2", "--trials", "10", "--out", "out")
    results = killdice_report.load(killdice.cwd / "out", "/no/such/killdice")
    assert len(results.table("cells")) == 1
    with pytest.raises(killdice_report.ReportError, match="set KILLDICE"):
        killdice_report.figures(results)


def test_folders_of_the_first_release_get_margins_and_their_changes(killdice, data):
    for name in ("sensitivity", "compare"):
        shutil.copytree(data / "report-1.0.0" / name, killdice.cwd / name)
    study = killdice_report.describe(killdice_report.load(killdice.cwd / "sensitivity"))
    assert re.search(r"The parameter that matters most is “Attacking squads”.* ±\S+ points\.$",
                     study.sentence)
    assert re.fullmatch(r"-\S+ to \+\S+", cells_of(study.tables[1])[2][3])
    assert not study.charts[0].figure.axes[0].texts and "No margin" in study.charts[0].caption
    compared = killdice_report.describe(killdice_report.load(killdice.cwd / "compare"))
    assert compared.changes == "With Calibre = heavy" and compared.sentence.count("±") == 3


def as_a_wager(folder):
    """Makes a barrage's results those of a rules file, whose one metric is far to either side of 0.

    The men killed, 0 to 8, become a purse of -1,000,000 to 1,000,000.
    """
    def purse(row, column, origin=-MILLION):
        if row.get(column):
            row[column] = f"{float(row[column]) * MILLION / 4 + origin:.12g}"

    def plain(text):
        return re.sub(r"\b(target|mortar)\.", "", text).replace("killed", "purse")

    manifest = json.loads(plain((folder / "manifest.json").read_text()))
    del manifest["ground"], manifest["files"]["men.csv"]
    for name, seal in manifest["files"].items():
        rows = list(csv.DictReader(io.StringIO(plain((folder / name).read_text()))))
        rows = [row for row in rows if row.get("metric", "purse") == "purse"]
        for row in rows:
            for column in ("purse", "mean", "ci_low", "ci_high", "p05", "p50", "p95", "value"):
                purse(row, column)
            purse(row, "sd", origin=0)
        with open(folder / name, "w", newline="") as file:
            writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
            writer.writeheader()
            writer.writerows(rows)
        written = (folder / name).read_bytes()
        seal.update(bytes=len(written), crc32=zlib.crc32(written))
    glossary = manifest["glossary"]
    glossary["metrics"] = {"purse": {"label": "Purse", "unit": "", "type": "number", "help": "",
                                     "least": -MILLION, "greatest": MILLION}}
    glossary["parameters"] = {name: {**entry, "source": "written"}
                              for name, entry in glossary["parameters"].items() if "." not in name}
    (folder / "manifest.json").write_text(json.dumps({**manifest, "kind": "wager"}))


def wager(killdice, *axes):
    killdice("sweep", "mortar-light", "--trials", "1000", "--out", "out",
             *(word for axis in axes for word in ("--vary", axis)))
    as_a_wager(killdice.cwd / "out")
    results = killdice_report.load(killdice.cwd / "out")
    content = killdice_report.describe(results)
    page = killdice_report.write_report(results).read_text(encoding="utf-8")
    said = re.sub(r"base64,[^\"]*|<style>.*</style>", "", page, flags=re.DOTALL)
    assert "Written in the rules" in said and "article" not in said
    assert "()" not in said and "  " not in content.sentence
    return content, {chart.name: chart.figure.axes for chart in content.charts}


def test_many_values_far_apart_share_bars(killdice):
    (killdice.cwd / "far.kd").write_text(
        "def play():\n    return result(purse=2000 * roll(d1000) - 1002000 + roll(d2) - 1)\n")
    found = Drawn(killdice, "run", "far.kd", "--engine", "exact")
    drawn = bars(found.panels("distribution-purse")[0].collections[0])
    assert drawn[0][0] == -MILLION + 49_999 / 2  # the middle of the first 50,000 values
    assert [height for _, height in drawn] == pytest.approx([1 / 40] * 40)


def test_a_few_values_far_apart_have_a_bar_each(killdice):
    content, panels = wager(killdice, "target.men=8")
    assert list(panels) == ["distribution-purse"]
    assert re.fullmatch(r"Purse: -[\d.]+ ±[\d.]+ on average, and -\d+ to -?\d+ at least nine .*",
                        content.sentence)
    exactly = panels["distribution-purse"][0]
    drawn = bars(exactly.collections[0])
    purses = [int(row["value"]) for row in killdice.table("out/distributions.csv")
              if row["metric"] == "purse"]
    assert purses[0] == -MILLION and [middle for middle, _ in drawn] == pytest.approx(purses)
    assert sum(height for _, height in drawn) == pytest.approx(1)
    assert exactly.get_xlim()[0] < -MILLION and len(content.charts[0].data) <= 41


def test_a_curve_goes_below_zero(killdice):
    _, panels = wager(killdice, "mortar.rounds=1,4,20")
    low, high = panels["curve"][0].get_ylim()
    assert all(low < mean < high for mean in panels["curve"][0].lines[0].get_ydata())
    assert low < -MILLION / 2 and high > 0 and "shift-purse" in panels


def test_a_card_and_the_effects_go_below_zero(killdice):
    _, panels = wager(killdice, "mortar.rounds=1,4", "mortar.tubes=1,2")
    assert re.fullmatch(r"-\d{6}", text_at(panels["odds-card"][0])[0, 0])
    shutil.rmtree(killdice.cwd / "out")
    _, panels = wager(killdice, "mortar.rounds=1,4", "mortar.tubes=1,2", "target.spacing=1,2")
    for axes in panels["effects"]:
        assert axes.get_ylim()[0] < min(axes.lines[0].get_ydata()) < 0


def test_an_open_bound_runs_off_the_edge(killdice):
    (killdice.cwd / "mine.toml").write_text(
        'kind = "barrage"\n[[expect]]\nname = "deadly"\nmetric = "killed"\nbetween = [2, inf]')
    axes = Drawn(killdice, "check", "mine.toml", "--trials", "100").panels("verdicts")[0]
    assert words(axes.texts)[0].endswith("pass (at least 2)")
    assert axes.patches[0].get_bbox().x1 > axes.get_xlim()[1]
