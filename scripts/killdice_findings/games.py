"""Simon's two games: how they were balanced, and by what."""

from __future__ import annotations

import pandas as pd

from . import drawing
from .study import Finding, Study, between, chance, holds, roughly, table

_GAMES = {
    "wall-game1": "First game, one wall",
    "wall-game2": "Second game, one wall",
    "town-game1": "First game, the town",
    "town-game2": "Second game, the town",
}
# In the order of a sweep of the cap, then HMGs, then grenades.
_FIXES = {
    "No fix": 0, "HMGs only": 2, "Grenades only": 1, "HMGs and grenades": 3, "The cap only": 4,
    "All three": 7,
}
_ARMS = "--vary defender.hmg=0,2 --vary defender.grenades=0,3"


def walkover(study: Study) -> Finding:
    own, readings, weightiest = {}, [], []
    for game in _GAMES:
        how, trials = ("--engine exact", "50k") if "wall" in game else ("--trials 4M", "400")
        own[game] = study.rows(f"run {game} {how}").iloc[0]
        found = study.folder(f"sensitivity {game} --trials {trials}")
        readings.append(found.table("readings").iloc[0])
        weightiest.append(found.table("sensitivity").nlargest(1, "total")["parameter"].item())
    wins = {game: row["attacker_win"] for game, row in own.items()}
    spread = pd.DataFrame(readings, index=list(_GAMES)).assign(scenario=pd.Series(wins))
    manned = study.rows("run town-game1 --set defender.walls=4 --trials 200k").iloc[0]

    holds(min(wins["wall-game1"], wins["town-game1"]) > 0.95, "the first game is a walkover")
    holds(0.55 < wins["wall-game2"] < 0.65, "the second game leans to the attacker at one wall")
    holds(wins["town-game2"] < 0.4, "the second game favours the defender in the town")
    holds(spread["p05"]["wall-game1"] > 0.9, "one wall is a walkover under any reading")
    holds(spread["p50"]["town-game2"] < wins["town-game2"], "most readings are worse for attackers")
    holds(weightiest[2:] == ["defender.walls"] * 2, "the manned walls matter most in the town")
    headings = ("Game", "Attacker wins", "Nine readings in ten", "Rule that matters most")
    rows = [
        (label, chance(own[game]), f"{roughly(row.p05)} to {roughly(row.p95)}", f"`{rule}`")
        for (game, label), row, rule in zip(_GAMES.items(), spread.itertuples(), weightiest)
    ]
    return Finding(
        "walkover",
        "Was the first game a walkover, and the second even?",
        f"A walkover, yes. The second game is nearly even at one wall ({chance(own['wall-game2'])} "
        f"to the attacker), but not in the town ({chance(own['town-game2'])}).",
        "In the first game the whole attacking force went for one wall at a time, and could not be "
        "stopped. With the attack capped and the defenders better armed, the second was even.",
        [
            "The first claim holds. The second roughly holds at one wall, where the attacker keeps "
            "an edge. It fails in the town: he must win wall after wall, and carries his losses "
            "from each to the next.",
            table(headings, rows),
        ],
        "Little at one wall, and almost wholly in the town. The article can be read as manning "
        "every wall of a house, and with that one change the attacker wins the first game "
        f"{chance(manned)} of the time. The default mans one wall because the article reports a "
        "walkover, so the town's walkover is no independent test of the claim. In the second game "
        f"the median reading gives the attacker {roughly(spread['p50']['town-game2'])}.",
        drawing.spreads("The two games, across the plausible readings", list(_GAMES.values()),
                        spread),
    )


def fixes(study: Study) -> Finding:
    sweep = f"sweep wall-game1 --vary attacker.squads=10,3 {_ARMS}"
    wall = study.rows(f"{sweep} --engine exact")
    town = study.rows(f"sweep town-game1 --vary plan.squads_per_wall=10,3 {_ARMS} --trials 200k")
    wall, town = (rows.iloc[list(_FIXES.values())].set_axis(list(_FIXES)) for rows in (wall, town))
    tried = study.rows(f"{sweep} {study.readings('wall-game1')} --trials 20k")
    wins = pd.DataFrame(tried["attacker_win"].to_numpy().reshape(8, -1))
    by_cap, by_arms = (
        wins.loc[_FIXES["No fix"]] - wins.loc[_FIXES[fix]]
        for fix in ("The cap only", "HMGs and grenades")
    )
    at_wall, in_town = ({fix: chance(rows.loc[fix]) for fix in _FIXES} for rows in (wall, town))

    holds((by_cap > 3 * by_arms).all(), "the cap does most at one wall, under every reading")
    alone = town["attacker_win"][["HMGs and grenades", "The cap only"]]
    holds(alone.min() > 0.7 and town["attacker_win"]["All three"] < 0.5, "the town needs both")
    return Finding(
        "fixes",
        "Which fix did the work?",
        "At one wall, the cap. Over the whole town it takes the cap and the arms together.",
        "Three things changed between the games: the defenders got HMGs, they got grenades, and no "
        "more than three squads could assault a wall.",
        [
            f"At one wall, without support, the attacker wins {at_wall['No fix']} of the first "
            f"game's assaults. He wins {at_wall['The cap only']} with only the cap, "
            f"{at_wall['HMGs only']} with only HMGs, {at_wall['Grenades only']} with only "
            f"grenades, and {at_wall['All three']} with all three. The melee multiplies a die by "
            "the men present, and no added fire removes enough of a massed attack to matter.",
            "The town is another matter, because casualties add up. There the cap alone takes him "
            f"from {in_town['No fix']} to {in_town['The cap only']}, HMGs and grenades without "
            f"the cap to {in_town['HMGs and grenades']}, and all three to {in_town['All three']}. "
            "(Here he still attacks one wall at a time, with no support.)",
        ],
        f"Not at one wall. Across all {len(by_cap):,} readings the cap costs the attacker "
        f"{between(by_cap, scale=100)} points, and HMGs and grenades together "
        f"{between(by_arms, scale=100)}. The town's figures are for the defaults only, and are as "
        "open as the town's result above.",
        drawing.chance_bars("How often the attacker wins, fix by fix", {
            "One wall": wall["attacker_win"], "The town": town["attacker_win"],
        }),
    )


