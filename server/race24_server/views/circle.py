"""How a few friends stand against each other: over all their matches, and on the day's hands."""

from collections import Counter
from collections.abc import Iterable

from ..game.matches import scoring
from ..game.modes import mode_of
from ..game.seats import classroom
from ..game.seats.circle import MOST_FRIENDS
from ..game.sight import named
from ..game.state import HandSet, Match, Room, Seat, SeatId
from ..protocol import outgoing as out

_IN_A_TABLE = 30


def friends(room: Room) -> list[Seat]:
    """Nobody in a class or a crowd, or while the ranking is hidden."""
    veterans = [seat for seat in room.seats.values() if seat.matches and not seat.is_bot]
    is_open = not (classroom.is_class(room) or room.settings.hide_ranking)
    return veterans if is_open and 1 < len(veterans) <= MOST_FRIENDS else []


def series(room: Room, matches: Iterable[Match], viewer: SeatId) -> out.Series:
    ahead: Counter[SeatId] = Counter()
    behind: Counter[SeatId] = Counter()
    for match in matches:
        ranked = mode_of(match.settings).places(match) if match.finished else {}
        places = {room.merged.get(seat, seat): place for seat, place in ranked.items()}
        for seat, place in places.items() if viewer in places else ():
            ahead[seat] += places[viewer] < place
            behind[seat] += places[viewer] > place
    return out.Series(
        [
            named(
                out.Friend, room, seat.id, seat.wins, seat.matches, ahead[seat.id], behind[seat.id]
            )
            for seat in sorted(friends(room), key=lambda seat: (-seat.wins, -seat.total))
        ]
    )


def day_table(room: Room, hand_set: HandSet, viewer: SeatId) -> out.DayTable:
    """Those who are through, by hands solved and then by time."""
    runs = {s: run for s, run in hand_set.runs.items() if run.finished_at and s in room.seats}
    merits = sorted(((s, (-run.solved, run.ms)) for s, run in runs.items()), key=lambda one: one[1])
    is_hidden = room.settings.hide_ranking and viewer != room.host
    rows = [
        named(
            *(out.DayResult, room, seat, runs[seat].solved, runs[seat].ms),
            *(None if is_hidden else place, room.seats[seat].days_running),
        )
        for index, (seat, place) in enumerate(scoring.shared_places(merits).items())
        if seat == viewer or (index < _IN_A_TABLE and not is_hidden)
    ]
    return out.DayTable(hand_set.id, rows)
