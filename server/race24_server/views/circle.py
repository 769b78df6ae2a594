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

_MOST_ROWS = 30


def friends(room: Room) -> list[Seat]:
    """Return the seats to compare: none in a class or a crowd, or while the ranking is hidden."""
    veterans = [seat for seat in room.seats.values() if seat.matches and not seat.is_bot]
    is_open = not (classroom.is_class(room) or room.settings.hide_ranking)
    return veterans if is_open and 1 < len(veterans) <= MOST_FRIENDS else []


def series(room: Room, matches: Iterable[Match], viewer: SeatId) -> out.Series:
    """List the friends, with how often the viewer finished ahead of and behind each."""
    ahead: Counter[SeatId] = Counter()
    behind: Counter[SeatId] = Counter()
    for match in matches:
        ranked = mode_of(match.settings).places(match) if match.finished else {}
        worst_first = reversed(ranked.items())  # Of two names of one player, the better counts.
        places = {room.merged.get(seat, seat): place for seat, place in worst_first}
        if viewer not in places:
            continue
        for seat, place in places.items():
            if places[viewer] < place:
                ahead[seat] += 1
            elif places[viewer] > place:
                behind[seat] += 1
    best_first = sorted(friends(room), key=lambda seat: (-seat.wins, -seat.total))
    rows = [
        named(out.Friend, room, one.id, one.wins, one.matches, ahead[one.id], behind[one.id])
        for one in best_first
    ]
    return out.Series(rows)


def day_table(
    room: Room, hand_set: HandSet, viewer: SeatId, earlier: int | None = None
) -> out.DayTable:
    """Rank those who have finished the day's hands, by hands solved and then by time."""
    merits = {
        seat: (-run.solved, run.ms)
        for seat, run in hand_set.runs.items()
        if run.finished_at and seat in room.seats
    }
    places = scoring.shared_places(sorted(merits.items(), key=lambda one: one[1]))
    is_hidden = room.settings.hide_ranking and viewer != room.host
    rows = []
    for index, (seat, place) in enumerate(places.items()):
        if seat == viewer or (index < _MOST_ROWS and not is_hidden):
            run = hand_set.runs[seat]
            shown_place = None if is_hidden else place
            days = run.days_running
            rows.append(named(out.DayResult, room, seat, run.solved, run.ms, shown_place, days))
    return out.DayTable(hand_set.id, rows, hand_set.day or 0, earlier)
