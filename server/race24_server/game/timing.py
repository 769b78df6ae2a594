"""What happens by itself: hands are dealt and closed, matches finish and sets fall due.

Every moment follows from the room alone, so each server works out the same one.
"""

from .events import Event
from .matches import outages, queue
from .modes import mode_of
from .moments import earliest
from .runs import homework
from .state import Ms, Room


def tick(room: Room, now: Ms, hold_until: Ms = 0) -> list[Event]:
    """The events that are due. Apply them and ask again, until there are none.

    Nothing closes before `hold_until`, which gives other servers time to store their answers.
    """
    if room.sets or room.apart:
        due = homework.tick(room, now)
        if due:
            return due
    if room.next_game_at is not None:
        return queue.tick(room, room.next_game_at, now)
    if room.outage:
        return outages.tick(room, room.outage, now)
    match = room.running
    if match is None or room.paused_at is not None:
        return []
    return mode_of(match.settings).pacing.tick(room, match, now, hold_until)


def next_tick(room: Room, now: Ms, hold_until: Ms = 0) -> Ms | None:
    """When to call `tick` again, if nothing else happens first."""
    match = room.running
    for_sets = homework.next_tick(room, now) if room.sets else None
    if room.next_game_at is not None:
        return earliest(for_sets, queue.next_tick(room, room.next_game_at))
    if room.outage:
        return earliest(for_sets, outages.next_tick(room, room.outage))
    if match is None or room.paused_at is not None:
        return for_sets
    due = mode_of(match.settings).pacing.next_tick(room, match, now, hold_until)
    return earliest(due, for_sets) if for_sets else due
