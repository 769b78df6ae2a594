"""The true things that can be said in a player's praise.

The awards on the wall, the line on a player's own screen and the certificates all choose from here.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import reduce
from itertools import groupby, pairwise
from typing import NamedTuple, get_args

from race24_solver import Hand

from ..game.attempts import Attempt
from ..game.matches.scoring import shared_places
from ..game.modes import mode_of
from ..game.moments import earliest
from ..game.state import Match, Merges, Round, SeatId, is_bot
from ..protocol.bodies import FeatKind
from ..protocol.outgoing import AwardKind
from .played import Column, counts_of, hardest

MOST_AWARDS = 4
PODIUM = 3
_FEWEST_SOLVERS = 3
_SHORTEST_STREAK = 3
_LEAST_CLIMB = 2
_MOST_REMARKABLE_FIRST: tuple[FeatKind, ...] = get_args(FeatKind)
_NOT_ON_CERTIFICATES = ("comeback", "own_way")


class Feat(NamedTuple):
    kind: FeatKind
    seat: SeatId
    value: int  # as `FeatKind` says
    cards: Hand | None = None
    way: str | None = None


def _timed_feat(kind: FeatKind, attempt: Attempt) -> Feat:
    return Feat(kind, attempt.seat, attempt.ms or 0, attempt.draw.cards)


def _timed_and_unaided(attempts: Iterable[Attempt]) -> list[Attempt]:
    """Return the attempts that were solved unaided in a known time, fastest first."""
    unaided = (one for one in attempts if one.outcome == "solved" and one.is_timed)
    return sorted(unaided, key=lambda one: one.ms or 0)


# What a player did, whoever else played.


def own_feats(seat: SeatId, attempts: Iterable[Attempt]) -> Iterator[Feat]:
    """Yield what one seat did well. `attempts` must be in the order of play."""
    dealt = [one for one in attempts if one.outcome != "skipped"]
    played, solved, helped, _, beaten = counts_of(dealt)
    unaided = [one for one in dealt if one.outcome == "solved"]
    if solved > 1 and solved == played + beaten and not any(one.hints for one in dealt):
        yield Feat("flawless", seat, solved)
    stretches = groupby(one.outcome == "solved" for one in dealt)
    streak = max((len(list(run)) for is_solved, run in stretches if is_solved), default=0)
    if streak >= _SHORTEST_STREAK:
        yield Feat("streak", seat, streak)
    if hard := [one for one in unaided if one.draw.grade == "hard"]:
        yield Feat("hard", seat, len(hard), hard[0].draw.cards)
    pairs = pairwise(dealt)
    recoveries = (one for last, one in pairs if (last.outcome, one.outcome) == ("missed", "solved"))
    if recovery := next(recoveries, None):
        yield _timed_feat("recovery", recovery)
    if timed := _timed_and_unaided(unaided):
        yield _timed_feat("best_time", timed[0])
    if solved + helped > 1:
        yield Feat("solved", seat, solved + helped)
    if solved:
        yield Feat("unaided", seat, solved)
    elif helped:
        yield Feat("hint", seat, helped)
    elif tried := beaten + sum(one.outcome == "missed" for one in dealt):
        yield Feat("tried", seat, tried)


# What a player did against the others.


def feats_in(match: Match, columns: list[Column]) -> list[Feat]:
    """Find all of a match's feats, apart from `own_way`, which takes a search."""
    by_seat: defaultdict[SeatId, list[Attempt]] = defaultdict(list)
    for column in columns:
        for seat, attempt in column.attempts.items():
            by_seat[seat].append(attempt)
    found = list(_against_the_others(match, columns)) if len(by_seat) > 1 else []
    for seat, attempts in by_seat.items():
        found += own_feats(seat, sorted(attempts, key=lambda one: one.number))
    return sorted(
        found, key=lambda feat: feat.seat
    )  # Who reconnected last must not decide an award.


