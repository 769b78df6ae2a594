"""How many hands each stage has, and how many players go on."""

from math import ceil

from msgspec import Struct

from ...settings import Settings

HEAT_HANDS = 3
"""The tables of the heats stay together for this many hands. No stage is planned shorter."""

FEWEST_FOR_SEMIS = 16

_SEMIFINALISTS = ((128, 32), (48, 16), (32, 12), (FEWEST_FOR_SEMIS, 8))  # by the size of the field
_MOST_HANDS = 36
_MOST_HANDS_WITHOUT_SEMIS = 21
_BREAK_SECONDS = 120  # after a stage, for its applause and its play-off
_SECONDS_FOR_A_RESULT = 15  # where the host moves on from each


class Plan(Struct, frozen=True, array_like=True):
    """The number of hands in each stage."""

    heats: int
    semis: int
    final: int


def hands_to_play(settings: Settings) -> int:
    """The most hands that a competition can have, apart from play-offs and replays."""
    rounds = len(settings.hands) if settings.hands else settings.rounds or 0
    if not settings.minutes:
        return rounds
    fitting = int((settings.minutes * 60 - 3 * _BREAK_SECONDS) / _seconds_for_a_hand(settings))
    return min(max(fitting, 2 * HEAT_HANDS), _MOST_HANDS, rounds)


def plan_for(settings: Settings, largest_division: int) -> Plan:
    """Share the hands out among the stages. Three hands or fewer leave none for a final."""
    hands = hands_to_play(settings)
    if hands <= HEAT_HANDS:
        return Plan(hands, 0, 0)
    if largest_division >= FEWEST_FOR_SEMIS and hands >= 3 * HEAT_HANDS:
        semis = max(hands // 4, HEAT_HANDS)
        final = hands // 3
        return Plan(hands - semis - final, semis, final)
    if settings.minutes:
        hands = min(hands, _MOST_HANDS_WITHOUT_SEMIS)
    final = max(hands * 3 // 7, HEAT_HANDS)
    return Plan(hands - final, 0, final)


def usual_plan(settings: Settings) -> Plan:
    """The plan of a match without `stages`, whose last three hands are its final."""
    rounds = settings.rounds or 0
    final = HEAT_HANDS if rounds > HEAT_HANDS else 0
    return Plan(rounds - final, 0, final)


def minutes_for(settings: Settings, plan: Plan) -> int:
    """How long the plan takes if every hand runs to the end of its time."""
    stages = (plan.heats, plan.semis, plan.final)
    breaks = _BREAK_SECONDS * sum(map(bool, stages))
    return ceil((sum(stages) * _seconds_for_a_hand(settings) + breaks) / 60)


def _seconds_for_a_hand(settings: Settings) -> float:
    result = _SECONDS_FOR_A_RESULT if settings.reveal_seconds is None else settings.reveal_seconds
    return settings.countdown_seconds + settings.round_seconds + result


def semifinalists(players: int) -> int:
    """How many of a division go on to the semi-finals, or 0 if it is too small for any.

    >>> [semifinalists(players) for players in (15, 16, 32, 64, 300)]
    [0, 8, 12, 16, 32]
    """
    return next((places for least, places in _SEMIFINALISTS if players >= least), 0)


def finalists(players: int) -> int:
    """How many of a division play the final: four, unless the rest could then not fill tables.

    >>> [finalists(players) for players in (2, 5, 6, 7, 9, 300)]
    [2, 5, 3, 4, 3, 4]
    """
    if players <= 5:
        return players
    return 3 if players in (6, 9) else 4
