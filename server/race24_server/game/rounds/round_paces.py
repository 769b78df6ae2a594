"""What a round says of each player's pace."""

from ..levelling import pace
from ..moments import in_ms
from ..state import Ms, Pace, Room, Round, SeatId


def learned_from(room: Room, round_: Round) -> dict[SeatId, Pace]:
    """Nothing is learned of those who were away, or from a hand that was cut short or off."""
    if round_.skipped or not round_.closed_at or round_.untimed is not None:
        return {}
    lasted, difficulty = round_.closed_at - round_.started_at, round_.draw.difficulty
    times = {seat: answer.ms for seat, answer in round_.answers.items()} | round_.unaided_ms
    to_the_end, newcomer, learned = pace.mean_for(lasted, difficulty), None, {}
    for seat_id in (*times, *round_.racing.difference(times)):
        seat = room.seats.get(seat_id)
        if seat is None or seat.bot is not None:
            continue
        seen, solved = to_the_end, False
        if seat_id in times or seat_id in round_.away:
            had = times.get(seat_id, lasted) - round_.away.get(seat_id, 0)
            seen, solved = pace.mean_for(had, difficulty), _was_unaided(round_, seat_id)
        if seat.pace is None and newcomer is None:
            newcomer = pace.of_newcomer(room, _first_means(room, round_, lasted))
        if (before := seat.pace or newcomer) and (after := pace.learn(before, seen, solved=solved)):
            learned[seat_id] = after
    return learned


def _was_unaided(round_: Round, seat: SeatId) -> bool:
    return seat in round_.answers and seat not in round_.unaided_ms


def _first_means(room: Room, round_: Round, lasted: Ms) -> list[float]:
    times = [answer.ms for seat, answer in round_.answers.items() if _was_unaided(round_, seat)]
    times = times or [lasted] * (lasted >= in_ms(room.settings.round_seconds) / 2)
    return [pace.mean_for(ms, round_.draw.difficulty) for ms in times]
