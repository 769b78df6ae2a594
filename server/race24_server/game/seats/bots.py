"""Computer players. Each is a seat with no socket, whose time for a hand is drawn at the deal."""

from math import exp, log
from statistics import NormalDist

from ..levelling import pace
from ..moments import in_ms
from ..randomness import luck
from ..state import Draw, Match, Ms, Pace, Plan, Room, Seat

MOST = 20
MATCHING = 0
"""The level of a bot that plays at the pace of the people in the room."""

_LEVELS = {1: (45, 0.25), 2: (28, 0.18), 3: (17, 0.12), 4: (10, 0.06), 5: (6, 0.02)}
"""Seconds for a middling hand, and the chance of never seeing it."""

_UNTIL_IT_KNOWS = 2
_MATCHING_BLANKS = 0.05
_SPREAD = NormalDist(0, 0.5)
_MERGES_BEGIN = 0.4  # of the time; the rest is spent moving cards


def pace_of(room: Room, bot: Seat) -> Pace:
    if bot.bot == MATCHING and (middle := pace.of_newcomer(room)):
        return Pace(middle.mean, 0)
    return Pace(log(in_ms(_LEVELS[bot.bot or _UNTIL_IT_KNOWS][0])), 0)


def plan(room: Room, match: Match, bot: Seat, draw: Draw, number: int) -> Plan:
    """One that does not see the answer tries for twice as long, and gives up."""
    blanks = _LEVELS[bot.bot][1] if bot.bot else _MATCHING_BLANKS
    noise = _SPREAD.inv_cdf(luck(match.seed, bot.id, number, "time"))
    ms = round(exp(pace_of(room, bot).mean + draw.difficulty + noise))
    sees_it = luck(match.seed, bot.id, number) >= min(blanks * exp(draw.difficulty), 0.9)
    limit = in_ms(match.settings.round_seconds)
    return Plan(ms, True) if sees_it and ms <= limit else Plan(min(2 * ms, limit), False)


def cards_left(plan: Plan, cards: int, elapsed: Ms) -> int:
    """What rivals see. One that will fail gets as far as the rest, and starts again."""
    share = (elapsed / max(plan.ms, 1) * (1 if plan.solves else 2)) % 1
    merges = (share - _MERGES_BEGIN) / (1 - _MERGES_BEGIN) * (cards - 2) + 1
    return cards - max(int(merges), 0)
