"""The host's say over sets."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from race24_solver import Kind

from .. import configuring
from ..commands import Assign, CloseSet, DealDay, ReopenSet, Reschedule
from ..events import Event
from ..events.sets import Assigned, Rescheduled, SetReopened
from ..refusal import BadSetting, Refusal
from ..seats import names
from ..seats.roster import person, player_seat
from ..settings import Settings
from ..state import HandSet, Ms, Room, SeatId
from .homework import closing, open_set

MOST_OPEN = 50
DAILY_HANDS = 5
_FURTHEST = 400 * 86_400_000  # as long as a room is kept
_CLASSIC: dict[str, Any] = {"target": 24, "cards": 4, "ops": "+-*/", "difficulty": "any"}


def settings_for(room: Room, changes: Mapping[str, Any], kind: Kind | None) -> Settings:
    """A set is dealt as the room's matches are, apart from `changes`."""
    if kind:  # Only the classic game has kinds of hand.
        whole = room.settings.whole and kind != "fraction"
        changes = {**changes, **_CLASSIC, "whole": whole, "max_value": 13, "hands": None}
    settings = configuring.changed({**changes, "mode": room.settings.mode}, room.settings)
    return for_given_hands(settings) if kind or settings.hands else settings


def for_given_hands(settings: Settings) -> Settings:
    return replace(settings, levelled=False)


def assign(room: Room, command: Assign, by: SeatId, now: Ms) -> list[Event]:
    check_due(command.due_at, now)
    seats = command.seats and tuple(dict.fromkeys(command.seats))
    for seat in seats or ():
        person(player_seat(room, seat))
    title = names.title(command.title, "title") if command.title.strip() else ""
    settings = replace(command.settings, hands=None, title=None, team_names=None)
    count = command.count if settings.levelled else min(command.count, len(command.deck))
    deck = command.deck if settings.levelled else command.deck[:count]
    assigned = Assigned(
        *(room.sets_made + 1, settings, deck, count, now, command.seed),
        *(title, command.due_at, seats or None),
    )
    return [*_making_way(room, now), assigned]


def daily_settings(room: Room) -> Settings:
    """The room's rules, with nothing that would make one player's try easier than another's."""
    plain = replace(room.settings, hands=None, title=None, team_names=None)
    return replace(plain, levelled=False, difficulty="ramp", hints="off")


def needs_daily_hands(room: Room, today: int) -> bool:
    """A change of time zone can put the last day one ahead. Any more was a wrong date."""
    return room.settings.daily and room.last_day not in (today, today + 1)


def deal_day(room: Room, command: DealDay, by: SeatId, now: Ms) -> list[Event]:
    """Every server in the room draws some, and the first to be stored are the day's."""
    if (
        not needs_daily_hands(room, command.day)
        or command.ends_at <= now
        or closed_early(room, now)
    ):
        return []
    number, deck = room.sets_made + 1, command.deck
    return [
        Assigned(
            number, command.settings, deck, len(deck), now, due_at=command.ends_at, day=command.day
        )
    ]


def check_due(due_at: Ms | None, now: Ms) -> None:
    if due_at is not None and not now < due_at <= now + _FURTHEST:
        raise BadSetting("due_at", "choose a moment within the next 400 days, in Unix ms.")


def _making_way(room: Room, now: Ms) -> list[Event]:
    if len(room.sets) < MOST_OPEN:
        return []
    for hand_set in room.sets.values():
        if hand_set.runs and all(map(hand_set.is_finished_by, pupils_of(room, hand_set))):
            return closing(hand_set, now)
    raise Refusal("too_many_sets", f"A room can have {MOST_OPEN} open sets. Close one first.")


def pupils_of(room: Room, hand_set: HandSet) -> list[SeatId]:
    """Who is expected to play it: with a class list, those on it."""
    return [
        seat.id
        for seat in room.seats.values()
        if seat.id in hand_set.runs
        or (seat.is_pupil and hand_set.is_for(seat.id) and seat.listed == room.class_list)
    ]


def reschedule(room: Room, command: Reschedule, by: SeatId, now: Ms) -> list[Event]:
    check_due(command.due_at, now)
    return [Rescheduled(open_set(room, command.set, now).id, command.due_at)]


def close(room: Room, command: CloseSet, by: SeatId, now: Ms) -> list[Event]:
    """A second tap does nothing."""
    is_closed = 1 <= command.set <= room.sets_made and command.set not in room.sets
    return [] if is_closed else closing(open_set(room, command.set, now), now)


def closed_early(room: Room, now: Ms) -> list[int]:
    """The sets that a wrong date closed, as they should be open now."""
    return [
        set_id for set_id, (opens_at, due_at) in room.lapsed.items() if opens_at <= now < due_at
    ]


def reopen(room: Room, command: ReopenSet, by: SeatId, now: Ms) -> list[Event]:
    """Each pupil goes on from the last hand that they finished."""
    closed = command.hand_set
    turns = {turn.id: turn for turn in command.turns if not turn.is_unfinished}
    if closed.id not in closed_early(room, now):
        return []
    hand_set = replace(closed, closed_at=0, runs={}, waiting={})
    for seat, run in closed.runs.items():
        if seat in room.seats or seat in room.merged or seat in room.former:
            played = [turns[turn] for turn in run.turns if turn in turns]
            hand_set.runs[seat] = run if run.finished_at else hand_set.run_from_turns(played)
    for seat, heir in room.merged.items():
        hand_set.hand_over(seat, heir)
    return [SetReopened(hand_set)]
