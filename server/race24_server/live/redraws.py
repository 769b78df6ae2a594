"""Which parts of the view an event can change.

An event that is not listed here has every view drawn afresh. That is always right, and costs time
in step with the room. So the events that come once for each player are listed.
"""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from ..game.events import Event, claims, matches, rounds, runs, seats, sets
from ..game.state import Room, SeatId


class Redraw(NamedTuple):
    """The parts of the views that have to be drawn again."""

    shared: tuple[str, ...] = ()
    seats: Iterable[SeatId] = ()  # Their sights and all their own parts are looked at again.
    own: tuple[str, ...] = ()  # These are drawn for every seat.
    keeps_ranking: bool = True


_NOTHING = Redraw()
_ROUND_PARTS = ("phase", "countdown", "deal", "lead", "result", "mode")


def _nothing(event: Event, room: Room) -> Redraw:
    return _NOTHING


def _its_seat(event: Any, room: Room) -> Redraw:
    return Redraw(seats=(event.seat,))


def _turn_closed(event: Any, room: Room) -> Redraw:
    return Redraw(seats=(event.seat,), keeps_ranking=bool(event.set))


def _answered(event: rounds.Answered, room: Room) -> Redraw:
    has_lead = room.round and room.round.handicaps
    return Redraw(("lead",) if has_lead else (), (event.seat,), keeps_ranking=False)


def _closed(event: rounds.Closed, room: Room) -> Redraw:
    scorers = [seat for seat, points in event.points if points]
    own = ("mine", "me") if room.match and room.match.tables else ("mine",)
    return Redraw(_ROUND_PARTS, scorers, own, keeps_ranking=False)


def _dealt(event: rounds.Dealt, room: Room) -> Redraw:
    is_personal = room.settings.handicap or (room.match and room.match.tables)
    own = ("mine", "me") if is_personal else ("mine",)
    return Redraw(_ROUND_PARTS, own=own, keeps_ranking=False)


def _retimed(event: rounds.RoundRetimed, room: Room) -> Redraw:
    return Redraw(_ROUND_PARTS, own=("mine",) if room.settings.buzzer else ())


def _its_table(event: Any, room: Room) -> Redraw:
    if room.match and event.seat in room.match.tables:
        return Redraw(seats=room.match.members_of(room.match.tables[event.seat]))
    return Redraw(own=("mine",))


def _came_or_went(event: Any, room: Room) -> Redraw:
    """Redraw for a seat's coming or going. One that joins a round changes the ranking."""
    is_named = event.seat == room.host or (room.match and room.match.rematch)
    shared = ("room", "mode") if is_named else ("mode",)
    return Redraw(shared, (event.seat,), keeps_ranking=room.round is None)


def _runs_begun(event: runs.RunsBegun, room: Room) -> Redraw:
    return Redraw(seats=event.seats, keeps_ranking=False)


def _teams_set(event: seats.TeamsSet, room: Room) -> Redraw:
    return Redraw(seats=event.teams)


def _face_chosen(event: seats.FaceChosen, room: Room) -> Redraw:
    return Redraw(("room", "lead", "result", "finished", "mode"), (event.seat,))


def _rematch_called(event: matches.RematchCalled, room: Room) -> Redraw:
    return Redraw(("room",))


REDRAWS: dict[type[Event], Callable[[Any, Room], Redraw]] = {
    rounds.Dealt: _dealt,
    rounds.RoundRetimed: _retimed,
    rounds.Answered: _answered,
    rounds.Closed: _closed,
    rounds.Hinted: _its_seat,
    rounds.SatOut: _its_seat,
    rounds.Buzzed: _nothing,
    rounds.HandHeld: _its_table,
    rounds.HandFreed: _its_table,
    rounds.WayFound: _its_seat,
    rounds.PlayerReady: _its_seat,
    runs.RunsBegun: _runs_begun,
    runs.TurnDealt: _its_seat,
    runs.TurnClosed: _turn_closed,
    runs.TurnHinted: _its_seat,
    runs.TurnRestarted: _its_seat,
    runs.TurnInterrupted: _nothing,
    sets.SetEntered: _came_or_went,
    sets.SetLeft: _came_or_went,
    seats.Arrived: _came_or_went,
    seats.Left: _came_or_went,
    seats.SeatAdded: _nothing,
    seats.Claimed: _its_seat,
    seats.TeamsSet: _teams_set,
    seats.FaceChosen: _face_chosen,
    seats.DelayCredited: _nothing,
    seats.PacesEstimated: _nothing,
    seats.EdgesEstimated: _nothing,
    seats.TabletShared: _nothing,
    seats.Knocked: _nothing,
    claims.ClaimBegun: _nothing,
    matches.HandsAdded: _nothing,
    matches.RematchCalled: _rematch_called,
}
