"""Opening, rescheduling and closing sets: the host's homework, and the daily hands."""

from collections.abc import Iterable, Mapping
from typing import Any, get_args

from msgspec.structs import replace

from race24_solver import Kind, Tactic

from .. import configuring
from ..commands import Assign, CloseSet, DealDay, DeleteSet, ReopenSet, Reschedule, ResetSet
from ..events import Event
from ..events.sets import Assigned, Rescheduled, RunReset, SetDeleted, SetReopened
from ..refusal import BadSetting, Refusal
from ..seats import names
from ..seats.roster import person, player_seat
from ..settings import Settings, topic_of
from ..state import HandSet, Ms, Room, Seat, SeatId, Turn, number_of
from .homework import closing, no_such_set, open_set

MOST_OPEN = 50
DAILY_HANDS = 5
_FURTHEST_DUE = 400 * 86_400_000  # as long as a room is kept
_CLASSIC: dict[str, Any] = {
    "deck": "classic",
    "target": 24,
    "cards": 4,
    "ops": "+-*/",
    "difficulty": "any",
}


def settings_for(room: Room, changes: Mapping[str, Any], kind: Kind | Tactic | None) -> Settings:
    """A set is dealt as the room's matches are, apart from `changes`."""
    if kind in get_args(Tactic) and topic_of(changes.get("deck", room.settings.deck)):
        changes = {**changes, "hands": None}
    elif kind:  # Only the classic game has kinds of hand, and all eight tactics.
        whole = room.settings.whole and kind != "fraction"
        changes = {**changes, **_CLASSIC, "whole": whole, "max_value": 13, "hands": None}
    fixed = {"mode": room.settings.mode, "stages": False}
    settings = configuring.changed({**changes, **fixed}, room.settings)
    return for_given_hands(settings) if kind or settings.hands else settings


def for_given_hands(settings: Settings) -> Settings:
    """The settings for a set whose hands are chosen beforehand, and so cannot be levelled."""
    return replace(settings, levelled=False)


def assign(room: Room, command: Assign, by: SeatId, now: Ms) -> list[Event]:
    check_due(command.due_at, now)
    seats = tuple(dict.fromkeys(command.seats or ()))
    for seat in seats:
        person(player_seat(room, seat))
    title = names.title(command.title, "title") if command.title.strip() else ""
    settings = _without_the_rooms_own(command.settings)
    count = command.count if settings.levelled else min(command.count, len(command.deck))
    deck = command.deck if settings.levelled else command.deck[:count]
    assigned = Assigned(
        set=room.sets_made + 1,
        settings=settings,
        deck=deck,
        count=count,
        at=now,
        seed=command.seed,
        title=title,
        due_at=command.due_at,
        seats=seats or None,
    )
    return [*_make_way_for_a_set(room, now), assigned]


def daily_settings(room: Room) -> Settings:
    """The room's rules, with nothing that would make one player's try easier than another's."""
    plain = _without_the_rooms_own(room.settings)
    return replace(plain, levelled=False, difficulty="ramp", hints="off")


def needs_daily_hands(room: Room, today: int) -> bool:
    """Whether today's daily hands have yet to be dealt.

    A change of time zone can put `last_day` one day ahead. If it is further ahead, the date was
    wrong.
    """
    return room.settings.daily and room.last_day not in (today, today + 1)


def deal_day(room: Room, command: DealDay, by: SeatId, now: Ms) -> list[Event]:
    """Open the day's hands. Each of the room's servers draws some, and the first stored win."""
    if not needs_daily_hands(room, command.day):
        return []
    if command.ends_at <= now or closed_early(room, now):
        return []
    assigned = Assigned(
        set=room.sets_made + 1,
        settings=command.settings,
        deck=command.deck,
        count=len(command.deck),
        at=now,
        due_at=command.ends_at,
        day=command.day,
    )
    return [assigned]


def check_due(due_at: Ms | None, now: Ms) -> None:
    if due_at is not None and not now < due_at <= now + _FURTHEST_DUE:
        raise BadSetting("due_at", "choose a moment within the next 400 days, in Unix ms.")


