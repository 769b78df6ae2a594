"""Missed hands come back to a pupil, in a set that is theirs alone."""

from collections.abc import Iterable
from typing import NamedTuple

from race24_solver import Hand, Rules, ascending

from ..attempts import Attempt
from ..commands import Review
from ..events import Event
from ..events.sets import Assigned
from ..refusal import Refusal
from ..seats import classroom
from ..settings import Settings
from ..state import Draw, HandSet, Ms, Room, SeatId

_HOUR = 3_600_000
WAITS = tuple((24 * days - 8) * _HOUR for days in (1, 3, 7))
"""The wait after a first miss, a second and any later one. Tomorrow's lesson may be earlier."""
MOST_HANDS = 5
_OPEN_FOR = 8 * _HOUR


class _Missed(NamedTuple):
    draw: Draw
    rules: Rules
    times: int
    due_at: Ms


def due(room: Room, diary: Iterable[Attempt], now: Ms) -> Review | None:
    """The easiest of the hands that are due, under the rules of the latest of them.

    A hand that is solved before it is due may only have been remembered, so it stays.
    """
    missed: dict[tuple[Hand, Rules], _Missed] = {}
    in_use = _in_open_homework(room)
    for one in sorted(diary, key=lambda one: one.at):
        key = ascending(one.draw.cards), one.rules
        before = missed.get(key)
        if before and one.at < before.due_at:
            continue
        if one.is_missed:
            times = before.times + 1 if before else 1
            due_at = one.at + WAITS[min(times, len(WAITS)) - 1]
            missed[key] = _Missed(one.draw, one.rules, times, due_at)
        elif before and one.outcome == "solved":
            del missed[key]
    back = [one for (cards, _), one in missed.items() if one.due_at <= now and cards not in in_use]
    if not back:
        return None
    rules = max(back, key=lambda one: one.due_at).rules
    draws = sorted((one.draw for one in back if one.rules == rules), key=lambda d: d.difficulty)
    return Review(Settings.under(rules, hints="free"), tuple(draws[:MOST_HANDS]))


def _in_open_homework(room: Room) -> set[Hand]:
    """A review tells its solutions, so it has no hand that a classmate may still be set."""
    shared = (one for one in room.sets.values() if not (one.is_review or one.settings.levelled))
    return {ascending(draw.cards) for one in shared for draw in one.deck}


def under_way(room: Room, seat: SeatId, now: Ms) -> HandSet | None:
    own = (one for one in room.sets.values() if one.is_review and one.is_for(seat))
    return next((one for one in own if one.is_open(now) and not one.is_finished_by(seat)), None)


def refuse_outsiders(room: Room, seat: SeatId) -> None:
    if not classroom.is_class(room) or seat == room.host:
        raise Refusal("not_playing", "Missed hands come back to the pupils of a class.")
    classroom.refuse_without_the_card(room.seats[seat])


def review(room: Room, command: Review, by: SeatId, now: Ms) -> list[Event]:
    """A second tap finds the first one's set."""
    refuse_outsiders(room, by)
    if under_way(room, by, now):
        return []
    assigned = Assigned(
        set=room.sets_made + 1,
        settings=command.settings,
        deck=command.deck,
        count=len(command.deck),
        at=now,
        due_at=now + _OPEN_FOR,
        seats=(by,),
        is_review=True,
    )
    return [assigned]
