"""The default wall and barrage in NumPy: whole batches of trials at a time, in narrow integers.

Each function gives a row of counts for each metric. A barrage's last row is each man's deaths.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

import scenarios as rules
from scenarios import Chances, Counts

Small = NDArray[np.uint8]
Flags = NDArray[np.bool_]

# Large enough to hide Python's overhead, and small enough to stay in the cache.
BATCH = 1 << 15


def batches(trials: int) -> Iterator[int]:
    for done in range(0, trials, BATCH):
        yield min(BATCH, trials - done)


def roll(rng: Generator, sides: int, shape: int | tuple[int, ...]) -> Small:
    """Dice that count from 0, so that a chance of p is made on less than p."""
    return rng.integers(0, sides, shape, dtype=np.uint16).astype(np.uint8)


def count(flags: NDArray[Any]) -> Small:
    """Sums over squads or dice, which are the first axis."""
    total: Small = flags.sum(axis=0, dtype=np.uint8)
    return total


def tally(counts: Counts, values: list[NDArray[Any]]) -> None:
    for row, value in zip(counts, values):
        if value.dtype == np.bool_:
            yes = np.count_nonzero(value)
            row[:2] += (value.size - yes, yes)
        else:
            row += np.bincount(value, minlength=rules.VALUES)


def volley(rng: Generator, table: Chances, dice: int, trials: int) -> Small:
    """The hits of a whole volley, from one draw."""
    return count(table[dice, :dice, None] <= rng.random(trials))


def volleys(rng: Generator, table: Chances, dice: Small) -> Small:
    """The same when the dice differ from trial to trial: the table's rows are laid end to end."""
    rows = np.arange(len(table))
    place = (table + rows[:, None]).ravel().searchsorted(dice + rng.random(dice.size), "right")
    hits: Small = np.tile(rows.astype(np.uint8), len(table)).take(place)
    return hits


def spread(hits: Small, squads: int) -> Small:
    """Deals hits round squads that are all alive."""
    later = np.arange(squads - 1, -1, -1, dtype=np.uint8)[:, None]
    shares: Small = (hits + later) // np.uint8(squads)
    return shares


def take_hits(rng: Generator, boxes: Small, hits: Small) -> Small:
    """A sheet is the number of its boxes that are circled or struck out."""
    boxes = np.minimum(boxes + hits, rules.MEN * rules.ROW)
    in_row = boxes - boxes // rules.ROW * rules.ROW
    # The printed boxes are 10, 20 and 30: so many faces of a d10.
    killed = (hits > 0) & (roll(rng, 10, boxes.shape) < in_row)
    boxes += np.multiply(killed, rules.ROW - in_row)
    return boxes