_NINE = "--set squad.men=9 --set 'sheet.boxes=[100]'"
_SAME_FIRE = (
    "--set fire.sides=30 --set defender.hmg=6 --set attacker.grenades=9 --set defender.grenades=9 "
    "--set grenades.per_round=9"
)
_SQUADS = {
    "Three figures, with boxes": "",
    "Nine figures": _NINE,
    "Nine figures, the same fire": f"{_NINE} {_SAME_FIRE}",
    "Three figures, no boxes": "--set 'sheet.boxes=[100]'",
}


def nine_figures(study: Study) -> Finding:
    def play(scenario: str, how: str) -> pd.DataFrame:
        runs = [study.rows(f"run {scenario} {changes} {how}") for changes in _SQUADS.values()]
        return pd.concat(runs).set_axis(list(_SQUADS))

    wall, town = play("wall-game2", "--engine exact"), play("town-game2", "--trials 4M")
    boxes, nine, scaled, bare = _SQUADS
    men = pd.Series({boxes: 3, nine: 9, scaled: 9, bare: 3})
    lost = wall["attacker_killed"] / (3 * men)
    # These are reckoned by the figure, and so would not mean the same for nine as for three.
    by_the_figure = ("sheet.boxes", "grenades.per_round", "reaction.per_man_lost")
    readings = study.readings("wall-game2", without=by_the_figure)
    tried = [
        study.rows(f"sweep wall-game2 {_SQUADS[squads]} {readings} --trials 100k")["attacker_win"]
        for squads in (boxes, nine, scaled)
    ]

    wins = wall["attacker_win"]
    holds(wins[boxes] - wins[nine] > 0.1, "nine figures play differently")
    holds(abs(wins[boxes] - wins[scaled]) < 0.05, "with the same fire one wall is much the same")
    holds(lost[scaled] > 1.3 * lost[boxes], "boxes hide losses")
    holds(town["attacker_win"][scaled] < town["attacker_win"][boxes] / 2, "the town differs")
    holds(town["turns"][bare] < town["turns"][boxes] / 2, "a game without boxes is very short")
    rows = [
        (squads, chance(wall.loc[squads]), roughly(lost[squads]), chance(town.loc[squads]),
         f"{town['turns'][squads]:.1f}")
        for squads in _SQUADS
    ]
    return Finding(
        "nine-figures",
        "Do three figures with four boxes each play like nine figures?",
        "No. One wall comes close if the nine are given the fire of three; the town does not.",
        "A data sheet makes a squad of three figures play like one of nine, and removing a figure "
        "for each hit would end the game too soon.",
        [
            "Nine figures also throw nine figures' dice, and the second game becomes far bloodier. "
            "The fairer test gives them the same fire: three times the HMGs and grenades, on dice "
            "that hit a third as often. Then one wall is won about as often. But a figure with "
            "circled boxes still fires and fights at full strength, so the sheet takes a smaller "
            "share of the men off the table, and over a town that tells.",
            table(("Squads", "Wall won", "Attackers killed there", "Town won", "Turns"), rows),
            "The claim about a short game holds: without boxes the battle lasts less than half as "
            "long.",
        ],
        f"Across {len(tried[0])} readings of the rules that do not count figures, the attacker's "
        f"chance at one wall changes by {between(tried[1] - tried[0], scale=100)} points with nine "
        f"figures, and by {between(tried[2] - tried[0], scale=100)} with nine and the same fire. "
        "The town's figures are for the defaults only.",
        drawing.chance_bars("How often the attacker wins the second game", {
            "One wall": wall["attacker_win"], "The town": town["attacker_win"],
        }),
    )
