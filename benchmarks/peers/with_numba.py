"""The default wall and barrage in Numba: one trial at a time, compiled, allocating nothing.

Each function gives a row of counts for each metric. A barrage's last row is each man's deaths.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.random import Generator

import scenarios as rules
from scenarios import Chances, Counts

Function = TypeVar("Function", bound=Callable[..., Any])

# Rows of a side's table, which has a column for each squad.
BOXES, WAS_HIT = range(2)


def compiled(function: Function) -> Function:
    """Without reference counts, which cost more than the rules each time an array is passed."""
    return cast(Function, numba.njit(error_model="numpy", _nrt=False, forceinline=True)(function))


@compiled
def seed(value: int) -> None:
    np.random.seed(value)


@compiled
def roll(sides: int) -> int:
    """A die that counts from 0, so that a chance of p is made on less than p."""
    return int(np.random.random() * sides)


@compiled
def volley(table: Chances, dice: int) -> int:
    """The hits of a whole volley, from one draw."""
    draw = np.random.random()
    hits = 0
    for fewer in range(dice):
        hits += table[dice, fewer] <= draw
    return hits


@compiled
def take_hits(side: Counts, squads: int, hits: int) -> None:
    """Deals hits round living squads. A sheet is the number of its boxes circled or struck out."""
    for squad in range(min(squads, hits)):
        boxes = min(side[BOXES, squad] + (hits + squads - 1 - squad) // squads,
                    rules.MEN * rules.ROW)
        in_row = boxes % rules.ROW
        if in_row > 0:
            boxes += (roll(100) < rules.BOXES[in_row - 1]) * (rules.ROW - in_row)
        side[BOXES, squad] = boxes
        side[WAS_HIT, squad] = 1


@compiled
def react(side: Counts, squads: int) -> tuple[int, int, int, int]:
    """The men killed, the men and the squads that stand, and the squads that fall back."""
    killed = standing_men = standing = fell_back = 0
    for squad in range(squads):
        lost = side[BOXES, squad] // rules.ROW
        killed += lost
        if lost < rules.MEN:
            # With no penalty, this test cannot reach a surrender.
            goes = side[WAS_HIT, squad] & (roll(100) >= rules.FALL_BACK_ABOVE)
            fell_back += goes
            standing += 1 - goes
            standing_men += (1 - goes) * (rules.MEN - lost)
    return killed, standing_men, standing, fell_back


@compiled
def leave_melee(squads: int, lost: bool) -> tuple[int, int]:
    """The squads that fall back, and those that surrender."""
    limit = rules.SURRENDER_ABOVE - rules.LOSER if lost else rules.FALL_BACK_ABOVE
    above = 0
    for _ in range(squads):
        above += roll(100) >= limit
    return (squads - above, above) if lost else (above, 0)


@compiled
def wins_melee(attackers: int, defenders: int) -> bool:
    while True:
        margin = attackers * (roll(rules.SIDES) + 1) - defenders * (roll(rules.SIDES) + 1)
        if margin != 0:
            return margin > 0


@compiled
def fight_walls(trials: int, counts: Counts, attackers: Counts, defenders: Counts) -> None:
    for _ in range(trials):
        attackers.fill(0)
        defenders.fill(0)
        # The opening fire has too few dice to kill a whole squad.
        if roll(100) < rules.SPOT_CHANCE:
            opening = volley(rules.DEFENDER_HITS, rules.OPENING_DICE)
            take_hits(attackers, rules.ASSAULT_SQUADS, opening)
        grenades = 0
        for squad in range(rules.ASSAULT_SQUADS):
            men = rules.MEN - attackers[BOXES, squad] // rules.ROW
            grenades += men * (roll(100) < rules.ASSAULT_CHANCE)
        dice = grenades * rules.GRENADE_DICE + rules.SUPPORT_DICE
        take_hits(attackers, rules.ASSAULT_SQUADS, volley(rules.DEFENDER_HITS, rules.CLOSE_DICE))
        take_hits(defenders, rules.DEFENDING_SQUADS, volley(rules.ATTACKER_HITS, dice))

        a_killed, a_men, a_squads, a_back = react(attackers, rules.ASSAULT_SQUADS)
        d_killed, d_men, d_squads, d_back = react(defenders, rules.DEFENDING_SQUADS)
        stopped = a_men == 0
        by_fire = not stopped and d_men == 0
        taken = held = False
        a_left = d_left = (0, 0)
        if not stopped and not by_fire:
            taken = wins_melee(a_men, d_men)
            held = not taken
            a_left, d_left = leave_melee(a_squads, held), leave_melee(d_squads, taken)
        values = (
            int(by_fire or taken), int(by_fire), int(taken), int(stopped), int(held),
            a_killed, d_killed, a_back + a_left[0], d_back + d_left[0], a_left[1], d_left[1],
            grenades, rules.DEFENDER_GRENADES,
        )
        for metric in range(len(values)):
            counts[metric, values[metric]] += 1


@compiled
def range_in() -> tuple[int, int]:
    """The last miss, and the moves that it took."""
    spread = rules.FIRST_SPREAD
    moves = 0
    while True:
        moves += 1
        miss = max(-rules.RANGE, min(round(np.random.standard_normal() * spread), rules.RANGE))
        seen = roll(100) < rules.SEEN_CHANCE
        if (seen and abs(miss) <= rules.TOLERANCE) or moves == rules.MOST_RANGING_MOVES:
            return miss, moves
        if seen:
            spread = abs(miss) * rules.CORRECTION


@compiled
def fire_barrages(trials: int, counts: Counts, dead_sets: Counts) -> None:
    throws = rules.SPOT_OF_THROW.size
    for _ in range(trials):
        miss, moves = range_in()
        dead = 0
        for _ in range(rules.BOMBS):
            # One draw serves for the three dice and for every man's save.
            saves, throw = divmod(roll(throws * rules.FAILED_SAVES.size), throws)
            burst = miss + rules.RANGE, rules.SPOT_OF_THROW[throw]
            dead |= rules.INNER[burst] | rules.OUTER[burst] & rules.FAILED_SAVES[saves]
        dead_sets[dead] += 1
        counts[rules.MISS, abs(miss)] += 1
        counts[rules.RANGING_MOVES, moves] += 1


def seed_from(rng: Generator) -> None:
    seed(int(rng.integers(1 << 32)))


def wall(rng: Generator, trials: int) -> Counts:
    seed_from(rng)
    counts = np.zeros((len(rules.WALL_METRICS), rules.VALUES), np.int64)
    attackers = np.zeros((2, rules.ASSAULT_SQUADS), np.int64)
    defenders = np.zeros((2, rules.DEFENDING_SQUADS), np.int64)
    fight_walls(trials, counts, attackers, defenders)
    return counts


def barrage(rng: Generator, trials: int) -> Counts:
    seed_from(rng)
    counts = np.zeros((len(rules.BARRAGE_METRICS) + 1, rules.VALUES), np.int64)
    dead_sets = np.zeros(len(rules.MEMBERS), np.int64)
    fire_barrages(trials, counts, dead_sets)
    rules.finish_barrage(counts, dead_sets)
    return counts
