"""Events about the room and who is in it."""

from msgspec.structs import replace

from ..rounds.delays import GRACE
from ..settings import Settings
from ..state import (
    Card,
    Earnings,
    Edge,
    Face,
    IdHash,
    IdKind,
    Knocker,
    Link,
    Ms,
    Network,
    Pace,
    Record,
    Room,
    Round,
    Seat,
    SeatId,
    Tablet,
)
from .base import Erasure, Event, match_number_of

REMATCH_CALL_LASTS = 120_000
"""How long a call for a rematch outlasts its caller's leaving: a reload, but not a whole day."""


class Configured(Event, frozen=True):
    """The room has new settings."""

    settings: Settings

    def apply(self, room: Room) -> None:
        """An occasion can be changed, but not taken away: a class must not turn public."""
        occasion = self.settings.occasion or room.settings.occasion
        room.settings = replace(self.settings, occasion=occasion)


class SeatAdded(Event, frozen=True):
    """The room has a new seat, which nobody holds yet."""

    seat: SeatId
    name: str

    def apply(self, room: Room) -> None:
        seat = room.seats[self.seat] = Seat(self.seat, "")
        room.set_name(seat, self.name)
        room.seats_made += 1


class BotAdded(Event, frozen=True):
    """The room has a new seat for a computer player."""

    seat: SeatId
    name: str
    level: int

    def apply(self, room: Room) -> None:
        SeatAdded(self.seat, self.name).apply(room)
        seat = room.bots[self.seat] = room.seats[self.seat]
        seat.bot = self.level


class PacesEstimated(Event, frozen=True, tag="Paced"):
    """These seats have new estimates of their pace."""

    paces: dict[SeatId, Pace]

    def apply(self, room: Room) -> None:
        for seat, pace in self.paces.items():
            room.seats[seat].keep_pace(room.topic_of(seat), pace)


class EdgesEstimated(Event, frozen=True):
    """The results of a hand under the handicap have moved these seats' edges."""

    edges: dict[SeatId, Edge]

    def apply(self, room: Room) -> None:
        for seat, edge in self.edges.items():
            room.seats[seat].edge = edge


class HandicapSet(Event, frozen=True, tag="Handicapped"):
    """The host has fixed a seat's handicap, in percent. With None, it follows the pace again."""

    seat: SeatId
    handicap: int | None

    def apply(self, room: Room) -> None:
        room.seats[self.seat].handicap = self.handicap


class Claimed(Event, frozen=True):
    """The seat now belongs to whoever holds this token, and its earlier token stops working."""

    seat: SeatId
    token: str | None
    device: str | None = None

    def apply(self, room: Room) -> None:
        seat = room.seats[self.seat]
        room.set_token(seat, self.token)
        seat.device = self.device
        seat.claimed_after = room.matches_over


class CardsIssued(Event, frozen=True, tag="Carded"):
    """These seats have new sign-in cards. None takes a seat's card away."""

    cards: dict[SeatId, Card | None]

    def apply(self, room: Room) -> None:
        for seat, card in self.cards.items():
            room.set_card(room.seats[seat], card)


class Knocked(Event, frozen=True):
    """Somebody is asking for a seat, or has been turned away. None clears the request."""

    seat: SeatId
    knocker: Knocker | None

    def apply(self, room: Room) -> None:
        room.seats[self.seat].knocker = self.knocker


class Arrived(Event, frozen=True):
    """A seat's holder has connected, and joins the current round if there is one."""

    seat: SeatId
    link: Link
    at: Ms = 0
    by_card: bool = False
    apart: int | None = None  # as in `Room.apart`
    network: Network | None = None  # given only for the host
    handicap: int | None = None  # for a round that was dealt without the seat

    def apply(self, room: Room) -> None:
        seat = room.seats[self.seat]
        round_ = room.round
        has_been_away = not seat.link and self.at > seat.away_since + REMATCH_CALL_LASTS
        if has_been_away and room.match and seat.id in room.match.rematch:
            room.match.rematch.remove(seat.id)
        if self.apart is None:
            room.leave_set(seat, self.at)
        else:
            room.set_apart(seat, self.apart, self.at)
        room.set_link(seat, self.link)
        seat.by_card = self.by_card
        if self.by_card:
            room.end_claim(seat, self.at)
        if seat.id == room.host:
            room.host_network = self.network
            room.host_votes.clear()
        if room.outage and seat.plays:
            room.outage.welcome_back(seat.id, self.at)
        if seat.id in room.present and room.match and round_ and not round_.is_done(seat.id):
            self._join_round(round_)
            room.enter_match(seat.id)
        room.note_handover(seat.id)

    def _join_round(self, round_: Round) -> None:
        left_at = round_.absent.pop(self.seat, 0)
        missed = self.at - max(left_at, round_.opens_at)
        has_kept_the_hand = left_at > round_.opens_at and missed < GRACE
        if missed > 0 and not has_kept_the_hand and self.seat not in round_.racing:
            round_.away[self.seat] = round_.away.get(self.seat, 0) + missed
        round_.racing.add(self.seat)
        if self.handicap:
            round_.handicaps[self.seat] = self.handicap


