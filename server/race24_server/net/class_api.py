"""The routes of a room's history: its matches, sets and progress."""

import asyncio
from collections.abc import Callable
from contextlib import ExitStack
from datetime import date
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import quote

from .. import days, tokens
from ..game.commands import Refresh
from ..game.refusal import BadSetting, Refusal
from ..game.seats import classroom
from ..game.state import Room, Seat, SeatId
from ..live.audience import Audience
from ..live.call import account_of
from ..live.finding import find_room
from ..log import codec, records
from ..log.diaries import heirs_of
from ..protocol import bodies
from ..reports import progress, sets
from ..reports.history import history as history_of
from ..reports.wording import wording_for
from ..store.contract import StoreError
from ..views import info as views
from . import report_jobs as jobs
from .http import Request, Response, as_json, respond
from .site import Site

_STORE_SECONDS = 5
_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


async def room_info(site: Site, request: Request, code: str) -> Response:
    token = request.header("X-Race24-Token")
    audience = await find_room(site.hub, code, request.address, token)
    if classroom.is_class(audience.room):
        await _refresh(audience)  # Its host may have gone with a server that has died.
    return as_json(views.room(audience.room, tokens.hashed(token), site.hub.clock.now()))


async def _refresh(audience: Audience) -> None:
    try:
        async with asyncio.timeout(_STORE_SECONDS):
            await audience.runner.ask(Refresh())
    except TimeoutError:
        raise StoreError("The room is waiting for the store.") from None


async def _room_and_asker(site: Site, request: Request, code: str) -> tuple[Audience, Seat | None]:
    audience = await find_room(site.hub, code, request.address, request.header("X-Race24-Token"))
    await _refresh(audience)  # `race24 host-link` tells no server.
    token = tokens.hashed(request.header("X-Race24-Token"))
    seat = audience.room.by_token.get(token)
    if seat and seat.listed and seat.card and seat.card.token != token:
        raise Refusal("needs_card", "Come in with your own card to see your progress.")
    return audience, seat


async def hosted_room(site: Site, request: Request, code: str) -> Room:
    audience, asker = await _room_and_asker(site, request, code)
    if asker is None or asker.id != audience.room.host:
        raise _not_host()
    return audience.room


def _not_host() -> Refusal:
    return Refusal("not_host", "Reports are for the room's host alone.")


async def history(site: Site, request: Request, code: str) -> Response:
    room = await hosted_room(site, request, code)
    return as_json(history_of(room, await records.all_matches(site.hub.store, room)))


async def match(site: Site, request: Request, code: str, number: str, kind: str | None) -> Response:
    room = await hosted_room(site, request, code)
    matches = await records.matches(site.hub.store, room, [int(number)])
    if not matches:
        raise Refusal("no_such_match", f"This room has had no match {number}.")
    played, title = matches[0], room.settings.title
    async with site.reports_of(room.code):
        hands = await records.hands_of(site.hub.store, room, played, played.tallies)
        names = {seat: name for seat in played.tallies if (name := room.full_name_of(seat))}
        people = jobs.People(names, set(room.former), dict(room.merged))
        job = jobs.match, room.code, title, played, hands, people
        return await _made(site, request, room, number, kind, hands.size, *job)


async def all_sets(site: Site, request: Request, code: str) -> Response:
    room = await hosted_room(site, request, code)
    found, now = await records.all_sets(site.hub.store, room), site.hub.clock.now()
    return as_json(bodies.SetList([sets.summary(room, one, now) for one in reversed(found)]))


async def one_set(site: Site, request: Request, code: str, number: str) -> Response:
    store, room = site.hub.store, await hosted_room(site, request, code)
    hand_set = await records.hand_set(store, room, int(number))
    async with site.reports_of(room.code):
        hands = await records.hands_of(store, room, hand_set, hand_set.runs)
        job = jobs.of_set, codec.encode(room), hand_set, hands, site.hub.clock.now()
        body = await site.hub.pool.run_report(room.code, hands.size, *job)
    return respond(body, "application/json")


async def class_progress(site: Site, request: Request, code: str, kind: str | None) -> Response:
    room = await hosted_room(site, request, code)
    pupils = [s.id for s in room.seats.values() if s.is_pupil and (s.listed or s.has_history)]
    term, what = _term(site, request, room, pupils, room.host), _word_for_term(request)
    async with site.reports_of(room.code):
        size, *played = await _history(site, room, term)
        return await _made(site, request, room, what, kind, size, jobs.of_class, term, *played)


async def pupil_progress(site: Site, request: Request, code: str, seat: str) -> Response:
    audience, asker = await _room_and_asker(site, request, code)
    room = audience.room
    if asker is None or asker.id not in (seat, room.host):
        raise _not_host()
    if not (seat in room.seats and room.seats[seat].is_pupil):
        raise Refusal("no_such_seat", "No player has that seat.")
    term, for_host = _term(site, request, room, [seat], asker.id), asker.id == room.host
    term = term._replace(diaries={seat: await audience.diaries.of(seat)})
    async with site.reports_of(f"{room.code} pupils"):  # The host's reports do not wait for these.
        body = await site.hub.pool.run_report(room.code, 0, jobs.of_pupil, term, for_host)
    return respond(body, "application/json")


def _term(
    site: Site, request: Request, room: Room, pupils: list[SeatId], asker: SeatId
) -> progress.Term:
    """It has no diaries yet. Only the host is told full names."""
    site.hub.searches.spend(account_of(room.code, asker))
    zone = days.zone(request.query.get("zone", "UTC"))
    if zone is None:
        raise BadSetting("zone", "name a time zone, such as Europe/Madrid.")
    try:
        since = date.fromisoformat(request.query.get("since", "0001-01-01"))
    except ValueError:
        raise BadSetting("since", "give a date, such as 2026-09-01.") from None
    name_of = room.full_name_of if asker == room.host else room.name_of
    names = {seat: name_of(seat) for seat in pupils}
    return progress.Term(room.code, room.settings.title, names, {}, zone, since)


async def _history(
    site: Site, room: Room, term: progress.Term
) -> tuple[int, jobs.History, dict[SeatId, SeatId]]:
    """Its size, all that the term's pupils played, and whose each seat's hands now are."""
    store, heirs = site.hub.store, heirs_of(room, term.names)
    played = [
        (contest.settings, await records.hands_of(store, room, contest, heirs))
        async for contest in records.contests(store, room)
    ]
    return sum(hands.size for _, hands in played), played, heirs


def _word_for_term(request: Request) -> str:
    return wording_for(request.query.get("language", "en"))("term").lower()


async def _made(
    site: Site,
    request: Request,
    room: Room,
    what: str,
    kind: str | None,
    size: int,
    job: Callable[..., bytes],
    *arguments: Any,
) -> Response:
    form, pool = jobs.Form(kind, request.query.get("language", "en")), site.hub.pool
    with ExitStack() as stack:
        if kind == "xlsx":
            scratch = TemporaryDirectory(prefix="race24-", ignore_cleanup_errors=True)
            form = form._replace(scratch=stack.enter_context(scratch))
        body = await pool.run_report(room.code, size, job, form, *arguments)
    if kind is None:
        return respond(body, "application/json")
    plain = f"race24-{room.code}-{what if what.isdecimal() else 'term'}.{kind}"
    disposition = f'attachment; filename="{plain}"'
    if room.settings.title:
        titled = quote(f"race24-{room.settings.title}-{what}.{kind}", safe="")
        disposition += f"; filename*=UTF-8''{titled}"
    return respond(body, _TYPES[kind], headers={"Content-Disposition": disposition})
