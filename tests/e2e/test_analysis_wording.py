"""An analysis's tables say the same when it is played and when its folder is read."""

import json
import re

import pytest

# The higher throw wins. Its parameters have the names of columns of the result tables.
CLASH = """{ours} = param(0, 0, 3)
{theirs} = param(0, 0, 3)
def play():
    return result(win=roll(d4) + {ours} > roll(d4) + {theirs})
"""
EXPECTS = 'rules = "{}"\n[[expect]]\nname = "as it was"\nmetric = "score"\nbetween = [{}]\n'


def write_clash(killdice, ours="red", theirs="blue"):
    (killdice.cwd / "clash.kd").write_text(CLASH.format(ours=ours, theirs=theirs))


def document(killdice):
    return json.loads(killdice("report", "out", "--brief").stdout)


def entries(table):
    return [row["entries"] for row in table["rows"]]


def printed_rows(done):
    return [re.split("  +", line.strip()) for line in done.stdout.splitlines()]


@pytest.mark.parametrize("name", ["rank", "estimate", "gap", "within", "trials", "miss"])
def test_a_tuned_parameter_may_have_the_name_of_a_column(killdice, name):
    write_clash(killdice, ours=name)
    rows = printed_rows(killdice("balance", "clash.kd", "--tune", f"{name}=0..2", "--target",
                                 "win=60%..70%", "--engine", "exact"))
    assert ["1", "1", "62.50%", "0.50", "yes"] in rows
    assert ["3", "0", "37.50%", "5.50", "no"] in rows


@pytest.mark.parametrize("names", [("side", "share"), ("trials", "estimate")])
def test_a_choice_may_have_the_name_of_a_column(killdice, names):
    write_clash(killdice, *names)
    rows = printed_rows(killdice("matchups", "clash.kd", "--ours", f"{names[0]}=0..2", "--theirs",
                                 f"{names[1]}=0..1", "--engine", "exact"))
    assert ["2", "always", "62.50%"] in rows and ["1", "always", "62.50%"] in rows
    assert ["0", "never", "81.25%", f"{names[1]}=1"] in rows


def test_a_saved_game_says_what_dominates_each_choice(killdice):
    write_clash(killdice)
    done = killdice("matchups", "clash.kd", "--ours", "red=0,2", "--theirs", "blue=0..1",
                    "--trials", "4000", "--out", "out")
    found = document(killdice)
    ours, theirs = map(entries, found["tables"])
    assert [(row[0], row[-1]) for row in ours + theirs] == [
        ("2", ""), ("0", "Red = 2"), ("1", ""), ("0", "Blue = 1")]
    assert [*ours[1][:-1], "red=2"] in printed_rows(done)
    assert [*theirs[1][:-1], "blue=1"] in printed_rows(done)
    assert re.match(r"Played 4 pairs in \d+ thousand trials", found["method"])
    assert found["method"] in " ".join(done.stdout.split())


def test_a_chance_and_a_count_of_one_name_are_each_checked_as_what_they_are(killdice):
    for name, score, bounds in (("chance", "roll(d4) == 1", "0.2, 0.3"),
                                ("count", "roll(d4)", "2, 3")):
        (killdice.cwd / f"{name}.kd").write_text(f"def play():\n    return result(score={score})\n")
        (killdice.cwd / f"{name}.toml").write_text(EXPECTS.format(f"{name}.kd", bounds))
    done = killdice("check", "chance.toml", "count.toml", "--engine", "exact", "--out", "out")
    wanted = [["25.00%", "20% to 30%"], ["2.500", "2 to 3"]]
    assert [row[2:4] for row in printed_rows(done) if row[0] == "pass"] == wanted
    assert [entries(table)[0][2:4] for table in document(killdice)["tables"]] == wanted


def test_a_saved_comparison_says_that_the_rules_differ(killdice):
    write_clash(killdice)
    rules = (killdice.cwd / "clash.kd").read_text()
    (killdice.cwd / "other.kd").write_text(rules.replace(">", ">="))
    killdice("compare", "clash.kd", "other.kd", "--set-b", "blue=1", "--engine", "exact",
             "--out", "out")
    assert [row[1:] for row in entries(document(killdice)["setting"][0])] == [
        ["clash.kd", "other.kd"], ["0", "1"]]
