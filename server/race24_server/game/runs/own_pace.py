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
from ..state import (
    Draw,
    Match,
    Ms,
    Pace,
    Plan,
    Room,
    Run,
    Seat,
    SeatId,
    SprintState,
    Turn,
    number_of,
)
from .base import Runs

PASS_DELAY = 3000
"""How long a player who passes waits for the next hand."""

_LARGEST_DECK = 600  # after which the hands come round again
_GOAL_SLACK = 1.3  # the room's goal allows each hand this many times its typical time


class SprintRuns(Runs):
    """The rules for the runs of one sprint."""

    def __init__(self, room: Room, match: Match, mode: Mode) -> None:
        super().__init__(room, match, _sprint(match))
        self._match = match
        self._mode = mode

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

    def is_at_work(self, seat: Seat) -> bool:
        return seat.is_bot or seat.id in self.room.present

    def pass_delay(self, run: Run) -> Ms:
        """Where all hands earn the same, a pass takes as long as the easier hand will save."""
        if self.settings.levelled and self.settings.handicap:
            return max(PASS_DELAY, levels.saved_by_a_pass(self.settings, run.passes))
        return PASS_DELAY

    def worth(self, draw: Draw) -> int:
        return self._mode.worth(self._match, draw)

    def points(self, turn: Turn) -> int:
        return self._mode.points(self._match, turn.seat, 0, turn.hints > 0)

    def pace_of(self, seat: Seat) -> Pace | None:
        return bots.pace_of(self.room, seat) if seat.is_bot else super().pace_of(seat)

    def plan(self, seat: Seat, draw: Draw, number: int) -> Plan | None:
        return bots.plan(self.room, self._match, seat, draw, number) if seat.is_bot else None

    def ended(self, at: Ms, kind: str) -> runs.RunsEnded:
        """The event that ends the runs. A hand that the clock cut off tells of pace too."""
        paces = {}
        for seat, run in self.stored.runs.items():
            turn = run.open
            if turn and self.room.was_just_here(seat, at):
                learned = self.learned(turn, at - turn.started_at, solved=False)
                if learned:
                    paces[seat] = learned
        return runs.RunsEnded(at, paces, kind)


class OwnPace(Pacing):
    """The pacing of a sprint, in which each seat has its own hands and one clock runs for all."""

    def __init__(self, mode: Mode) -> None:
        super().__init__(mode)
        self.commands = {
            c.Submit: (guards.racer, self._submit),
            c.TakeHint: (guards.racer, self._take_hint),
            c.SitOut: (guards.racer, self._pass),
            c.Ready: (guards.racer, answers.ignore_ready),
            c.Next: (guards.host_or_stand_in, _unpause),
            c.Skip: (guards.host, _refuse_skip),
            c.AddTime: (guards.host, _add_time),
            c.End: (guards.host, self._end),
        }

    def begin(self, room: Room, now: Ms) -> list[Event]:
        settings = room.settings
        opens_at = now + in_ms(settings.countdown_seconds)
        ends_at = opens_at + in_ms(settings.sprint_seconds)
        scheduled = runs.SprintScheduled(opens_at, ends_at, _goal(room))
        return [scheduled, runs.RunsBegun(tuple(sorted(room.players, key=number_of)))]

    def before_arrival(self, room: Room, match: Match, seat: SeatId, now: Ms) -> list[Event]:
        run = _sprint(match).runs.get(seat)
        if run is None:
            return [runs.RunsBegun((seat,))]
        if run.open is None:
            return []
        left_at = now if seat in room.present else room.seats[seat].away_since
        return SprintRuns(room, match, self.mode).on_return(run.open, left_at, now)

    def wants_hands(self, match: Match) -> bool:
        needed = match.played * 10 if match.settings.levelled else match.played + 15
        return not match.own_hands and len(match.deck) < min(needed, _LARGEST_DECK)

    def _runs_for_hand(self, room: Room, round_id: int) -> SprintRuns:
        if not (room.match and 1 <= round_id <= room.rounds_dealt):
            raise answers.unknown_round(round_id)
        return SprintRuns(room, room.match, self.mode)

    def in_play(self, room: Room, seat: SeatId, round_id: int, now: Ms) -> Turn:
        return self._runs_for_hand(room, round_id).in_play(seat, round_id)

    def tick(self, room: Room, match: Match, now: Ms, hold_until: Ms) -> list[Event]:
        sprint = _sprint(match)
        ends_at = match.ends_at or 0
        if not sprint.is_open:
            return [runs.SprintOpened()] if sprint.opens_at <= now else []
        rules = SprintRuns(room, match, self.mode)
        for turn, due in _bots_at_work(room, ends_at):
            if due <= now and turn.plan:
                merges = turn.draw.solution if turn.plan.solves else None
                return rules.close(turn, turn.plan.ms, merges, due)
        if _closes_at(room, ends_at, hold_until) <= now or _have_all_finished(room, match):
            ended = rules.ended(min(now, ends_at), _sprint_kind(match))
            return [ended, *finish(room, self.mode, match, now)]
        return rules.deals_due(now) if now < ends_at else []

    def next_tick(self, room: Room, match: Match, now: Ms, hold_until: Ms) -> Ms | None:
        sprint = _sprint(match)
        ends_at = match.ends_at or 0
        if not sprint.is_open:
            return sprint.opens_at
        deals = sprint.waiting.values() if now < ends_at else ()
        moves = (due for _, due in _bots_at_work(room, ends_at))
        return min([_closes_at(room, ends_at, hold_until), *deals, *moves])

    # Commands.

    def _submit(self, room: Room, command: c.Submit, by: SeatId, now: Ms) -> list[Event]:
        return self._runs_for_hand(room, command.round).submit(command, by, now)

    def _take_hint(self, room: Room, command: c.TakeHint, by: SeatId, now: Ms) -> list[Event]:
        return self._runs_for_hand(room, command.round).take_hint(command, by, now)

    def _pass(self, room: Room, command: c.SitOut, by: SeatId, now: Ms) -> list[Event]:
        return self._runs_for_hand(room, command.round).pass_hand(command, by, now)

    def _end(self, room: Room, command: c.End, by: SeatId, now: Ms) -> list[Event]:
        match = running(room)
        ended = SprintRuns(room, match, self.mode).ended(room.game_time(now), kind="")
        return [ended, *unpause(room, now), *finish(room, self.mode, match, now)]


