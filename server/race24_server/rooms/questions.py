"""What a player can ask about hands."""

import race24_solver as solver
from race24_solver import Position, WrongAnswer

from ..game import decide, racing
from ..game.commands import TakeHint
from ..game.refusal import Refusal
from ..game.room import Match, Merges, Room, Round, SeatId
from ..game.settings import Settings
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
        winner = next((s for s in round_.points if round_.tables.get(s, 0) == table), None)
        shown = round_.answers[winner].merges if winner else round_.draw.solution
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
    cards, rules, own = round_.draw.cards, match.settings.rules, round_.answers.get(seat)
    return {
        "number": round_.number,
        "cards": cards,
        "solution": solver.infix(cards, round_.draw.solution, rules),
        "solved": own is not None,
        "ms": own and own.shown_ms,
        "hints": round_.hints.get(seat, 0),
        "expression": own and solver.infix(cards, own.merges, rules),
        "points": round_.points.get(seat, 0),
    }


async def read_hands(hub: Hub, address: str, message: wire.ReadHands) -> Message:
    rules = Settings().changed((message.settings or {}) | {"hands": None}).rules
    hub.searches.spend(address)
    return await hub.searcher.study(address, rules, hand_lists.read_hands, message.text, rules)
