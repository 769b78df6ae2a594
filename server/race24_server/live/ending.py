"""Handlers of the messages about the end of a match, and what follows it."""

import random
from functools import partial, reduce

from ..game import commands, dealt_hands, guards
from ..game import queue as rules
from ..game.refusal import BadSetting, Refusal
from ..game.state import Answer, Game, Match, Room, Round, SeatId, Turn
from ..log import records
from ..protocol import incoming
from ..reports import awards as reports
from ..solving import jobs
from ..views import show
from . import past
from .call import Call
from .hub import Hub


async def awards(call: Call, asked: incoming.Awards) -> None:
    """Every page asks at the same moment, and all of them wait for one answer."""
    audience, room = call.audience, call.audience.room
    match = room.match
    if not (match and match.finished):
        raise Refusal("wrong_phase", "Awards are given once a match is over.")
    if past.may_not_see(call, match):
        return call.reply(show.awards(room, match.number, []))
    subject = match.number, len(match.tallies)  # Deleting somebody may change them.
    feats = await audience.feats.get(subject, partial(_feats, call.hub, room, match))
    async with audience.one_at_a_time:
        return call.reply(show.awards(room, match.number, feats))


async def _feats(hub: Hub, room: Room, match: Match) -> list[reports.Feat]:
    hands, rules = (
        await records.hands_of(hub.store, room, match, match.tallies),
        match.settings.rules,
    )
    return await hub.pool.run_report(
        f"ways {room.code}", hands.size, _feats_in, match, hands, rules=rules
    )


def _feats_in(match: Match, stored: records.Hands) -> list[reports.Feat]:
    hands: list[Round | Turn] = []
    ways: dict[tuple[int, SeatId], str] = {}
    for hand in stored:
        hands.append(hand)
        if isinstance(hand, Round):
            ideas = partial(jobs.ideas, hand.draw.cards, match.settings.rules)
            ways |= reports.lone_ways(hand, ideas)
            # The merges are most of the memory, and have been used.
            hand.answers = {seat: Answer(one.ms, ()) for seat, one in hand.answers.items()}
    return reports.feats(match, hands, ways)


async def queue(call: Call, message: incoming.Queue) -> None:
    """Hands are drawn now, so that each game can start with no search."""
    hub, room = call.hub, call.audience.room
    guards.host(room, call.seat, hub.clock.now())
    if len(message.games) > rules.MOST_GAMES:
        raise BadSetting("games", f"queue up to {rules.MOST_GAMES} games.")
    games, deck = [], room.match.deck if room.match else []
    seen = reduce(dealt_hands.remember, (draw.cards for draw in deck), room.hands_seen)
    for changes in message.games:
        settings = rules.settings_for(room, changes)
        drawn = await hub.pool.run_slow(room.code, settings.rules, jobs.draw_deck, settings, seen)
        seen = reduce(dealt_hands.remember, (draw.cards for draw in drawn), seen)
        games.append(Game(settings, drawn, random.getrandbits(32)))
    await call.audience.runner.ask(commands.Queue(tuple(games)), call.seat)
    call.reply()