def _against_the_others(match: Match, columns: list[Column]) -> Iterator[Feat]:
    """Nobody inherits a deleted player's feat. Where that cannot be told, nobody gets it."""
    mode = mode_of(match.settings)
    is_in_doubt = bool(match.sprint and match.deleted_players)
    firsts = []
    best_ms = match.deleted_best_ms
    hardest_index = next(iter(hardest(match, columns)), None)
    for index, column in enumerate(columns):
        attempts = column.attempts.values()
        timed = _timed_and_unaided(attempts)
        times = [one.unaided_ms for one in column.deleted] + [one.ms for one in timed[:1]]
        quickest_ms = reduce(earliest, times, None)
        first = [one for one in timed if one.ms == quickest_ms]
        firsts += first
        best_ms = earliest(best_ms, quickest_ms)
        played, solved, helped, _, beaten = counts_of(attempts)
        if played + beaten + len(column.deleted) < 2 or is_in_doubt:
            continue
        yield from (_timed_feat("quickest", one) for one in first)
        if index == hardest_index:
            yield from (_timed_feat("hardest", one) for one in timed)
        # Where the first answer ends a hand, every winner would be its only solver.
        if solved == 1 and not (helped or column.deleted or mode.traits.first_wins):
            (only,) = (one for one in attempts if one.is_solved)
            yield Feat("only_solver", only.seat, only.number, only.draw.cards)
    yield from (_timed_feat("fastest", one) for one in firsts if one.ms == best_ms)
    has_lost_players = match.deleted_players or any(column.deleted for column in columns)
    if mode.ranks_by_points(match.settings) and not (match.sprint or has_lost_players):
        yield from _comebacks(columns, mode.places(match))


def _comebacks(columns: list[Column], places: Mapping[SeatId, int]) -> list[Feat]:
    """Find who rose the most places, from the middle of the match to its final standings.

    A place that was shared on points at the middle counts as the best of those places.
    """
    middle = len(columns) // 2
    if not middle:
        return []
    seats = [seat for seat in places if seat in columns[0].attempts]
    first_half = {seat: _points_in(columns[:middle], seat) for seat in seats}
    then = shared_places(sorted(first_half.items(), key=lambda one: -one[1]))
    climbs = {
        seat: then[seat] - places[seat]
        for seat in seats
        if columns[middle - 1].attempts[seat].outcome != "absent"
        and _points_in(columns[middle:], seat)
    }
    most = max([_LEAST_CLIMB, *climbs.values()])
    return [Feat("comeback", seat, most) for seat, climb in climbs.items() if climb == most]


def _points_in(columns: list[Column], seat: SeatId) -> int:
    return sum(column.attempts[seat].points for column in columns)


def unique_ways(
    round_: Round, ideas: Callable[[dict[SeatId, Merges]], dict[SeatId, str]]
) -> list[Feat]:
    """Find the ways that only one of a round's solvers found, counting their further ways too."""
    if len(round_.answers) < _FEWEST_SOLVERS or round_.deleted_answers:
        return []
    ways = ideas({seat: answer.merges for seat, answer in round_.answers.items()})
    finders = Counter(ways.values())
    for others in round_.ways.values():
        finders.update(others)
    return [
        Feat("own_way", seat, len(round_.answers), round_.draw.cards, way)
        for seat, way in ways.items()
        if finders[way] == 1 and seat not in round_.hints
    ]


# Choosing.


def awards(match: Match, feats: Sequence[Feat]) -> list[Feat]:
    """Choose the awards. Each goes to somebody who has none yet, if possible off the podium."""
    places = mode_of(match.settings).places(match)
    if len(places) < 2:
        return []
    chosen: dict[SeatId, Feat] = {}
    for kind in get_args(AwardKind):
        people = (feat for feat in feats if feat.seat in places and not is_bot(feat.seat))
        free = [feat for feat in people if feat.kind == kind and feat.seat not in chosen]
        if kind in ("streak", "own_way"):
            free.sort(key=lambda feat: -feat.value)
        off_the_podium = [feat for feat in free if places[feat.seat] > PODIUM]
        if free:
            feat = (off_the_podium or free)[0]
            chosen[feat.seat] = feat
    return list(chosen.values())[:MOST_AWARDS]


def for_certificates(places: Mapping[SeatId, int], feats: Iterable[Feat]) -> dict[SeatId, Feat]:
    """Choose a feat for each certificate: the kind given least so far, so neighbours differ.

    Those with the least choice go first, and the podium keeps its most remarkable.
    """
    choices: dict[SeatId, dict[FeatKind, Feat]] = {seat: {} for seat in places}
    for feat in sorted(feats, key=lambda feat: _MOST_REMARKABLE_FIRST.index(feat.kind)):
        if feat.seat in choices and feat.kind not in _NOT_ON_CERTIFICATES:
            choices[feat.seat].setdefault(feat.kind, feat)
    given: dict[SeatId, Feat] = {}
    uses: Counter[FeatKind] = Counter()
    with_feats = [seat for seat in choices if choices[seat]]
    for seat in sorted(with_feats, key=lambda seat: (len(choices[seat]), places[seat], seat)):
        kinds = list(choices[seat])
        if len(kinds) > 1 and "unaided" in kinds:
            kinds.remove("unaided")  # Anything else says more.
        kind = kinds[0] if places[seat] <= PODIUM else min(kinds, key=uses.__getitem__)
        given[seat] = choices[seat][kind]
        uses[kind] += 1
    return given
