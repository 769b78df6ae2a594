"""A match whose servers were all away is paused as of then, until its players are back."""

from ..commands import Interrupt
from ..events import Event
from ..events.matches import Interrupted, Unpaused
from ..moments import in_ms
from ..state import Match, Ms, Outage, Room, SeatId
from .running import unpause

ABANDONED_AFTER = 3_600_000
"""A match that nobody has come back to for this long was abandoned, and gets no time back."""


def interrupt(room: Room, command: Interrupt, by: SeatId, now: Ms) -> list[Event]:
    """Pause the match as of when its servers stopped, if all of them did."""
    match = room.running
    if not (match and room.present and room.servers.keys() <= set(command.servers)):
        return []
    if room.paused_at is not None:
        return [Interrupted(room.paused_at, tuple(room.present))] if room.outage else []
    at = min(max(command.since, _last_seen_running(room, match)), now)
    return [Interrupted(at, tuple(room.present))] if now < at + ABANDONED_AFTER else []


def _last_seen_running(room: Room, match: Match) -> Ms:
    """The latest moment at which the log shows a server at work, maybe after its last heartbeat."""
    moments = [match.started_at, room.closed.closed_at if room.closed else 0]
    if round_ := room.round:
        moments.append(round_.opens_at - in_ms(match.settings.countdown_seconds))
        moments += (round_.started_at + answer.ms + 1 for answer in round_.answers.values())
        moments += (round_.started_at + hold.claimed_ms + 1 for hold in round_.holds.values())
    runs = match.sprint.runs.values() if match.sprint else ()
    return max(moments + [run.open.started_at for run in runs if run.open])


def tick(room: Room, outage: Outage, now: Ms) -> list[Event]:
    """End the outage's pause once it is due. An abandoned match gets no time back."""
    if now < next_tick(room, outage):
        return []
    return [Unpaused(0)] if outage.ends_at is None else unpause(room, now)


def next_tick(room: Room, outage: Outage) -> Ms:
    return outage.ends_at or (room.paused_at or 0) + ABANDONED_AFTER
