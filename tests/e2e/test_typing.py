"""What users type means what they meant by it, or is refused with both spellings."""

import pytest

FEW = ("--trials", "2000", "--threads", "1")
MOD = """mod = param("+1", choices=["0", "+1", "-1", "x;=1+1;"])
def play():
    return result(hit=roll(d6) + {"+1": 1, "-1": -1}.get(mod, 0) >= 4)
"""
RAIN = """dice = param(1, 1, 9)
def play():
    dry = chance(50)
    return result(win=dry and roll(d10) <= dice, dry=dry)
"""


def test_a_sweeps_own_cells_are_read_back_whatever_their_words(killdice):
    (killdice.cwd / "mod.kd").write_text(MOD)
    killdice("sweep", "mod.kd", "--vary", "mod=all", "--out", "first", *FEW)
    assert ";=" not in (killdice.cwd / "first/cells.csv").read_text()
    again = killdice.rows("sweep", "mod.kd", "--cells", "first/cells.csv", *FEW)
    assert again == killdice.table("first/cells.csv")


def test_a_word_that_only_looks_like_a_choice_is_told_why(killdice):
    (killdice.cwd / "mod.kd").write_text(MOD.replace('"0"', '"Élan"'), encoding="utf-8")
    killdice("run", "mod.kd", "--set", "mod=élan", *FEW)
    assert "accent" in killdice.refuses("run", "mod.kd", "--set", "mod=E\u0301lan")
    assert "accent" not in killdice.refuses("run", "mod.kd", "--set", "mod=Élite")


def test_a_minus_before_a_metric_is_a_minus(killdice):
    (row,) = killdice.rows("run", "wall-game2", "--metric=-attacker_killed>=1", *FEW)
    assert float(row["'-attacker_killed>=1"]) == 0


def test_init_changes_only_what_is_set(killdice):
    (killdice.cwd / "mod.kd").write_text(MOD)
    (killdice.cwd / "base.toml").write_text('rules = "mod.kd"\n')
    text = b'# Mine\r\nextends = "base.toml"\r\ntitle = 4.10\r\nMOD = +1  # ask Wally\r\n'
    (killdice.cwd / "mine.toml").write_bytes(text)
    killdice("init", "mine.toml", "--set", "mod=-1", "--out", "./mine.toml")
    assert (killdice.cwd / "mine.toml").read_bytes() == text.replace(b"+1", b'"-1"')
    assert killdice("run", "mine.toml", *FEW).stdout.startswith("4.10")


def balance(killdice, *words):
    (killdice.cwd / "rain.kd").write_text(RAIN)
    return ("balance", "rain.kd", "--tune", "dice=1..9", "--engine", "exact", *words)


@pytest.mark.parametrize("words, dots", [
    ("28% to 32%", "28%..32%"), ("28-32%", "28%..32%"), ("0.28 – 0.32", "0.28..0.32"),
    ("Between 28% and 32%", "28%..32%"), ("at least 42%", "42%.."), ("7% or less", "..7%"),
    ("3e-1", "0.3")])
def test_a_target_may_be_typed_as_answers_word_it(killdice, words, dots):
    assert (killdice.rows(*balance(killdice, "--target", "win=" + words))
            == killdice.rows(*balance(killdice, "--target", "win=" + dots)))


def test_every_target_is_given_the_test(killdice):
    assert killdice.rows(*balance(killdice, "--target", "win=30%"))[0]["dice"] == "6"
    assert killdice.rows(*balance(killdice, "--target", "win=30%", "--given", "dry"))[0][
        "dice"] == "3"


def test_an_expectation_with_no_test_of_its_own_is_given_that_of_the_command(killdice):
    (killdice.cwd / "rain.kd").write_text(RAIN)
    expect = '[[expect]]\nmetric = "win"\nbetween = {}\n'
    (killdice.cwd / "a.toml").write_text(
        'rules = "rain.kd"\n' + expect.format([0.09, 0.11])
        + expect.format([0, 0.01]) + 'given = "not dry"\n')
    killdice("check", "a.toml", "--engine", "exact", status=1)
    rows = killdice.rows("check", "a.toml", "--engine", "exact", "--given", "dry")
    assert [row["given"] for row in rows] == ["dry", "not dry"]


def test_a_tolerance_of_a_whole_chance_is_refused(killdice):
    message = killdice.refuses(*balance(killdice, "--target", "win=30%", "--tolerance", "1"))
    assert "for percentage points write 1%" in message
    killdice(*balance(killdice, "--target", "win=20%..40%", "--target", "n: 10 * win=3",
                      "--tolerance", "1"))


@pytest.mark.parametrize("slip, spelling", [
    ("killed == 1 or 2", "x in [5, 6]"), ("killed != 1 and 2", "x not in [5, 6]"),
    ("killed == (1 or 2)", "x in [5, 6]"), ("killed == 1-3", "1 <= x <= 3")])
@pytest.mark.parametrize("option", ["--metric", "--given"])
def test_several_values_in_a_formula_are_told_their_spelling(killdice, option, slip, spelling):
    assert spelling in killdice.refuses("run", "mortar-medium", option, slip)
