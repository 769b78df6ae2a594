"""A seat's own run: its hands, their results, and how it stands."""

from msgspec.structs import replace

from race24_solver import infix

from ..game import pace
from ..game.modes import mode_of
from ..game.pacing.answers import hints_unlock_at
from ..game.state import Contest, HandSet, Ms, Room, Run, Turn, set_of
from ..protocol import outgoing as out
from .room import ms_until


def may_spoil(room: Room, contest: Contest) -> bool:
    """Whether somebody else may yet be dealt a hand that one seat has had."""
    if isinstance(contest, HandSet):
        return contest.id in room.sets and (contest.seats is None or len(contest.seats) > 1)
    is_running = room.running is not None and room.running.number == contest.number
    is_shared = contest.course is not None and not mode_of(contest.settings).traits.private
    return is_running and is_shared


def deal(room: Room, contest: Contest, turn: Turn, now: Ms) -> out.Deal:
    """A set has no clock, and goes on in a pause."""
    in_set = isinstance(contest, HandSet)
    time = now if in_set else room.game_time(now)
    return out.Deal(
        round=turn.id,
        number=turn.number,
        cards=turn.draw.cards,
        target=contest.settings.target,
        last=isinstance(contest, HandSet) and turn.number == contest.count,
        ends_in_ms=None if isinstance(contest, HandSet) else ms_until(contest.ends_at, room, now),
        hints_in_ms=[max(at - time, 0) for at in hints_unlock_at(contest.settings, turn)],
        worth=turn.worth,
        set=set_of(turn.id) or None,
        hints_used=turn.hints if in_set else 0,
    )


def result(room: Room, contest: Contest, turn: Turn, now: Ms) -> out.Result:
    """Without anybody's place, which `Standings` adds in a sprint."""
    seat, name, solved = turn.seat, room.name_of(turn.seat), turn.merges is not None
    if isinstance(contest, HandSet):
        next_at, score, time = contest.waiting.get(seat), contest.runs[seat].solved, now
    else:
        next_at = contest.course.waiting.get(seat) if contest.course else None
        score, time = room.score_of(seat), room.game_time(now)
    merges = None if may_spoil(room, contest) else turn.solution_for(seat)
    return out.Result(
        round=turn.id,
        number=turn.number,
        cards=turn.draw.cards,
        grade=turn.draw.grade,
        winner=seat if solved else None,
        winner_name=name if solved else None,
        solution=infix(turn.draw.cards, merges, contest.settings.rules) if merges else None,
        merges=merges,
        solved=int(solved),
        times=[out.Solver(seat, name, turn.ms)] * solved,
        margin_ms=None,
        leaders=[],
        teams=[],
        last=next_at is None,
        next_in_ms=None if next_at is None else max(next_at - time, 0),
        you=out.OwnResult(turn.points, turn.ms if solved else None, score, None, False),
    )


def summary(run: Run, *, with_past: bool = True) -> out.OwnRun:
    """Earlier scores, and the pace that was learned from them, are the past."""
    if not with_past:
        run = replace(run, scores_before=None, pace_before=None, pace_after=None)
    last_score, best_score = run.scores_before or (None, None)
    before, after = (
        pace.typical_ms(one) if one and one.variance <= pace.SETTLED else None
        for one in (run.pace_before, run.pace_after)
    )
    tried = len(run.turns) - bool(run.last and run.last.is_unfinished)
    return out.OwnRun(tried, run.best_ms, last_score, best_score, before, after, run.is_kept)
