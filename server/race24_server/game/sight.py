"""Who may see what. Every part of a view is drawn for a `Sight`, and asks nothing else."""

from collections.abc import Iterable, Mapping
from heapq import nlargest
from itertools import islice
from operator import countOf
from typing import Any, Literal, NamedTuple, TypeVar

from .parts import Finalist, Named, Stage
from .seats import classroom
from .state import Ms, Room, Round, SeatId, is_bot

T = TypeVar("T")
N = TypeVar("N", bound=Named)

Role = Literal["player", "host", "projector", "watcher"]

MOST_NAMES_SHOWN = 12
"""The most names that one list shows."""

_PRIZE_LEADERS_SHOWN = 3


class Sight(NamedTuple):
    """What one viewer may see of a room. Viewers with the same sight are sent the same bytes."""

    role: Role
    table: int | None
    division: int | None  # It is None for the host and for watchers, who follow all divisions.
    follows_match: bool  # It is false for a seat that is doing homework.
    has_own_hands: bool
    sees_outcome: bool  # It is false for a match that ended before a stranger came to a class.
    sees_ranking: bool
    may_name_the_slow: bool  # Those who are still at work, or have gone out, may be named.
    front_only: bool  # The screen may be a class's wall, which names only the front half.


def sight_of(room: Room, seat: SeatId, *, projects: bool = False, came_after: int = 0) -> Sight:
    """The sight of a seat, or of a watcher or a projector if `seat` is empty.

    `came_after` is the last match that was over when a watcher came to a class.
    """
    match = room.match
    is_class = classroom.is_class(room)
    role: Role = "projector" if projects else "watcher"
    if seat:
        role = "host" if seat == room.host else "player"
    sees_outcome = not match or may_see_match(room, seat, came_after, match.number)
    is_apart = seat in room.apart
    return Sight(
        role=role,
        table=match.tables.get(seat) if match and sees_outcome else None,
        division=_division_of(room, seat) if role == "player" else None,
        follows_match=not is_apart,
        has_own_hands=is_apart or bool(room.running and room.run_of(seat)),
        sees_outcome=sees_outcome,
        sees_ranking=sees_outcome and not room.settings.hide_ranking,
        may_name_the_slow=not is_class,
        front_only=is_class and role != "player",
    )


def _division_of(room: Room, seat: SeatId) -> int:
    """The seat's division in the latest match."""
    if room.match and seat in room.match.tallies:
        return room.match.tallies[seat].division
    return room.division_of(seat) if room.running else 0


def may_see_match(room: Room, seat: SeatId, came_after: int, number: int) -> bool:
    """Whether a viewer may see the match with this number.

    Somebody who has only a class's code, or who tapped a name, sees just the lesson in progress.
    """
    held = room.seats.get(seat)
    return number > (classroom.last_hidden_match(held) if held else came_after)


def shown_name(room: Room, seat: SeatId) -> str:
    """The name to show for a seat.

    It is empty for somebody who has been removed or banned, perhaps for that very name.
    """
    held = room.seats.get(room.merged.get(seat, seat))
    return held.name if held and not held.barred else ""


def named(kind: type[N], room: Room, seat: SeatId, *fields: Any) -> N:
    """A part about a seat. `fields` are those that follow its id and its name."""
    return kind(seat, shown_name(room, seat), *fields, face=room.faces.get(seat))


def front_half(people: Iterable[SeatId]) -> int:
    """How many of these a class's wall may name, so that no row or gap points at the slow."""
    return max(sum(not is_bot(seat) for seat in people) // 2, 1)


def most_named(room: Room, sight: Sight, most: int = MOST_NAMES_SHOWN) -> int:
    """How many of those who play the latest round may be named for being at the front."""
    if not sight.sees_ranking:
        return 0
    round_ = room.round or room.closed
    if not (sight.front_only and round_):
        return most
    return min(most, front_half([*round_.answers, *round_.sat_out, *round_.racing]))


def all_or_none(room: Room, sight: Sight, group: list[T]) -> list[T]:
    """The whole group, such as the finalists, or nobody if naming it would single out the rest."""
    return group if len(group) <= most_named(room, sight) else []


def prize_leaders(points: Mapping[SeatId, int]) -> list[SeatId]:
    """Of those who are out, the best three, or up to 12 who share the lead."""
    leading = countOf(points.values(), max(points.values(), default=0))
    most = min(max(_PRIZE_LEADERS_SHOWN, leading), MOST_NAMES_SHOWN)
    return nlargest(most, points, key=points.__getitem__)


def times_of(round_: Round, seat: SeatId, sight: Sight) -> tuple[Ms, Ms | None]:
    """An answer's time, and what it counts as under the handicap.

    A class is shown only the second, as two times would tell who is given extra time.
    """
    ms = round_.answers[seat].shown_ms
    if not round_.handicaps:
        return ms, None
    corrected = max(round_.corrected_ms(seat), 0)
    if not sight.may_name_the_slow:
        return corrected, corrected
    return ms, corrected


def stage(room: Room, sight: Sight, left: int | None, final: Mapping[SeatId, int]) -> Stage:
    """Build the part that says who can still win. `final` has the scores once a final has begun."""
    closed = None if room.round else room.closed  # No answer shows while a hand is on the table.
    finalists = []
    for seat, score in islice(final.items(), MOST_NAMES_SHOWN):
        finalist = named(Finalist, room, seat, score)
        if closed and seat in closed.answers:
            finalist.ms, finalist.corrected_ms = times_of(closed, seat, sight)
            finalist.merges = closed.answers[seat].merges
        finalists.append(finalist)
    return Stage(left, bool(final), all_or_none(room, sight, finalists))
