"""Who has done what in a set."""

from collections import defaultdict
from collections.abc import Iterable

from ..game.attempts import attempt_of
from ..game.runs.assigning import pupils_of
from ..game.state import Draw, HandSet, Ms, Room, Run, Turn
from ..protocol import bodies


def summary(room: Room, hand_set: HandSet, now: Ms) -> bodies.SetSummary:
    runs = _runs(room, hand_set)
    return bodies.SetSummary(
        set=hand_set.id,
        title=hand_set.title,
        count=hand_set.count,
        levelled=hand_set.settings.levelled,
        assigned_at=hand_set.assigned_at,
        due_at=hand_set.due_at,
        open=hand_set.is_open(now),
        daily=bool(hand_set.day),
        only_for=[room.full_name_of(seat) for seat in runs if hand_set.seats is not None],
        pupils=len(runs),
        started=sum(map(_has_begun, runs.values())),
        finished=sum(bool(run.finished_at) for run in runs.values()),
    )


def report(room: Room, hand_set: HandSet, turns: Iterable[Turn], now: Ms) -> bodies.SetReport:
    settings = hand_set.settings
    pupils = []
    by_turn = {}
    for turn in turns:
        attempt = attempt_of(turn.seat, turn, settings)
        if attempt.outcome != "unfinished":
            ms = attempt.ms if attempt.is_timed else None
            by_turn[turn.id] = bodies.SetAnswer(turn.draw.cards, attempt.outcome, ms)
    for seat, run in _runs(room, hand_set).items():
        answers = [by_turn[turn_id] for turn_id in run.turns if turn_id in by_turn]
        pupils.append(
            bodies.SetPupil(
                seat, room.full_name_of(seat), _has_begun(run), run.finished_at or None, answers
            )
        )
    sheet = [
        bodies.SheetHand(draw.cards, draw.grade, draw.written(settings.rules))
        for draw in _for_a_worksheet(hand_set)
    ]
    return bodies.SetReport(
        room.settings.title,
        summary(room, hand_set, now),
        settings.target,
        settings.ops,
        sheet,
        pupils,
    )


def _has_begun(run: Run) -> bool:
    return bool(run.turns or run.open)


def _runs(room: Room, hand_set: HandSet) -> dict[str, Run]:
    """Return each pupil's run: an empty one if not begun, and the longest for a merged pupil."""
    runs = defaultdict(Run, {seat: Run() for seat in pupils_of(room, hand_set)})
    for seat, run in hand_set.runs.items():
        heir = room.merged.get(seat, seat)
        if heir in room.seats and len(run.turns) >= len(runs[heir].turns):
            runs[heir] = run
    return runs


def _for_a_worksheet(hand_set: HandSet) -> list[Draw]:
    """Choose the hands to print.

    Paper cannot follow a pupil's level, so a levelled set rises through all but the hardest.
    """
    if not hand_set.settings.levelled:
        return hand_set.deck
    rising = sorted(hand_set.deck, key=lambda draw: draw.difficulty)
    span = max(len(rising) * 3 // 4, min(hand_set.count, len(rising)))
    return [rising[step * span // hand_set.count] for step in range(hand_set.count)]
