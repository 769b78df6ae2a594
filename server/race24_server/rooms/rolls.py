"""The lists of who is in a room."""

from itertools import islice

from msgspec import Struct

from ..game.room import Room, SeatId
from .peer import Message


class _Row(Struct, gc=False):
    """A class's roll goes out twice a second, and these are cheaper to make than dicts."""

    id: SeatId
    name: str
    present: bool
    listed: bool
    claimed: bool
    team: int | None
    table: int | None
    score: int
    place: int | None
    status: str | None


def for_host(room: Room, places: dict[SeatId, int]) -> Message:
    tallies, tables = (room.match.tallies, room.match.tables) if room.match else ({}, {})
    statuses = _statuses(room)
    rows = [
        _Row(
            id=id_,
            name=seat.name,
            present=bool(seat.link),
            listed=seat.listed,
            claimed=bool(seat.token),
            team=seat.team,
            table=tables.get(id_),
            score=tallies[id_].score if id_ in tallies else 0,
            place=places.get(id_),
            status=statuses.get(id_),
        )
        for id_, seat in room.seats.items()
        if seat.name
    ]
    return {"type": "seats", "bans": len(room.bans), "seats": rows}


def _statuses(room: Room) -> dict[SeatId, str]:
    round_ = room.round or room.closed
    if round_ is None:
        return {}
    return (
        dict.fromkeys(round_.racing if room.round else (), "racing")
        | dict.fromkeys(round_.sat_out, "sat_out")
        | dict.fromkeys(round_.answers, "solved")
    )


def for_projector(room: Room) -> Message:
    return {"type": "seats", "seats": latest(room, 60)}


def latest(room: Room, count: int) -> list[Message]:
    newest = list(islice(reversed(room.present.values()), count))
    return [{"id": seat.id, "name": seat.name, "team": seat.team} for seat in reversed(newest)]
