"""The parts about a seat's own run, in a sprint or a set."""

from race24_solver import infix

from ..game.matches.hand_rules import runs_of_seat
from ..game.rounds.answers import hints_unlock_at
from ..game.runs.base import Runs
from ..game.sight import Sight, named
from ..game.state import Match, SeatId, Turn
from ..protocol.view import Deal, Lane, Lanes, Result
from .scene import Scene

LANES = 12
NEIGHBOURS = 2

_FRONT_SHARE = 0.75
"""In a small room the front would be everybody, so the wall leaves out the last quarter."""


def deal(scene: Scene, sight: Sight, seat: SeatId) -> Deal | None:
    runs = runs_of_seat(scene.room, seat) if sight.has_own_hands else None
    turn = runs.stored.turn_of(seat) if runs else None
    if not (runs and turn):
        return None
    return Deal(
        round=turn.id,
        number=turn.number,
        cards=turn.draw.cards,
        target=runs.settings.target,
        last=turn.number == runs.hands_each,
        ends_at=runs.ends_at,
        hints_at=hints_unlock_at(runs.settings, turn),
        worth=turn.worth,
        set=runs.set_id or None,
    )


def result(scene: Scene, sight: Sight, seat: SeatId) -> Result | None:
    runs = runs_of_seat(scene.room, seat) if sight.has_own_hands else None
    turn = runs.stored.last_turn_of(seat) if runs else None
    return result_of(runs, turn) if runs and turn else None


def result_of(runs: Runs, turn: Turn) -> Result:
    is_solved = turn.merges is not None
    merges = None if runs.may_spoil else turn.solution_for(turn.seat)
    return Result(
        round=turn.id,
        number=turn.number,
        cards=turn.draw.cards,
        winner=turn.seat if is_solved else None,
        winner_name=runs.room.name_of(turn.seat) if is_solved else None,
        solution=infix(turn.draw.cards, merges, runs.settings.rules) if merges else None,
        merges=merges,
        last=turn.number == runs.hands_each,
        grade=turn.draw.grade,
        solved=int(is_solved),
        next_at=None if is_solved else runs.stored.waiting.get(turn.seat),
    )


def lanes(scene: Scene, sight: Sight, seat: SeatId) -> Lanes | None:
    match = scene.room.running
    ranking = scene.ranking
    if not (match and match.sprint and ranking.goal and sight.follows_match):
        return None
    near = [_lane(scene, sight, match, one, seat) for one in _neighbours(scene, sight, seat)]
    front = [] if sight.role == "player" else _front(scene, sight, match)
    return Lanes(near, front, ranking.teams if sight.sees_ranking else [], ranking.goal)


def _neighbours(scene: Scene, sight: Sight, seat: SeatId) -> list[SeatId]:
    order = scene.ranking.order
    own = scene.ranking.indexes.get(seat)
    if own is None:
        return []
    if not sight.sees_ranking:
        return [seat]
    count = 2 * NEIGHBOURS + 1
    first = max(min(own - NEIGHBOURS, len(order) - count), 0)
    return order[first : first + count]


def _front(scene: Scene, sight: Sight, match: Match) -> list[Lane]:
    best = scene.ranking.order[:LANES] if sight.sees_ranking else []
    players = len(scene.ranking.places)
    lowest = players if scene.room.settings.all_places else max(players * _FRONT_SHARE, 1)
    front = (_lane(scene, sight, match, seat, "") for seat in best)
    return [lane for lane in front if lane.score and lane.place and lane.place <= lowest]


def _lane(scene: Scene, sight: Sight, match: Match, seat: SeatId, viewer: SeatId) -> Lane:
    ranking = scene.ranking
    tally = match.tallies[seat]
    place = ranking.places[seat]
    is_behind = sight.front_only and place > ranking.front_half
    if sight.sees_ranking and not (is_behind or ranking.is_low(match, seat)):
        return named(Lane, scene.room, seat, tally.score, place, tally.team)
    if seat == viewer:
        return named(Lane, scene.room, seat, tally.score, None, tally.team)
    return Lane("", "", tally.score, None)
