"""The second game in the town: fair forces, and the battle that Simon describes."""

from __future__ import annotations

import math

import pandas as pd

from killdice_report.charts import style
from killdice_report.text import wrap

from . import drawing, wording
from .study import Finding, Study, between, chance, holds, roughly, table

_FORCES = "attacker.squads=8..14"
_PLANS = ("plan.walls=1..4", "plan.squads_per_wall=1..3", "plan.support_per_wall=0..11")
_MASSED = "--set plan.walls=1 --set plan.support_per_wall=40"


def _plan(row: pd.Series) -> str:
    walls = wording.count_of(int(row["plan.walls"]), "wall")
    charging, supporting = row["plan.squads_per_wall"], row["plan.support_per_wall"]
    return f"{walls}, {charging} charging, {supporting} in support"


def _best_plans(study: Study, forces: str, changes: str, plans: tuple[str, ...]) -> pd.DataFrame:
    """Each force's best plan, played again on fresh trials. Indexed by the force."""
    choices = " ".join(f"--max-over {plan}" for plan in plans)
    found = study.rows(
        f"balance town-game2 {changes} --tune {forces} {choices} --target attacker_win=0.5 "
        "--top 40 --trials 50k",
        may_find_nothing=True,
    )
    found = found.rename(columns={"estimate": "attacker_win"})
    return found.set_index("attacker.squads").sort_index()


def _nearest_even(rows: pd.DataFrame) -> int:
    return int((rows["attacker_win"] - wording.EVEN).abs().idxmin())


def plans(study: Study) -> Finding:
    best = _best_plans(study, _FORCES, "", _PLANS)
    usual, massed = (
        study.rows(f"sweep town-game2 {plan} --vary {_FORCES} --trials 100k")
        .set_index("attacker.squads")
        for plan in ("", _MASSED)
    )
    tuned = study.rows(
        "balance town-game2 --tune attacker.squads=9,10 --tune defender.hmg=0..6 "
        f"--tune defender.grenades=0..3 {' '.join(f'--max-over {plan}' for plan in _PLANS)} "
        "--target attacker_win=0.5 --top 1 --trials 1M"
    ).iloc[0]
    fair = {
        walls: _best_plans(study, "attacker.squads=10..40:2", f"--set defender.walls={walls}",
                           ("plan.walls=1..4", "plan.support_per_wall=1,3,5,7,40"))
        for walls in (2, 4)
    }
    even = {walls: _nearest_even(rows) for walls, rows in fair.items()}
    under = int(best.index[best["attacker_win"] < wording.EVEN].max())
    lead = best["attacker_win"] - massed["attacker_win"]

    holds(lead.max() < 0.01, "no plan beats massing by a point")
    holds(best["within"].eq("no").all(), "no number of squads is fair by itself")
    holds(tuned["within"] == "yes", "the defenders' arms can make it fair")
    holds(fair[4]["plan.walls"][even[4]] > 1, "against four manned walls it pays to attack several")
    figure, (axes,) = drawing.line_figure("The second game, by the attacker's force and plan")
    drawing.draw_lines(axes, pd.DataFrame({
        "His best plan": best["attacker_win"], "The default plan": usual["attacker_win"],
    }), "Attacking squads", "Attacker wins", chances=True)
    axes.axhspan(*wording.FAIR, color=style.BAND, linewidth=0, label="Fair", zorder=0)
    drawing.add_line_key(figure)
    rows = [
        (force, chance(usual.loc[force]), chance(best.loc[force]), _plan(best.loc[force]))
        for force in range(under - 1, under + 3)
    ]
    return Finding(
        "plans",
        "What forces are fair against the attacker's best plan, and is there a dominant plan?",
        f"Between {under} and {under + 1} squads. One plan dominates: a single wall, with every "
        "spare squad in support.",
        "Massing on one wall won the first game, and a cap on assaulting squads evened the second.",
        [
            "The cap does not end massing, because support has no cap and is never fired at. With "
            f"{between(best.index.to_series())} squads, no plan tried beats this one by as much as "
            "a point: attack one wall a turn, charge with all that the cap allows, and put "
            "everyone else in support.",
            table(("Squads", "Default plan", "Best plan", "Which is (at each wall)"), rows),
            "No number of squads is fair by itself, but the defenders' arms fill the gap. With "
            f"{tuned['attacker.squads']} attacking squads, {tuned['defender.hmg']} HMGs a room and "
            f"{wording.count_of(int(tuned['defender.grenades']), 'grenade')} a defending squad, "
            f"the best plan wins {roughly(tuned['estimate'])}.",
        ],
        f"Heavily. With two walls of each house manned, about {even[2]} squads are fair, and with "
        f"all four about {even[4]}. In that last case the best plan attacks "
        f"{fair[4]['plan.walls'][even[4]]} walls at once, so which plan dominates is a "
        "matter of the reading too. Every search keeps to the shortest route.",
        figure,
    )


