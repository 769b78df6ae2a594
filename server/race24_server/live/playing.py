"""Handlers of what a player does with a hand."""

from functools import partial

from ..game import commands, decide, guards
from ..game.matches import hand_rules
from ..game.refusal import Refusal, Verdict, Wrong
from ..game.rounds import answers
from ..game.state import Contest, Round, Turn, set_of
from ..protocol import incoming
from ..solving import jobs
from ..views import replies
from . import past
from .call import Call


def submit(call: Call, message: incoming.Submit) -> None:
    """Judge an answer.

    This starts no task, so the verdict goes out in one write with what follows from it.
    """
    audience = call.audience
    seat = call.seat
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
    """Judge an answer to an older hand, which the room itself no longer holds."""
    async with call.audience.one_at_a_time:
        contest, hand = await past.closed_hand(call, message.round)
    _judge(call, message, contest, hand)


def _judge(call: Call, message: incoming.Submit, contest: Contest, round_: Round | Turn) -> None:
    try:
        answers.judge_closed(round_, contest.settings, call.seat, message.merges)
    except Verdict as verdict:
        call.reply(replies.verdict(message.round, verdict))
    else:
        call.reply(replies.verdict(message.round, None))


def sit_out(call: Call, command: commands.SitOut) -> None:
    call.send(command, answer=replies.sat_out(command.round))


def buzz(call: Call, message: incoming.Buzz) -> None:
    call.send(commands.Buzz(message.round, call.arrived_at))


def react(call: Call, message: incoming.React) -> None:
    call.audience.reactions.add(call.caller.viewer, message.reaction)
    call.reply()


def progress(call: Call, message: incoming.Progress) -> None:
    """Note how many cards a player has left.

    This is the commonest message. Rivals see only that number, so only the first merge of a
    claim is checked.
    """
    audience = call.audience
    seat = call.seat
    round_ = audience.room.round
    if round_ and round_.id == message.round and seat in round_.racing:
        cards_left = max(len(round_.draw_of(seat).cards) - len(message.merges), 1)
        audience.presence.progressed(round_.id, seat, cards_left)
        if seat in round_.holds and not round_.holds[seat].has_merged:
            call.send(commands.FirstMerge(round_.id, message.merges))
            return
    else:  # It may have crossed with the result.
        guards.player(audience.room, seat, call.arrived_at)
    call.reply()


async def hint(call: Call, asked: incoming.Hint) -> None:
    room = call.audience.room
    take = commands.TakeHint(asked.round, is_nudge=asked.nudge is not None)
    now = call.hub.clock.now()
    decide.decide(room, take, call.seat, now)  # Even "dead end" is a hint of a kind.
    settings, round_ = hand_rules.in_play(room, call.seat, asked.round, now)
    position = answers.position_after(round_, settings, call.seat, asked.merges)
    rules = answers.rules_of(round_, settings, call.seat)
    merge, why = await call.hub.pool.run_quick(room.code, jobs.help_at, position, rules)
    if asked.nudge and merge and not why:
        raise Refusal("no_nudge", "No tactic fits these cards under these rules. Take a hint.")
    if merge:
        await call.audience.runner.ask(take, call.seat)
    if asked.nudge and why:
        call.reply(replies.nudge(round_, call.seat, asked.merges, why, asked.nudge))
    else:
        call.reply(replies.hint(round_, call.seat, asked.merges, merge, why))


async def another_way(call: Call, message: incoming.AnotherWay) -> None:
    room = call.audience.room
    seat = call.seat
    now = call.hub.clock.now()
    guards.player(room, seat, now)
    round_ = answers.solved_round(room, seat, message.round, now)
    rules = answers.rules_of(round_, room.settings, seat)
    try:
        answers.check_merges(round_, room.settings, seat, message.merges)
    except Wrong as wrong:
        raise Refusal("bad_message", wrong.message) from None
    hand = round_.draw_of(seat).cards
    first = round_.answers[seat].merges
    way, count = await call.hub.pool.run_slow(
        f"ways {room.code}", rules, jobs.name_other_way, hand, rules, first, message.merges
    )
    is_new = way is not None and way not in round_.ways.get(seat, ())
    if way and is_new:
        await call.audience.runner.ask(commands.FindWay(message.round, way), seat)
    call.reply(replies.way(round_, seat, count, new=is_new))
