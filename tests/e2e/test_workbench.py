"""`killdice workbench`, with a small page in place of the real one, which web/page/test opens."""

import json
import shutil

import pytest

BEFORE = '<!doctype html><script id="opening" type="application/json">'
AFTER = "</script><p>The rest of the page</p>"
RULES = 'include("dice/base.kd")\n# </script><!-- caf\u00e9\n'
BASE = "men = param(3, 1, 9)\ndef play():\n    return result(hits=pool(men, d6).count(6))\n"


@pytest.fixture
def bare(killdice, tmp_path_factory):
    """The program, installed under a prefix that has no page."""
    prefix = tmp_path_factory.mktemp("prefix")
    (prefix / "bin").mkdir()
    killdice.program = shutil.copy(killdice.program, prefix / "bin")
    return prefix


@pytest.fixture
def page(bare):
    path = bare / "share" / "killdice" / "workbench.html"
    path.parent.mkdir(parents=True)
    path.write_text(BEFORE + "null" + AFTER)
    return path


def opening(path):
    text = path.read_text(encoding="utf-8")
    assert text.startswith(BEFORE) and text.endswith(AFTER)
    inside = text[len(BEFORE):-len(AFTER)]
    assert "<" not in inside
    return json.loads(inside)


def test_a_program_without_the_page_says_how_to_get_it(killdice, bare):
    assert "scripts/workbench" in killdice.refuses("workbench", "--out", "club.html")
    assert not (killdice.cwd / "club.html").exists()


def test_it_opens_on_nothing_or_on_a_built_in(killdice, page):
    killdice("workbench", "--out", "plain.html")
    assert opening(killdice.cwd / "plain.html") is None
    killdice("workbench", "town-game2", "--out", "town.html")
    assert opening(killdice.cwd / "town.html") == {"game": {"scenario": "town-game2", "files": {}}}


def test_a_scenario_brings_all_its_files_as_text_and_not_their_folder(killdice, page):
    folder = killdice.cwd / "private" / "games"
    (folder / "dice").mkdir(parents=True)
    scenario = 'rules = "house.kd"\ntitle = "<img src=x>"\n'
    (folder / "club.toml").write_text(scenario)
    (folder / "house.kd").write_text(RULES, encoding="utf-16")
    (folder / "dice" / "base.kd").write_text(BASE)
    killdice("workbench", folder / "club.toml", "--out", "club.html")
    assert opening(killdice.cwd / "club.html")["game"] == {
        "scenario": "club.toml",
        "files": {"club.toml": scenario, "house.kd": RULES, "dice/base.kd": BASE}}


def test_a_mistake_is_refused_and_nothing_is_written(killdice, page):
    (killdice.cwd / "bad.kd").write_text("def play():\n    return result(hits=d6 + 1)\n")
    assert "bad.kd:2:" in killdice.refuses("workbench", "bad.kd", "--out", "club.html")
    assert "gone/wall-game2: no such file" in killdice.refuses(
        "workbench", "gone/wall-game2", "--out", "club.html")
    assert "--out" in killdice.refuses("workbench")
    assert not (killdice.cwd / "club.html").exists()


def test_only_force_replaces_a_file_and_never_one_that_is_read(killdice, page):
    mine = killdice.cwd / "mine.html"
    mine.write_text("my own page")
    assert "--force" in killdice.refuses("workbench", "--out", mine)
    assert mine.read_text() == "my own page"
    killdice("workbench", "--out", mine, "--force")
    assert opening(mine) is None

    rules = killdice.cwd / "base.kd"
    rules.write_text(BASE)
    for read in (rules, page):
        before = read.read_bytes()
        assert "reads" in killdice.refuses("workbench", rules, "--out", read, "--force")
        assert read.read_bytes() == before


def test_it_lists_what_it_packs_and_names_no_folder_above_them(killdice, page):
    home = killdice.cwd / "home-of-ada"
    (home / "game").mkdir(parents=True)
    (home / "private").mkdir()
    (home / "private" / "core.kd").write_text(BASE)
    (home / "game" / "game.kd").write_text('include("../private/core.kd")\n')
    (home / "game" / "mine.toml").write_text(f'rules = "{home}/game/game.kd"\n')
    notes = killdice("workbench", home / "game" / "mine.toml", "--out", home / "club.html").stderr
    assert all(name in notes for name in ["../private/core.kd", "game.kd", "mine.toml"])
    assert opening(home / "club.html")["game"] == {"scenario": "mine.toml", "files": {
        "mine.toml": 'rules = "game.kd"\n', "game.kd": 'include("../private/core.kd")\n',
        "../private/core.kd": BASE}}
