"""Nothing that is made to be sent names a folder of the user's, or packs a file unsaid."""

import json
import zipfile
import zlib

import pytest

HOME = "home-of-ada"
CORE = """men = param(3, 1, 9)
assert men != 2, "two is too few"
def play():
    return result(win=pool(men, d6).count(6) > 0)
"""
SCENARIO = 'rules = "game.kd"\n[[expect]]\nmetric = "win"\nbetween = [0, 1]\n'
FEW = ("--trials", "1k")


@pytest.fixture
def game(killdice):
    """A game's folder in a home, while the program runs in another beside that."""
    home = killdice.cwd / HOME
    files = {"private/core.kd": CORE, "game/game.kd": 'include("../private/core.kd")\n',
             "game/mine.toml": SCENARIO, "game/old/mine.toml": SCENARIO.replace("game", "../game"),
             "game/whole.kd": f'include("{home}/private/core.kd")\n', "game/men.csv": "men\n1\n2\n"}
    for name, text in files.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(text)
    killdice.cwd /= "elsewhere"
    killdice.cwd.mkdir()
    return home / "game"


def assert_names_no_folder(folder):
    files = [path for path in folder.rglob("*") if path.is_file()]
    assert files
    for path in files:
        held = path.read_bytes()
        if path.suffix == ".xlsx":
            with zipfile.ZipFile(path) as book:
                held = b"".join(map(book.read, book.namelist()))
        assert HOME.encode() not in held, path


@pytest.mark.parametrize("line", [
    "sweep GAME/mine.toml --cells GAME/men.csv --report",
    f"sweep ../{HOME}/game/game.kd --vary men=1..3",
    "run GAME/whole.kd",
    "compare GAME/game.kd GAME/whole.kd",
    "compare GAME/mine.toml GAME/old/mine.toml",
    "check GAME --junit GAME/out/verdicts.xml",
    "balance GAME/game.kd --tune men=1..5 --target win=50% --tolerance 10%",
    "sensitivity GAME/game.kd --vary men=3..5",
])
def test_no_byte_of_a_folder_names_her_home_and_it_still_resumes(killdice, game, line):
    words = [*(word.replace("GAME", str(game)) for word in line.split()), *FEW]
    notes = killdice(*words, "--out", game / "out").stderr
    assert "holds the whole text of" in notes and "private/core.kd" in notes
    assert_names_no_folder(game / "out")
    before = killdice.manifest(game / "out")
    killdice(*(word for word in words if word != "--report"), "--out", game / "out")
    assert killdice.manifest(game / "out") == before


@pytest.mark.parametrize("rules", ["game.kd", "whole.kd"])
def test_pieces_name_no_folder_and_merge_into_the_whole_job(killdice, game, rules):
    sweep = ("sweep", game / rules, "--vary", "men=1..3", *FEW)
    pieces = [game / "out" / "one", game / "out" / "two"]
    for number, piece in enumerate(pieces, 1):
        killdice(*sweep, "--shard", f"{number}/2", "--out", piece)
    assert "core.kd" in killdice("merge", *pieces, "--out", game / "out" / "all").stderr
    assert_names_no_folder(game / "out")
    assert "From saved work" in killdice(*sweep, "--out", game / "out" / "all").stdout
    assert killdice.table(game / "out/all/cells.csv")[1]["reason"].startswith("core.kd:2:")


def test_files_of_one_name_are_still_told_apart(killdice, game):
    killdice("check", game, *FEW, "--out", "out")
    assert [row["scenario"] for row in killdice.table("out/check.csv")] == [
        "mine.toml", "mine (2).toml"]


def test_a_report_lists_the_rules_that_it_shows(killdice, game):
    killdice("compare", game / "game.kd", game / "game.kd", *FEW, "--out", "out", "--quiet")
    notes = killdice("report", "out").stderr
    assert "out/report.html holds the whole text of game.kd and ../private/core.kd" in notes


def test_a_report_of_an_earlier_releases_folder_leaves_out_its_paths(killdice):
    killdice("compare", "wall-game1", "wall-game2", *FEW, "--out", "out")
    path = killdice.cwd / "out" / "manifest.json"
    path.write_text(path.read_text().replace("--out out", f"--out '/{HOME}/my games/out'"))
    killdice("report", "out")
    path.unlink()
    assert_names_no_folder(killdice.cwd / "out")


def test_a_report_of_an_earlier_releases_check_names_its_scenarios_without_paths(killdice):
    killdice("check", "wall-game1", "wall-game2", *FEW, "--out", "out", status=None)
    table, manifest = killdice.cwd / "out" / "check.csv", killdice.manifest("out")
    text = table.read_bytes()
    for game in 1, 2:
        text = text.replace(b"\nwall-game%d," % game, f"\n/{HOME}/{game}/wall.toml,".encode())
    table.write_bytes(text)
    manifest["files"]["check.csv"] = {"bytes": len(text), "crc32": zlib.crc32(text)}
    table.with_name("manifest.json").write_text(json.dumps(manifest))
    brief = killdice("report", "out", "--brief").stdout
    assert HOME not in brief
    assert [table["title"] for table in json.loads(brief)["tables"]] == [
        "The verdicts on wall.toml", "The verdicts on wall.toml (2)"]


@pytest.mark.parametrize("climbs", [False, True])
def test_a_game_elsewhere_names_no_folder_of_what_it_includes(killdice, game, climbs):
    private = game.parent / "private"
    (private / "all.kd").write_text('include("core.kd")\n')
    (killdice.cwd / "core.kd").write_text("SPARE = 1\n")
    way = f"../{HOME}/private" if climbs else private
    (killdice.cwd / "raid.kd").write_text(f'include("core.kd")\ninclude("{way}/all.kd")\n')
    killdice("run", "raid.kd", *FEW, "--shard", "1/1", "--out", "out/piece")
    assert killdice("merge", "out/piece", "--out", "out/all", "--quiet").stderr == ""
    assert_names_no_folder(killdice.cwd / "out")
    files = killdice.manifest("out/all")["rules"]["files"]
    assert [file["name"] for file in files] == ["raid.kd", "core.kd", "all.kd", "core (2).kd"]
    for file in files:
        (killdice.cwd / "out" / file["name"]).write_text(file["text"])
    assert killdice.rows("run", "out/raid.kd", *FEW) == killdice.rows("run", "raid.kd", *FEW)


def test_init_names_the_rules_as_seen_from_its_file(killdice, game):
    killdice("init", game / "game.kd", "--out", game / "new.toml")
    assert 'rules = "game.kd"' in (game / "new.toml").read_text()
