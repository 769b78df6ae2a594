"""Handlers of the messages that only ask."""

from race24_solver import Hand, Rules

from ..game import guards
from ..game.matches.hand_rules import may_spoil
from ..game.modes import mode_of
from ..game.refusal import Refusal
from ..game.rounds.answers import rules_of
from ..game.state import Contest, Match, Merges
from ..log import records
from ..protocol import incoming
from ..protocol.outgoing import Recap, encode
from ..solving import jobs
from ..views import ending, recaps, replies
from . import past
from .call import Call
from .peer import Packet


def ping(call: Call, message: incoming.Ping) -> None:
    call.reply(replies.pong(call.caller.viewer.peer.round_trip))


async def everybody(call: Call, asked: incoming.Everybody) -> None:
    async with call.audience.one_at_a_time:
        call.reply(ending.everybody(call.audience.scene(), call.caller.viewer.sight))


async def ways(call: Call, asked: incoming.Ways) -> None:
    async with call.audience.one_at_a_time:
        hand, rules, shown = await _asked_about(call, asked.round)

    async def search() -> Packet:
        # Under a name of its own, so that the room's next deck need not wait for it.
        asker = f"ways {call.audience.room.code}"
        count, others = await call.hub.pool.run_slow(asker, rules, jobs.ways, hand, rules, shown)
        return Packet(encode(replies.ways(asked.round, count, others)))

    subject = "ways", asked.round, hand, rules, shown
    call.reply_with(await call.audience.answers.get(subject, search))


async def _asked_about(call: Call, round_id: int) -> tuple[Hand, Rules, Merges | None]:
    """Return a hand's cards and rules, and the way that this seat has been shown.

    The round itself is not returned, so that a large one is freed before the search.
    """
    hub = call.hub
    room = call.audience.room
    shown = None
    hand = room.open_round(hub.clock.now()) or room.turn_of(call.seat)
    if hand and hand.id == round_id:
        settings = room.settings
        is_secret = not mode_of(room.settings).traits.private
    else:
        contest, hand = await past.closed_hand(call, round_id)
        settings = contest.settings
        is_secret = may_spoil(room, contest)
        shown = hand.solution_for(call.seat)
    if is_secret:
        raise Refusal("wrong_phase", "The other ways are told once nobody is at work on the hand.")
    return hand.draw_of(call.seat).cards, rules_of(hand, settings, call.seat), shown


async def recap(call: Call, asked: incoming.Recap) -> None:
    audience = call.audience
    room = call.audience.room
    store = call.hub.store
    guards.player(room, call.seat, call.hub.clock.now())
    contest: Contest | None = room.match
    if asked.set is not None:
        past.refuse_sets_without_the_card(call)
        async with audience.one_at_a_time:
            contest = await records.hand_set(store, room, asked.set)
    if contest is None or (isinstance(contest, Match) and past.may_not_see(call, contest)):
        return call.reply(Recap(0, []))
    attempts = await audience.diaries.in_contest(call.seat, contest)
    async with audience.one_at_a_time:
        return call.reply(recaps.recap(room, contest, call.seat, attempts))
