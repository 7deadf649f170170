"""--shard and merge, and the folders that earlier releases wrote."""

import json
import shutil

import pytest

JOURNAL = "killdice.journal"
SMALL = ("sweep", "wall-game2", "--vary", "defender.hmg=0..7", "--trials", "100")


def run_pieces(killdice, job, count):
    folders = [f"piece{index}" for index in range(1, count + 1)]
    for index, folder in enumerate(folders, 1):
        killdice(*job, "--shard", f"{index}/{count}", "--out", folder, "--threads", index)
    return folders


def trials_in(killdice, folder):
    return sum(int(row["trials"] or 0) for row in killdice.table(f"{folder}/cells.csv"))


def edit_manifest(killdice, folder, **changes):
    manifest = {**killdice.manifest(folder), **changes}
    (killdice.cwd / folder / "manifest.json").write_text(json.dumps(manifest))


@pytest.mark.parametrize("line, count", [
    ("run wall-game2 --trials 3000001", 4),
    ("run mortar-medium --trials 1", 3),
    ("run wall-game2 --engine exact", 2),
    ("run town-game2 --trials 10001 --engine reference --metric turns>5", 1),
    ("sweep wall-game2 --vary defender.hmg=5..7 --vary sheet.boxes=[0,100],[50,100] "
     "--trials 200001", 3),
    ("sweep mortar-light --vary mortar.rounds=0..40 --vary light.inner=0..1.2:0.2 --trials 500", 4),
    ("sweep wall-game2 --vary attacker.squads=1..5 --precision 0.004 --trials 50k", 2),
    ("sweep mortar-light --cells cells.txt --vary cover.circles=[],[[0,0.5,1e-7]] "
     "--engine exact", 3),
])
def test_merged_pieces_have_the_bytes_of_one_run(killdice, line, count):
    (killdice.cwd / "cells.txt").write_text(
        'label,target.men,target.formation\n"=a, b",2,\n,,block\n')
    job = line.split()
    printed = killdice(*job, "--out", "whole", "--format", "json").stdout
    folders = run_pieces(killdice, job, count)
    merged = killdice("merge", *reversed(folders), "--out", "merged", "--format", "json")
    assert merged.stdout == printed
    assert killdice.csv_bytes("merged") == killdice.csv_bytes("whole")
    whole = killdice.manifest("whole")
    own = {name: whole[name] for name in ("command_line", "machine")}
    assert {**killdice.manifest("merged"), **own} == whole
    assert "saved work" in killdice(*job, "--out", "merged").stdout


@pytest.mark.parametrize("line", [
    "run wall-game2 --trials 10M",
    "sweep wall-game2 --vary attacker.squads=1..4 --trials 100",
    "sweep mortar-light --vary mortar.rounds=1..100 --vary mortar.tubes=1..4 --trials 100",
])
def test_pieces_have_even_shares_of_the_trials(killdice, line):
    shares = [trials_in(killdice, folder) for folder in run_pieces(killdice, line.split(), 4)]
    assert max(shares) <= 1.1 * min(shares)


def test_merge_names_what_is_wrong_and_writes_nothing(killdice):
    def refusal(*folders):
        message = killdice.refuses("merge", *folders, "--out", "merged")
        assert not (killdice.cwd / "merged").exists()
        return message

    one, two, three = run_pieces(killdice, SMALL, 3)
    assert "piece 2/3 is missing" in refusal(one, three)
    assert "pieces 1/3 and 3/3 are missing" in refusal(two)
    assert "nowhere is missing" in refusal(one, two, three, "nowhere")
    shutil.copytree(killdice.cwd / two, killdice.cwd / "copy")
    assert "copy (piece 2/3) is repeated" in refusal(one, two, three, "copy")

    killdice(*SMALL, "--shard", "1/3", "--seed", "5", "--out", "odd")
    assert "odd (piece 1/3) does not match piece2: its seed is 5, not 1" in refusal(
        "odd", two, three)
    killdice(*SMALL, "--shard", "3/4", "--out", "quarter")
    assert "quarter (piece 3/4) does not match" in refusal(one, two, "quarter")
    killdice(*SMALL, "--out", "whole")
    assert "whole is not a piece" in refusal("whole")

    edit_manifest(killdice, "copy", complete=False)
    assert "copy (piece 2/3) is unfinished" in refusal(one, "copy", three)
    assert "is also given as a piece" in killdice.refuses(
        "merge", one, two, three, "--out", two, "--force")
    assert "another job" in killdice.refuses("merge", one, two, three, "--out", "odd")


