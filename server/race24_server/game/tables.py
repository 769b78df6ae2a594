"""The mode `tables`: who races whom."""

from collections import Counter
from collections.abc import Iterable, Sequence

from .event import Event
from .match_events import Tabled
from .room import Match, Room, SeatId, Tally

HEAT = 3  # hands
SIZES = (3, 4)
_NO_FIT = (1, 2, 5)  # head counts that threes and fours cannot make


def split(players: Sequence[SeatId]) -> list[list[SeatId]]:
    """Tables of four, then of three, in the players' order.

    >>> [len(table) for table in split("abcdefghij")]
    [4, 3, 3]
    """
    count = 1 if len(players) in _NO_FIT else -(-len(players) // 4)
    tables, rest = [], list(players)
    for remaining in range(count, 0, -1):
        size = -(-len(rest) // remaining)
        tables.append(rest[:size])
        del rest[:size]
    return tables


def members(match: Match) -> list[list[SeatId]]:
    """Who sits at each table, the top one first."""
    tables: list[list[SeatId]] = [[] for _ in range(max(match.tables.values(), default=-1) + 1)]
    for seat, table in match.tables.items():
        tables[table].append(seat)
    return tables


def for_next_hand(match: Match, players: Iterable[SeatId]) -> list[Event]:
    """A new heat draws all tables by standing. Within one, the upper tables stay if they can."""
    new_heat = match.played % HEAT == 0
    unseated = dict.fromkeys(sorted(players, key=lambda seat: _standing(match, seat)))
    tables = []
    for table in () if new_heat else members(match):
        staying = [seat for seat in table if seat in unseated]
        if len(staying) not in SIZES or len(unseated) - len(staying) in _NO_FIT:
            break
        tables.append(staying)
        for seat in staying:
            del unseated[seat]
    tables += split(list(unseated))
    drawn = {seat: number for number, table in enumerate(tables) for seat in table}
    moves = {
        seat: drawn.get(seat)
        for seat in match.tables | drawn
        if drawn.get(seat) != match.tables.get(seat)
    }
    return [Tabled(moves, new_heat)] if moves or new_heat else []


def for_newcomer(room: Room, seat: SeatId) -> list[Event]:
    """In mid-round, the lowest table with a free place, or else the last. Never the final."""
    match = room.running
    if not (match and room.round and match.settings.mode == "tables") or seat in match.tables:
        return []
    sizes = Counter(match.tables.values())
    with_room = (table for table, size in sizes.items() if table and size < max(SIZES))
    return [Tabled({seat: max(with_room, default=max(sizes, default=0))})]


def is_final(match: Match, number: int) -> bool:
    """Whether the round with this number is in the last heat."""
    return (number - 1) // HEAT == ((match.settings.rounds or 1) - 1) // HEAT


def champion(match: Match) -> SeatId | None:
    """The best of the last heat at the highest table that has anybody left."""

    def merit(seat: SeatId) -> tuple[int, ...]:
        tally = match.tallies[seat]
        return match.tables[seat], -tally.heat_score, tally.heat_ms, *_standing(match, seat)

    return min((seat for seat in match.tables if seat in match.tallies), key=merit, default=None)


def _standing(match: Match, seat: SeatId) -> tuple[int, int]:
    tally = match.tallies.get(seat) or Tally(None)
    return -tally.score, tally.ms