class TabletShared(Event, frozen=True):
    """These seats share one device. A seat that is alone there has a device of its own again."""

    tablet: Tablet

    def apply(self, room: Room) -> None:
        seats = self.tablet.seats
        for seat in seats:
            room.leave_tablet(seat)
        if len(seats) > 1:
            room.tablets.update(dict.fromkeys(seats, self.tablet))
            if room.running:
                room.running.note_tablet(seats)


class Left(Event, frozen=True):
    """A seat's socket has closed. Its holder keeps the seat, and may come back."""

    seat: SeatId
    at: Ms

    def apply(self, room: Room) -> None:
        seat = room.seats[self.seat]
        room.set_link(seat, None)
        room.note_absence(seat, self.at)
        room.note_handover(seat.id)
        if seat.id == room.host:
            room.seats_before_host_left = room.seats_made


class DelayCredited(Event, frozen=True, tag="Credited"):
    """This much network delay is taken off the seat's times from now on."""

    seat: SeatId
    credit: Ms

    def apply(self, room: Room) -> None:
        room.set_credit(room.seats[self.seat], self.credit)


class Renamed(Event, frozen=True):
    """A seat has a new name."""

    seat: SeatId
    name: str

    def apply(self, room: Room) -> None:
        room.set_name(room.seats[self.seat], self.name)


class FaceChosen(Event, frozen=True, tag="Faced"):
    """A player has chosen a character and a colour."""

    seat: SeatId
    face: Face

    def apply(self, room: Room) -> None:
        room.faces[self.seat] = self.face


class FullNamesSet(Event, frozen=True, tag="FullyNamed"):
    """These seats have new full names, which only the host sees."""

    names: dict[SeatId, str]

    def apply(self, room: Room) -> None:
        for seat, name in self.names.items():
            room.seats[seat].full_name = name


class ClassesSet(Event, frozen=True):
    """These seats' pupils come from these classes."""

    classes: dict[SeatId, str]

    def apply(self, room: Room) -> None:
        for seat, name in self.classes.items():
            room.seats[seat].class_name = name


class IdsSet(Event, frozen=True, tag="Identified"):
    """These seats have these ids, and no other seat has any of them."""

    ids: dict[SeatId, dict[IdKind, IdHash]]

    def apply(self, room: Room) -> None:
        given = {hashed for ids in self.ids.values() for hashed in ids.values()}
        for seat in room.seats.values():
            kept = {kind: hashed for kind, hashed in seat.ids.items() if hashed not in given}
            seat.ids = dict(self.ids.get(seat.id, kept))


class Merged(Event, frozen=True):
    """One seat's history now counts as another's.

    Records keep the old seat's id, and are read through `Room.merged`.
    """

    seat: SeatId
    into: SeatId
    twice: Earnings = Earnings()  # what would count twice, from matches that both were in

    def apply(self, room: Room) -> None:
        seat = room.seats[self.seat]
        into = room.seats[self.into]
        into.total += seat.total
        into.matches += seat.matches
        into.wins += seat.wins
        into.pace = into.pace or seat.pace
        into.paces = seat.paces | into.paces
        into.bests = seat.bests | into.bests
        if room.night and seat.id in room.night.points:
            points = room.night.points
            points[into.id] = points.get(into.id, 0) + points[seat.id]
        room.take_back(into, self.twice)
        if seat.last_day > into.last_day:
            into.last_day = seat.last_day
            into.days_running = seat.days_running
        into.did_sets |= seat.did_sets
        into.class_name = into.class_name or seat.class_name
        into.ids = seat.ids | into.ids if into.listed else into.ids | seat.ids
        for hand_set in room.sets.values():
            hand_set.hand_over(seat.id, into.id)
        earlier = [old for old, heir in room.merged.items() if heir == seat.id]
        room.merged.update(dict.fromkeys([*earlier, seat.id], into.id))


