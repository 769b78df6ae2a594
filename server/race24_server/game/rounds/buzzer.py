"""The buzzer: a hand is claimed before its cards move, and one claim at a time has it at a table.

A claim's time is the answer's, so seeing a solution wins, and quick fingers do not. The first merge
must lead to the target, so a claim buys no time for trial and error.
"""

from collections import defaultdict

from race24_solver import reachable

from ..commands import Buzz, FirstMerge, SitOut, Submit
from ..events import Event
from ..events.rounds import Answered, Buzzed, HandFreed, HandHeld, RoundRetimed, SatOut
from ..moments import in_ms
from ..refusal import Refusal, Wrong
from ..state import Answer, Hold, Match, Ms, Room, Round, SeatId
from . import answers
from .delays import CREDIT_CAP

FOR_THE_FIRST_MERGE = 4000
FOR_ALL = 15_000
HELD_BACK = 10_000
"""How far into the next hand somebody whose claim has lapsed cannot claim."""

_ROUND_TRIP = 2 * CREDIT_CAP
_BOTS_REACTION = 1500  # to a hand that has been freed, so that people can claim it too
_MOST_OVERTIME = 30_000


def table_of(match: Match, seat: SeatId) -> int:
    return match.tables.get(seat, 0)


def holder_at(match: Match, round_: Round, table: int) -> SeatId | None:
    return next((seat for seat in round_.holds if table_of(match, seat) == table), None)


def busy_tables(match: Match, round_: Round) -> set[int]:
    return {table_of(match, seat) for seat in (*round_.holds, *round_.bids)}


def buzz(room: Room, command: Buzz, by: SeatId, now: Ms) -> list[Event]:
    """A second tap does nothing."""
    round_ = answers.in_play(room, command.round, now)
    if not (room.match and room.settings.buzzer) or round_.is_done(by):
        raise Refusal("wrong_phase", "There is no hand for you to claim.")
    if by in round_.bids or by in round_.holds:
        return []
    ms = answers.sent_at(room, by, command.arrived_at) - round_.started_at
    if room.paused_at is not None or (by in round_.held_back and ms < HELD_BACK - CREDIT_CAP):
        raise Refusal("cannot_claim", "You cannot claim this hand yet.")
    if holder_at(room.match, round_, table_of(room.match, by)):
        raise Refusal("cannot_claim", "Somebody else has the hand.")
    return [Buzzed(by, ms)]


def first_merge(room: Room, command: FirstMerge, by: SeatId, now: Ms) -> list[Event]:
    round_ = answers.in_play(room, command.round, now)
    hold = round_.holds.get(by)
    if not hold or hold.has_merged or not command.merges:
        return []
    position = answers.position_after(round_, room.settings, by, command.merges[:1])
    if not reachable(position, answers.rules_of(round_, room.settings, by)):
        return _lapse(round_, by, room.game_time(now))
    return [
        HandHeld(by, Hold(hold.claimed_ms, hold.until_ms - FOR_THE_FIRST_MERGE + FOR_ALL, True))
    ]


def submit(room: Room, command: Submit, by: SeatId, now: Ms) -> list[Event]:
    events = answers.submit(room, command, by, now)
    if not (events and room.settings.buzzer and room.round):
        return events
    hold = room.round.holds.get(by)
    if hold is None:
        raise Wrong("not_claimed", "Claim the hand first, and wait for `buzzed`.")
    freed = _freed(room.round, by, room.game_time(now), lapsed=False)
    return [Answered(by, Answer(hold.claimed_ms, command.merges)), freed]


def sit_out(room: Room, command: SitOut, by: SeatId, now: Ms) -> list[Event]:
    """Giving up a claim costs the same as letting it lapse."""
    events = answers.sit_out(room, command, by, now)
    if room.round and (by in room.round.holds or by in room.round.bids):
        events.append(_freed(room.round, by, room.game_time(now), lapsed=True))
    return events


def _freed(round_: Round, seat: SeatId, time: Ms, *, lapsed: bool) -> HandFreed:
    return HandFreed(seat, time - round_.started_at + _BOTS_REACTION, lapsed)


def _lapse(round_: Round, seat: SeatId, time: Ms) -> list[Event]:
    sat_out = [SatOut(seat, round_.holds[seat].claimed_ms)] if round_.was_dealt_to(seat) else []
    return [*sat_out, _freed(round_, seat, time, lapsed=True)]


def next_tick(round_: Round, delay: Ms) -> Ms | None:
    """`delay` is how much later a claim may come that was made sooner."""
    due = [ms + delay for ms in round_.bids.values()]
    due += (hold.until_ms + _ROUND_TRIP for hold in round_.holds.values())
    return round_.started_at + min(due) if due else None


def tick(match: Match, round_: Round, now: Ms, delay: Ms) -> list[Event]:
    """End the claims that have run out, and give each free table's hand to its earliest claim."""
    elapsed = now - round_.started_at
    events: list[Event] = []
    for seat, hold in round_.holds.items():
        if hold.until_ms + _ROUND_TRIP <= elapsed:
            events += _lapse(round_, seat, now)
    claims = defaultdict(list)
    for seat in sorted(round_.bids, key=round_.bids.__getitem__):
        claims[table_of(match, seat)].append(seat)
    granted = [
        HandHeld(first, Hold(round_.bids[first], elapsed + FOR_THE_FIRST_MERGE), tuple(later))
        for first, *later in claims.values()
        if round_.bids[first] + delay <= elapsed
    ]
    return [*events, *granted, *(_overtime(match, round_, now) if granted else ())]


def _overtime(match: Match, round_: Round, now: Ms) -> list[Event]:
    """A late claim gets its whole time, and the others a moment to claim after it."""
    latest = round_.started_at + in_ms(match.settings.round_seconds) + _MOST_OVERTIME
    deadline = min(now + FOR_ALL + FOR_THE_FIRST_MERGE, latest)
    is_longer = round_.deadline is not None and deadline > round_.deadline
    return [RoundRetimed(round_.started_at, deadline)] if is_longer else []
