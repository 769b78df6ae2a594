"""The routes under `api/` that anybody may ask."""

import asyncio
import gzip
import io
from functools import lru_cache
from time import monotonic

import segno

from race24_solver import BadInput

from ..game import configuring
from ..game.refusal import BadSetting, Refusal
from ..game.settings import RULES, Settings
from ..lists.typed import typed_hand
from ..protocol import bodies
from ..solving import jobs
from ..views import info as views
from . import addresses
from .http import Request, Response, as_json, respond
from .site import Site

LONGEST_QR = 200
_LAN_CACHE_SECONDS = 5


async def info(site: Site, request: Request) -> Response:
    hub = site.hub
    lan_urls = []
    offered = []
    if request.is_from_lan or request.is_owner:
        lan_urls = _lan_urls(hub.config.host, site.port, monotonic() // _LAN_CACHE_SECONDS)
        offered = [
            code
            for code, audience in hub.audiences.items()
            if audience.room.settings.offered and audience.screens
        ]
    body = views.server(hub.config, hub.build, lan_urls, offered)
    body.public_url = site.tunnel.address or body.public_url
    body.on_tunnel = site.tunnel.is_on
    body.owner = request.is_owner
    body.may_create = hub.lets_others_create() or request.is_owner
    body.needs_create_key = body.needs_create_key and not request.is_owner
    body.sharing = site.tunnel.status if site.may_share(request) else None
    if "gzip" not in request.header("Accept-Encoding"):
        return as_json(body)
    zipped = gzip.compress(as_json(body).body, mtime=0)  # It is a part of every first load.
    return respond(zipped, "application/json", headers={"Content-Encoding": "gzip"})


@lru_cache(1)
def _lan_urls(host: str, port: int, period: float) -> list[str]:
    """Look the URLs up once in each `period`, as a laptop may change networks while it serves."""
    return addresses.lan_urls(host, port)


async def qr(site: Site, request: Request) -> Response:
    text = _checked_qr_text(site, request, request.query.get("text", ""))
    image = await asyncio.to_thread(_public_qr_image, text)
    return respond(image, "image/svg+xml", headers={"Cache-Control": "max-age=86400"})


async def secret_qr(site: Site, request: Request) -> Response:
    """Draw a link that holds a token. It comes in the body, to stay out of logs and caches."""
    text = _checked_qr_text(site, request, request.body.decode(errors="replace"))
    return respond(await asyncio.to_thread(_qr_image, text), "image/svg+xml")


def _checked_qr_text(site: Site, request: Request, text: str) -> str:
    if not 0 < len(text) <= LONGEST_QR:
        raise Refusal("bad_message", f"text must have 1 to {LONGEST_QR} characters.")
    site.hub.searches.spend(request.address)
    return text


def _qr_image(text: str) -> bytes:
    image = io.BytesIO()
    segno.make(text, micro=False).save(image, kind="svg", omitsize=True, border=2, light="#fff")
    return image.getvalue()


_public_qr_image = lru_cache(256)(_qr_image)


async def solve(site: Site, request: Request) -> Response:
    try:
        hand = typed_hand(request.query.get("cards", ""))
    except BadInput as error:
        raise Refusal("bad_cards", str(error)) from None
    if not 3 <= len(hand) <= 5:
        raise Refusal("bad_cards", f"A hand has 3 to 5 cards, and this has {len(hand)}.")
    rules = _settings(
        request, "deck", "target", "ops", "whole", "no_negatives", cards=len(hand)
    ).rules
    site.hub.searches.spend(request.address)
    return as_json(
        await site.hub.pool.run_public(request.address, rules, jobs.solve_for_page, hand, rules)
    )


async def worksheet(site: Site, request: Request) -> Response:
    count = _int_or_text(request.query.get("count", "12"))
    if not (isinstance(count, int) and 1 <= count <= views.MOST_WORKSHEET_HANDS):
        raise BadSetting("count", f"choose 1 to {views.MOST_WORKSHEET_HANDS} hands.")
    settings = _settings(request, "difficulty", *RULES, rounds=count)
    if own := request.query.get("hands"):
        hands_given = [list(map(_int_or_text, hand.split("_"))) for hand in own.split(",")]
        settings = configuring.changed({"hands": hands_given}, settings)
    rules = settings.rules
    site.hub.searches.spend(request.address)
    deck = await site.hub.pool.run_public(request.address, rules, jobs.draw_deck, settings, "")
    hands = [bodies.SheetHand(d.cards, d.grade, d.written(rules)) for d in deck]
    return as_json(bodies.Sheet(rules.target, hands))


async def table(site: Site, request: Request) -> Response:
    """Read an uploaded file into pages of text."""
    from ..lists import files  # only now: its libraries are large, and seldom needed

    site.hub.searches.spend(request.address)
    pages = await site.hub.pool.run_file(
        request.address, files.pages_in_bounded_memory, request.body, files.too_big()
    )
    return as_json(bodies.Table(pages))


def _settings(request: Request, *from_query: str, **fixed: int) -> Settings:
    given = {name: _int_or_text(text) for name, text in request.query.items() if name in from_query}
    for name in given.keys() & {"whole", "no_negatives"}:
        given[name] = given[name] in ("true", 1)
    if "ops" in given:
        given["ops"] = str(given["ops"]).replace(" ", "+")  # a + that was not escaped
    return configuring.changed(given | fixed)


def _int_or_text(text: str) -> int | str:
    return int(text) if text.isdecimal() and len(text) < 10 else text