def _make_way_for_a_set(room: Room, now: Ms) -> list[Event]:
    """If the room has its most open sets, close one that all have finished, or refuse."""
    given = [hand_set for hand_set in room.sets.values() if not hand_set.is_review]
    if len(given) < MOST_OPEN:
        return []
    for hand_set in given:
        if hand_set.runs and all(map(hand_set.is_finished_by, pupils_of(room, hand_set))):
            return closing(hand_set, now)
    raise Refusal("too_many_sets", f"A room can have {MOST_OPEN} open sets. Close one first.")


def pupils_of(room: Room, hand_set: HandSet) -> list[SeatId]:
    """Who has begun the set or is expected to.

    With a class list, only those on it are expected. Nobody is who came after the set had closed.
    """
    last_seat = hand_set.last_seat or room.seats_made

    def is_expected(seat: Seat) -> bool:
        is_in_the_class = seat.is_pupil and seat.listed == room.class_list
        return is_in_the_class and hand_set.is_for(seat.id) and number_of(seat.id) <= last_seat

    return [one.id for one in room.seats.values() if one.id in hand_set.runs or is_expected(one)]


def reschedule(room: Room, command: Reschedule, by: SeatId, now: Ms) -> list[Event]:
    """Move a set's date. Homework that has closed opens again."""
    check_due(command.due_at, now)
    closed = command.closed
    if closed and not closed.day and closed.id not in room.sets:
        reopened = _reopened(room, replace(closed, due_at=command.due_at), command.turns)
        return [*_make_way_for_a_set(room, now), reopened]
    return [Rescheduled(open_set(room, command.set, now).id, command.due_at)]


def close(room: Room, command: CloseSet, by: SeatId, now: Ms) -> list[Event]:
    """Close a set before its date. A second tap does nothing."""
    is_closed = 1 <= command.set <= room.sets_made and command.set not in room.sets
    return [] if is_closed else closing(open_set(room, command.set, now), now)


def delete(room: Room, command: DeleteSet, by: SeatId, now: Ms) -> list[Event]:
    if not 1 <= command.set <= room.sets_made:
        raise no_such_set(command.set)
    hand_set = room.sets.get(command.set)
    return [*(closing(hand_set, now) if hand_set else []), SetDeleted(command.set, now)]


def reset(room: Room, command: ResetSet, by: SeatId, now: Ms) -> list[Event]:
    """Let one pupil start a piece of homework again. A second tap does nothing."""
    hand_set = open_set(room, command.set, now)
    seat = person(player_seat(room, command.seat))
    if hand_set.day:
        raise Refusal("wrong_phase", "Everybody has one try at the daily hands.")
    if seat.id not in hand_set.runs:
        return []
    return [RunReset(one, hand_set.id) for one in room.with_merged(seat.id)]


def closed_early(room: Room, now: Ms) -> list[int]:
    """The sets that a wrong date closed, as they should be open now."""
    return [
        set_id for set_id, (opens_at, due_at) in room.lapsed.items() if opens_at <= now < due_at
    ]


def reopen(room: Room, command: ReopenSet, by: SeatId, now: Ms) -> list[Event]:
    """Reopen a set that a wrong date closed."""
    if command.hand_set.id not in closed_early(room, now):
        return []
    return [_reopened(room, command.hand_set, command.turns)]


def _reopened(room: Room, closed: HandSet, all_turns: Iterable[Turn]) -> SetReopened:
    """Pupils go on from the last hand that they finished."""
    turns = {turn.id: turn for turn in all_turns if not turn.is_unfinished}
    hand_set = replace(closed, closed_at=0, last_seat=0, runs={}, waiting={})
    for seat, run in closed.runs.items():
        if seat in room.seats or seat in room.merged or seat in room.former:
            played = [turns[turn] for turn in run.turns if turn in turns]
            hand_set.runs[seat] = run if run.finished_at else hand_set.run_from_turns(played)
    for seat, heir in room.merged.items():
        hand_set.hand_over(seat, heir)
    return SetReopened(hand_set)


def _without_the_rooms_own(settings: Settings) -> Settings:
    """The settings, less those that say nothing of a set."""
    return replace(settings, hands=None, title=None, team_names=None, stages=False, divisions=None)
