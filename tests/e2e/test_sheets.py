"""Spreadsheets as people keep them, and their cells as parameters."""

import resource
import zipfile

import pytest

from sheets import ARMIES, bridge, bring, means, write

ENGINES = ["exact", "vector", "reference"]
# For each roster: how it is read, and what must be true of it.
ROSTERS = {
    "models-piped.csv": ("rows({})", [
        "[u.m for u in U] == [6, 20, 5]", "[u.sv for u in U] == [4, 3, 2]",
        "[u.inv_sv for u in U] == [5, None, '4*']"]),
    "weapons.csv": ("sheet({}, key='Name', lists=['Keywords'])", [
        "[u.range for u in U.values()] == [24, 'Melee', 36]",
        "[u.blast for u in U.values()] == [False, False, True]",
        "[u.model for u in U.values()] == ['Raider', 'Raider', 'Harrier']",
        "U['Lance'].keywords.get('sustained hits') == 1", "len(U['Hook'].keywords) == 0"]),
    "german-excel.csv": ("sheet({}, lists=['Sonderregeln'])", [
        "[u.bewegung for u in U.values()] == [7.5, None]",
        "[u.männer for u in U.values()] == [10, 3]", "U['Jäger'].sonderregeln['Zäh'] == 3"]),
    "pasted.tsv": ("sheet({}, lists=['Special Rules', 'Weapons'])", [
        "all('Fearless' in u.special_rules for u in U.values())",
        "U['Brood Lord'].special_rules.get('Tough', 0) == 12",
        "len(U['Brood Lord'].weapons) == 2"]),
}


@pytest.fixture(params=["text", "workbook"])
def roster(request, killdice):
    """Brings a roster, or its workbook, and gives the arguments that name it."""
    def arguments(name):
        if request.param == "text":
            bring(killdice, ARMIES / "rosters" / name)
            return repr(name)
        book = name.split(".")[0] + ".xlsx"
        bring(killdice, ARMIES / "workbooks" / book)
        return f"{book!r}, 'Units'"
    return arguments


def rules(killdice, top, *results):
    keywords = ", ".join(f"r{n}={text}" for n, text in enumerate(results or ["1"]))
    return write(killdice, "game.kd", f"{top}\n\ndef play():\n    return result({keywords})\n")


@pytest.mark.parametrize("name", ROSTERS)
def test_a_roster_is_read_as_it_is_meant(killdice, roster, name):
    reading, facts = ROSTERS[name]
    game = rules(killdice, "U = " + reading.format(roster(name)), *facts)
    assert list(means(killdice, game, "--engine", "exact").values()) == [1] * len(facts)


@pytest.mark.parametrize("engine", ENGINES)
def test_a_column_mixes_numbers_and_dice(killdice, roster, engine):
    game = rules(killdice, f"U = rows({roster('weapons.csv')})",
                 *[f"roll(U[{n}].{field})" for field in ("attacks", "damage") for n in range(3)],
                 "roll(pick(U).damage)")
    found = means(killdice, game, "--engine", engine, "--trials", "200k")
    # No standard deviation here is over 3.2, so this is seven standard errors.
    assert list(found.values()) == pytest.approx([2, 3.5, 7, 1, 8, 5.5, 14.5 / 3], abs=0.05)


@pytest.mark.parametrize("name, reading, words", [
    ("models-piped.csv", "sheet({}, key='name')", ["column name", "'Marshal' is the name of row"]),
    ("made-a-date.csv", "sheet({})", ["column Range", "is a date"]),
])
def test_a_spoilt_roster_is_refused_at_its_cell(killdice, roster, name, reading, words):
    message = killdice.refuses("run", rules(killdice, "U = " + reading.format(roster(name))))
    assert [word for word in words if word not in message] == []


def test_rows_have_the_sheets_own_numbers(killdice):
    bring(killdice, ARMIES / "rosters" / "shifted.csv", ARMIES / "workbooks" / "shifted.xlsx")
    game = rules(killdice, "U = sheet('shifted.csv')")
    assert "shifted.csv, row 3: this row has 3 cells" in killdice.refuses("run", game)
    text = (killdice.cwd / "shifted.csv").read_text()
    write(killdice, "shifted.csv", text.replace("5,60", "5,12,60"))
    assert "row 4, column Points: the spreadsheet has the error" in killdice.refuses("run", game)
    game = rules(killdice, "U = sheet('shifted.xlsx', 'Units')")
    assert "row 5, column Points: the spreadsheet has the error" in killdice.refuses("run", game)


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("reading, test, words", [
    ("lists=['Rules']", "'Stuborn' in pick(CARDS).rules", "Stubborn"),
    ("key='Name'", "'Stubborn' in pick(CARDS).rules", "lists"),
    ("key='Name'", "pick(CARDS).range == 'melee'", "did you mean 'Melee'"),
    ("key='Name'", "pick(CARDS).name in ['Mob', 'Guards']", "did you mean 'Guard'"),
    ("key='Name'", "pick(CARDS).range > 3", "row 3, column Range"),
])
def test_nothing_is_misread_silently(killdice, engine, reading, test, words):
    write(killdice, "u.csv", "Name,Range,Rules\nGuard,24,Stubborn\nMob,Melee,Green\n")
    game = rules(killdice, f"U = sheet('u.csv', {reading})\nCARDS = list(U.values())", test)
    assert words in killdice.refuses("run", game, "--engine", engine)


