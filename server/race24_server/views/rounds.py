"""The parts about a hand that all play at once."""

from heapq import nlargest

from race24_solver import infix

from ..game.modes import mode_of
from ..game.parts import Named
from ..game.rounds.answers import hints_unlock_at
from ..game.sight import Sight, most_named, named, shown_name, times_of
from ..game.state import Match, Room, Round, SeatId
from ..protocol.view import Countdown, Deal, DivisionHand, Explorer, Lead, Leader, Result, Solver
from ..solving import jobs
from ..solving.pool import is_instant
from .scene import SHOWN, Scene

CLOSE_FINISH = 1000


def countdown(scene: Scene, sight: Sight) -> Countdown | None:
    match = scene.room.running
    round_ = scene.room.round
    if not (match and sight.follows_match):
        return None
    if round_ and round_.id != scene.shown:
        return Countdown(round_.id, round_.number, is_last(match, round_), round_.opens_at)
    if match.sprint and not match.sprint.is_open:
        return Countdown(0, 0, False, match.sprint.opens_at)
    return None


def _shown_round(scene: Scene, sight: Sight) -> Round | None:
    round_ = scene.room.round
    return round_ if round_ and round_.id == scene.shown and sight.follows_match else None


def deal(scene: Scene, sight: Sight) -> Deal | None:
    match = scene.room.match
    round_ = _shown_round(scene, sight)
    if not (match and round_):
        return None
    division = sight.division or 0
    return Deal(
        round=round_.id,
        number=round_.number,
        cards=round_.draws[division].cards,
        target=match.settings.by_division[division].target,
        last=is_last(match, round_),
        ends_at=round_.deadline,
        started_at=None if round_.deadline else round_.started_at,
        hints_at=hints_unlock_at(match.settings, round_),
        divisions=_all_hands(match, round_, sight),
    )


def _all_hands(match: Match, round_: Round, sight: Sight) -> list[DivisionHand]:
    """Each division's hand, for those who follow them all. A closed one has its solution."""
    if sight.division is not None or not round_.other_draws:
        return []
    return [
        DivisionHand(draw.cards, one.target, draw.written(one.rules) if round_.closed_at else None)
        for draw, one in zip(round_.draws, match.settings.by_division, strict=True)
    ]


def is_last(match: Match, round_: Round) -> bool:
    return match.last or round_.number == mode_of(match.settings).last_round(match)


def lead(scene: Scene, sight: Sight) -> Lead | None:
    room = scene.room
    round_ = _shown_round(scene, sight)
    if not (room.match and round_ and round_.handicaps):
        return None
    tables = room.match.tables
    table = sight.table or 0
    rivals = (
        seat for seat in round_.answers if seat in room.seats and tables.get(seat, 0) == table
    )
    leader = min(rivals, key=round_.corrected_ms, default=None)
    if leader is None:
        return None
    ms, corrected_ms = times_of(round_, leader, sight)
    shown = named(Named, room, leader) if sight.sees_ranking else None
    return Lead(shown, ms, corrected_ms or 0, round_.started_at)


def closed_round(room: Room, sight: Sight) -> Round | None:
    """Return the round whose result is on this viewer's screen."""
    is_up = room.round is None and sight.follows_match and sight.sees_outcome
    return room.closed if is_up else None


def result(scene: Scene, sight: Sight) -> Result | None:
    room = scene.room
    match = scene.room.match
    whole = closed_round(scene.room, sight)
    if not (match and whole):
        return None
    round_ = scene.ranking.closed_rounds[sight.division or 0] if whole.other_draws else whole
    counted = whole if sight.division is None else round_
    cards = round_.draw.cards
    rules = match.settings.by_division[sight.division or 0].rules
    solvers = round_.solvers_at(sight.table or 0)
    winner = round_.winner_at(sight.table or 0)
    merges = round_.solution_by(winner)
    if is_instant(cards, rules):
        solution, ways, others = jobs.describe_answer(cards, rules, merges)
    else:
        solution = infix(cards, merges, rules)
        ways = 0
        others = []
    # A host who plays may be at a low table, and have the wall on her own socket.
    is_secret = sight.front_only and bool(sight.table)
    most = 0 if is_secret else most_named(room, sight, SHOWN)
    fastest = [seat for seat in solvers[:most] if shown_name(room, seat)]
    if winner not in fastest:  # The winner has been removed, and the next time is not theirs.
        fastest = []
    return Result(
        round=round_.id,
        number=round_.number,
        cards=cards,
        winner=winner,
        winner_name=(shown_name(room, winner) or None) if winner and not is_secret else None,
        solution=solution,
        merges=merges,
        last=match.last,
        grade=round_.draw.grade,
        solved=len(counted.answers) + len(counted.deleted_answers),
        next_at=match.next_at,
        times=[solver(room, round_, seat, sight) for seat in fastest],
        margin_ms=_margin(round_, fastest),
        leaders=leaders_so_far(scene, match, sight),
        teams=scene.ranking.teams if sight.sees_ranking else [],
        explorers=_explorers(room, round_, most_named(room, sight, SHOWN)) if round_.ways else [],
        tied=len(round_.tied),
        ways=ways,
        others=others,
        is_void=round_.is_void,
        divisions=_all_hands(match, whole, sight),
    )


def leaders_so_far(scene: Scene, match: Match, sight: Sight) -> list[Leader]:
    by_points = mode_of(match.settings).ranks_by_points(match.settings)
    return scene.ranking.leaders(match, sight) if by_points else []


def solver(room: Room, round_: Round, seat: SeatId, sight: Sight) -> Solver:
    return named(Solver, room, seat, *times_of(round_, seat, sight))


def _margin(round_: Round, fastest: list[SeatId]) -> int | None:
    if len(fastest) < 2 or round_.tied:
        return None
    margin = round_.corrected_ms(fastest[1]) - round_.corrected_ms(fastest[0])
    return margin if margin < CLOSE_FINISH else None


def _explorers(room: Room, round_: Round, most: int) -> list[Explorer]:
    counts = {seat: len(ways) for seat, ways in round_.ways.items() if shown_name(room, seat)}
    best = nlargest(most, counts, key=counts.__getitem__)
    return [named(Explorer, room, seat, counts[seat]) for seat in best]
