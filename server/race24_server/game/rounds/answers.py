"""What a player does in a round, and the checks that hold for a hand under any pacing."""

from race24_solver import Position, Rules, WrongAnswer, check, replay

from ..commands import FindWay, Ready, SitOut, Submit, TakeHint
from ..events import Event
from ..events.rounds import Answered, Hinted, PlayerReady, SatOut, WayFound
from ..moments import in_ms
from ..refusal import Late, Refusal, Wrong
from ..settings import Settings
from ..state import Answer, Merges, Ms, Room, Round, SeatId, Turn

_CLOCK_SLIP = 5
"""A server may set its clock back this much between showing a hand and reading an answer."""


def submit(room: Room, command: Submit, by: SeatId, now: Ms) -> list[Event]:
    """Accept a right answer, or raise a `Refusal`. A repeat is accepted and changes nothing."""
    if room.match and room.closed and room.closed.id == command.round:
        judge_closed(room.closed, room.match.settings, by, command.merges)
        return []
    round_ = room.open_round(command.arrived_at + _CLOCK_SLIP)
    if round_ is None or round_.id != command.round:
        raise unknown_round(command.round)
    check_merges(round_, room.settings, by, command.merges)
    if by in round_.answers:
        return []
    if by in round_.sat_out:
        raise Wrong("sat_out", "You are sitting this hand out.")
    sent = sent_at(room, by, command.arrived_at)
    if round_.deadline is not None and sent > round_.deadline:
        raise Late
    return [Answered(by, Answer(sent - round_.started_at, command.merges))]


def sent_at(room: Room, seat: SeatId, arrived_at: Ms) -> Ms:
    """When an answer counts as sent: its arrival less the seat's credit, on the game's clock."""
    credit = (room.seats[seat].credit or 0) if room.settings.fair else 0
    return room.game_time(arrived_at - credit)


def judge_closed(round_: Round | Turn, settings: Settings, seat: SeatId, merges: Merges) -> None:
    """Refuse an answer to a closed hand, unless it is right and the seat had solved that hand."""
    check_merges(round_, settings, seat, merges)
    if not round_.was_solved_by(seat):
        raise Late


def rules_of(round_: Round | Turn, settings: Settings, seat: SeatId) -> Rules:
    """The rules under which this seat has the hand, which are those of its division."""
    division = round_.division_of(seat)
    return settings.by_division[division].rules if division else settings.rules


def check_merges(round_: Round | Turn, settings: Settings, seat: SeatId, merges: Merges) -> None:
    try:
        check(round_.draw_of(seat).cards, merges, rules_of(round_, settings, seat))
    except WrongAnswer as wrong:
        raise Wrong(wrong.code, str(wrong)) from None


def position_after(
    round_: Round | Turn, settings: Settings, seat: SeatId, merges: Merges
) -> Position:
    try:
        return replay(round_.draw_of(seat).cards, merges, rules_of(round_, settings, seat))
    except WrongAnswer as wrong:
        raise Refusal("bad_message", str(wrong)) from None


def unknown_round(round_id: int) -> Refusal:
    return Refusal("unknown_round", f"Round {round_id} has not been dealt.")


def in_play(room: Room, round_id: int, now: Ms) -> Round:
    """The open round, if that is the one meant."""
    round_ = room.open_round(now)
    if round_ and round_.id == round_id:
        return round_
    last_closed = room.rounds_dealt - 1 if room.round else room.rounds_dealt
    if 1 <= round_id <= last_closed:
        raise Refusal("wrong_phase", f"Round {round_id} is over.")
    raise unknown_round(round_id)


def hints_unlock_at(settings: Settings, round_: Round | Turn) -> list[Ms]:
    """The moment at which each of the hand's hints may be taken."""
    if settings.hints == "timed":
        length = in_ms(settings.round_seconds)
        return [round_.started_at + length // 2, round_.started_at + length * 3 // 4]
    opens_at = round_.opens_at if isinstance(round_, Round) else round_.started_at
    return [opens_at] * 3 if settings.hints == "free" else []


def take_hint(
    room: Room, command: TakeHint, by: SeatId, now: Ms, *, is_a_race: bool
) -> list[Event]:
    round_ = in_play(room, command.round, now)
    if round_.is_done(by):
        raise Refusal("wrong_phase", "You are done with this hand.")
    if command.is_nudge:
        check_nudge(room.settings, is_a_race=is_a_race)
    else:
        check_hint(room.settings, round_, by, room.game_time(now))
    if command.is_nudge and by in round_.hints:
        return []
    return [Hinted(by, room.game_time(now) - round_.started_at, command.is_nudge)]


def check_nudge(settings: Settings, *, is_a_race: bool) -> None:
    if is_a_race or settings.hints == "off":
        raise Refusal("no_hint", "Nudges are for solo play, and for sets that allow hints.")


def check_hint(settings: Settings, round_: Round | Turn, by: SeatId, time: Ms) -> None:
    unused = hints_unlock_at(settings, round_)[round_.hints_of(by) :]
    if not unused:
        raise Refusal("no_hint", "There are no more hints for this hand.")
    if time < unused[0]:
        raise Refusal("no_hint", "The next hint is not unlocked yet.")


def sit_out(room: Room, command: SitOut, by: SeatId, now: Ms) -> list[Event]:
    round_ = in_play(room, command.round, now)
    if by in round_.answers:
        raise Refusal("wrong_phase", "You have solved this hand already.")
    return [] if by in round_.sat_out else [SatOut(by, room.game_time(now) - round_.started_at)]


def solved_round(room: Room, seat: SeatId, round_id: int, now: Ms) -> Round:
    """The open round, for somebody who has solved it and may look for other ways."""
    round_ = in_play(room, round_id, now)
    if not round_.was_solved_by(seat):
        raise Refusal("wrong_phase", "Solve the hand first.")
    return round_


def find_way(room: Room, command: FindWay, by: SeatId, now: Ms) -> list[Event]:
    found = solved_round(room, by, command.round, now).ways.get(by, ())
    return [] if command.way in found else [WayFound(by, command.way)]


def ready(room: Room, command: Ready, by: SeatId, now: Ms) -> list[Event]:
    """Mark a player as ready for the next hand. If it has come already, nothing happens."""
    match = room.running
    if not 1 <= command.round <= room.rounds_dealt:
        raise unknown_round(command.round)
    is_between_rounds = not room.round and command.round == room.rounds_dealt
    if match and is_between_rounds and by not in match.ready:
        return [PlayerReady(by)]
    return []


def ignore_ready(room: Room, command: Ready, by: SeatId, now: Ms) -> list[Event]:
    """In a run the next hand comes by itself, so being ready changes nothing."""
    return []
