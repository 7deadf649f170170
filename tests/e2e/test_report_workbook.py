"""results.xlsx, read as XML and not by the library that wrote it."""

import csv
import importlib
import os
import re
import shutil
import sys
import xml.etree.ElementTree as ElementTree
import zipfile

import pytest

from conftest import ROOT
from drawing import killdice_report

SMALL = ("compare", "wall-game2", "wall-game1", "--trials", "100", "--out", "out")
GRID = ("sweep", "wall-game2", "--trials", "300", "--vary", "defender.hmg=2,0,7",
        "--vary", "attacker.squads=1..3")
LABELS = ["4.10", "007", "=1+1", "http://example.org/", "Élan", "<r>x</r>", "'tis", " a\nb", "1e5"]


def column_of(reference):
    number = 0
    for letter in reference.rstrip("0123456789"):
        number = 26 * number + ord(letter) - ord("A") + 1
    return number - 1


def read_rows(xml):
    """Numbers are floats, text is str, and an empty cell is None."""
    assert not re.search(rb"<f>|<hyperlink", xml)
    rows = []
    for row in ElementTree.fromstring(xml).findall(".//{*}row"):
        rows += [[] for _ in range(int(row.get("r")) - len(rows))]
        for cell in row:
            text = "".join(cell.itertext())
            rows[-1] += [None] * (column_of(cell.get("r")) - len(rows[-1]))
            rows[-1].append(text if cell.get("t") == "inlineStr" else float(text))
    return rows


def sheets(folder):
    with zipfile.ZipFile(folder / "results.xlsx") as book:
        listed = ElementTree.fromstring(book.read("xl/workbook.xml")).findall(".//{*}sheet")
        return {sheet.get("name"): read_rows(book.read(f"xl/worksheets/sheet{number}.xml"))
                for number, sheet in enumerate(listed, 1)}


def reported(killdice, *command):
    killdice(*command, "--out", "out", "--report")
    return sheets(killdice.cwd / "out")


def column(rows, name):
    return [row[rows[0].index(name)] for row in rows[1:]]


def as_meant(field):
    try:
        return pytest.approx(float(field), rel=1e-15, abs=0)
    except ValueError:
        return field.removeprefix("'") or None


@pytest.mark.parametrize("command", [
    "run mortar-light --trials 100",
    "sweep wall-game2 --engine exact --vary fire.targeting=spread,paired --set attacker.squads=1",
    "sweep mortar-light --trials 50 --set mortar.move_limit=6 --set mortar.rounds=all "
    "--vary mortar.rounds=2,all",
    "balance wall-game2 --tune attacker.squads=2..4 --target attacker_win=59% --tolerance 9%",
    "sensitivity wall-game2 --trials 500 --vary defender.hmg=0,4 --vary sheet.boxes=[100],[0,100]",
    "check wall-game2 --trials 50k",
    "matchups wall-game2 --trials 200 --ours attacker.hmg=0,1 --theirs defender.hmg=0,1",
    f"price {ROOT}/examples/rules/warbands.kd --ours red,red_men --theirs blue,blue_men "
    "--base shields=8 --budget 120 --trials 500",
], ids=lambda command: "-".join(command.split()[:2]).split("/")[0])
def test_each_table_is_a_sheet_with_real_numbers(killdice, command):
    book = reported(killdice, *command.split())
    for path in (killdice.cwd / "out").glob("*.csv"):
        with open(path, encoding="utf-8", newline="") as file:
            expected = [[as_meant(field) for field in row] for row in csv.reader(file)]
        width = len(expected[0])
        assert [row + [None] * (width - len(row)) for row in book[path.stem]] == expected
    assert "odds card" not in book and next(iter(book)) == "about"


def test_text_stays_text_and_a_seed_keeps_its_digits(killdice):
    (killdice.cwd / "mine.toml").write_text("kind = 'assault'\ntitle = '=1+1'\n"
                                            f"description = '{'🎲' * 17000}'", encoding="utf-8")
    with open(killdice.cwd / "cases.csv", "w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("label", "#code", "attacker.squads"),
                                    *((label, "010", n) for n, label in enumerate(LABELS, 1))])
    book = reported(killdice, "sweep", "mine.toml", "--cells", "cases.csv", "--trials", "20",
                    "--vary", "defender.hmg=1,2", "--seed", str(2**64 - 1))
    labels = killdice_report.load(killdice.cwd / "out").table("cells")["label"].tolist()
    assert column(book["cells"], "label") == labels and labels[:14:2] == LABELS[:7]
    assert set(column(book["cells"], "#code")) == {"010"}
    assert [row[0] for row in book["odds card"][5:12]] == LABELS[:7]
    about = {row[0]: row[-1] for row in book["about"] if row}
    assert book["about"][0] == ["=1+1"] and about["Seed"] == "18446744073709551615"
    assert about["Description"] == "🎲" * 16383 + "…" and "32,767 characters" in about["Cut short"]