def men_of(boxes: Small) -> Small:
    men: Small = np.subtract(rules.MEN, boxes // rules.ROW)
    return men


def melee(rng: Generator, attackers: Small, defenders: Small) -> Flags:
    attack = attackers * (roll(rng, rules.SIDES, attackers.size) + 1)
    defence = defenders * (roll(rng, rules.SIDES, attackers.size) + 1)
    won: Flags = attack > defence
    tied = np.flatnonzero((attack == defence) & (attack > 0))
    if tied.size:
        won[tied] = melee(rng, attackers[tied], defenders[tied])
    return won


def leave_melee(rng: Generator, fought: Flags, lost: Flags) -> tuple[Small, Small]:
    """The squads that fall back, and those that surrender."""
    test = roll(rng, 100, fought.shape)
    surrenders = fought & lost & (test >= rules.SURRENDER_ABOVE - rules.LOSER)
    falls_back = fought & ~surrenders & (lost | (test >= rules.FALL_BACK_ABOVE))
    return count(falls_back), count(surrenders)


def wall_batch(rng: Generator, n: int) -> list[NDArray[Any]]:
    # The opening fire has too few dice to kill a whole squad, so all three reach the close fire.
    spotted = roll(rng, 100, n) < rules.SPOT_CHANCE
    opening = volley(rng, rules.DEFENDER_HITS, rules.OPENING_DICE, n) * spotted
    on_attackers = spread(opening, rules.ASSAULT_SQUADS)
    attackers = take_hits(rng, np.zeros_like(on_attackers), on_attackers)

    grenades = count(men_of(attackers) * (roll(rng, 100, attackers.shape) < rules.ASSAULT_CHANCE))
    dice = (grenades * rules.GRENADE_DICE + rules.SUPPORT_DICE).astype(np.uint8)
    on_defenders = spread(volleys(rng, rules.ATTACKER_HITS, dice), rules.DEFENDING_SQUADS)
    close = spread(volley(rng, rules.DEFENDER_HITS, rules.CLOSE_DICE, n), rules.ASSAULT_SQUADS)
    a_men = men_of(take_hits(rng, attackers, close))
    d_men = men_of(take_hits(rng, np.zeros_like(on_defenders), on_defenders))

    # With no penalty, no test before the melee can reach a surrender.
    a_goes = (on_attackers + close > 0) & (roll(rng, 100, a_men.shape) >= rules.FALL_BACK_ABOVE)
    d_goes = (on_defenders > 0) & (roll(rng, 100, d_men.shape) >= rules.FALL_BACK_ABOVE)
    a_stands, d_stands = (a_men > 0) & ~a_goes, (d_men > 0) & ~d_goes
    a_strength, d_strength = count(a_men * a_stands), count(d_men * d_stands)
    stopped = a_strength == 0
    by_fire = ~stopped & (d_strength == 0)
    fought = ~(stopped | by_fire)
    taken = fought & melee(rng, a_strength, d_strength)
    held = fought & ~taken
    a_back, a_surrendered = leave_melee(rng, a_stands & fought, held)
    d_back, d_surrendered = leave_melee(rng, d_stands & fought, taken)
    return [
        by_fire | taken, by_fire, taken, stopped, held,
        rules.ASSAULT_SQUADS * rules.MEN - count(a_men),
        rules.DEFENDING_SQUADS * rules.MEN - count(d_men),
        a_back + count(a_goes & (a_men > 0)), d_back + count(d_goes & (d_men > 0)),
        a_surrendered, d_surrendered, grenades,
    ]


def wall(rng: Generator, trials: int) -> Counts:
    counts = np.zeros((len(rules.WALL_METRICS), rules.VALUES), np.int64)
    for n in batches(trials):
        tally(counts, wall_batch(rng, n))
    counts[-1, rules.DEFENDER_GRENADES] = trials
    return counts


def range_in(rng: Generator, n: int) -> tuple[NDArray[np.int16], Small]:
    """The last miss, and the moves that it took. Only the unsatisfied observers fire again."""
    miss, moves = np.zeros(n, np.int16), np.zeros(n, np.uint8)
    busy = np.arange(n)
    deviation = np.full(n, rules.FIRST_SPREAD)
    for move in range(1, rules.MOST_RANGING_MOVES + 1):
        inches = np.rint(rng.standard_normal(busy.size) * deviation).clip(-rules.RANGE, rules.RANGE)
        miss[busy], moves[busy] = inches, move
        seen = roll(rng, 100, busy.size) < rules.SEEN_CHANCE
        size = np.abs(inches)
        again = np.flatnonzero(~seen | (size > rules.TOLERANCE))
        busy = busy[again]
        deviation = np.where(seen[again], size[again] * rules.CORRECTION, deviation[again])
    return miss, moves


def barrage(rng: Generator, trials: int) -> Counts:
    counts = np.zeros((len(rules.BARRAGE_METRICS) + 1, rules.VALUES), np.int64)
    dead_sets = np.zeros(len(rules.MEMBERS), np.int64)
    for n in batches(trials):
        miss, moves = range_in(rng, n)
        spots = rules.SPOT_OF_THROW.take(roll(rng, rules.SPOT_OF_THROW.size, (rules.BOMBS, n)))
        bursts = (miss + rules.RANGE) * rules.SPOTS + spots
        fail = rules.FAILED_SAVES.take(rng.integers(0, rules.FAILED_SAVES.size, bursts.shape))
        dead = np.bitwise_or.reduce(rules.INNER.take(bursts) | rules.OUTER.take(bursts) & fail)
        dead_sets += np.bincount(dead, minlength=dead_sets.size)
        tally(counts[rules.MISS:], [np.abs(miss), moves])
    rules.finish_barrage(counts, dead_sets)
    return counts
