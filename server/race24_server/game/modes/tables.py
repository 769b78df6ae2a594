"""Tables: players race in threes and fours, drawn again by standing after each heat.

The last three hands are a final for the best. A match of three hands or fewer has none.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from math import ceil, inf

from ..events import Event
from ..events.base import match_of
from ..matches import scoring
from ..mode import Mode, Traits
from ..parts import ModePart, Stage
from ..rounds.together import Together
from ..sight import Sight, all_or_none, shown_name, stage
from ..state import Match, ModeState, Ms, Room, SeatId, Tally, number_of

HEAT_HANDS = 3
TABLE_SIZES = (3, 4)
_NO_FIT = (1, 2, 5)  # head counts that threes and fours cannot make

FINALIST_AWAY = 60_000
"""Somebody who has earned a place in the final gets it unless they left this long before."""


class Heat(ModeState):
    """The current heat: a few hands for which the tables stay together."""

    first: int = 1  # the number of its first round
    before: dict[SeatId, tuple[int, Ms]] = {}  # each scorer's score and time as the heat began
    finalists: list[SeatId] | None = None  # in the last heat; empty if too few had scored

    def erase(self, seat: SeatId) -> None:
        self.before.pop(seat, None)
        if self.finalists and seat in self.finalists:
            self.finalists.remove(seat)


class TablesField(ModePart):
    """The state of a `tables` match that everybody sees: the top table, and the final."""

    stage: Stage | None
    """The finalists and their points in the final. It is `null` unless a final has begun."""
    top_table: list[str]
    """The names at the top table. It is empty when this viewer may not see them."""
    is_last_heat: bool
    """Whether this heat is the last, so that the tables will not be drawn again."""


class TablesSeat(ModePart):
    """Your own state in a `tables` match."""

    mates: list[str]
    """The names of the others at your table. It is empty while the ranking is hidden."""
    before_final: int | None
    """The points that you had when the final began, or `null` if you are not a finalist."""


class SeatsMoved(Event, frozen=True, tag="Tabled"):
    """These seats move to these tables. None takes a seat away from its table."""

    tables: dict[SeatId, int | None]
    new_heat: bool = False
    finalists: tuple[SeatId, ...] | None = None

    def apply(self, room: Room) -> None:
        match = match_of(room)
        for seat, table in self.tables.items():
            if table is None:
                match.leave_table(seat)
            else:
                match.sit_at(seat, table)
        if self.new_heat:
            match.mode_state = self._new_heat(match)

    def _new_heat(self, match: Match) -> Heat:
        before = {
            seat: (tally.score, tally.ms) for seat, tally in match.tallies.items() if tally.score
        }
        heat = Heat(first=match.played + 1, before=before)
        if self.finalists is not None:
            heat.finalists = list(self.finalists)
        elif match.played and _hands_before_the_final(match) <= 0:
            # Format 1 did not log the finalists. They were whoever sat at the top table.
            heat.finalists = [seat for seat, table in match.tables.items() if table == 0]
        return heat


class Tables(Mode):
    name = "tables"
    traits = Traits(head_to_head=True, buzzes=True)
    paced_by = Together
    events = (SeatsMoved,)
    state = Heat
    parts = (TablesField, TablesSeat)

    def before_deal(
        self, room: Room, match: Match, players: Sequence[SeatId], now: Ms
    ) -> list[Event]:
        """A new heat draws all tables by standing. Finalists keep theirs, here or not."""
        heat = _heat(match)
        new_finalists = None
        if heat.finalists is None and _is_final_due(match, now):
            new_finalists = _choose_finalists(room, match, players, now)
        elif not players:
            return []
        new_heat = new_finalists is not None or _is_heat_due(match)
        finalists = [seat for seat in new_finalists or heat.finalists or () if seat in room.seats]
        others = _by_standing(match, (seat for seat in players if seat not in finalists))
        current = [] if new_heat else match.table_members()
        if not match.played and (seeded := _seeded(room, others)):
            tables = seeded
        elif finalists:
            tables = [finalists, *_keeping_tables(current[1:], others)]
        else:
            tables = _keeping_tables(current, others)
        drawn = {seat: number for number, table in enumerate(tables) for seat in table}
        moves = {
            seat: drawn.get(seat)
            for seat in match.tables | drawn
            if drawn.get(seat) != match.tables.get(seat)
        }
        return [SeatsMoved(moves, new_heat, new_finalists)] if moves or new_heat else []

    def before_arrival(self, room: Room, match: Match, seat: SeatId, now: Ms) -> list[Event]:
        """Seat somebody who comes in mid-round at the lowest table with a free place.

        If there is none, they join the last table. Only a finalist is seated at the final.
        """
        if not room.round or seat in match.tables:
            return []
        finalists = self.finalists(match)
        if seat in finalists:
            return [SeatsMoved({seat: 0})]
        sizes = Counter(match.tables.values())
        with_room = (table for table, size in sizes.items() if table and size < max(TABLE_SIZES))
        last = max(*sizes, 1 if finalists else 0, 0)
        return [SeatsMoved({seat: max(with_room, default=last)})]

    def points(self, match: Match, seat: SeatId, place: int, helped: bool) -> int:
        return scoring.points_for_place(place, helped)

    def last_round(self, match: Match) -> int | None:
        heat = _heat(match)
        rounds = match.settings.rounds or 0
        return rounds if heat.finalists is None else min(rounds, heat.first + HEAT_HANDS - 1)

    def is_out_of_time(self, match: Match, now: Ms) -> bool:
        """The clock never ends a match with a final. It starts the final, which is played out."""
        return not _has_final(match) and super().is_out_of_time(match, now)

    def finalists(self, match: Match) -> Sequence[SeatId]:
        return _heat(match).finalists or ()

    def contenders(self, match: Match) -> Collection[SeatId] | None:
        return self._scores_in_final(match) or None

    def _scores_in_final(self, match: Match) -> dict[SeatId, int]:
        tallies = ((seat, match.tallies.get(seat)) for seat in self.finalists(match))
        return {
            seat: tally.score - _score_before_the_heat(match, seat)
            for seat, tally in tallies
            if tally and not tally.removed
        }

    def shared_part(self, room: Room, match: Match, sight: Sight) -> TablesField:
        final = self._scores_in_final(match)
        # Before the final, a slow pupil may sit at the top table, and be the one without a tick.
        is_named = not match.finished and (bool(final) or not sight.front_only)
        top_table = _names_at(room, match, 0) if is_named else []
        is_last = _heat(match).finalists is not None or not _has_final(match)
        return TablesField(
            stage=stage(room, sight, len(final), final) if final else None,
            top_table=all_or_none(room, sight, top_table),
            is_last_heat=is_last and match.mode_state is not None,
        )

    def own_part(self, room: Room, match: Match, sight: Sight, seat: SeatId) -> TablesSeat:
        mates = []
        if sight.table is not None and sight.sees_ranking and not sight.front_only:
            mates = _names_at(room, match, sight.table, without=seat)
        is_finalist = seat in self.finalists(match)
        return TablesSeat(mates, _score_before_the_heat(match, seat) if is_finalist else None)

    def final_scores(self, match: Match) -> dict[SeatId, int]:
        """A final decides only if it was played to its end, and somebody scored in it."""
        scores = self._scores_in_final(match)
        if match.played != self.last_round(match) or not any(scores.values()):
            return {}

        def rank(seat: SeatId) -> tuple[int, Ms, tuple[int, int]]:
            _, ms_before = _heat(match).before.get(seat, (0, 0))
            ms_in_final = match.tallies[seat].ms - ms_before
            return -scores[seat], ms_in_final, _standing(match, seat)

        return {seat: scores[seat] for seat in sorted(scores, key=rank)}

    def rank(self, match: Match) -> dict[SeatId, int]:
        """Whoever played the final stands above the rest, who had easier rivals meanwhile."""
        by_points = scoring.places(match)
        final = list(self.final_scores(match))
        merits: list[tuple[SeatId, object]] = [(seat, seat) for seat in final]
        merits += ((seat, place) for seat, place in by_points.items() if seat not in final)
        return scoring.shared_places(merits) if final else by_points


def _heat(match: Match) -> Heat:
    return match.mode_state or Heat()


def _score_before_the_heat(match: Match, seat: SeatId) -> int:
    score, _ = _heat(match).before.get(seat, (0, 0))
    return score


def _names_at(room: Room, match: Match, table: int, without: SeatId = "") -> list[str]:
    names = (shown_name(room, seat) for seat in match.members_of(table) if seat != without)
    return list(filter(None, names))


def _has_final(match: Match) -> bool:
    return (match.settings.rounds or 0) > HEAT_HANDS


def _hands_before_the_final(match: Match) -> int:
    return (match.settings.rounds or 0) - HEAT_HANDS - match.played


def _is_heat_due(match: Match) -> bool:
    """Whether an ordinary heat begins now. None begins for just one hand before the final."""
    if not match.played:
        return True
    heat = _heat(match)
    is_played_out = match.played + 1 - heat.first >= HEAT_HANDS
    return is_played_out and heat.finalists is None and _hands_before_the_final(match) > 1


def _is_final_due(match: Match, now: Ms) -> bool:
    """The final is due when three hands are left, or only the time for three at this pace."""
    if not (match.played and _has_final(match)):
        return False
    if match.ends_at and match.settings.minutes:
        ms_left = match.ends_at - now
        ms_used = match.settings.minutes * 60_000 - ms_left
        if ms_left * match.played <= HEAT_HANDS * ms_used:
            return True
    return _hands_before_the_final(match) <= 0


def _choose_finalists(
    room: Room, match: Match, players: Sequence[SeatId], now: Ms
) -> tuple[SeatId, ...]:
    """The players of the top table. If there are other tables, a finalist must have scored."""
    seats = (room.seats[seat] for seat in match.tallies if seat in room.seats)
    just_left = (
        seat.id for seat in seats if not seat.link and now < seat.away_since + FINALIST_AWAY
    )
    candidates = dict.fromkeys([*players, *just_left])
    tables = split(_by_standing(match, candidates))
    if not tables:
        return ()
    finalists = tuple(seat for seat in tables[0] if room.score_of(seat) or len(tables) == 1)
    return finalists if len(finalists) > 1 else ()


def _seeded(room: Room, players: list[SeatId]) -> list[list[SeatId]]:
    """The first tables, dealt back and forth from the quickest down. None if no pace is known."""
    topic = room.settings.topic
    known = {one: own.mean for one in players if (own := room.seats[one].pace_in(topic))}
    if not known:
        return []
    waiting = sorted(players, key=lambda seat: known.get(seat, inf))
    sizes = [len(table) for table in split(players)]
    tables: list[list[SeatId]] = [[] for _ in sizes]
    for turn in range(max(sizes)):
        for table, size in list(zip(tables, sizes, strict=True))[:: -1 if turn % 2 else 1]:
            if turn < size:
                table.append(waiting.pop(0))
    return tables


def _keeping_tables(before: list[list[SeatId]], players: list[SeatId]) -> list[list[SeatId]]:
    """Seat these players, keeping the tables in `before` from the top down while they fit."""
    tables = []
    unseated = dict.fromkeys(players)
    for table in before:
        staying = [seat for seat in table if seat in unseated]
        if len(staying) not in TABLE_SIZES or len(unseated) - len(staying) in _NO_FIT:
            break
        tables.append(staying)
        for seat in staying:
            del unseated[seat]
    return tables + split(list(unseated))


def split(players: Sequence[SeatId]) -> list[list[SeatId]]:
    """Divide the players, in their order, into tables of four and then of three.

    >>> [len(table) for table in split("abcdefghij")]
    [4, 3, 3]
    """
    count = 1 if len(players) in _NO_FIT else ceil(len(players) / max(TABLE_SIZES))
    tables = []
    rest = list(players)
    for remaining in range(count, 0, -1):
        size = ceil(len(rest) / remaining)
        tables.append(rest[:size])
        del rest[:size]
    return tables


def _by_standing(match: Match, players: Iterable[SeatId]) -> list[SeatId]:
    return sorted(players, key=lambda seat: (_standing(match, seat), number_of(seat)))


def _standing(match: Match, seat: SeatId) -> tuple[int, int]:
    """The sort key for the match so far: most points first, then least time."""
    tally = match.tallies.get(seat) or Tally(None)
    return -tally.score, tally.ms
