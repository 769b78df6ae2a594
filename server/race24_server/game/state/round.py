"""One hand, played by all at once."""

from collections.abc import Iterable
from collections.abc import Set as AbstractSet

from msgspec import Struct
from msgspec.structs import replace

from ..rounds.delays import GRACE
from .basics import NO_HANDICAP, Draw, Merges, Ms, Plan, SeatId

FAIR_CHANCE = 5000
"""A player who had a hand for less than this, and less than half its time, has not missed it."""

_NOBODY: frozenset[SeatId] = frozenset()


class Answer(Struct, frozen=True, array_like=True, gc=False):
    """A right answer in a round."""

    ms: Ms  # arrival − start − credit; a program that answers at once may be below zero
    merges: Merges

    @property
    def shown_ms(self) -> Ms:
        return max(self.ms, 0)


class DeletedAnswer(Struct, frozen=True, array_like=True):
    """What stays of a deleted player's answer, so that nobody else is praised in their place."""

    unaided_ms: Ms | None
    won_table: int | None


class Hold(Struct, frozen=True, array_like=True):
    """A claim that has the hand at its table. Both times are in ms into the round."""

    claimed_ms: Ms
    until_ms: Ms
    has_merged: bool = False


class Round(Struct, omit_defaults=True):
    """One hand that all play at once. Once closed it is also a record."""

    id: int  # never reused in a room
    match: int
    number: int  # its place in the match
    draw: Draw
    opens_at: Ms  # when the hand may be shown
    started_at: Ms  # what times count from: pauses and stalls move it on from `opens_at`
    deadline: Ms | None
    racing: set[SeatId] = set()  # here, and still at work
    absent: dict[SeatId, Ms] = {}  # dropped while at work, and since when
    answers: dict[SeatId, Answer] = {}  # in log order
    sat_out: set[SeatId] = set()
    hints: dict[SeatId, int] = {}  # 0 for somebody who has had only a nudge
    hurried: bool = False  # the deadline was cut short or extended, and is not cut again
    away: dict[SeatId, Ms] = {}  # how much of the round each had missed when they last came in
    unaided_ms: dict[SeatId, Ms] = {}  # how long each worked before a first hint or sitting out
    handicaps: dict[SeatId, int] = {}
    boosts: dict[SeatId, int] = {}  # under the handicap, what each one's points count, in percent
    plans: dict[SeatId, Plan] = {}  # what each computer player will do
    ways: dict[SeatId, list[str]] = {}  # further solutions, as the solver writes them
    untimed: set[SeatId] | None = None  # after an outage: who answered as they came back
    closed_at: Ms = 0  # 0 in a record of format 1
    skipped: bool = False  # the host ended it before anybody had a chance
    points: dict[SeatId, int] = {}  # once closed: for each answer, fastest first
    tables: dict[SeatId, int] = {}  # once closed
    deleted_answers: list[DeletedAnswer] = []
    worked: Merges = ()  # the merges that the host has made on the wall
    was_made: bool = False  # at some time they reached the target
    awarded: float = 0  # the points that the host gave teams for it
    bids: dict[SeatId, Ms] = {}  # claims that wait for any earlier one that is still on its way
    holds: dict[SeatId, Hold] = {}
    lapsed: set[SeatId] = set()  # whose claim came to nothing
    held_back: set[SeatId] = set()  # whose claim lapsed in the round before
    other_draws: tuple[Draw, ...] = ()  # the hands of the divisions after the first
    divisions: dict[SeatId, int] = {}  # of the seats that are in one of those
    is_void: bool = False  # the host has struck it out, with all its answers

    @property
    def draws(self) -> tuple[Draw, ...]:
        return self.draw, *self.other_draws

    def division_of(self, seat: SeatId) -> int:
        return self.divisions.get(seat, 0)

    def draw_of(self, seat: SeatId) -> Draw:
        return self.draws[self.division_of(seat)]

    def of_division(self, division: int) -> "Round":
        """The round as if only this division had played it. It is for reading only."""
        if not self.other_draws:
            return self
        own = {seat for seat in self.players if self.division_of(seat) == division}
        return replace(
            self,
            draw=self.draws[division],
            other_draws=(),
            divisions={},
            racing=self.racing & own,
            sat_out=self.sat_out & own,
            absent={seat: at for seat, at in self.absent.items() if seat in own},
            answers={seat: one for seat, one in self.answers.items() if seat in own},
            unaided_ms={seat: ms for seat, ms in self.unaided_ms.items() if seat in own},
            ways={seat: ways for seat, ways in self.ways.items() if seat in own},
            points={seat: points for seat, points in self.points.items() if seat in own},
        )

    @property
    def done(self) -> int:
        """How many players have answered or sat out."""
        return len(self.answers) + len(self.sat_out)

    @property
    def tied(self) -> AbstractSet[SeatId]:
        """The seats that answered as an outage ended, so that nobody can know which was first."""
        return self.untimed if self.untimed and len(self.untimed) > 1 else _NOBODY

    @property
    def players(self) -> list[SeatId]:
        return [*self.answers, *self.sat_out, *self.racing, *self.absent]

    def was_dealt_to(self, seat: SeatId) -> bool:
        return self.took_part(seat) or seat in self.absent

    def is_done(self, seat: SeatId) -> bool:
        return seat in self.answers or seat in self.sat_out

    def took_part(self, seat: SeatId) -> bool:
        """Whether the seat was dealt the hand, and has not dropped out while at work on it."""
        return seat in self.racing or self.is_done(seat)

    def has_seen(self, seat: SeatId) -> bool:
        """Whether the seat has been here with the hand open, even if it has dropped out since."""
        return self.took_part(seat) or self.absent.get(seat, 0) > self.opens_at

    def at_work_when_closed(self) -> AbstractSet[SeatId]:
        """Who had yet to finish. A page keeps its hand while it reconnects, so that counts too."""
        since = max(self.opens_at, self.closed_at - GRACE)
        reconnecting = {seat for seat, left_at in self.absent.items() if left_at > since}
        return self.racing | reconnecting if reconnecting else self.racing

    def hints_of(self, seat: SeatId) -> int:
        return self.hints.get(seat, 0)

    def was_solved_by(self, seat: SeatId) -> bool:
        return seat in self.answers

    def corrected_ms(self, seat: SeatId) -> Ms:
        """The time of the seat's answer, divided by its handicap."""
        ms = self.answers[seat].ms
        return ms * NO_HANDICAP // self.handicaps[seat] if seat in self.handicaps else ms

    def ms_to_match(self, corrected_ms: Ms, rivals: Iterable[SeatId]) -> Ms:
        """How long the rival with the most extra time has to match this corrected time."""
        largest = max(
            (self.handicaps.get(seat, NO_HANDICAP) for seat in rivals), default=NO_HANDICAP
        )
        return corrected_ms * largest // NO_HANDICAP

    def best_first(self) -> list[SeatId]:
        """The seats that have answered, fastest first. Equal times keep the log's order."""
        return sorted(self.answers, key=self.corrected_ms)

    def open_ms(self, seat: SeatId) -> Ms:
        """For how long the seat was here while the hand was open. The round must be closed."""
        if not self.was_dealt_to(seat):
            return 0
        until = self.absent.get(seat, self.closed_at)
        return max(until - self.opens_at - self.away.get(seat, 0), 0)

    def had_a_chance(self, seat: SeatId) -> bool:
        """Whether a seat that did not answer this closed round had it for long enough to try."""
        if seat in self.hints or (seat in self.racing and seat not in self.away):
            return True
        if seat not in self.racing and seat not in self.absent:
            return False
        had = self.open_ms(seat)
        half = (self.closed_at - self.opens_at) / 2 if self.closed_at else FAIR_CHANCE
        return had > 0 and had >= min(FAIR_CHANCE, half)

    def solvers_at(self, table: int) -> list[SeatId]:
        """Who solved this closed round at a table, fastest first. Without tables, all are at 0."""
        return [seat for seat in self.points if self.tables.get(seat, 0) == table]

    def winner_at(self, table: int) -> SeatId | None:
        """Who won this closed round at a table, unless they have been deleted."""
        if any(deleted.won_table == table for deleted in self.deleted_answers):
            return None
        return next(iter(self.solvers_at(table)), None)

    def solution_by(self, winner: SeatId | None) -> Merges:
        """The solution that a result shows: the winner's merges, or else the solver's."""
        return self.answers[winner].merges if winner else self.draw.solution

    def solution_for(self, seat: SeatId) -> Merges:
        """The solution that this seat is shown, which is that of its table's winner."""
        own = self.of_division(self.division_of(seat))
        return own.solution_by(own.winner_at(own.tables.get(seat, 0)))

    def stop_waiting_for(self, seat: SeatId) -> None:
        self.racing.discard(seat)
        self.absent.pop(seat, None)

    def _keep_a_trace_of(self, seat: SeatId) -> None:
        table = self.tables.get(seat, 0)
        unaided_ms = None if seat in self.hints else self.answers[seat].shown_ms
        won_table = table if self.winner_at(table) == seat else None
        self.deleted_answers.append(DeletedAnswer(unaided_ms, won_table))

    def erase(self, seat: SeatId) -> None:
        if seat in self.points:
            self._keep_a_trace_of(seat)
        self.stop_waiting_for(seat)
        for seats in (self.sat_out, self.lapsed, self.held_back):
            seats.discard(seat)
        if self.untimed:
            self.untimed.discard(seat)
        for by_seat in (
            self.answers,
            self.bids,
            self.holds,
            self.hints,
            self.away,
            self.unaided_ms,
            self.handicaps,
            self.boosts,
            self.plans,
            self.ways,
            self.points,
            self.tables,
            self.divisions,
        ):
            by_seat.pop(seat, None)
