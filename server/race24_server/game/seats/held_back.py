"""The names on a competition's list that nobody can take until the host has acted."""

from ..state import Room, SeatId


def without_a_class(room: Room) -> set[SeatId]:
    """Whoever took one of these might start in the wrong division."""
    if len(room.settings.divisions or ()) < 2:
        return set()
    listed = [seat for seat in room.seats.values() if seat.listed]
    classless = {seat.id for seat in listed if not seat.class_name}
    return classless if len(classless) < len(listed) else set()


def put_out(room: Room) -> set[SeatId]:
    """Whoever took one of these would take back the place that the next best has been given."""
    if not (room.running and room.settings.stages):
        return set()
    return {seat for seat, tally in room.running.tallies.items() if tally.removed}
