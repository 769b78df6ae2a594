"""What a round says of each player's pace."""

from ..levelling import pace
from ..moments import in_ms
from ..state import Ms, Pace, Room, Round, SeatId


def learned_from(room: Room, round_: Round) -> dict[SeatId, Pace]:
    """The new pace of each player about whom this closed round says something.

    It says nothing of those who were long away at its end, and nothing at all if it was skipped or
    an outage interrupted it.
    """
    if round_.skipped or not round_.closed_at or round_.untimed is not None:
        return {}
    learned: dict[SeatId, Pace] = {}
    for division, settings in enumerate(room.settings.by_division):
        learned |= _learned_in(room, round_.of_division(division), settings.topic)
    return learned


def _learned_in(room: Room, round_: Round, topic: str) -> dict[SeatId, Pace]:
    lasted = round_.closed_at - round_.started_at
    difficulty = round_.draw.difficulty
    times = {seat: answer.ms for seat, answer in round_.answers.items()} | round_.unaided_ms
    whole_round_mean = pace.implied_mean(lasted, difficulty)
    newcomer = None
    learned = {}
    for seat_id in (*times, *(round_.at_work_when_closed() - times.keys())):
        seat = room.seats.get(seat_id)
        if seat is None or seat.bot is not None:
            continue
        if seat_id in times or seat_id in round_.away:
            worked_ms = times.get(seat_id, lasted) - round_.away.get(seat_id, 0)
            seen = pace.implied_mean(worked_ms, difficulty)
            solved = _was_unaided(round_, seat_id)
        else:
            seen = whole_round_mean
            solved = False
        own = seat.pace_in(topic)
        if own is None and newcomer is None:
            newcomer = pace.of_newcomer(room, topic, _first_means(room, round_, lasted))
        before = own or newcomer
        after = pace.learn(before, seen, solved=solved) if before else None
        if after:
            learned[seat_id] = after
    return learned


def _was_unaided(round_: Round, seat: SeatId) -> bool:
    return seat in round_.answers and seat not in round_.unaided_ms


def _first_means(room: Room, round_: Round, lasted: Ms) -> list[float]:
    """The paces that this round alone suggests, for a room in which nobody has one yet."""
    times = [answer.ms for seat, answer in round_.answers.items() if _was_unaided(round_, seat)]
    if not times and lasted >= in_ms(room.settings.round_seconds) / 2:
        times = [lasted]
    return [pace.implied_mean(ms, round_.draw.difficulty) for ms in times]
