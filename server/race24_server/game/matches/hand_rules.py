"""Which rules hold for a seat's hand: those of a round, a sprint or a set."""

from ..modes import mode_of
from ..runs import homework
from ..runs.base import Runs
from ..runs.homework import SetRuns
from ..runs.own_pace import SprintRuns
from ..settings import Settings
from ..state import Contest, HandSet, Ms, Room, Round, SeatId, Turn, set_of


def runs_in(room: Room, contest: Contest) -> Runs | None:
    """The rules for the runs of a set or a sprint, or None for a match of rounds."""
    if isinstance(contest, HandSet):
        return SetRuns(room, contest)
    return SprintRuns(room, contest, mode_of(contest.settings)) if contest.sprint else None


def runs_of_seat(room: Room, seat: SeatId) -> Runs | None:
    """The rules for the runs of the set that the seat is in, or else of the sprint under way."""
    contest = room.sets.get(room.apart[seat]) if seat in room.apart else room.running
    return runs_in(room, contest) if contest else None


def may_spoil(room: Room, contest: Contest) -> bool:
    """Whether showing one seat's hands could give away a hand that another has yet to play."""
    runs = runs_in(room, contest)
    return runs is not None and runs.may_spoil


def in_play(room: Room, seat: SeatId, round_id: int, now: Ms) -> tuple[Settings, Round | Turn]:
    """The hand that the seat can work on, if that is the one meant, with its settings."""
    if set_of(round_id):
        runs = homework.open_runs(room, seat, round_id, now)
        return runs.settings, runs.in_play(seat, round_id)
    pacing = mode_of((room.match or room).settings).pacing
    return room.settings, pacing.in_play(room, seat, round_id, now)
