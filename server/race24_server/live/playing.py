"""Handlers of what a player does with a hand."""

from collections.abc import Awaitable
from functools import partial

import race24_solver as solver
from race24_solver import Position, WrongAnswer

from ..game import commands, decide, guards
from ..game.modes import mode_of
from ..game.pacing import answers, any_time
from ..game.refusal import Refusal, Verdict, Wrong
from ..game.settings import Settings
from ..game.state import Contest, Merges, Ms, Room, Round, SeatId, Turn, set_of
from ..protocol import incoming
from ..solving import jobs
from ..solving.pool import is_instant
from ..views import replies
from . import past
from .call import Call


def submit(call: Call, message: incoming.Submit) -> None:
    """It has no task of its own, so the verdict goes out in one write with what follows from it."""
    audience, seat = call.audience, call.seat
    room = audience.room
    if room.match and not set_of(message.round) and past.may_not_see(call, room.match):
        raise answers.unknown_round(message.round)
    if room.match and room.closed and room.closed.id == message.round and seat in room.present:
        # A closed round takes no more answers, so this one need not wait for the store.
        _judge(call, message, room.match, room.closed)
    else:
        command = commands.Submit(message.round, message.merges, call.arrived_at)
        audience.runner.send(command, seat, partial(_submitted, call, message))


def _submitted(call: Call, message: incoming.Submit, refusal: Refusal | None) -> None:
    if refusal is None or isinstance(refusal, Verdict):
        call.reply(replies.verdict(message.round, refusal))
    elif refusal.code == "unknown_round":
        call.hub.spawn(call.finish(_judge_by_the_records(call, message)))
    else:
        call.settle(refusal)


async def _judge_by_the_records(call: Call, message: incoming.Submit) -> None:
    """The room holds only the latest hands."""
    async with call.audience.one_at_a_time:
        found = await past.closed_hand(call, message.round)
    _judge(call, message, *found)


def _judge(call: Call, message: incoming.Submit, contest: Contest, round_: Round | Turn) -> None:
    try:
        answers.judge_closed(round_, contest.settings.rules, call.seat, message.merges)
    except Verdict as verdict:
        call.reply(replies.verdict(message.round, verdict))
    else:
        call.reply(replies.verdict(message.round, None))


def sit_out(call: Call, command: commands.SitOut) -> None:
    call.send(command, answer=replies.sat_out(command.round))


def react(call: Call, message: incoming.React) -> None:
    call.audience.reactions.add(call.caller.viewer, message.reaction)
    call.reply()


def progress(call: Call, said: incoming.Progress) -> Awaitable[None] | None:
    """The commonest message, so it takes a task only for a search that is not instant."""
    room, now = call.audience.room, call.hub.clock.now()
    guards.player(room, call.seat, now)
    try:
        settings, round_ = _in_play(room, call.seat, said.round, now)
    except Refusal as refusal:
        if refusal.code in ("wrong_phase", "set_closed"):
            call.reply()  # It crossed with the result.
            return None
        raise
    position = _position(settings, round_, said.merges)
    if round_ is room.round:
        call.audience.presence.progressed(round_.id, call.seat, len(position) - len(said.merges))
    if not (settings.dead_ends and is_instant(position, settings.rules)):
        return _check(call, settings, said, position)
    reachable = solver.reachable(position, settings.rules)
    call.reply(replies.position(said.round, said.merges, reachable=reachable))
    return None


async def practise(call: Call, said: incoming.Practise) -> None:
    """A hand that is over, under the rules that it was dealt by."""
    guards.player(call.audience.room, call.seat, call.hub.clock.now())
    async with call.audience.one_at_a_time:
        contest, round_ = await past.closed_hand(call, said.round, with_answers=False)
    await _check(call, contest.settings, said, _position(contest.settings, round_, said.merges))


async def _check(
    call: Call, settings: Settings, said: incoming.Progress | incoming.Practise, position: Position
) -> None:
    if not settings.dead_ends:
        return call.reply()
    code = call.audience.room.code
    reachable = await call.hub.pool.run_quick(code, solver.reachable, position, settings.rules)
    return call.reply(replies.position(said.round, said.merges, reachable=reachable))


async def hint(call: Call, asked: incoming.Hint) -> None:
    room, take, now = call.audience.room, commands.TakeHint(asked.round), call.hub.clock.now()
    decide.decide(room, take, call.seat, now)  # Even "dead end" is a hint of a kind.
    settings, round_ = _in_play(room, call.seat, asked.round, now)
    position = _position(settings, round_, asked.merges)
    merge = await call.hub.pool.run_quick(room.code, solver.hint, position, settings.rules)
    if merge:
        await call.audience.runner.ask(take, call.seat)
    call.reply(replies.hint(round_, call.seat, asked.merges, merge))


async def another_way(call: Call, said: incoming.AnotherWay) -> None:
    room, seat, now = call.audience.room, call.seat, call.hub.clock.now()
    guards.player(room, seat, now)
    round_, rules = answers.after_answering(room, seat, said.round, now), room.settings.rules
    try:
        answers.check_merges(round_, rules, said.merges)
    except Wrong as wrong:
        raise Refusal("bad_message", wrong.message) from None
    hand, first = round_.draw.cards, round_.answers[seat].merges
    way, count = await call.hub.pool.run_slow(
        f"ways {room.code}", rules, jobs.tell_apart, hand, rules, first, said.merges
    )
    is_new = way is not None and way not in round_.ways.get(seat, ())
    if way and is_new:
        await call.audience.runner.ask(commands.FindWay(said.round, way), seat)
    call.reply(replies.way(round_, seat, count, new=is_new))


def _in_play(room: Room, seat: SeatId, round_id: int, now: Ms) -> tuple[Settings, Round | Turn]:
    if set_id := set_of(round_id):
        turn = any_time.in_play(room, seat, round_id, now)
        return room.sets[set_id].settings, turn
    pacing = mode_of((room.match or room).settings).pacing
    return room.settings, pacing.in_play(room, seat, round_id, now)


def _position(settings: Settings, round_: Round | Turn, merges: Merges) -> Position:
    try:
        return solver.replay(round_.draw.cards, merges, settings.rules)
    except WrongAnswer as wrong:
        raise Refusal("bad_message", str(wrong)) from None