def _unpause(room: Room, command: c.Next, by: SeatId, now: Ms) -> list[Event]:
    running(room)
    return unpause(room, now)


def _refuse_skip(room: Room, command: c.Skip, by: SeatId, now: Ms) -> list[Event]:
    raise Refusal("wrong_phase", "Each player has a hand of their own.")


def _add_time(room: Room, command: c.AddTime, by: SeatId, now: Ms) -> list[Event]:
    return [runs.SprintExtended((running(room).ends_at or 0) + command.seconds * 1000)]


def _sprint(match: Match) -> SprintState:
    assert match.sprint
    return match.sprint


def _bots_at_work(room: Room, ends_at: Ms) -> Iterator[tuple[Turn, Ms]]:
    """The turns of the bots that will be done before the sprint ends, and when each will be."""
    for turn in map(room.turn_of, room.bots):
        if turn and turn.plan:
            due = turn.started_at + turn.plan.ms
            if due <= ends_at:
                yield turn, due


def _closes_at(room: Room, ends_at: Ms, hold_until: Ms) -> Ms:
    """The sprint closes a little after its end, as an answer sent in time may be on its way."""
    delay = (CREDIT_CAP if room.settings.fair else 0) + (RELAY if room.spans_servers else 0)
    return max(ends_at + delay, hold_until)


def _have_all_finished(room: Room, match: Match) -> bool:
    """Whether every person has played every hand. Only hands that the host supplied run out."""
    sprint = _sprint(match)
    if not (match.own_hands and room.present):
        return False
    if sprint.waiting.keys() - room.bots.keys():  # A person is between two hands.
        return False
    people = (
        run for seat, run in sprint.runs.items() if seat in room.seats and seat not in room.bots
    )
    return not any(run.open for run in people)


def _sprint_kind(match: Match) -> str:
    """A key that sprints share if their scores can be compared, or "" for the host's own hands."""
    if match.own_hands:
        return ""
    settings = match.settings
    hands = f"levelled {settings.handicap}" if settings.levelled else settings.difficulty
    rules = (
        f"{settings.target} {settings.cards} {settings.max_value} {settings.ops} {settings.whole}"
    )
    others = [settings.topic, "no_negatives" if settings.no_negatives else ""]
    return " ".join([f"{settings.sprint_seconds:g} {hands} {rules}", *filter(None, others)])


def _goal(room: Room) -> int:
    """How many hands the people here can solve together, if all goes well."""
    settings = room.settings
    most_each = len(settings.hands) if settings.hands else _LARGEST_DECK
    hands = 0.0
    for seat in room.present.values():
        own = seat.pace_in(settings.topic)
        if own and not settings.levelled:
            seconds_per_hand = _GOAL_SLACK * pace.typical_ms(own) / 1000
        else:
            seconds_per_hand = _GOAL_SLACK * levels.AIM * settings.round_seconds
        hands += min(settings.sprint_seconds / seconds_per_hand, most_each)
    if hands > 20:
        return round(hands / 5) * 5
    return max(round(hands), 1)
