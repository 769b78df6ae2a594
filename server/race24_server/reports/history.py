"""All of a room's matches, and its all-time standings."""

from typing import Any

from ..game.room import Match, Room


def history(room: Room, matches: list[Match]) -> dict[str, Any]:
    veterans = [seat for seat in room.seats.values() if seat.matches]
    return {
        "matches": [
            {
                "match": match.number,
                "started_at": match.started_at,
                "mode": match.settings.mode,
                "rounds": match.played,
                "players": len(match.tallies),
                "champion": room.name_of(match.champion or "") or None,
            }
            for match in reversed(matches)
        ],
        "standings": [
            {"id": s.id, "name": s.name, "total": s.total, "matches": s.matches, "wins": s.wins}
            for s in sorted(veterans, key=lambda seat: (-seat.total, -seat.wins))
        ],
    }
