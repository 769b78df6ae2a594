"""A seat's way through a set: one hand after another, with no clock but the due date."""

from .. import classroom, guards, levels, pace, teams
from .. import commands as c
from ..events import Event, sets
from ..events.runs import TurnHinted, TurnRestarted
from ..mode import Commands
from ..moments import in_ms
from ..refusal import Late, Refusal
from ..state import HandSet, Merges, Ms, Room, Run, SeatId, Turn, set_of
from . import answers, turns

_LONGEST_DAY = 26 * 3_600_000  # when the clocks go back

_DISTRACTED = 5
"""A hand that took this many times `round_seconds` was left lying, and its time says nothing."""


def open_set(room: Room, set_id: int, now: Ms) -> HandSet:
    if set_id in room.sets and room.sets[set_id].is_open(now):
        return room.sets[set_id]
    if 1 <= set_id <= room.sets_made:
        raise Refusal("set_closed", "That set is closed.")
    raise no_such_set(set_id)


def no_such_set(set_id: int) -> Refusal:
    return Refusal("no_such_set", f"There is no set {set_id} for you in this room.")


def begin(room: Room, command: c.Begin, by: SeatId, now: Ms) -> list[Event]:
    hand_set, seat = open_set(room, command.set, now), room.seats[by]
    if not hand_set.is_for(by):
        raise no_such_set(command.set)
    classroom.refuse_without_the_card(seat)
    turn = hand_set.turn_of(by)
    if hand_set.is_finished_by(by) or (turn and room.apart.get(by) == hand_set.id):
        return []
    events = [*put_down(room, by, now), sets.SteppedAside(by, hand_set.id, now)]
    if turn:
        return [*events, TurnRestarted(by, now, hand_set.id)]
    return [*events, _deal(room, hand_set, by, now, asked=True)]


def put_down(room: Room, seat: SeatId, now: Ms) -> list[Event]:
    """The seat turns to something else, and the hand that it has in a set waits."""
    hand_set = room.sets.get(room.apart.get(seat, 0))
    turn = hand_set.turn_of(seat) if hand_set else None
    return turns.interrupted(turn) if turn and turns.was_begun(room.seats[seat], turn, now) else []


def in_play(room: Room, seat: SeatId, round_id: int, now: Ms) -> Turn:
    classroom.refuse_without_the_card(room.seats[seat])
    hand_set = open_set(room, set_of(round_id), now)
    turn = hand_set.turn_of(seat)
    if not (turn and turn.id == round_id):
        raise Refusal("wrong_phase", f"Round {round_id} is not the hand that you have.")
    return turn


def closing(hand_set: HandSet, at: Ms) -> list[Event]:
    return [sets.SetClosed(hand_set.id, at), sets.SetFiled(hand_set.id)]


def tick(room: Room, now: Ms) -> list[Event]:
    for hand_set in room.sets.values():
        if lapse := _lapse(hand_set, now):
            return [lapse, *closing(hand_set, lapse.due_at)]
        if waited := [seat for seat, due in hand_set.waiting.items() if due <= now]:
            return [_deal(room, hand_set, seat, now) for seat in waited]
    if 0 in room.apart.values() and not room.running:
        seat = next(seat for seat, own in room.apart.items() if not own)
        return [*teams.for_newcomer(room, seat), sets.SteppedBack(seat)]
    return []


def _lapse(hand_set: HandSet, now: Ms) -> sets.SetLapsed | None:
    """A set closes when it is due. Daily hands also close if their day has yet to come."""
    if hand_set.due_at is None:
        return None
    opens_at = hand_set.due_at - _LONGEST_DAY if hand_set.day else hand_set.assigned_at
    if now >= hand_set.due_at or (hand_set.day and now < opens_at):
        return sets.SetLapsed(hand_set.id, opens_at, hand_set.due_at)
    return None


def next_tick(room: Room) -> Ms | None:
    moments = (due for one in room.sets.values() for due in (one.due_at, *one.waiting.values()))
    return min(filter(None, moments), default=None)


def _deal(room: Room, hand_set: HandSet, seat: SeatId, now: Ms, *, asked: bool = False) -> Event:
    run = hand_set.runs.get(seat) or Run()
    if hand_set.settings.levelled:
        index = levels.choose(hand_set, seat, run, room.seats[seat].pace or pace.of_newcomer(room))
    else:  # The host may have undone hands in the middle of the run.
        index = min(set(range(len(run.dealt) + 1)).difference(run.dealt))
    return sets.SetTurnDealt(hand_set.id, seat, index, now, asked)


def _close(room: Room, turn: Turn, merges: Merges | None, now: Ms) -> list[Event]:
    hand_set, ms = room.sets[set_of(turn.id)], max(now - turn.started_at, 0)
    settings = hand_set.settings
    is_timed = room.apart.get(turn.seat) == hand_set.id
    is_timed &= ms < _DISTRACTED * in_ms(settings.round_seconds)
    learned = turns.learned(room, settings, turn, ms, solved=bool(merges)) if is_timed else None
    next_at = max(now, turn.started_at + turns.SHORTEST) if turn.number < hand_set.count else None
    closed = sets.SetTurnClosed(hand_set.id, turn.seat, ms, now, next_at, merges, learned)
    return [closed] if is_timed else [*turns.interrupted(turn), closed]


def _submit(room: Room, command: c.Submit, by: SeatId, now: Ms) -> list[Event]:
    """An answer that raises nothing is accepted. A repeat is too, and changes nothing."""
    classroom.refuse_without_the_card(room.seats[by])
    hand_set = room.sets.get(set_of(command.round))
    run = hand_set.runs.get(by) if hand_set else None
    if hand_set and run and run.last and run.last.id == command.round:
        answers.judge_closed(run.last, hand_set.settings.rules, by, command.merges)
        return []
    if not (hand_set and run and run.open and run.open.id == command.round):
        raise answers.unknown_round(command.round)
    answers.check_merges(run.open, hand_set.settings.rules, command.merges)
    if not hand_set.is_open(command.arrived_at):
        raise Late
    turn = in_play(room, by, command.round, command.arrived_at)
    return _close(room, turn, command.merges, command.arrived_at)


def _take_hint(room: Room, command: c.TakeHint, by: SeatId, now: Ms) -> list[Event]:
    turn, set_id = in_play(room, by, command.round, now), set_of(command.round)
    answers.check_hint(room.sets[set_id].settings, turn, by, now)
    return [TurnHinted(by, now - turn.started_at, set_id)]


def _pass(room: Room, command: c.SitOut, by: SeatId, now: Ms) -> list[Event]:
    return _close(room, in_play(room, by, command.round, now), None, now)


def _nothing(room: Room, command: c.Ready, by: SeatId, now: Ms) -> list[Event]:
    return []


COMMANDS: Commands = {
    c.Submit: (guards.player, _submit),
    c.TakeHint: (guards.player, _take_hint),
    c.SitOut: (guards.player, _pass),
    c.Ready: (guards.player, _nothing),
}
"""For a command whose `round` is a set's."""
