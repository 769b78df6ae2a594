"""Two promises about every view, checked all through a simulation."""

import json

import msgspec

from race24_server.game.modes import mode_of
from race24_server.game.seats import classroom
from race24_server.game.sight import sight_of
from race24_server.protocol.outgoing import NEWS
from race24_server.views.scene import Ranking
from race24_server.views.view import PACED
from tests.support.views import whole_view

FRESH = "each view is the one that a fresh socket would get"
DISCREET = "no view holds what its viewer may not see"

_ONLY_FOR_THE_HOST = {"full_name", "claims", "hidden_teams", "handicap_by_hand"}


def broken_promises(audience, viewer, view):
    """`view` has been put together from all that the viewer was sent."""
    broken = {}
    for promise, check in ((FRESH, _stale_parts), (DISCREET, _leaks)):
        if example := next(check(audience, viewer, view), None):
            broken[promise] = f"{viewer.seat or 'a watcher'} of {audience.room.code}: {example}"
    return broken


def _stale_parts(audience, viewer, view):
    """The fresh view is drawn from nothing that the server has kept."""
    room = audience.room
    scene = msgspec.structs.replace(audience.scene(), ranking=Ranking(room))
    sight = sight_of(room, viewer.seat, projects=viewer.projects, came_after=viewer.came_after)
    fresh = json.loads(msgspec.json.encode(whole_view(scene, sight, viewer.seat)))
    for name in fresh.keys() | view.keys():
        is_due = name in PACED or (name == "sets" and sight.role == "host")
        if fresh.get(name) != view.get(name) and (audience.presence.is_at_rest or not is_due):
            yield f"{name} is {view.get(name)}, and afresh {fresh.get(name)}"


def _objects(value):
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    for item in value if isinstance(value, list) else ():
        yield from _objects(item)


def _leaks(audience, viewer, view):
    """These rules are written apart from the server's own, on purpose."""
    room, seat = audience.room, viewer.seat
    is_host, is_private = seat == room.host, mode_of(room.settings).traits.private
    # A paced part may be a moment behind a change of the settings.
    settled = {
        name: part
        for name, part in view.items()
        if audience.presence.is_at_rest or name not in PACED
    }
    if not is_host and any(_ONLY_FOR_THE_HOST & one.keys() for one in _objects(view)):
        yield f"it holds what is the host's: {view}"
    if "hands" in view["room"]["settings"]:
        yield "it holds the coming hands"
    yield from _early_cards(room, seat, view, audience.scene().now, is_private)
    if room.settings.hide_ranking:
        public = {name: part for name, part in settled.items() if name != "roster" or not is_host}
        for one in _objects(public):
            if one.get("id", seat) != seat and one.keys() & {"score", "place", "ms", "left"}:
                yield f"the ranking is hidden, and it holds {one}"
    if classroom.is_class(room):
        for one in _objects(settled):
            if room.match and room.match.settings.stages and "next_stage" in one:
                continue  # A competition's bracket names the leaders for the prize.
            if any(one.get(field) for field in ("rivals", "chasers", "went")) and (
                is_host or not seat or one.get("rivals") or one.get("went")
            ):
                yield f"it names the slow in a class: {one}"
        for one in _objects({name: part for name, part in settled.items() if name != "roster"}):
            if "id" in one and "handicap" in one:
                yield f"it tells who has extra time in a class: {one}"
    for hand_set in () if is_host else view.get("sets", ()):
        if not room.sets[hand_set["set"]].is_for(seat) or "pupils" in hand_set:
            yield f"it holds somebody else's set: {hand_set}"


def _early_cards(room, seat, view, now, is_private):
    own_turns = (one.turn_of(seat) for one in (room, *room.sets.values()))
    in_play = {hand.id for hand in (room.open_round(now + 5), *own_turns) if hand}
    if "deal" in view and view["deal"]["round"] not in in_play:
        yield f"it holds a hand that is not its to play: {view['deal']}"
    is_racing = room.round or (room.running and room.running.sprint and not is_private)
    if is_racing and seat not in room.apart:
        told = {name: part for name, part in view.items() if name in (*NEWS, "mode")}
        if any(one.get("merges") or one.get("solution") for one in _objects(told)):
            yield f"it holds a solution in mid-race: {told}"
