"""All of a room's matches, and its all-time standings."""

from ..game.state import Match, Room, is_bot
from ..protocol.bodies import AllTime, PastMatch, RemovedPlayer, RoomHistory


def history(room: Room, matches: list[Match]) -> RoomHistory:
    veterans = [seat for seat in room.seats.values() if seat.matches and not seat.is_bot]
    veterans.sort(key=lambda seat: (-seat.total, -seat.wins))
    return RoomHistory(
        matches=[_past(room, match) for match in reversed(matches)],
        standings=[
            AllTime(s.id, s.full_name or s.name, s.total, s.matches, s.wins) for s in veterans
        ],
        removed=[
            RemovedPlayer(seat, name) for seat, name in room.former.items() if not is_bot(seat)
        ],
    )


def _past(room: Room, match: Match) -> PastMatch:
    return PastMatch(
        match=match.number,
        started_at=match.started_at,
        mode=match.settings.mode,
        rounds=match.played,
        players=len({room.merged.get(seat, seat) for seat in match.tallies if not is_bot(seat)}),
        champion=room.full_name_of(match.champion or "") or None,
    )
