"""The routes that take the owner's secret."""

from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from .. import metrics, tokens
from ..backup import rooms
from ..game.refusal import Refusal
from ..game.state import Ms, Room
from ..protocol import bodies
from . import api
from .http import Request, Response, as_json, respond
from .site import Site


def _not_the_owner(what: str) -> Refusal:
    return Refusal(
        "not_own_machine",
        f"Only the owner of this server can {what}. Open the link that race24 gives as it starts.",
    )


async def share(site: Site, request: Request) -> Response:
    site.check_origin(request)
    if not request.is_owner:
        raise _not_the_owner("share it")
    if not site.may_share(request):
        raise Refusal("not_own_machine", "A server with a proxy or a public address is not shared.")
    if request.body == b"on":
        site.tunnel.start()
    elif request.body == b"off":
        await site.tunnel.stop()
    else:
        raise Refusal("bad_message", "The body must be on or off.")
    return await api.info(site, request)


async def classes(site: Site, request: Request) -> Response:
    if not request.is_owner:
        raise _not_the_owner("list its classes")
    now = site.hub.clock.now()
    found = [_listed(code, room, now) async for code, room in rooms.shared_rooms(site.hub.store)]
    found.sort(key=lambda listed: listed.used_at or 0, reverse=True)
    return as_json(bodies.ClassList(found))


def _listed(code: str, room: Room | None, now: Ms) -> bodies.ListedClass:
    if room is None:
        return bodies.ListedClass(code, title=None, pupils=0, used_at=None, damaged=True)
    seats = room.seats.values()
    times = [now if seat.link else seat.away_since for seat in seats]
    if room.match:
        times.append(room.match.started_at)
    pupils = sum(seat.is_pupil for seat in seats)
    return bodies.ListedClass(code, room.settings.title, pupils, max(times) or None, damaged=False)


async def reopen(site: Site, request: Request, typed_code: str) -> Response:
    """Give the owner a new host's token for a class. The old one is stored only as a hash."""
    if not request.is_owner:
        raise _not_the_owner("reopen a class")
    code = tokens.read_code(typed_code)
    token = await rooms.new_host_token(site.hub.store, code)
    audience = await site.hub.find(code)
    if token is None or audience is None:
        raise tokens.no_such_room()
    audience.runner.check()  # The write did not go through the runner.
    return as_json(bodies.OpenedClass(code, audience.room.settings.title, token))


async def read_metrics(site: Site, request: Request) -> Response:
    if not request.is_direct:
        return site.assets.file(request)  # There is no such file, so this is the usual 404.
    if not (request.is_owner or site.may_scrape(request)):
        raise Refusal(
            "not_own_machine",
            "Metrics take the owner's secret as a bearer token, "
            "or an address that is in --metrics-from and not in --trusted-proxies.",
        )
    return respond(generate_latest(metrics.REGISTRY), CONTENT_TYPE_LATEST)