@pytest.mark.parametrize("text, rows", [
    ("Roll,Hits,Pins,Flees\n1,,,\n2,1,0,no\n3,1,1,yes\n", 3),
    ("Result,Hits,Pins\nMiss,,\nPin,0,1\nHit,1,1\n", 3),
    ("Unit,Men,Move,Points\nInfantry,,,\nGuard,9,6,90\nGuns,,,\nSaker,3,2,80\nTotal,12,,170\n", 2),
])
def test_a_caption_is_told_from_a_row_of_blanks(killdice, text, rows):
    write(killdice, "u.csv", text)
    assert means(killdice, rules(killdice, "U = rows('u.csv')", "len(U)")) == {"r0": rows}


def test_a_print_changes_no_keywords_spelling(killdice):
    write(killdice, "u.csv", "Name,Rules\nA,fearless\nB,Fearless\n")
    game = rules(killdice, "U = sheet('u.csv', lists=['Rules'])\nprint('fearless')",
                 "'Fearless' in list(U['B'].rules)")
    assert means(killdice, game) == {"r0": 1}


def test_a_row_that_has_another_number_makes_another_job(killdice):
    write(killdice, "u.csv", "Roll,Hit\n1,5\n2,6\n")
    command = ["run", rules(killdice, "U = rows('u.csv')", "U[0].hit"), "--set", "u.3.hit=9",
               "--out", "out"]
    killdice(*command)
    write(killdice, "u.csv", "Hits\nRoll,Hit\n1,5\n2,6\n")
    assert "another job" in killdice.refuses(*command)


@pytest.mark.parametrize("cell", ["Leader Fearless", "Leader / Fearless", "Leader x2", "Fearles"])
def test_a_slip_among_a_sheets_keywords_is_refused(killdice, cell):
    write(killdice, "u.csv", f"Name,Rules\nA,Leader|Fearless\nB,{cell}\n")
    game = rules(killdice, "U = sheet('u.csv', lists=['Rules'])",
                 "'Leader' in U['B'].rules", "'Fearless' in U['B'].rules")
    assert "u.csv, row 3, column Rules" in killdice.refuses("run", game)


def test_a_workbook_is_swapped_whole(killdice):
    xlsxwriter = pytest.importorskip("xlsxwriter")
    for name, number in (("old.xlsx", 1), ("new.xlsx", 2)):
        with xlsxwriter.Workbook(killdice.cwd / name) as book:
            for title in "AB":
                tab = book.add_worksheet(title)
                tab.write_row(0, 0, ["Name", "Men"])
                tab.write_row(1, 0, ["Guard", number])
    game = rules(killdice, "A = rows('old.xlsx', 'A')\nB = rows('old.xlsx', 'B')",
                 "A[0].men", "B[0].men")
    assert means(killdice, game, "--set", "b=new.xlsx") == {"r0": 2, "r1": 2}
    write(killdice, "s.toml", 'rules = "game.kd"\nb = "new.xlsx"\n')
    assert "With b=new.xlsx" in killdice("run", "s.toml").stdout


def test_links_give_another_sheets_records(killdice):
    write(killdice, "w.csv", "Weapon,Shots\nClaw,2\nFlak 88,5\n")
    write(killdice, "u.csv", 'Name,Arms\nBeast,"Flak 88, 2x Claw"\nMule,-\n')
    game = rules(killdice, "W = sheet('w.csv')\nU = sheet('u.csv', links={'Arms': W})",
                 "sum(w.shots for w in U['Beast'].arms)", "len(U['Mule'].arms)")
    assert means(killdice, game, "--set", "w.Claw.shots=10") == {"r0": 25, "r1": 0}
    assert "holds records" in killdice.refuses("run", rules(
        killdice, "W = sheet('w.csv')\nU = sheet('u.csv', links={'Arms': W})",
        "'Claw' in U['Beast'].arms"))
    write(killdice, "u.csv", "Name,Arms\nBeast,Clow\n")
    assert "Claw" in killdice.refuses("run", game)


