"""Who may send a command. Each guard raises a `Refusal` for anybody else."""

from .refusal import Refusal
from .state import Ms, Room, SeatId

PLAYING_HOST_AWAY = 30_000
TEACHER_AWAY = 300_000


def stand_in_at(room: Room) -> Ms | None:
    """When any player may move the match on for its absent host."""
    host = room.seats[room.host]
    if host.link:
        return None
    if room.running and room.settings.stages and not host.plays:
        return None  # A competition waits for its organiser, even overnight.
    return host.away_since + (PLAYING_HOST_AWAY if host.plays else TEACHER_AWAY)


def runs_without_its_host(room: Room) -> bool:
    """Whether players may start a match while the host is away.

    Friends and parties may, but a class never starts without its teacher. Nor does a room that has
    a class list, or that waits after each hand, unless its host plays.
    """
    if room.settings.occasion == "class":
        return False
    runs_itself = room.settings.reveal_seconds is not None and not room.class_list
    return room.seats[room.host].plays or runs_itself


def stand_in_starts_at(room: Room) -> Ms | None:
    """When any player may start a match for the absent host, or None if nobody may."""
    host = room.seats[room.host]
    if host.link or not runs_without_its_host(room):
        return None
    return host.away_since + PLAYING_HOST_AWAY


def anybody(room: Room, by: SeatId, now: Ms) -> None:
    pass


def player(room: Room, by: SeatId, now: Ms) -> None:
    seat = room.seats.get(by)
    if not (seat and seat.plays and seat.is_held):
        raise Refusal("not_playing", "Only a player can do that.")


def racer(room: Room, by: SeatId, now: Ms) -> None:
    """Allow a player who is in the room's matches, and not away in a set."""
    player(room, by, now)
    if by in room.apart:
        raise Refusal("not_playing", "You are in a set, and not in the match.")


def host(room: Room, by: SeatId, now: Ms) -> None:
    if by != room.host:
        raise Refusal("not_host", "Only the host can do that.")


def host_or_stand_in(room: Room, by: SeatId, now: Ms) -> None:
    _host_or_player_from(stand_in_at(room), room, by, now)


def may_start(room: Room, by: SeatId, now: Ms) -> None:
    _host_or_player_from(stand_in_starts_at(room), room, by, now)


def _host_or_player_from(allowed_at: Ms | None, room: Room, by: SeatId, now: Ms) -> None:
    """Allow the host at any time, and a player who is here from `allowed_at` on."""
    if allowed_at is None or now < allowed_at or by not in room.present:
        host(room, by, now)
