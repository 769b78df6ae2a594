"""One clock, and each seat gets its next hand as soon as it has solved or passed one."""

from collections.abc import Iterator

from .. import commands as c
from .. import guards
from ..events import Event, runs
from ..levelling import levels, pace
from ..matches.finishing import finish
from ..matches.running import running, unpause
from ..mode import Mode, Pacing
from ..moments import in_ms
from ..refusal import Refusal
from ..rounds import answers
from ..rounds.delays import CREDIT_CAP, RELAY
from ..seats import bots
from ..state import Draw, Match, Ms, Pace, Plan, Room, Seat, SeatId, SprintState, Turn
from .base import Runs, was_begun

PASSING = 3000
"""What a pass costs."""

_LARGEST_DECK = 600  # after which the hands come round again


class SprintRuns(Runs):
    pass_costs = PASSING

    def __init__(self, room: Room, match: Match, mode: Mode) -> None:
        super().__init__(room, match, _sprint(match))
        self._match, self._mode = match, mode

    @property
    def hands_each(self) -> int | None:
        return self._match.own_hands or None

    @property
    def ends_at(self) -> Ms | None:
        return self._match.ends_at

    @property
    def may_spoil(self) -> bool:
        is_running = self.room.running and self.room.running.number == self._match.number
        return bool(is_running) and not self._mode.traits.private

    def time(self, now: Ms) -> Ms:
        return self.room.game_time(now)

    def sent_in_time_at(self, seat: SeatId, arrived_at: Ms) -> Ms | None:
        sent_at = answers.sent_at(self.room, seat, arrived_at)
        return sent_at if sent_at <= (self.ends_at or 0) else None

    def worth(self, draw: Draw) -> int:
        return self._mode.worth(self._match, draw)

    def points(self, turn: Turn) -> int:
        return self._mode.points(self._match, turn.seat, 0, turn.hints > 0)

    def pace_of(self, seat: Seat) -> Pace | None:
        return bots.pace_of(self.room, seat) if seat.is_bot else super().pace_of(seat)

    def plan(self, seat: Seat, draw: Draw, number: int) -> Plan | None:
        return bots.plan(self.room, self._match, seat, draw, number) if seat.is_bot else None

    def ended(self, at: Ms, kind: str) -> runs.RunsEnded:
        """The hand that the clock caught says something of its player's pace too."""
        learned = {
            seat: self.learned(turn, at - turn.started_at, solved=False)
            for seat, run in self.stored.runs.items()
            if (turn := run.open) and seat in self.room.present
        }
        return runs.RunsEnded(at, {seat: new for seat, new in learned.items() if new}, kind)


