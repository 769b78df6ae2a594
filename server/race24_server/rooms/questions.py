"""What a player can ask about hands."""

import race24_solver as solver
from race24_solver import Position, WrongAnswer

from ..game import decide, racing
from ..game.commands import TakeHint
from ..game.refusal import Refusal
from ..game.room import Match, Merges, Room, Round, SeatId
from ..game.settings import Settings
from ..reports.match import attempt
from . import archive, hand_lists, searches, wire
from .audience import Audience
from .hub import Hub
from .peer import Message


async def answer(
    hub: Hub, audience: Audience, seat: SeatId, question: wire.Question
) -> Message | None:
    if isinstance(question, wire.Ways):
        return await _ways(hub, audience.room, seat, question.round)
    decide.player(audience.room, seat, hub.clock.now())
    match question:
        case wire.Progress():
            return await _progress(hub, audience, seat, question)
        case wire.Hint():
            return await _hint(hub, audience, seat, question)
        case wire.Recap():
            return await _recap(hub, audience.room, seat)


async def _progress(
    hub: Hub, audience: Audience, seat: SeatId, said: wire.Progress
) -> Message | None:
    room = audience.room
    try:
        round_ = racing.in_play(room, said.round, hub.clock.now())
    except Refusal as refusal:
        if refusal.code == "wrong_phase":
            return None  # It crossed with the result.
        raise
    position = _position(room, round_, said.merges)
    audience.crowd.progressed(round_.id, seat, len(position) - len(said.merges))
    if not room.settings.dead_ends:
        return None
    alive = await hub.searcher.glance(room.code, solver.reachable, position, room.settings.rules)
    return {"type": "position", "round": round_.id, "merges": said.merges, "dead_end": not alive}


async def _hint(hub: Hub, audience: Audience, seat: SeatId, asked: wire.Hint) -> Message:
    room, take = audience.room, TakeHint(asked.round)
    decide.decide(room, take, seat, hub.clock.now())  # Even "dead end" is a hint of a kind.
    round_ = racing.in_play(room, asked.round, hub.clock.now())
    position = _position(room, round_, asked.merges)
    merge = await hub.searcher.glance(room.code, solver.hint, position, room.settings.rules)
    if merge:
        await audience.runner.ask(take, seat)
    return {
        "type": "hint",
        "round": round_.id,
        "merges": asked.merges,
        "merge": merge and tuple(merge),
        "hints_used": round_.hints.get(seat, 0),
    }


def _position(room: Room, round_: Round, merges: Merges) -> Position:
    try:
        return solver.replay(round_.draw.cards, merges, room.settings.rules)
    except WrongAnswer as wrong:
        raise Refusal("bad_message", str(wrong)) from None


async def closed_round(hub: Hub, room: Room, round_id: int) -> tuple[Match, Round]:
    if room.match and room.closed and room.closed.id == round_id:
        return room.match, room.closed
    for round_ in await archive.rounds(hub.store, room, [round_id]):
        for match in await archive.matches(hub.store, room, [round_.match]):
            return match, round_
    raise racing.unknown_round(round_id)


async def _ways(hub: Hub, room: Room, seat: SeatId, round_id: int) -> Message:
    shown = None
    if (round_ := room.open_round(hub.clock.now())) and round_.id == round_id:
        if room.settings.mode != "solo":
            raise Refusal("wrong_phase", "The other ways are told when the round is over.")
        rules = room.settings.rules
    else:
        match, round_ = await closed_round(hub, room, round_id)
        rules, table = match.settings.rules, round_.tables.get(seat, 0)
        solvers = round_.solvers_by_table().get(table)
        shown = round_.solution_by(solvers[0] if solvers else None)
    # Under a name of its own, so that the room's next deck need not wait for it.
    found = await hub.searcher.study_together(
        f"ways {room.code}", rules, searches.ways, round_.draw.cards, rules, shown
    )
    return {"type": "ways", "round": round_id, **found}


async def _recap(hub: Hub, room: Room, seat: SeatId) -> Message:
    match = room.match
    if match is None:
        return {"type": "recap", "match": 0, "rounds": []}
    rounds = await archive.rounds(hub.store, room, match.round_ids)
    own = [_own_round(match, round_, seat) for round_ in rounds]
    return {"type": "recap", "match": match.number, "rounds": own}


def _own_round(match: Match, round_: Round, seat: SeatId) -> Message:
    draw, rules = round_.draw, match.settings.rules
    own = attempt(round_, seat, rules)
    return {
        "number": round_.number,
        "cards": draw.cards,
        "solution": solver.infix(draw.cards, draw.solution, rules),
        "solved": seat in round_.answers,
        "ms": own.ms,
        "hints": own.hints,
        "expression": own.expression,
        "points": own.points,
    }


async def read_hands(hub: Hub, address: str, message: wire.ReadHands) -> Message:
    rules = Settings().changed((message.settings or {}) | {"hands": None}).rules
    hub.searches.spend(address)
    return await hub.searcher.study(address, rules, hand_lists.read_hands, message.text, rules)
