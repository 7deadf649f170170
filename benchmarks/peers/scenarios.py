"""The default wall and barrage, as the constants that a designer would put atop his own script."""

import numpy as np
from numpy.typing import NDArray

Counts = NDArray[np.int64]
Chances = NDArray[np.float64]

# wall-game2. Each defending squad has one HMG and two rifles, and the attackers have only rifles.
MEN = 3
ASSAULT_SQUADS = 3
DEFENDING_SQUADS = 2
BOXES = (10, 20, 30, 100)
ROW = len(BOXES)
SIDES = 10
ATTACKER_HIT = 3
DEFENDER_HIT = 4
SPOT_CHANCE = 70
ASSAULT_CHANCE = 50
FALL_BACK_ABOVE = 70
SURRENDER_ABOVE = 100
LOSER = 20
GRENADE_DICE = 3
# At 10 inches the HMG and both rifles fire; at 4 the riflemen throw grenades instead.
OPENING_DICE = DEFENDING_SQUADS * (3 + 1 + 1)
DEFENDER_GRENADES = DEFENDING_SQUADS * 2
CLOSE_DICE = DEFENDING_SQUADS * 3 + DEFENDER_GRENADES * GRENADE_DICE
SUPPORT_DICE = MEN

WALL_METRICS = (
    "attacker_win", "taken_by_fire", "taken_in_melee", "stopped_by_fire", "held_in_melee",
    "attacker_killed", "defender_killed", "attacker_fell_back", "defender_fell_back",
    "attacker_surrendered", "defender_surrendered", "attacker_grenades_used",
    "defender_grenades_used",
)


def hit_table(hit_on: int) -> Chances:
    """For each number of dice, the chance of each number of hits or fewer."""
    most = ASSAULT_SQUADS * MEN * GRENADE_DICE + SUPPORT_DICE
    table = np.ones((most + 1, most + 1))
    hits = np.ones(1)
    for dice in range(1, most + 1):
        hits = np.convolve(hits, [1 - hit_on / SIDES, hit_on / SIDES])
        table[dice, :dice] = hits.cumsum()[:dice]
    return table


ATTACKER_HITS = hit_table(ATTACKER_HIT)
DEFENDER_HITS = hit_table(DEFENDER_HIT)

# mortar-medium.
RANGE = 48
FIRST_SPREAD = 0.15 * RANGE
CORRECTION = 0.30
SEEN_CHANCE = 80
TOLERANCE = 1
MOST_RANGING_MOVES = 6
BOMBS = 6
RAPID_FIRE_MOVES = 3
TARGET_MEN = 8
SPOTS = 16
INNER_RADIUS = 1.0
OUTER_RADIUS = 2.0
TEMPLATE_SPACING = 1.25

BARRAGE_METRICS = (
    "killed", "wiped_out", "miss", "ranging_moves", "moves", "bombs", "air_bursts",
)

# Every histogram has this many places, which is enough for the largest miss.
VALUES = RANGE + 1


def men_within(radius: float) -> NDArray[np.uint8]:
    """For each miss (plus RANGE) and spot, a bit for each man who is within `radius` of it."""
    miss, spot, man = np.ogrid[-RANGE:RANGE + 1, :SPOTS, :TARGET_MEN]
    across = (spot % 4 - 1.5) * TEMPLATE_SPACING - (man - (TARGET_MEN - 1) / 2)
    along = (1.5 - spot // 4) * TEMPLATE_SPACING + miss
    bits: NDArray[np.uint8] = ((np.hypot(across, along) <= radius) << man).sum(2, dtype=np.uint8)
    return bits


INNER = men_within(INNER_RADIUS)
OUTER = men_within(OUTER_RADIUS)
# The spot, from 0, for each of the 216 throws of three dice.
SPOT_OF_THROW = np.indices((6, 6, 6)).sum(axis=0).ravel().astype(np.uint8)
# For each set of men, as bits, whether each man is in it.
MEMBERS = (np.arange(1 << TARGET_MEN)[:, None] >> np.arange(TARGET_MEN)) & 1
# The outer save is a 5 or 6, or one face of a d3. These are the men, as bits, who fail it on each
# throw of a d3 for every man.
FAILED_SAVES = np.packbits(np.indices((3,) * TARGET_MEN) > 0, axis=0).ravel()

KILLED, WIPED_OUT, MISS, RANGING_MOVES, MOVES, BOMBS_FIRED, AIR_BURSTS, EACH_MAN = range(8)


def finish_barrage(counts: Counts, dead_sets: Counts) -> None:
    """Fills in what follows from the ranging and from how often each set of men was killed."""
    trials = dead_sets.sum()
    np.add.at(counts[KILLED], MEMBERS.sum(axis=1), dead_sets)
    counts[WIPED_OUT, :2] = trials - dead_sets[-1], dead_sets[-1]
    counts[MOVES] = np.roll(counts[RANGING_MOVES], RAPID_FIRE_MOVES)
    counts[BOMBS_FIRED, BOMBS] = counts[AIR_BURSTS, 0] = trials
    counts[EACH_MAN, :TARGET_MEN] = dead_sets @ MEMBERS
