"""Who may ask for what, and which rule answers."""

from collections.abc import Callable
from typing import Any

from . import commands as c
from . import hosting, racing, roster, seating, teams
from .event import Event
from .refusal import Refusal
from .room import Ms, Room, SeatId

Guard = Callable[[Room, SeatId, Ms], None]
Rule = Callable[[Room, Any, SeatId, Ms], list[Event]]

PLAYING_HOST_AWAY = 30_000
TEACHER_AWAY = 300_000


def decide(room: Room, command: c.Command, by: SeatId, now: Ms) -> list[Event]:
    """The events that follow from `command`, or a `Refusal`. The room is left as it is."""
    if room.deleted:
        raise Refusal("no_such_room", "This room has been deleted.")
    guard, rule = _RULES[type(command)]
    guard(room, by, now)
    return rule(room, command, by, now)


def stand_in_at(room: Room) -> Ms | None:
    """When any player may move the match on for its absent host."""
    host = room.seats[room.host]
    if host.link:
        return None
    return host.away_since + (PLAYING_HOST_AWAY if host.plays else TEACHER_AWAY)


def anybody(room: Room, by: SeatId, now: Ms) -> None:
    pass


def player(room: Room, by: SeatId, now: Ms) -> None:
    seat = room.seats.get(by)
    if not (seat and seat.plays and seat.token):
        raise Refusal("not_playing", "Only a player can do that.")


def host(room: Room, by: SeatId, now: Ms) -> None:
    if by != room.host:
        raise Refusal("not_host", "Only the host can do that.")


def host_or_stand_in(room: Room, by: SeatId, now: Ms) -> None:
    allowed_at = stand_in_at(room)
    if allowed_at is None or now < allowed_at or by not in room.present:
        host(room, by, now)


def may_start(room: Room, by: SeatId, now: Ms) -> None:
    """Friends may start without their host. A class never starts without its teacher."""
    guard = host_or_stand_in if room.seats[room.host].plays else host
    guard(room, by, now)


_RULES: dict[type[c.Command], tuple[Guard, Rule]] = {
    c.Join: (anybody, seating.join),
    c.Resume: (anybody, seating.resume),
    c.Leave: (anybody, seating.leave),
    c.StillHere: (anybody, seating.still_here),
    c.ServerGone: (anybody, seating.server_gone),
    c.Credit: (anybody, seating.credit),
    c.Restock: (anybody, racing.restock),
    c.Postpone: (anybody, racing.postpone),
    c.Team: (anybody, teams.pick),
    c.Submit: (player, racing.submit),
    c.TakeHint: (player, racing.take_hint),
    c.SitOut: (player, racing.sit_out),
    c.Ready: (player, racing.ready),
    c.MayStart: (may_start, hosting.can_start),
    c.Start: (may_start, hosting.start),
    c.Next: (host_or_stand_in, hosting.move_on),
    c.Skip: (host, hosting.skip),
    c.Pause: (host, hosting.pause),
    c.AddTime: (host, hosting.add_time),
    c.End: (host, hosting.end),
    c.Configure: (host, hosting.configure),
    c.DeleteRoom: (host, hosting.delete_room),
    c.ClassList: (host, roster.class_list),
    c.Rename: (host, roster.rename),
    c.Remove: (host, roster.remove),
    c.Release: (host, roster.release),
    c.Forget: (host, roster.forget),
    c.LiftBans: (host, roster.lift_bans),
}