class TeamsSet(Event, frozen=True, tag="Teamed"):
    """These seats move to these teams. `picked` says that somebody chose them."""

    teams: dict[SeatId, int | None]
    picked: bool = False

    def apply(self, room: Room) -> None:
        for seat, team in self.teams.items():
            room.seats[seat].team = team
            room.seats[seat].picked = self.picked
            if self.picked and team is not None:
                room.seats[seat].last_pick = room.settings.teams, team


class ClassListSet(Event, frozen=True, tag="Listed"):
    """These seats, and no others, are the class list."""

    seats: frozenset[SeatId]

    def apply(self, room: Room) -> None:
        room.class_list = bool(self.seats)
        for seat in room.seats.values():
            seat.listed = seat.id in self.seats


class Released(Event, frozen=True):
    """Whoever held the seat holds it no longer."""

    seat: SeatId
    ban: bool = False

    def apply(self, room: Room) -> None:
        seat = room.seats[self.seat]
        if self.ban and seat.token:
            room.bans.append((seat.token, seat.device) if seat.device else (seat.token,))
        room.set_link(seat, None)
        room.set_token(seat, None)
        seat.device = None
        seat.away_since = 0
        seat.by_card = False
        room.apart.pop(seat.id, None)
        room.leave_tablet(seat.id)
        room.host_votes = {
            voter: choice
            for voter, choice in room.host_votes.items()
            if seat.id not in (voter, choice)
        }
        if room.round:
            room.round.stop_waiting_for(seat.id)
        if room.running:
            room.running.leave_table(seat.id)


class NameBarred(Event, frozen=True, tag="Barred"):
    """A listed name is hidden because its holder was put out, or shown again for a new holder."""

    seat: SeatId
    barred: bool = True

    def apply(self, room: Room) -> None:
        room.seats[self.seat].barred = self.barred
        if room.running and self.seat in room.running.tallies:
            room.running.tallies[self.seat].removed = self.barred


class Removed(Event, frozen=True):
    """A released seat is deleted. Its name is kept only if a report needs it."""

    seat: SeatId

    def apply(self, room: Room) -> None:
        seat = room.seats[self.seat]
        has_played = seat.has_history or (room.match and seat.id in room.match.tallies)
        if has_played and seat.id not in room.merged:
            room.former[seat.id] = seat.full_name or seat.name
        room.set_name(seat, "")
        room.set_card(seat, None)
        room.faces.pop(seat.id, None)
        if room.night:
            room.night.points.pop(seat.id, None)
        room.bots.pop(seat.id, None)
        for hand_set in room.sets.values():
            hand_set.waiting.pop(seat.id, None)
        del room.seats[seat.id]
        if room.match and room.match.sprint:
            room.match.sprint.waiting.pop(seat.id, None)
        if room.running and seat.id in room.running.tallies:
            room.running.tallies[seat.id].removed = True


class Erased(Erasure, frozen=True):
    """A seat's answers are deleted: those of one match, or all of them and its name too."""

    seat: SeatId
    match: int | None = None
    lost: Earnings = Earnings()  # what that one match had earned it

    def apply(self, room: Room) -> None:
        match = room.match
        seat = room.seats.get(self.seat)
        if seat:
            room.take_back(seat, self.lost)
            # The pace and the best scores may be those of whoever used the name.
            seat.pace = None
            seat.paces = {}
            seat.edge = Edge()
            seat.bests = {}
        sets = room.sets.values() if self.match is None else ()
        for record in (match, room.round, room.closed, *sets):
            if record:
                record.erase(self.seat)
        room.former.pop(self.seat, None)
        room.merged.pop(self.seat, None)

    def erase_from(self, record: Record) -> bool:
        is_affected = self.match in (None, match_number_of(record))
        if is_affected:
            record.erase(self.seat)
        return is_affected


class BansLifted(Event, frozen=True):
    """The host has lifted all bans."""

    def apply(self, room: Room) -> None:
        room.bans.clear()


class Deleted(Event, frozen=True):
    """The host has deleted the room."""

    def apply(self, room: Room) -> None:
        room.deleted = True