class OwnPace(Pacing):
    def __init__(self, mode: Mode) -> None:
        super().__init__(mode)
        self.commands = {
            c.Submit: (guards.racer, self._submit),
            c.TakeHint: (guards.racer, self._take_hint),
            c.SitOut: (guards.racer, self._pass),
            c.Ready: (guards.racer, answers.nothing),
            c.Next: (guards.host_or_stand_in, _go_on),
            c.Skip: (guards.host, _no_shared_hand),
            c.AddTime: (guards.host, _add_time),
            c.End: (guards.host, self._end),
        }

    def begin(self, room: Room, now: Ms) -> list[Event]:
        settings = room.settings
        opens_at = now + in_ms(settings.countdown_seconds)
        sprint = runs.SprintScheduled(
            opens_at, opens_at + in_ms(settings.sprint_seconds), _goal(room)
        )
        return [sprint, runs.RunsBegun(tuple(room.players))]

    def before_arrival(self, room: Room, match: Match, seat: SeatId, now: Ms) -> list[Event]:
        run = _sprint(match).runs.get(seat)
        if run is None:
            return [runs.RunsBegun((seat,))]
        if run.open is None:
            return []
        if room.seats[seat].link or was_begun(room.seats[seat], run.open, now):
            return SprintRuns(room, match, self.mode).interrupted(run.open)
        return [runs.TurnRestarted(seat, room.game_time(now))]

    def wants_hands(self, match: Match) -> bool:
        needed = match.played * 10 if match.settings.levelled else match.played + 15
        return not match.own_hands and len(match.deck) < min(needed, _LARGEST_DECK)

    def _runs_with(self, room: Room, round_id: int) -> SprintRuns:
        if not (room.match and 1 <= round_id <= room.rounds_dealt):
            raise answers.unknown_round(round_id)
        return SprintRuns(room, room.match, self.mode)

    def in_play(self, room: Room, seat: SeatId, round_id: int, now: Ms) -> Turn:
        return self._runs_with(room, round_id).in_play(seat, round_id)

    def tick(self, room: Room, match: Match, now: Ms, hold_until: Ms) -> list[Event]:
        sprint, ends_at = _sprint(match), match.ends_at or 0
        if not sprint.is_open:
            return [runs.SprintOpened()] if sprint.opens_at <= now else []
        rules = SprintRuns(room, match, self.mode)
        for turn, due in _bots_at_work(room, ends_at):
            if due <= now and turn.plan:
                merges = turn.draw.solution if turn.plan.solves else None
                return rules.close(turn, turn.plan.ms, merges, due)
        if _closes_at(room, ends_at, hold_until) <= now or _are_all_through(room, match):
            ended = rules.ended(min(now, ends_at), _kind(match))
            return [ended, *finish(room, self.mode, match, now)]
        return rules.deals_due(now) if now < ends_at else []

    def next_tick(self, room: Room, match: Match, now: Ms, hold_until: Ms) -> Ms | None:
        sprint, ends_at = _sprint(match), match.ends_at or 0
        if not sprint.is_open:
            return sprint.opens_at
        deals = sprint.waiting.values() if now < ends_at else ()
        moves = (due for _, due in _bots_at_work(room, ends_at))
        return min([_closes_at(room, ends_at, hold_until), *deals, *moves])

    # Commands.

    def _submit(self, room: Room, command: c.Submit, by: SeatId, now: Ms) -> list[Event]:
        return self._runs_with(room, command.round).submit(command, by, now)

    def _take_hint(self, room: Room, command: c.TakeHint, by: SeatId, now: Ms) -> list[Event]:
        return self._runs_with(room, command.round).take_hint(command, by, now)

    def _pass(self, room: Room, command: c.SitOut, by: SeatId, now: Ms) -> list[Event]:
        return self._runs_with(room, command.round).pass_hand(command, by, now)

    def _end(self, room: Room, command: c.End, by: SeatId, now: Ms) -> list[Event]:
        match = running(room)
        ended = SprintRuns(room, match, self.mode).ended(room.game_time(now), "")
        return [ended, *unpause(room, now), *finish(room, self.mode, match, now)]


def _go_on(room: Room, command: c.Next, by: SeatId, now: Ms) -> list[Event]:
    running(room)
    return unpause(room, now)


def _no_shared_hand(room: Room, command: c.Skip, by: SeatId, now: Ms) -> list[Event]:
    raise Refusal("wrong_phase", "Each player has a hand of their own.")


def _add_time(room: Room, command: c.AddTime, by: SeatId, now: Ms) -> list[Event]:
    return [runs.SprintExtended((running(room).ends_at or 0) + command.seconds * 1000)]


def _sprint(match: Match) -> SprintState:
    assert match.sprint
    return match.sprint


def _bots_at_work(room: Room, ends_at: Ms) -> Iterator[tuple[Turn, Ms]]:
    """Those that will be done in time, and when."""
    for turn in map(room.turn_of, room.bots):
        if turn and turn.plan and (due := turn.started_at + turn.plan.ms) <= ends_at:
            yield turn, due


def _closes_at(room: Room, ends_at: Ms, hold_until: Ms) -> Ms:
    """An answer that was sent in time may still be on its way."""
    journey = (CREDIT_CAP if room.settings.fair else 0) + (RELAY if room.spans_servers else 0)
    return max(ends_at + journey, hold_until)


def _are_all_through(room: Room, match: Match) -> bool:
    """Only a host's own list has an end."""
    sprint = _sprint(match)
    if not (match.own_hands and room.present) or sprint.waiting.keys() - room.bots.keys():
        return False
    people = (
        run for seat, run in sprint.runs.items() if seat in room.seats and seat not in room.bots
    )
    return not any(run.open for run in people)


def _kind(match: Match) -> str:
    """All that decides how many points there are to be had."""
    s = match.settings
    hands = f"levelled {s.handicap}" if s.levelled else s.difficulty
    rules = f"{s.target} {s.cards} {s.max_value} {s.ops} {s.whole}"
    return "" if match.own_hands else f"{s.sprint_seconds:g} {hands} {rules}"


def _goal(room: Room) -> int:
    """How many hands the people here can solve together, if all goes well."""
    settings, hands = room.settings, 0.0
    levelled_seconds = 1.3 * levels.AIM * settings.round_seconds
    for seat in room.present.values():
        seconds = levelled_seconds
        if seat.pace and not settings.levelled:
            seconds = 1.3 * pace.typical_ms(seat.pace) / 1000
        hands += min(settings.sprint_seconds / seconds, len(settings.hands or ()) or _LARGEST_DECK)
    return max(round(hands / 5) * 5 if hands > 20 else round(hands), 1)
