"""Handlers of the messages about the end of a match, and what follows it."""

from functools import partial

from ..game import commands, guards
from ..game.matches import divisions
from ..game.matches import queue as rules
from ..game.modes import mode_of
from ..game.refusal import BadSetting, Refusal
from ..game.state import Match, Room, Round
from ..log import records
from ..protocol import incoming
from ..reports import feats
from ..reports.played import columns_of, hands_in
from ..solving import jobs
from ..views import ending as views
from . import dealing, past
from .call import Call
from .hub import Hub


async def awards(call: Call, asked: incoming.Awards) -> None:
    """Answer with the awards, which are worked out once, as every page asks at the same moment."""
    audience = call.audience
    room = call.audience.room
    match = room.match
    if not (match and match.finished):
        raise Refusal("wrong_phase", "Awards are given once a match is over.")
    if past.may_not_see(call, match):
        return call.reply(views.awards(room, match.number, []))
    division = call.caller.viewer.sight.division or 0
    # Deleting somebody may change them.
    subject = "awards", match.number, division, len(match.tallies)
    given = await audience.answers.get(subject, partial(_awards, call.hub, room, match, division))
    async with audience.one_at_a_time:
        return call.reply(views.awards(room, match.number, given))


async def _awards(hub: Hub, room: Room, whole: Match, division: int) -> list[feats.Feat]:
    match = divisions.split(mode_of(whole.settings), whole)[division]
    hands = await records.hands_of(hub.store, room, match, match.tallies)
    return await hub.pool.run_report(
        f"ways {room.code}",
        hands.size,
        _awards_in,
        match,
        hands,
        division,
        rules=match.settings.rules,
    )


def _awards_in(match: Match, stored: records.Hands, division: int) -> list[feats.Feat]:
    found = feats.feats_in(match, columns_of(match, hands_in(stored, division)))
    if not (match.sprint or mode_of(match.settings).traits.first_wins):
        for round_ in hands_in(stored, division):
            assert isinstance(round_, Round)
            ideas = partial(jobs.name_ways, round_.draw.cards, match.settings.rules)
            found += feats.unique_ways(round_, ideas)
    return feats.awards(match, found)


async def queue(call: Call, message: incoming.Queue) -> None:
    """Queue games, with their hands."""
    hub = call.hub
    room = call.audience.room
    guards.host(room, call.seat, hub.clock.now())
    if len(message.games) > rules.MOST_GAMES:
        raise BadSetting("games", f"queue up to {rules.MOST_GAMES} games.")
    games = await dealing.draw_games(
        hub.pool, room, [rules.settings_for(room, one) for one in message.games]
    )
    await call.audience.runner.ask(commands.Queue(games), call.seat)
    call.reply()
