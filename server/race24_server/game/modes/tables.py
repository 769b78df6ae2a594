"""Tables: players race in threes and fours, drawn again by standing after each heat.

The last three hands are a final for the best. A match of three hands or fewer has none.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from ..events import Event
from ..events.base import match_of
from ..matches import scoring
from ..mode import Mode, Traits
from ..parts import ModePart, Stage
from ..rounds.together import Together
from ..sight import Sight, all_or_none, shown_name, stage
from ..state import Match, ModeState, Ms, Room, SeatId, Tally

HEAT = 3  # hands
SIZES = (3, 4)
_NO_FIT = (1, 2, 5)  # head counts that threes and fours cannot make

FINALIST_AWAY = 60_000
"""Somebody who has earned a place in the final gets it unless they left this long before."""


class Heat(ModeState):
    first: int = 1  # the number of its first round
    before: dict[SeatId, tuple[int, Ms]] = {}  # score and time as it began, unless they were 0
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
    """Seats move to these tables, or with None leave theirs."""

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
            scorers = ((seat, tally) for seat, tally in match.tallies.items() if tally.score)
            heat = match.mode_state = Heat(
                match.played + 1, {s: (t.score, t.ms) for s, t in scorers}
            )
            if self.finalists is not None:
                heat.finalists = list(self.finalists)
            elif _hands_before_the_final(match) <= 0 < match.played:  # as format 1 logged a final
                heat.finalists = [seat for seat, table in match.tables.items() if table == 0]


class Tables(Mode):
    name = "tables"
    traits = Traits()
    paced_by = Together
    events = (SeatsMoved,)
    state = Heat
    parts = (TablesField, TablesSeat)

    def before_deal(
        self, room: Room, match: Match, players: Sequence[SeatId], now: Ms
    ) -> list[Event]:
        """A new heat draws all tables by standing. Finalists keep theirs, here or not."""
        heat = _heat(match)
        chosen = None
        if heat.finalists is None and _is_final_due(match, now):
            chosen = _choose_finalists(room, match, players, now)
        elif not players:
            return []
        is_spent = match.played + 1 - heat.first >= HEAT and _hands_before_the_final(match) > 1
        new_heat = chosen is not None or not match.played or (is_spent and heat.finalists is None)
        top = [seat for seat in chosen or heat.finalists or () if seat in room.seats]
        rest = _by_standing(match, (seat for seat in players if seat not in top))
        before = [] if new_heat else match.table_members()[bool(top) :]
        tables = [top] * bool(top) + _keeping(before, rest)
        drawn = {seat: number for number, table in enumerate(tables) for seat in table}
        moves = {
            seat: drawn.get(seat)
            for seat in match.tables | drawn
            if drawn.get(seat) != match.tables.get(seat)
        }
        return [SeatsMoved(moves, new_heat, chosen)] if moves or new_heat else []

    def before_arrival(self, room: Room, match: Match, seat: SeatId, now: Ms) -> list[Event]:
        """In mid-round, the lowest table with a free place, or else the last. Never the final."""
        if not room.round or seat in match.tables:
            return []
        finalists = self.finalists(match)
        if seat in finalists:
            return [SeatsMoved({seat: 0})]
        sizes = Counter(match.tables.values())
        with_room = (table for table, size in sizes.items() if table and size < max(SIZES))
        last = max(*sizes, 1 if finalists else 0, 0)
        return [SeatsMoved({seat: max(with_room, default=last)})]

    def points(self, match: Match, seat: SeatId, place: int, helped: bool) -> int:
        return scoring.all_who_solve(place, helped)

    def last_round(self, match: Match) -> int | None:
        heat, rounds = _heat(match), match.settings.rounds or 0
        return rounds if heat.finalists is None else min(rounds, heat.first + HEAT - 1)

    def is_out_of_time(self, match: Match, now: Ms) -> bool:
        """The clock brings on the final, which is then played to its end."""
        return not _has_final(match) and super().is_out_of_time(match, now)

    def finalists(self, match: Match) -> Sequence[SeatId]:
        return _heat(match).finalists or ()

    def contenders(self, match: Match) -> Collection[SeatId] | None:
        return self._scores_in_final(match) or None

    def _scores_in_final(self, match: Match) -> dict[SeatId, int]:
        tallies = ((seat, match.tallies.get(seat)) for seat in self.finalists(match))
        return {
            seat: tally.score - _before_the_heat(match, seat)
            for seat, tally in tallies
            if tally and not tally.removed
        }

    def shared_part(self, room: Room, match: Match, sight: Sight) -> TablesField:
        final = self._scores_in_final(match)
        # Before the final, a slow pupil may sit at the top table, and be the one without a tick.
        is_named = not match.finished and (bool(final) or not sight.front_only)
        top = _names_at(room, match, 0) if is_named else []
        is_last = _heat(match).finalists is not None or not _has_final(match)
        return TablesField(
            stage=stage(room, sight, len(final), final) if final else None,
            top_table=all_or_none(room, sight, top),
            is_last_heat=is_last and match.mode_state is not None,
        )

    def own_part(self, room: Room, match: Match, sight: Sight, seat: SeatId) -> TablesSeat:
        mates = []
        if sight.table is not None and sight.sees_ranking and not sight.front_only:
            mates = _names_at(room, match, sight.table, without=seat)
        is_finalist = seat in self.finalists(match)
        return TablesSeat(mates, _before_the_heat(match, seat) if is_finalist else None)

    def final_scores(self, match: Match) -> dict[SeatId, int]:
        """A final decides only if it was played to its end, and somebody scored in it."""
        heat, merits = _heat(match), {}
        for seat in self.finalists(match):
            if (tally := match.tallies.get(seat)) and not tally.removed:
                score, ms = heat.before.get(seat, (0, 0))
                merits[seat] = score - tally.score, tally.ms - ms, *_standing(match, seat)
        scores = {seat: -merits[seat][0] for seat in sorted(merits, key=merits.__getitem__)}
        return scores if match.played == self.last_round(match) and any(scores.values()) else {}

    def places(self, match: Match) -> dict[SeatId, int]:
        return scoring.places(match, first=match.champion)


def _heat(match: Match) -> Heat:
    return match.mode_state or Heat()


def _before_the_heat(match: Match, seat: SeatId) -> int:
    score, _ = _heat(match).before.get(seat, (0, 0))
    return score


def _names_at(room: Room, match: Match, table: int, without: SeatId = "") -> list[str]:
    names = (shown_name(room, seat) for seat in match.members_of(table) if seat != without)
    return list(filter(None, names))


def _has_final(match: Match) -> bool:
    return (match.settings.rounds or 0) > HEAT


def _hands_before_the_final(match: Match) -> int:
    return (match.settings.rounds or 0) - HEAT - match.played


def _is_final_due(match: Match, now: Ms) -> bool:
    """By the clock, it is due when the time left is for three hands at the pace so far."""
    if not (match.played and _has_final(match)):
        return False
    if match.ends_at and match.settings.minutes:
        left = match.ends_at - now
        if left * match.played <= HEAT * (match.settings.minutes * 60_000 - left):
            return True
    return _hands_before_the_final(match) <= 0


def _choose_finalists(
    room: Room, match: Match, players: Sequence[SeatId], now: Ms
) -> tuple[SeatId, ...]:
    """The top table. Where there are others, it takes points to get to it."""
    seats = (room.seats[seat] for seat in match.tallies if seat in room.seats)
    just_left = (
        seat.id for seat in seats if not seat.link and now < seat.away_since + FINALIST_AWAY
    )
    top, *others = split(_by_standing(match, dict.fromkeys([*players, *just_left]))) or [[]]
    finalists = tuple(seat for seat in top if room.score_of(seat) or not others)
    return finalists if len(finalists) > 1 else ()


def _keeping(before: list[list[SeatId]], players: list[SeatId]) -> list[list[SeatId]]:
    """Tables for these players, of which the upper ones are as they were, while that fits."""
    tables, unseated = [], dict.fromkeys(players)
    for table in before:
        staying = [seat for seat in table if seat in unseated]
        if len(staying) not in SIZES or len(unseated) - len(staying) in _NO_FIT:
            break
        tables.append(staying)
        for seat in staying:
            del unseated[seat]
    return tables + split(list(unseated))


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


def _by_standing(match: Match, players: Iterable[SeatId]) -> list[SeatId]:
    return sorted(players, key=lambda seat: _standing(match, seat))


def _standing(match: Match, seat: SeatId) -> tuple[int, int]:
    tally = match.tallies.get(seat) or Tally(None)
    return -tally.score, tally.ms