def test_a_whole_number_too_long_for_a_spreadsheet_is_text():
    number_in = importlib.import_module("killdice_report.workbook.sheet").number_in
    assert number_in("9007199254740993") == "9007199254740993"
    assert number_in("10000000000000") == 1e13 and number_in("0.12345678901234567") < 1


def test_the_odds_card_and_a_column_for_each_cell(killdice):
    book = reported(killdice, *GRID)
    cells = killdice.table("out/cells.csv")
    chances = [as_meant(row["attacker_win"]) for row in cells]
    assert book["odds card"][3:] == [[None, "Attacking squads"], ["Defending HMGs", 1, 2, 3],
                                     [0, *chances[3:6]], [2, *chances[:3]], [7]]
    hmgs, squads, header, *rows = book["distributions by cell"]
    assert hmgs == ["defender.hmg", None, 2, 2, 2, 0, 0, 0] and squads[2:] == [1, 2, 3] * 2
    found = {(cell, metric, value): chance for metric, value, *row in rows
             for cell, chance in zip(header[2:], row, strict=True) if chance != 0}
    assert found == {
        (f"cell {row['cell']}", row["metric"], int(row["value"])): as_meant(row["probability"])
        for row in killdice.table("out/distributions.csv")}
    killed = [value for metric, value, *_ in rows if metric == "attacker_killed"]
    assert killed == sorted(set(killed))


def test_a_large_table_is_cut_between_cells_and_says_so(killdice, monkeypatch):
    for part in ("tables", "card"):
        module = importlib.import_module(f"killdice_report.workbook.{part}")
        monkeypatch.setattr(module, "MOST_VALUES", 340 if part == "tables" else 8)
    killdice(*GRID, "--out", "out")
    notes = []
    killdice_report.write_report(killdice_report.load(killdice.cwd / "out"), note=notes.append)
    book = sheets(killdice.cwd / "out")
    assert len(book["cells"]) == 10
    assert column(book["summary"][:-2], "cell") == [1] * 13 + [2] * 13
    assert "only the first 26 rows of summary.csv" in book["summary"][-1][0]
    cut = [name for name, rows in book.items() if str(rows[-1][0]).startswith("Cut short")]
    assert cut == ["odds card", "summary", "distributions", "distributions by cell"]
    assert len(notes) == sum(row[:1] == ["Cut short"] for row in book["about"]) == 4


def test_a_workbook_that_was_changed_is_hers(killdice):
    killdice(*SMALL, "--report")
    killdice(*SMALL, "--report")
    path = killdice.cwd / "out" / "results.xlsx"
    # This keeps the comment at the end, which a spreadsheet does not.
    with zipfile.ZipFile(path, "a") as book:
        book.writestr("mine.xml", "<mine/>")
    hers = path.read_bytes()
    assert "out/results.xlsx, which killdice did not write" in killdice.refuses("report", "out")
    assert "out/results.xlsx" in killdice.refuses(*SMALL, "--report")
    killdice(*SMALL)
    killdice(*SMALL, "--seed", "2", "--force")
    assert path.read_bytes() == hers
    killdice("report", "out", "--force")
    assert path.read_bytes() != hers
    # killdice's own goes with the job that it is of.
    killdice(*SMALL, "--seed", "3", "--force")
    assert not path.exists()


def test_a_folder_with_a_workbook_still_merges_and_resumes(killdice):
    for piece in "12":
        killdice(*GRID, "--shard", f"{piece}/2", "--out", piece)
    killdice("merge", "1", "2", "--out", "out", "--report")
    shutil.copy(killdice.cwd / "out" / "results.xlsx", killdice.cwd / "1")
    killdice("merge", "1", "2", "--out", "out")
    (killdice.cwd / "out" / "summary.csv").unlink()
    assert len(reported(killdice, *GRID)["summary"]) == 1 + 6 * 13


def test_without_xlsxwriter_the_page_is_still_written(killdice):
    (killdice.cwd / "hide").mkdir()
    (killdice.cwd / "hide" / "xlsxwriter.py").write_text(
        "raise ModuleNotFoundError('no xlsxwriter', name='xlsxwriter')")
    env = {**os.environ, "PYTHONPATH": str(killdice.cwd / "hide"),
           "KILLDICE_PYTHON": sys.executable}
    done = killdice(*SMALL, "--report", env=env)
    assert "note: results.xlsx was not written" in done.stderr
    assert "python3-xlsxwriter" in done.stderr and done.stdout.endswith("out/report.html\n")
    assert {path.name for path in (killdice.cwd / "out").glob("re*")} == {"report.html"}
    assert killdice("report", "out", "--quiet", env=env).stderr == ""