@pytest.mark.parametrize("name", [JOURNAL, "summary.csv", "manifest.json"])
@pytest.mark.parametrize("piece", ["piece1", "piece2"])
def test_a_damaged_piece_is_refused_and_its_command_mends_it(killdice, piece, name):
    folders = run_pieces(killdice, SMALL, 2)
    path = killdice.cwd / piece / name
    path.write_bytes(path.read_bytes()[:-5])
    message = killdice.refuses("merge", *folders, "--out", "merged")
    assert piece in message and name in message
    killdice("merge", *run_pieces(killdice, (*SMALL, "--force"), 2), "--out", "merged")
    assert trials_in(killdice, "merged") == 700


def test_a_newer_format_is_refused_by_name(killdice):
    [folder] = run_pieces(killdice, SMALL, 1)
    edit_manifest(killdice, folder, format=2, version="7.1.0")
    for words in ["merge", folder, "--out", "merged"], [*SMALL, "--shard", "1/1", "--out", folder]:
        assert "piece1 is in a newer format, 2, from killdice 7.1.0" in killdice.refuses(*words)


@pytest.fixture
def stored(killdice, data):
    """The command that made tests/data/format-1, with a copy of that folder to run it in."""
    shutil.copytree(data / "format-1", killdice.cwd, dirs_exist_ok=True)
    return ("sweep", "scenario.toml", "--engine", "reference", "--trials", "10k")


def test_a_finished_folder_of_format_1_is_printed(killdice, stored):
    before = killdice.csv_bytes("finished")
    assert "From saved work" in killdice(*stored, "--out", "finished").stdout
    assert killdice.rows(*stored, "--out", "finished") == killdice.table("finished/cells.csv")
    assert killdice.csv_bytes("finished") == before


def assert_same_counts(killdice, folder):
    """Intervals are left out: their last digit may differ from one build to another."""
    for name in "cells.csv", "distributions.csv", "men.csv":
        assert killdice.csv_bytes(folder)[name] == killdice.csv_bytes("finished")[name]


def test_pieces_of_format_1_are_merged(killdice, stored):
    killdice("merge", "piece-1", "piece-2", "--out", "merged")
    assert_same_counts(killdice, "merged")
    assert killdice.manifest("merged")["stream"] == killdice.manifest("piece-1")["stream"]


def test_an_unfinished_folder_of_format_1_is_resumed(killdice, stored):
    """The reference engine's counts are the same on both streams."""
    notes = killdice(*stored, "--out", "unfinished").stderr
    assert "resuming" in notes and "begun on stream 1" in notes
    assert min(killdice.manifest("unfinished")["cells_by_stream"].values()) > 0
    assert_same_counts(killdice, "unfinished")


def test_a_long_plan_is_merged_and_damage_at_its_end_is_found(killdice):
    rows = "".join(f"{i:0500},{i}\n" for i in range(300))
    (killdice.cwd / "long.csv").write_text("label,reaction.fall_back_above\n" + rows)
    job = ("sweep", "wall-game2", "--cells", "long.csv", "--trials", "10")
    folders = run_pieces(killdice, job, 2)
    merged = killdice.rows("merge", *folders, "--out", "merged")
    assert [row["reaction.fall_back_above"] for row in merged] == [str(i) for i in range(300)]

    journal = killdice.cwd / folders[0] / JOURNAL
    journal.write_bytes(journal.read_bytes().replace(b"0000299", b"0000298"))
    assert "piece1 is damaged" in killdice.refuses("merge", *folders, "--out", "again")


def test_a_piece_whose_cells_are_all_skipped_claims_no_saved_work(killdice):
    done = killdice("sweep", "wall-game2", "--vary", "defender.hmg=7,2", "--precision", "0.1",
                    "--shard", "1/2", "--out", "piece")
    assert done.stdout.endswith("There was no trial to play.\n")
