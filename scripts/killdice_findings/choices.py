"""Simon's wall and town with their choices open, from wall-choices.kd and town-choices.kd."""

from __future__ import annotations

import pandas as pd

from . import drawing
from .study import Finding, Study, holds, roughly

_WAYS = {
    ("usual", "usual"): "Both by the script",
    ("best", "usual"): "The attacker plays well",
    ("usual", "best"): "The defender plays well",
    ("best", "best"): "Both play well",
}


def _tactics(study: Study, name: str, scale: float) -> tuple[pd.Series, pd.Series]:
    """The aim under each pairing, and each decision's worth, as shares of `scale`."""
    study.save_example(name)
    results = study.folder(f"tactics {name}.kd --practice 100k --trials 100k")
    plays = results.table("plays").set_index(["high", "low"])["estimate"]
    worths = results.table("decisions").set_index(["side", "decision"])["worth"]
    return plays / scale, worths / scale


def good_play(study: Study) -> Finding:
    wall, _ = _tactics(study, "wall-choices", 1)
    town, worths = _tactics(study, "town-choices", 100)
    script, best = town["usual", "usual"], town["best", "best"]
    attackers = worths["attacker"]
    gain = max(town["reply", "best"] - best, best - town["best", "reply"])

    holds(abs(wall["best", "best"] - wall["usual", "usual"]) < 0.01,
          "good play moves the wall by under a point")
    holds(best > script + 0.25, "good play hands the town to the attacker")
    holds(list(attackers.nlargest(3).index) == ["give up", "which wall", "how many walls"],
          "giving up matters most, then which wall, then how many")
    holds(worths["defender"].max() < 0.02 and attackers[["grenades", "fire"]].max() < 0.02,
          "no choice of grenades or targets is worth two points")
    return Finding(
        "good-play",
        "What does good play change?",
        "Nothing at one wall. In the town, an attacker who presses on usually wins.",
        "Simon's players follow a script. The examples `wall-choices` and `town-choices` let them "
        "choose how many grenades to throw, whom to fire on, which walls to assault and when to "
        "give up. The town is scored 100 for a win, 20 for calling it off and 0 for a rout.",
        [
            f"At one wall the attacker wins {roughly(wall['usual', 'usual'])} by the script, and "
            f"{roughly(wall['best', 'best'])} with the best play found. The choices are real, "
            f"since an attacker who makes them at random wins {roughly(wall['random', 'best'])}, "
            "but the script already makes them well.",
            f"In the town the score goes from {100 * script:.0f} to {100 * best:.0f}. Going back "
            f"to the script costs the attacker {100 * attackers['give up']:.0f} in when to give "
            f"up, {100 * attackers['which wall']:.0f} in which wall, and "
            f"{100 * attackers['how many walls']:.0f} in how many. No choice of grenades or "
            f"targets is worth 2. A fresh reply by either side gained at most {100 * gain:.1f}.",
        ],
        "Greatly. The script's point of giving up and its order of walls are assumed, and so is "
        "the score: a commander who counted his dead would stop sooner. The defender's choices "
        "here leave out where to post his men.",
        drawing.chance_bars("The attacker's result, by how the sides play", {
            "One wall: wins": wall[list(_WAYS)].set_axis(list(_WAYS.values())),
            "The town: share of the full score": town[list(_WAYS)].set_axis(list(_WAYS.values())),
        }),
    )
