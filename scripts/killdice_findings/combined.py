"""The two articles in one game, from the example rules file wall-mortar.kd."""

from __future__ import annotations

import numpy as np
import pandas as pd

from . import drawing
from .study import Finding, Study, between, holds, roughly

_SWEEP = "sweep wall-mortar.kd"
_ROUNDS = "--vary mortar_rounds=0..8"
# A light mortar can need many.
_MORE_ROUNDS = "--vary mortar_rounds=0..4,6,8,12,16,24"


def _chances(rows: pd.DataFrame) -> pd.DataFrame:
    """A row for each number of rounds, and a column for each number of squads."""
    return rows.pivot(index="mortar_rounds", columns="attacker_squads", values="attacker_win")


def _worth(chances: pd.DataFrame, squads: int) -> float:
    """The rounds, interpolated, that do as much for so many squads as one more squad does."""
    wanted = chances[squads + 1][0]
    holds(chances[squads].max() > wanted, "enough rounds are always worth a squad")
    return float(np.interp(wanted, chances[squads].cummax(), chances.index))


def rounds_a_squad(study: Study) -> Finding:
    study.save_example("wall-mortar")
    chances = _chances(study.rows(f"{_SWEEP} --vary attacker_squads=2..4 {_ROUNDS}"))
    third, fourth = _worth(chances, 2), _worth(chances, 3)
    guesses = {"mortar_calibre": "light,medium,heavy", "cover_canopy_chance": "0,100",
               "prone_bonus": "0,3", "template_spacing": "1,2"}
    varied = " ".join(f"--vary {name}={values}" for name, values in guesses.items())
    tried = study.rows(f"{_SWEEP} {varied} --vary attacker_squads=3,4 {_MORE_ROUNDS} --trials 50k")
    worths = tried.groupby(list(guesses)).apply(lambda rows: _worth(_chances(rows), 3))
    gains = chances[3].diff()

    holds(worths.idxmax()[0] == "light", "a light mortar needs the most rounds")
    holds(0.75 < fourth < 1.25, "a fourth squad is worth about one round")
    holds(gains[1] > 2 * gains[2], "the first round does more than twice what the second does")
    figure, (axes,) = drawing.line_figure("A mortar's rounds against more squads")
    drawing.draw_lines(axes, chances.rename(columns="{} squads".format),
                       "Rounds from a medium mortar", "Attacker wins", chances=True)
    drawing.add_line_key(figure)
    return Finding(
        "mortar-and-squads",
        "How many mortar rounds is an attacking squad worth?",
        f"About one from a medium mortar, and up to {worths.max():.0f} from a light one.",
        "Neither asks. The example `wall-mortar` joins the two: the mortar ranges in on the six "
        "defenders of one wall, who go to ground after the first bomb, and then the squads charge.",
        [
            f"Three squads take the wall {roughly(chances[3][0])} of the time alone, and "
            f"{roughly(chances[3][1])} after one bomb. A fourth squad makes it "
            f"{roughly(chances[4][0])}, so it is worth {fourth:.1f} rounds; a third squad is worth "
            f"{third:.1f}. The first bomb, which catches the men on their feet, does more than "
            "twice as much as the second.",
        ],
        "Greatly, as the burst circles, the roof and going to ground are all guesses. Across "
        f"{len(worths)} combinations of those and the calibre, a fourth squad is worth "
        f"{between(worths['light'])} light rounds, {between(worths['medium'], 1)} medium ones "
        f"or {between(worths['heavy'], 1)} heavy ones.",
        figure,
    )