def test_setting_a_cell_is_editing_it(killdice):
    game = bridge(killdice)
    text = (killdice.cwd / "bridge.csv").read_text()
    write(killdice, "second.csv", text.replace("5+,D3", "5+,D6+1"))
    write(killdice, "s.toml", 'rules = "bridge.kd"\n"units.Saker.damage" = "D6+1"\n')
    few = ["--trials", "500", "--engine", "reference"]
    edited = means(killdice, game, "--set", "units=second.csv", *few)
    assert edited != means(killdice, game, *few)
    assert edited == means(killdice, game, "--set", "units.saker.damage=d6+1", *few)
    assert edited == means(killdice, "s.toml", *few)
    told = killdice("compare", game, game, "--set-b", "units=second.csv", *few).stdout
    assert "units.Saker.damage D3 D6+1" in " ".join(told.split())


def test_a_changed_cell_is_another_job(killdice):
    command = ["run", bridge(killdice), "--trials", "500", "--out", "out"]
    killdice(*command)
    text = (killdice.cwd / "bridge.csv").read_text()
    write(killdice, "bridge.csv", text.replace("4+", "4").replace("\n", "\r\n"))
    killdice(*command)
    write(killdice, "bridge.csv", text.replace("Crown,12", "Crown,11"))
    assert "another job" in killdice.refuses(*command)


def test_a_folder_needs_no_other_file_and_keeps_only_what_was_read(killdice):
    bring(killdice, ARMIES / "workbooks" / "weapons.xlsx")
    game = rules(killdice, "U = sheet('weapons.xlsx', 'Units', key='Name')",
                 "roll(U['Lance'].damage)")
    command = ["sweep", game, "--vary", "u.Lance.damage=2,D6", "--trials", "1M"]
    killdice(*command, "--out", "whole")
    for piece in "12":
        killdice(*command, "--shard", f"{piece}/2", "--out", piece)
    for name in (game, "weapons.xlsx"):
        (killdice.cwd / name).unlink()
    killdice("merge", "1", "2", "--out", "joined")
    assert killdice.csv_bytes("joined") == killdice.csv_bytes("whole")
    killdice("report", "joined")
    for name in ("manifest.json", "report.html"):
        text = (killdice.cwd / "joined" / name).read_text()
        assert "Needle Rifle" in text and "Bob" not in text and "second edition" not in text


def test_a_cells_text_stays_text(killdice):
    write(killdice, "u.csv", "Name,Men\n=1+1,3\n<script>x</script>,4\n")
    write(killdice, "game.kd", "U = sheet('u.csv')\n\ndef play():\n    u = pick(list(U.values()))\n"
          "    tally('picked', by=u.name)\n    return result(men=u.men)\n")
    killdice("run", "game.kd", "--trials", "1k", "--out", "out", "--report")
    assert "'=1+1" in [row["by"] for row in killdice.table("out/tallies.csv")]
    assert "<script>x" not in (killdice.cwd / "out" / "report.html").read_text()
    with zipfile.ZipFile(next((killdice.cwd / "out").glob("*.xlsx"))) as book:
        assert not any(b"<f>" in book.read(part) for part in book.namelist())


def under_two_gigabytes():
    resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))


@pytest.mark.parametrize("rows, columns, words", [
    (100_000, 3, None), (100_001, 3, "100,000 rows"), (2, 200, None), (2, 201, "200 columns"),
])
def test_a_sheet_is_read_up_to_its_limits(killdice, rows, columns, words):
    heading = ",".join(f"c{n}" for n in range(columns))
    write(killdice, "u.csv",
          heading + "".join(f"\nu{n}" + ",4+" * (columns - 1) for n in range(rows)))
    command = [rules(killdice, "U = sheet('u.csv')", "len(U)"), "--trials", "9", "--threads", "1"]
    if words:
        assert words in killdice.refuses("run", *command, preexec_fn=under_two_gigabytes)
    else:
        assert means(killdice, *command) == {"r0": rows}


def test_a_workbook_that_unpacks_to_too_much_is_refused(killdice):
    with zipfile.ZipFile(ARMIES / "workbooks" / "weapons.xlsx") as source, \
            zipfile.ZipFile(killdice.cwd / "u.xlsx", "w", zipfile.ZIP_DEFLATED) as book:
        for name in source.namelist():
            book.writestr(name, source.read(name) + b" " * (65 << 20) * ("sheet2" in name))
    game = rules(killdice, "U = rows('u.xlsx', 'Units')")
    assert "64 MiB" in killdice.refuses("run", game, preexec_fn=under_two_gigabytes)
