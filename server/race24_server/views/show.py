"""What makes a match worth watching: the race as it happens, its stage, awards and the night."""

from collections import Counter
from collections.abc import Iterable, Mapping
from heapq import nsmallest
from itertools import islice

from ..game import classroom, scoring
from ..game.modes import mode_of
from ..game.state import Room, Round, SeatId
from ..protocol import outgoing as out
from ..reports.awards import Feat
from .names import named, shown_name

ON_THE_WALL = 12
_CHASERS, _NIGHT_LEADERS = 3, 5
_NOT_A_RANK: tuple[out.AwardKind, ...] = ("own_way",)


def track(room: Room, round_: Round, cards_left: Mapping[SeatId, int]) -> out.Track:
    """Of those who can still win. It has times and numbers of cards, and never a merge.

    A class is shown only those who landed in its front half, so nobody can tell who is stuck.
    """
    match, dealt = room.match, len(round_.draw.cards)
    staged = mode_of(match.settings).stage(match) if match else None
    solvers, racing = round_.best_first(), round_.racing
    if staged and staged.contenders is not None:
        solvers = [seat for seat in solvers if seat in staged.contenders]
        racing = racing.intersection(staged.contenders)
    left = {seat: cards_left.get(seat, dealt) for seat in racing}
    most = 0 if room.settings.hide_ranking else ON_THE_WALL
    nearest = nsmallest(most, left, key=lambda seat: (left[seat], int(seat[1:])))
    if classroom.is_class(room):
        most, nearest = min(most, max((len(solvers) + len(left)) // 2, 1)), []
    counts = Counter(left.values())
    return out.Track(
        round=round_.id,
        solved=len(solvers),
        landed=[solver(room, round_, seat) for seat in solvers[:most]],
        chasers=[named(out.Rival, room, seat, left[seat]) for seat in nearest],
        by_cards=[counts[cards] for cards in range(1, dealt + 1)],
    )


def solver(room: Room, round_: Round, seat: SeatId) -> out.Solver:
    return named(out.Solver, room, seat, round_.answers[seat].shown_ms, corrected(round_, seat))


def corrected(round_: Round, seat: SeatId) -> int | None:
    return max(round_.corrected_ms(seat), 0) if round_.handicaps else None


def stage(room: Room) -> out.Stage | None:
    match = room.match
    staged = mode_of(match.settings).stage(match) if match else None
    if staged is None:
        return None
    most = 0 if room.settings.hide_ranking else ON_THE_WALL
    # A finalist's answer is shown only while no hand is on the table.
    answers = room.closed.answers if room.closed and not room.round else {}
    finalists = []
    for seat, score in islice(staged.final.items(), most):
        finalists.append(finalist := named(out.Finalist, room, seat, score))
        if room.closed and seat in answers:
            finalist.ms, finalist.merges = answers[seat].shown_ms, answers[seat].merges
            finalist.corrected_ms = corrected(room.closed, seat)
    went = () if classroom.is_class(room) else staged.went[:most]
    return out.Stage(
        left=None if staged.contenders is None else len(staged.contenders),
        going=staged.going,
        went=[named(out.Named, room, seat) for seat in went],
        went_count=len(staged.went),
        is_final=bool(staged.final),
        finalists=finalists,
        first_to=staged.first_to,
        chasers=_scorers(room, islice(staged.chasers.items(), min(most, _CHASERS))),
    )


def staged(stage: out.Stage | None) -> out.Staged:
    return out.Staged(stage)


def _scorers(room: Room, scores: Iterable[tuple[SeatId, int]]) -> list[out.Scorer]:
    return [named(out.Scorer, room, seat, score) for seat, score in scores]


def awards(room: Room, match: int, feats: Iterable[Feat]) -> out.Awards:
    told = (feat for feat in feats if feat.kind in _NOT_A_RANK or not room.settings.hide_ranking)
    return out.Awards(
        match,
        [
            named(out.Award, room, feat.seat, feat.kind, feat.value, feat.cards, feat.way)
            for feat in told
            if shown_name(room, feat.seat)
        ],
    )


def night_places(room: Room) -> dict[SeatId, int]:
    points = room.night.points if room.night else {}
    return scoring.shared_places(sorted(points.items(), key=lambda one: -one[1]))


def night(room: Room, places: Mapping[SeatId, int], seat: SeatId) -> out.Night | None:
    """From the night's second match, and as long as its last match is the one that is up."""
    match, stored = room.match, room.night
    if not (match and stored and stored.matches > 1 and stored.last_at == match.finished_at):
        return None
    is_hidden = room.settings.hide_ranking
    leaders = [
        named(out.Leader, room, one, stored.points[one], place, None)
        for one, place in islice(places.items(), 0 if is_hidden else _NIGHT_LEADERS)
    ]
    place = places.get(seat)
    is_told = place and (place <= max(_NIGHT_LEADERS, len(places) // 2) or room.settings.all_places)
    return out.Night(
        stored.matches,
        leaders,
        stored.points.get(seat, 0),
        place if is_told and not is_hidden else None,
    )
