"""Who sits at which table.

A table never mixes divisions, nor those who are still in with those who are out.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import count
from math import inf
from typing import NamedTuple

from ...seats import held_back
from ...state import Match, Room, SeatId, number_of
from . import drawing
from .drawing import Table
from .standings import Standings, all_standings


class Group(NamedTuple):
    """Players who may share a table. The groups that matter most sort first."""

    is_out: bool
    is_not_tied: bool
    division: int
    tie: int


class Groups:
    """The group of each seat, in a match as it stands."""

    def __init__(self, room: Room, match: Match) -> None:
        self._room = room
        self.divisions = all_standings(match)
        # Times compare across tables, but a claim at one table would hold up only one of a tie.
        ties = self.divisions[0].state.ties if match.settings.buzzer else []
        self._ties = {seat: number for number, tie in enumerate(ties) for seat in tie}

    def of(self, seat: SeatId) -> Group:
        division = self._room.division_of(seat)
        is_tied = seat in self._ties
        is_out = not (is_tied or self.divisions[division].is_in(seat))
        return Group(is_out, not is_tied, division, self._ties.get(seat, 0))

    def is_one_table(self, group: Group) -> bool:
        is_final = self.divisions[group.division].stage == "final" and not group.is_out
        return is_final or not group.is_not_tied

    def split(self, players: Iterable[SeatId]) -> dict[Group, list[SeatId]]:
        """The players by group. Finalists and those who play off keep a chair while away."""
        finalists = (s for one in self.divisions if one.stage == "final" for s in one.still_in)
        groups = defaultdict(list)
        for seat in dict.fromkeys([*self._ties, *finalists, *players]):
            if seat in self._room.seats:
                groups[self.of(seat)].append(seat)
        return dict(sorted(groups.items()))


def field_of(room: Room) -> list[list[SeatId]]:
    """Who is expected in each division: those on the class list, and anybody else who is here."""
    listed = {seat.id for seat in room.seats.values() if seat.listed and not seat.barred}
    listed -= held_back.without_a_class(room)
    divisions: list[list[SeatId]] = [[] for _ in room.settings.by_division]
    for seat in sorted({*listed, *room.players}, key=number_of):
        divisions[room.division_of(seat)].append(seat)
    return divisions


def first_tables(room: Room, players: Sequence[SeatId]) -> list[Table]:
    """Seed one division by pace. Strangers of whom nothing is known sit in the order of joining."""
    paces = {s: own.mean for s in players if (own := room.seats[s].pace_in(room.topic_of(s)))}
    classes = _classes(room, players)
    quickest_first = sorted(players, key=lambda seat: (paces.get(seat, inf), number_of(seat)))
    if paces or classes:
        return drawing.evenly(quickest_first, classes)
    return drawing.in_order(quickest_first)


def _classes(room: Room, players: Iterable[SeatId]) -> dict[SeatId, str]:
    return {seat: name for seat in players if (name := room.seats[seat].class_name)}


def opening(room: Room, players: Sequence[SeatId]) -> list[Table]:
    """The tables for the first hand. With stages, they are the printed draw less the absent."""
    if not room.settings.stages:
        return first_tables(room, players)
    printed = [first_tables(room, field) for field in field_of(room)]
    tables = []
    added = []
    for division, drawn in enumerate(printed):
        own = drawing.mended(drawn, [one for one in players if room.division_of(one) == division])
        tables += own[: len(drawn)]
        added += own[len(drawn) :]
    return tables + added


def afresh(room: Room, match: Match, players: Sequence[SeatId]) -> list[Table]:
    """Draw all tables by standing.

    Points from different tables decide a competition's cuts, so its tables are made alike. In any
    other match equals meet, which is more fun.
    """
    groups = Groups(room, match)
    tables = []
    for group, members in groups.split(players).items():
        ranked = _best_first(groups.divisions[group.division], members)
        if groups.is_one_table(group):
            tables.append(ranked)
        elif match.settings.stages and not group.is_out:
            tables += drawing.evenly(ranked, _classes(room, ranked))
        else:
            tables += drawing.in_order(ranked)
    return tables


def _best_first(standings: Standings, players: Iterable[SeatId]) -> list[SeatId]:
    """By the points of the whole match, as a stage that is just beginning has none."""

    def key(seat: SeatId) -> tuple[int, int, int]:
        tally = standings.tallies.get(seat)
        return (-tally.score, tally.ms, number_of(seat)) if tally else (0, 0, number_of(seat))

    return sorted(players, key=key)


def kept(room: Room, match: Match, players: Sequence[SeatId]) -> list[Table]:
    """The tables as they are, mended where players have come or gone."""
    groups = Groups(room, match)
    seated: defaultdict[Group, defaultdict[int, Table]] = defaultdict(lambda: defaultdict(list))
    for seat, number in sorted(match.tables.items(), key=lambda one: one[1]):
        seated[groups.of(seat)][number].append(seat)
    numbered: dict[int, Table] = {}
    added = []
    for group, members in groups.split(players).items():
        before = {n: table for n, table in seated[group].items() if n not in numbered}
        if groups.is_one_table(group):
            tables = [members]
        else:
            tables = drawing.mended(list(before.values()), members)
        numbered |= {n: table for n, table in zip(before, tables, strict=False) if table}
        added += tables[len(before) :]
    free = (number for number in count() if number not in numbered)
    numbered |= dict(zip(free, added, strict=False))
    if not match.settings.stages:  # Nothing was printed, and the first table is the top one.
        return [numbered[number] for number in sorted(numbered)]
    return [numbered.get(number, []) for number in range(max(numbered, default=-1) + 1)]


def for_latecomer(room: Room, match: Match, seat: SeatId) -> int:
    """The last table of the seat's group that has a free place, or else its last, or a new one."""
    groups = Groups(room, match)
    own = groups.of(seat)
    sizes = Counter(table for other, table in match.tables.items() if groups.of(other) == own)
    with_room = [table for table, size in sizes.items() if size < drawing.MOST]
    return max(with_room or sizes, default=max(match.tables.values(), default=-1) + 1)
