"""A command lives in its own files, as docs/contributing.md says."""

from conftest import ROOT

PRODUCT = ["lib", "analysis", "service", "sim", "api", "web/engine", "web/page/src", "report",
           "packaging/generate"]
SOURCE = {".cpp", ".hpp", ".h", ".ts", ".tsx", ".css", ".py", ".txt", ".cmake"}


def test_only_the_registry_and_the_librarys_header_name_a_command():
    """`matchups` stands for every command, since it alone is no ordinary word."""
    naming = set()
    for folder in PRODUCT:
        for path in (ROOT / folder).rglob("*"):
            name = path.relative_to(ROOT).as_posix()
            if path.suffix not in SOURCE or "matchups" in name:
                continue
            text = path.read_text(encoding="utf-8").lower()
            if name.startswith("service/commands/price/"):
                # It writes a table and a figure of that name.
                text = text.replace('"matchups.csv"', "").replace('"matchups"', "")
            if "matchups" in text:
                naming.add(name)
    assert naming == {"service/core/registry.cpp", "api/include/killdice/points.hpp"}
