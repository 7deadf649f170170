"""What a report says, apart from how it is laid out."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from .charts.style import Chart
from .manifest import Manifest
from .wording import value_text

#: A longer table is cut to this many rows; the CSV file has them all.
MOST_TABLE_ROWS = 500


@dataclass(frozen=True)
class Table:
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    note: str = ""
    #: The columns of words, which are set to the left.
    words: Sequence[int] = (0,)
    #: Whether it starts folded away.
    folded: bool = False


@dataclass(frozen=True)
class Content:
    answer: str
    charts: list[Chart]
    tables: list[Table]
    #: What to say of the parameters whose value is not the manifest's: "varied", say.
    values: dict[str, str] = field(default_factory=dict)
    #: A sentence on the trials that were played, if the folder says.
    effort: str = ""
    #: Whose values the tables of rules show, if there was more than one scenario.
    rules_note: str = ""


def cut_note(count: int, file: str) -> str:
    if count <= MOST_TABLE_ROWS:
        return ""
    return f"The first {MOST_TABLE_ROWS} of {count:,}; {file} has them all."


def rule_tables(manifest: Manifest, values: dict[str, str], whose: str) -> list[Table]:
    """The rules in effect that killdice had to assume, then those that the articles print."""
    def rows(assumed: bool) -> list[list[str]]:
        return [
            [rule.heading, values.get(rule.name, value_text(rule.value)),
             f"{rule.help} ({rule.name})"]
            for rule in manifest.parameters.values()
            if rule.assumed == assumed and (rule.in_effect or rule.name in values)
        ]

    headings = ("Rule", "Value used", "Meaning")
    note = (
        "The magazine articles leave these open, so the answer rests on the values chosen here. "
        f"“killdice sensitivity” shows how far other readings move it. {whose}"
    ).strip()
    tables = [
        Table("Assumed", headings, rows(True), note, words=(0, 1, 2)),
        Table("Printed in the articles", headings, rows(False),
              "A scenario may change these too: the value is the one that was used.",
              words=(0, 1, 2), folded=True),
    ]
    return [table for table in tables if table.rows]
