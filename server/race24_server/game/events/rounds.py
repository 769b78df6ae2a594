"""Events of the rounds in which all play one hand."""

from collections.abc import Iterable

from ..matches import dealt_hands
from ..state import Answer, Hold, Ms, Plan, Record, Room, Round, SeatId
from .base import Event, match_of


def _round(room: Room) -> Round:
    assert room.round, "the log has a round's event outside a round"
    return room.round


class Dealt(Event, frozen=True):
    """The countdown to the deck's top hand begins."""

    opens_at: Ms
    deadline: Ms | None
    awaited: tuple[SeatId, ...] = ()  # players who dropped a moment ago, and are still dealt in
    handicaps: dict[SeatId, int] = {}
    plans: dict[SeatId, Plan] = {}
    boosts: dict[SeatId, int] = {}

    def apply(self, room: Room) -> None:
        match = match_of(room)
        draws = [match.deck.pop(0) for _ in match.settings.by_division]
        match.ready.clear()
        room.rounds_dealt += 1
        for draw in draws:
            room.hands_seen = dealt_hands.remember(room.hands_seen, draw.cards)
        room.round = Round(
            id=room.rounds_dealt,
            match=match.number,
            number=match.played + 1,
            draw=draws[0],
            other_draws=tuple(draws[1:]),
            opens_at=self.opens_at,
            started_at=self.opens_at,
            deadline=self.deadline,
            racing={*room.present, *self.plans},
            absent={seat: room.seats[seat].away_since for seat in self.awaited},
            handicaps=dict(self.handicaps),
            boosts=dict(self.boosts),
            plans=dict(self.plans),
            held_back=set(room.closed.lapsed) if room.closed else set(),
        )
        if room.round.other_draws:
            tallies = match.tallies.items()
            room.round.divisions = {seat: one.division for seat, one in tallies if one.division}
        for seat in room.players:
            if seat not in match.tallies:
                room.enter_match(seat)


class RoundRetimed(Event, frozen=True, tag="Retimed"):
    """The round's clock has changed: it was hurried, extended, or restarted after a stall."""

    started_at: Ms
    deadline: Ms | None
    hurried: bool = False

    def apply(self, room: Room) -> None:
        round_ = _round(room)
        round_.started_at = self.started_at
        round_.deadline = self.deadline
        round_.hurried |= self.hurried


class Hinted(Event, frozen=True):
    """A player has taken a hint, `ms` into the round. A nudge is help, but spends no hint."""

    seat: SeatId
    ms: Ms = 0
    is_nudge: bool = False

    def apply(self, room: Room) -> None:
        round_ = _round(room)
        round_.hints[self.seat] = round_.hints_of(self.seat) + (not self.is_nudge)
        round_.unaided_ms.setdefault(self.seat, self.ms)


class WayFound(Event, frozen=True):
    """A player who has solved the hand has found another way to solve it."""

    seat: SeatId
    way: str

    def apply(self, room: Room) -> None:
        _round(room).ways.setdefault(self.seat, []).append(self.way)


class Answered(Event, frozen=True):
    """A player has given a right answer. Its points come with `Closed`."""

    seat: SeatId
    answer: Answer

    def apply(self, room: Room) -> None:
        round_ = _round(room)
        round_.stop_waiting_for(self.seat)
        round_.answers[self.seat] = self.answer
        if room.outage and round_.untimed is not None:
            round_.untimed.add(self.seat)
        room.enter_match(self.seat)


class SatOut(Event, frozen=True):
    """A player has given up on the hand, `ms` into the round."""

    seat: SeatId
    ms: Ms = 0

    def apply(self, room: Room) -> None:
        round_ = _round(room)
        round_.stop_waiting_for(self.seat)
        round_.sat_out.add(self.seat)
        round_.unaided_ms.setdefault(self.seat, self.ms)


class Buzzed(Event, frozen=True):
    """A player has claimed the hand, `ms` into the round."""

    seat: SeatId
    ms: Ms

    def apply(self, room: Room) -> None:
        _round(room).bids[self.seat] = self.ms


class HandHeld(Event, frozen=True):
    """A claim has the hand at its table, or has it for longer. The `beaten` claims came later."""

    seat: SeatId
    hold: Hold
    beaten: tuple[SeatId, ...] = ()

    def apply(self, room: Room) -> None:
        round_ = _round(room)
        round_.holds[self.seat] = self.hold
        for seat in (self.seat, *self.beaten):
            round_.bids.pop(seat, None)


class HandFreed(Event, frozen=True):
    """A claim is over, with an answer or without one. Its table's bots wait until `bots_ms`."""

    seat: SeatId
    bots_ms: Ms
    lapsed: bool = False

    def apply(self, room: Room) -> None:
        round_ = _round(room)
        round_.holds.pop(self.seat, None)
        round_.bids.pop(self.seat, None)
        if self.lapsed:
            round_.lapsed.add(self.seat)
        tables = match_of(room).tables
        for bot, plan in round_.plans.items():
            if bot in round_.racing and tables.get(bot) == tables.get(self.seat):
                round_.plans[bot] = Plan(max(plan.ms, self.bots_ms), plan.solves)


class Closed(Event, frozen=True):
    """The round is over, and its points are added to the match."""

    points: tuple[tuple[SeatId, int], ...]  # for each answer, fastest first
    next_at: Ms | None
    last: bool = False
    team_points: tuple[float, ...] = ()
    at: Ms = 0
    skipped: bool = False

    def apply(self, room: Room) -> None:
        match = match_of(room)
        round_ = _round(room)
        room.round = None
        room.closed = round_
        round_.points = dict(self.points)
        round_.tables = dict(match.tables)
        round_.closed_at = self.at
        round_.skipped = self.skipped
        match.played += 1
        match.next_at = self.next_at
        match.last = self.last
        for team, share in enumerate(self.team_points):
            match.team_scores[team] += share
        for seat, points in self.points:
            match.tallies[seat].add(points, round_.corrected_ms(seat), match.played)

    def records(self, room: Room) -> Iterable[Record]:
        return [room.closed] if room.closed else []


class Voided(Event, frozen=True):
    """The round that has just closed does not count, and its number is played again."""

    next_at: Ms | None

    def apply(self, room: Room) -> None:
        match = match_of(room)
        round_ = room.closed
        assert round_, "the log voids a round that has not closed"
        for seat, points in round_.points.items():
            match.tallies[seat].take_back(points, round_.corrected_ms(seat))
        match.played -= 1
        match.voided.append(round_.id)
        match.next_at = self.next_at
        match.last = False
        match.ready.clear()
        round_.is_void = round_.skipped = True
        round_.points = {}
        round_.answers = {}
        round_.ways = {}
        round_.lapsed = set(round_.held_back)  # The replay is played as this hand was.
        round_.deleted_answers = []
        round_.untimed = None

    def records(self, room: Room) -> Iterable[Record]:
        return [room.closed] if room.closed else []


class PlayerReady(Event, frozen=True, tag="Readied"):
    """A player is ready for the next round."""

    seat: SeatId

    def apply(self, room: Room) -> None:
        match_of(room).ready.add(self.seat)


class MovedOn(Event, frozen=True):
    """The wait between rounds is over. If that ends the match, a hand not yet shown is dropped."""

    at: Ms
    last: bool = False

    def apply(self, room: Room) -> None:
        match = match_of(room)
        room.round = None
        match.next_at = self.at
        match.last |= self.last