_STORY = {
    "The attacker wins": "attacker_win==1",
    "…after a last stand": "attacker_win==1 and last_stand==1",
    "…and two squads surrender": "attacker_win==1 and last_stand==1 and surrendered==2",
}


def the_battle(study: Study) -> Finding:
    runs = {
        step: study.folder(f"run town-game2 --metric '{test}' --trials 4M")
        for step, test in _STORY.items()
    }
    rows = {step: run.table("cells").iloc[0] for step, run in runs.items()}
    story = pd.Series({step: rows[step][test] for step, test in _STORY.items()})
    win, stand, whole = _STORY
    surrenders = runs[win].table("distributions", metrics={"surrendered"}).set_index("value")
    found = study.folder(f"sensitivity town-game2 --metric '{_STORY[whole]}' --trials 400")
    spread = found.table("readings").iloc[0]
    rooms = study.rows("sweep wall-game2 --vary defender.squads+defender.hmg=2..6 --trials 1M")
    rooms = rooms.set_index("defender.squads")
    melee = rooms["taken_in_melee"] / (rooms["taken_in_melee"] + rooms["held_in_melee"])
    few, many = rooms.index[0], rooms.index[-1]

    holds(surrenders["probability"][2] > 0.9 * surrenders["probability"].max(), "two is usual")
    holds(story[whole] < 0.01 and spread["p95"] < 0.1, "the battle is rare")
    holds(melee.max() < 0.7, "the last melee was not a foregone conclusion")
    figure = style.new_figure("The battle that Simon describes", 2.9)
    steps, counts = figure.subplots(1, 2)
    drawing.draw_bars(steps, story.rename(lambda step: wrap(step, 18)),
                      [chance(rows[step], test) for step, test in _STORY.items()])
    steps.set(xlim=(0, 1.3 * story.max()), title="Share of all battles")
    likely = surrenders["probability"][surrenders["at_least"] > 0.001]
    colours = [style.BLUE if squads == 2 else style.SKY for squads in likely.index]
    counts.bar(likely.index, likely, color=colours)
    counts.set(title="Squads surrendering", xticks=likely.index)
    style.as_percent(counts.yaxis)
    return Finding(
        "the-battle",
        "How usual was the battle that Simon describes?",
        f"Rare: about 1 in {round(1 / story[whole], -2):.0f}. The two surrenders were typical; the "
        "last stand was not.",
        "Only two squads surrendered. The defenders, badly mauled, packed the Armory for a last "
        "stand. Their fire wrecked one attacking group, and once the other closed it was bound to "
        "win.",
        [
            f"Exactly two squads surrender in {roughly(surrenders['probability'][2])} of battles, "
            f"and the average is {rows[win]['surrendered']:.1f}, so that part is ordinary. The "
            f"defenders make a last stand in only {chance(rows[win], 'last_stand')}: the battle is "
            "usually over before they have lost enough. A win after a last "
            f"stand comes up {chance(rows[stand], _STORY[stand])} of the time, and the whole story "
            f"{chance(rows[whole], _STORY[whole])}.",
            "A crowded room can wreck an assault: with an HMG to each squad, "
            f"{many} defending squads kill {rooms['attacker_killed'][many]:.1f} of the men who "
            f"charge them, against {rooms['attacker_killed'][few]:.1f} for {few}. But the end was "
            f"not inevitable. A capped assault that closes wins {roughly(melee[few])} of its "
            f"melees against {few} squads, and {roughly(melee[many])} against {many}.",
        ],
        "The last stand's trigger is assumed, and so is the rest of the town, but no likely "
        "reading makes the story common: in 19 readings of 20 it comes up less than "
        f"{math.floor(100 * spread['p95']) + 1}% of the time. Any one story told in this much "
        "detail is unlikely, so this is no reason to doubt it.",
        figure,
    )
