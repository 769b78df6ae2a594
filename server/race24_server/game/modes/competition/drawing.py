"""Dividing players into tables of three and four."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import ceil

from ...state import SeatId

Table = list[SeatId]

FEWEST = 3
MOST = 4
_NO_FIT = (1, 2, 5)  # head counts that threes and fours cannot make
_SWAPS_TRIED = 100


def _fewest_tables(players: int) -> int:
    return 1 if players in _NO_FIT else ceil(players / MOST)


def in_order(players: Sequence[SeatId]) -> list[Table]:
    """Divide the players, in their order, into tables of four and then of three.

    >>> [len(table) for table in in_order("abcdefghij")]
    [4, 3, 3]
    """
    tables = []
    rest = list(players)
    for remaining in range(_fewest_tables(len(players)), 0, -1):
        size = ceil(len(rest) / remaining)
        tables.append(rest[:size])
        del rest[:size]
    return tables


def evenly(best_first: Sequence[SeatId], classes: Mapping[SeatId, str]) -> list[Table]:
    """Deal the players back and forth, so that all tables are alike, and part the classmates.

    >>> ["".join(table) for table in evenly("abcdefgh", {})]
    ['adeh', 'bcfg']
    """
    sizes = [len(table) for table in in_order(best_first)]
    tables: list[Table] = [[] for _ in sizes]
    waiting = iter(best_first)
    for turn in range(max(sizes, default=0)):
        for table, size in list(zip(tables, sizes, strict=True))[:: -1 if turn % 2 else 1]:
            if turn < size:
                table.append(next(waiting))
    while _part_classmates(tables, best_first, classes):
        pass
    return tables


def _part_classmates(
    tables: list[Table], best_first: Sequence[SeatId], classes: Mapping[SeatId, str]
) -> bool:
    """Swap players of nearly equal rank where that leaves fewer classmates together.

    Return whether anybody was moved.
    """
    table_of = {seat: table for table in tables for seat in table}
    sizes = Counter(classes[seat] for seat in best_first if seat in classes)

    def classmates(seat: SeatId, table: Table, without: SeatId) -> int:
        own = classes.get(seat)
        return sum(classes.get(one) == own for one in table if one != without) if own else 0

    has_moved = False
    for rank, seat in enumerate(best_first):
        home = table_of[seat]
        together = classmates(seat, home, seat)
        if not together or together < sizes[classes[seat]] // len(tables):
            continue
        near = range(max(rank - _SWAPS_TRIED, 0), min(rank + _SWAPS_TRIED, len(best_first)))
        for other in (best_first[at] for at in sorted(near, key=lambda at: abs(at - rank))):
            away = table_of[other]
            if away is home or classes.get(other) == classes[seat]:
                continue
            before = together + classmates(other, away, other)
            if classmates(seat, away, other) + classmates(other, home, seat) < before:
                home[home.index(seat)] = other
                away[away.index(other)] = seat
                table_of[seat] = away
                table_of[other] = home
                has_moved = True
                break
    return has_moved


def mended(before: Sequence[Table], players: Sequence[SeatId]) -> list[Table]:
    """Seat these players with few moves from the tables in `before`, which keep their indexes.

    A table that is given up is left empty.

    >>> ["".join(table) for table in mended(["abcd", "efgh", "ijk"], "abcdeijkz")]
    ['abc', 'ezd', 'ijk']
    """
    wanted = set(players)
    tables = [[seat for seat in table if seat in wanted] for table in before]
    fewest = _fewest_tables(len(players))
    fullest_first = sorted(range(len(tables)), key=lambda index: -len(tables[index]))
    count = min(max(sum(map(bool, tables)), fewest), max(len(players) // FEWEST, fewest))
    for index in fullest_first[count:]:
        tables[index] = []
    added: list[Table] = [[] for _ in range(count - len(tables))]
    used = [*(tables[index] for index in sorted(fullest_first[:count])), *added]
    for table in used if count > 1 else ():
        del table[MOST:]
    seated = {seat for table in used for seat in table}
    for seat in players:
        if seat not in seated:
            min(reversed(used), key=len).append(seat)
    while count > 1 and len(short := min(used, key=len)) < FEWEST:
        short.append(max(reversed(used), key=len).pop())
    return tables + added
