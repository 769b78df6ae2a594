"""Events of a match and its rounds."""

from itertools import filterfalse

from msgspec.structs import replace

from . import seen
from .event import Event
from .room import Answer, Draw, Match, Ms, Room, Round, SeatId, Tally


def _match(room: Room) -> Match:
    assert room.match, "the log has a match's event outside a match"
    return room.match


def _round(room: Room) -> Round:
    assert room.round, "the log has a round's event outside a round"
    return room.round


class Started(Event, frozen=True):
    at: Ms
    deck: tuple[Draw, ...]
    ends_at: Ms | None = None

    def apply(self, room: Room) -> None:
        room.closed = None
        room.match = Match(
            number=room.match.number + 1 if room.match else 1,
            settings=replace(room.settings, hands=None),
            started_at=self.at,
            first_round=room.rounds_dealt + 1,
            ends_at=self.ends_at,
            deck=list(self.deck),
            next_at=self.at,
            team_scores=[0.0] * room.settings.teams,
        )


class Restocked(Event, frozen=True):
    deck: tuple[Draw, ...]

    def apply(self, room: Room) -> None:
        _match(room).deck.extend(self.deck)


class Tabled(Event, frozen=True):
    """Seats move to these tables, or with None leave theirs."""

    tables: dict[SeatId, int | None]
    new_heat: bool = False

    def apply(self, room: Room) -> None:
        match = _match(room)
        for seat, table in self.tables.items():
            if table is None:
                match.tables.pop(seat, None)
            else:
                match.tables[seat] = table
        if self.new_heat:
            for tally in match.tallies.values():
                tally.heat_score = tally.heat_ms = 0


class Dealt(Event, frozen=True):
    """The countdown to the deck's top hand begins."""

    opens_at: Ms
    deadline: Ms | None
    awaited: tuple[SeatId, ...] = ()  # away, but only just

    def apply(self, room: Room) -> None:
        match = _match(room)
        draw = match.deck.pop(0)
        match.ready.clear()
        room.rounds_dealt += 1
        room.hands_seen = seen.remember(room.hands_seen, draw.cards)
        room.round = Round(
            id=room.rounds_dealt,
            match=match.number,
            number=match.played + 1,
            draw=draw,
            opens_at=self.opens_at,
            started_at=self.opens_at,
            deadline=self.deadline,
            racing=set(room.present),
            absent={seat: room.seats[seat].away_since for seat in self.awaited},
        )
        for seat in filterfalse(match.tallies.__contains__, room.present):
            match.tallies[seat] = Tally(room.seats[seat].team)


class Retimed(Event, frozen=True):
    started_at: Ms
    deadline: Ms | None
    hurried: bool = False

    def apply(self, room: Room) -> None:
        round_ = _round(room)
        round_.started_at, round_.deadline = self.started_at, self.deadline
        round_.hurried |= self.hurried


class Hinted(Event, frozen=True):
    seat: SeatId

    def apply(self, room: Room) -> None:
        hints = _round(room).hints
        hints[self.seat] = hints.get(self.seat, 0) + 1


class Answered(Event, frozen=True):
    seat: SeatId
    answer: Answer

    def apply(self, room: Room) -> None:
        round_ = _round(room)
        round_.stop_waiting_for(self.seat)
        round_.answers[self.seat] = self.answer
        _match(room).tallies.setdefault(self.seat, Tally(room.seats[self.seat].team))


class SatOut(Event, frozen=True):
    seat: SeatId

    def apply(self, room: Room) -> None:
        round_ = _round(room)
        round_.stop_waiting_for(self.seat)
        round_.sat_out.add(self.seat)


class Closed(Event, frozen=True):
    points: tuple[tuple[SeatId, int], ...]  # for each answer, fastest first
    next_at: Ms | None
    last: bool = False
    team_points: tuple[float, ...] = ()

    def apply(self, room: Room) -> None:
        match, round_ = _match(room), _round(room)
        room.round, room.closed = None, round_
        round_.points, round_.tables = dict(self.points), dict(match.tables)
        match.played += 1
        match.next_at, match.last = self.next_at, self.last
        for team, share in enumerate(self.team_points):
            match.team_scores[team] += share
        for seat, points in self.points:
            tally = match.tallies[seat]
            tally.solved += 1
            if points:
                ms = round_.answers[seat].shown_ms
                tally.score += points
                tally.ms += ms
                tally.heat_score += points
                tally.heat_ms += ms


class Readied(Event, frozen=True):
    seat: SeatId

    def apply(self, room: Room) -> None:
        _match(room).ready.add(self.seat)


class MovedOn(Event, frozen=True):
    """The wait between rounds is over. If that ends the match, a hand not yet shown is dropped."""

    at: Ms
    last: bool = False

    def apply(self, room: Room) -> None:
        match = _match(room)
        room.round = None
        match.next_at = self.at
        match.last |= self.last


class Paused(Event, frozen=True):
    at: Ms

    def apply(self, room: Room) -> None:
        room.paused_at = self.at


class Unpaused(Event, frozen=True):
    lasted: Ms

    def apply(self, room: Room) -> None:
        match, round_ = _match(room), room.round
        match.ends_at = self._later(match.ends_at)
        match.next_at = self._later(match.next_at)
        if round_:
            if round_.opens_at > (room.paused_at or 0):
                round_.opens_at += self.lasted
            round_.started_at += self.lasted
            round_.deadline = self._later(round_.deadline)
        room.paused_at = None

    def _later(self, moment: Ms | None) -> Ms | None:
        return None if moment is None else moment + self.lasted


class Finished(Event, frozen=True):
    champion: SeatId | None

    def apply(self, room: Room) -> None:
        match = _match(room)
        match.finished, match.champion = True, self.champion
        match.deck.clear()
        match.ready.clear()
        room.has_history = True
        for seat_id, tally in match.tallies.items():
            if seat := room.seats.get(seat_id):
                seat.total += tally.score
                seat.matches += 1
                seat.wins += seat_id == self.champion
