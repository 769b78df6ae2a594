"""Computer players. Each is a seat with no socket, whose time for a hand is drawn at the deal."""

from math import exp, log
from statistics import NormalDist
from typing import NamedTuple

from ..levelling import pace
from ..moments import in_ms
from ..randomness import seeded_random
from ..state import Draw, Match, Ms, Pace, Plan, Room, Seat

MOST_BOTS = 20
MATCHING = 0
"""The level of a bot that plays at the pace of the people in the room."""


class _Level(NamedTuple):
    seconds: int  # for a middling hand
    miss_chance: float  # of never seeing its solution


_LEVELS = {
    1: _Level(45, 0.25),
    2: _Level(28, 0.18),
    3: _Level(17, 0.12),
    4: _Level(10, 0.06),
    5: _Level(6, 0.02),
}

_FALLBACK_LEVEL = 2  # for a matching bot, until somebody in the room has a pace
_MATCHING_MISS_CHANCE = 0.05
_SPREAD = NormalDist(0, 0.5)
_MERGES_BEGIN = 0.4  # the share of its time that a bot thinks; it then moves cards


def pace_of(room: Room, bot: Seat) -> Pace:
    if bot.bot == MATCHING:
        middle = pace.of_newcomer(room, room.settings.topic)
        if middle:
            return Pace(middle.mean, variance=0)
    level = _LEVELS[bot.bot or _FALLBACK_LEVEL]
    return Pace(log(in_ms(level.seconds)), variance=0)


def plan(room: Room, match: Match, bot: Seat, draw: Draw, number: int) -> Plan:
    """What a bot will do with a hand. One that will fail tries for twice as long, and gives up."""
    usual_miss_chance = _LEVELS[bot.bot].miss_chance if bot.bot else _MATCHING_MISS_CHANCE
    miss_chance = min(usual_miss_chance * exp(draw.difficulty), 0.9)
    sees_it = seeded_random(match.seed, bot.id, number) >= miss_chance
    noise = _SPREAD.inv_cdf(seeded_random(match.seed, bot.id, number, "time"))
    ms = round(exp(pace_of(room, bot).mean + draw.difficulty + noise))
    limit = in_ms(match.settings.round_seconds)
    if sees_it and ms <= limit:
        return Plan(ms, solves=True)
    return Plan(min(2 * ms, limit), solves=False)


def cards_left(plan: Plan, cards: int, elapsed: Ms) -> int:
    """How many cards a bot seems to have left.

    One that will fail merges some, then starts again.
    """
    tries = 1 if plan.solves else 2
    share = (elapsed / max(plan.ms, 1) * tries) % 1
    merges = (share - _MERGES_BEGIN) / (1 - _MERGES_BEGIN) * (cards - 2) + 1
    return cards - max(int(merges), 0)
