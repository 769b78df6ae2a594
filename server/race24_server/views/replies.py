"""Answers to one socket's own messages."""

from race24_solver import Explanation, Merge, card_of

from ..game.refusal import Refusal, Wrong
from ..game.rounds.delays import CREDIT_CAP
from ..game.state import Merges, Ms, Round, SeatId, Turn
from ..protocol import outgoing as out
from ..protocol.coaching import Nudge, subgoal_of
from ..protocol.incoming import Envelope


def error(refusal: Refusal, about: Envelope) -> out.Refused:
    return out.Refused(
        refusal.code, refusal.message, about.type, refusal.setting, refusal.name, about.ref
    )


def done(ref: str, *, traces: bool = False) -> out.Done:
    return out.Done(ref, traces)


def pong(round_trip: Ms | None) -> out.Pong:
    return out.Pong(round_trip, poor=(round_trip or 0) > CREDIT_CAP)


def verdict(round_id: int, refusal: Refusal | None) -> out.Verdict:
    if isinstance(refusal, Wrong):
        return out.Verdict(round_id, "wrong", refusal.code, refusal.message)
    return out.Verdict(round_id, "late" if refusal else "accepted")


def sat_out(round_id: int) -> out.SatOut:
    return out.SatOut(round_id)


def hint(
    round_: Round | Turn,
    seat: SeatId,
    merges: Merges,
    merge: Merge | None,
    why: Explanation | None,
) -> out.Hint:
    answer = out.Hint(round_.id, merges, merge, round_.hints_of(seat))
    if why and len(why.solution.merges) > 1:
        first, op, second = why.last_step
        answer.aim = card_of(first), op, card_of(second)
    return answer


def nudge(
    round_: Round | Turn, seat: SeatId, merges: Merges, why: Explanation, step: int
) -> out.Hint:
    card = card_of(why.rest.value) if why.rest and len(why.rest.cards) == 1 else None
    told = Nudge(why.tactic, card, subgoal_of(why.goal) if step > 1 else None)
    return out.Hint(round_.id, merges, None, round_.hints_of(seat), nudge=told)


def reissued(seat: SeatId, token: str) -> out.Reissued:
    return out.Reissued(seat, token)


def ways(round_id: int, count: int, others: list[str]) -> out.Ways:
    return out.Ways(round_id, count, others)


def way(round_: Round, seat: SeatId, count: int, *, new: bool) -> out.Way:
    return out.Way(round_.id, new, len(round_.ways.get(seat, ())), count)
