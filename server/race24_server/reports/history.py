"""All of a room's matches, and its all-time standings."""

from ..game.levelling import pace
from ..game.state import Match, Room, Seat, is_bot
from ..protocol.bodies import AllTime, Entrant, PastMatch, RemovedPlayer, RoomHistory


def history(room: Room, matches: list[Match]) -> RoomHistory:
    people = (seat for seat in room.seats.values() if not seat.is_bot)
    best_first = sorted(people, key=lambda seat: (-seat.total, -seat.wins))
    veterans = [seat for seat in best_first if seat.matches]
    entrants = [seat for seat in best_first if seat.listed] if room.class_list else veterans
    return RoomHistory(
        matches=[_past(room, match) for match in reversed(matches)],
        standings=[
            AllTime(s.id, s.full_name or s.name, s.total, s.matches, s.wins) for s in veterans
        ],
        removed=[
            RemovedPlayer(seat, name) for seat, name in room.former.items() if not is_bot(seat)
        ],
        entrants=[_entrant(room, seat) for seat in entrants],
    )


def _entrant(room: Room, seat: Seat) -> Entrant:
    known = seat.pace or seat.pace_in(room.settings.topic)
    pace_ms = pace.typical_ms(known) if known else None
    name = seat.full_name or seat.name
    return Entrant(seat.id, name, seat.total, seat.matches, seat.wins, pace_ms)


def _past(room: Room, match: Match) -> PastMatch:
    return PastMatch(
        match=match.number,
        started_at=match.started_at,
        mode=match.settings.mode,
        rounds=match.played,
        players=len({room.merged.get(seat, seat) for seat in match.tallies if not is_bot(seat)}),
        champion=", ".join(filter(None, map(room.full_name_of, match.champions))) or None,
    )
