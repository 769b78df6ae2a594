"""In a run, one seat goes through hands at its own pace: a sprint, homework or daily hands."""

from abc import ABC, abstractmethod

from .. import commands as c
from ..events import Event
from ..events.runs import TurnClosed, TurnDealt, TurnHinted, TurnInterrupted, TurnRestarted
from ..levelling import levels, pace
from ..moments import in_ms
from ..refusal import Late, Refusal
from ..rounds import answers
from ..state import Contest, Draw, Merges, Ms, Pace, Plan, Room, Run, RunsState, Seat, SeatId, Turn

MOST_DEALS_AT_ONCE = 250
"""A large sprint's first hands are dealt in several batches, and other rooms go on in between."""

LEAST_BETWEEN_DEALS = 100
"""The least time between two deals to a seat. It keeps a program under the limit on messages."""

HANDOVER = 2000
"""Where pupils take turns, a seat's next hand waits this long, and so comes once it has left."""


class Runs(ABC):
    """The rules for all the runs of one sprint or one set. The two differ in their clocks."""

    set_id = 0

    def __init__(self, room: Room, contest: Contest, stored: RunsState) -> None:
        self.room = room
        self.contest = contest
        self.stored = stored
        self.settings = contest.settings

    # What differs between a sprint and a set.

    @property
    @abstractmethod
    def hands_each(self) -> int | None:
        """How many hands a run has, if it has an end."""

    @property
    def ends_at(self) -> Ms | None:
        """When the clock that players see runs out, if there is one."""
        return None

    @property
    @abstractmethod
    def may_spoil(self) -> bool:
        """Whether somebody else may yet be dealt a hand that one seat has had."""

    def time(self, now: Ms) -> Ms:
        """The moment on the clock by which turns are timed."""
        return now

    @abstractmethod
    def sent_in_time_at(self, seat: SeatId, arrived_at: Ms) -> Ms | None:
        """When an answer counts as sent, or None if that is too late."""

    @abstractmethod
    def is_at_work(self, seat: Seat) -> bool:
        """Whether the seat would see a hand that was dealt to it now."""

    def pass_delay(self, run: Run) -> Ms:
        """How long a player who passes waits for the next hand."""
        return 0

    def is_timed(self, turn: Turn, ms: Ms) -> bool:
        """Whether this time says something of the player's pace."""
        return True

    def worth(self, draw: Draw) -> int:
        return 1

    def points(self, turn: Turn) -> int:
        return 1

    def pace_of(self, seat: Seat) -> Pace | None:
        topic = self.settings.topic
        return seat.pace_in(topic) or pace.of_newcomer(self.room, topic)

    def plan(self, seat: Seat, draw: Draw, number: int) -> Plan | None:
        """What a computer player will do with the hand."""
        return None

    # What a player does.

    def in_play(self, seat: SeatId, round_id: int) -> Turn:
        """The seat's open turn if it has this id, or else a `Refusal`."""
        turn = self.stored.turn_of(seat)
        if not (turn and turn.id == round_id):
            raise Refusal("wrong_phase", f"Round {round_id} is not the hand that you have.")
        return turn

    def submit(self, command: c.Submit, by: SeatId, now: Ms) -> list[Event]:
        """Accept a right answer, or raise a `Refusal`. A repeat is accepted and changes nothing."""
        last = self.stored.last_turn_of(by)
        turn = self.stored.turn_of(by)
        if last and last.id == command.round:
            answers.judge_closed(last, self.settings, by, command.merges)
            return []
        if not (turn and turn.id == command.round):
            raise answers.unknown_round(command.round)
        answers.check_merges(turn, self.settings, by, command.merges)
        sent_at = self.sent_in_time_at(by, command.arrived_at)
        if sent_at is None:
            raise Late
        return self.close(turn, max(sent_at - turn.started_at, 0), command.merges, self.time(now))

    def take_hint(self, command: c.TakeHint, by: SeatId, now: Ms) -> list[Event]:
        turn = self.in_play(by, command.round)
        time = self.time(now)
        if command.is_nudge:
            answers.check_nudge(self.settings, is_a_race=not self.set_id)
        else:
            answers.check_hint(self.settings, turn, by, time)
        if command.is_nudge and turn.was_helped:
            return []
        return [TurnHinted(by, time - turn.started_at, self.set_id, command.is_nudge)]

    def pass_hand(self, command: c.SitOut, by: SeatId, now: Ms) -> list[Event]:
        turn = self.in_play(by, command.round)
        time = self.time(now)
        return self.close(turn, max(time - turn.started_at, 0), None, time)

    # Dealing and closing.

    def deals_due(self, now: Ms) -> list[Event]:
        waited = [seat for seat, due in self.stored.waiting.items() if due <= now]
        return [self.deal(seat, now) for seat in waited[:MOST_DEALS_AT_ONCE]]

    def deal(self, seat_id: SeatId, now: Ms, *, asked: bool = False) -> TurnDealt:
        """Choose the seat's next hand: one at its level, or else the next in the deck."""
        seat = self.room.seats[seat_id]
        run = self.stored.runs.get(seat_id) or Run()
        deck = self.contest.deck
        count = len(run.dealt)
        if self.settings.levelled:
            index = levels.choose(self.contest, seat_id, run, self.pace_of(seat))
        elif count < len(deck):  # The host may have undone hands in the middle of the run.
            index = min(set(range(count + 1)).difference(run.dealt))
        else:
            index = count % len(deck)
        plan = self.plan(seat, deck[index], count)
        worth = self.worth(deck[index])
        is_unseen = not (asked or self.is_at_work(seat))
        return TurnDealt(seat_id, index, now, worth, plan, self.set_id, asked, is_unseen)

    def on_return(self, turn: Turn, left_at: Ms, now: Ms) -> list[Event]:
        """The events for a player who comes back to their hand.

        A page keeps its hand while it reconnects, so the clock of a hand that was seen runs on.
        """
        if turn.is_unseen:
            return [TurnRestarted(turn.seat, self.time(now), self.set_id)]
        return self.interrupt(turn) if self.is_long_away(left_at, self.time(now)) else []

    def is_long_away(self, left_at: Ms, back_at: Ms) -> bool:
        return back_at - left_at >= in_ms(self.settings.round_seconds)

    def close(self, turn: Turn, ms: Ms, merges: Merges | None, now: Ms) -> list[Event]:
        """Close a turn as solved with `merges`, or as passed if there are none."""
        next_at = None
        if turn.number != self.hands_each:
            delay = 0 if merges else self.pass_delay(self.stored.runs[turn.seat])
            tablet = self.room.tablets.get(turn.seat)
            if tablet and tablet.takes_turns:
                delay = max(delay, HANDOVER)
            next_at = max(now + delay, turn.started_at + LEAST_BETWEEN_DEALS)
        is_timed = self.is_timed(turn, ms)
        closed = TurnClosed(
            seat=turn.seat,
            ms=ms,
            next_at=next_at,
            merges=merges,
            points=self.points(turn) if merges else 0,
            pace=self.learned(turn, ms, solved=bool(merges)) if is_timed else None,
            set=self.set_id,
            at=now,
        )
        return [closed] if is_timed else [*self.interrupt(turn), closed]

    def interrupt(self, turn: Turn) -> list[Event]:
        """Mark the turn as one that its player left, unless it is marked already."""
        return [] if turn.was_away else [TurnInterrupted(turn.seat, self.set_id)]

    def learned(self, turn: Turn, ms: Ms, *, solved: bool) -> Pace | None:
        """The seat's pace after this hand, unless the hand says nothing of it."""
        seat = self.room.seats.get(turn.seat)
        if seat is None or seat.is_bot or turn.was_away or turn.is_unseen:
            return None
        if turn.was_helped:
            ms = turn.unaided_ms
            solved = False
        seen = pace.implied_mean(ms, turn.draw.difficulty)
        can_be_first_estimate = solved or ms >= in_ms(self.settings.round_seconds) / 2
        topic = self.settings.topic
        firsts = [seen] if can_be_first_estimate else []
        before = seat.pace_in(topic) or pace.of_newcomer(self.room, topic, firsts)
        return before and pace.learn(before, seen, solved=solved)
