"""The routes of a room's history: its matches, sets and progress."""

import asyncio
from collections.abc import Callable, Collection
from contextlib import ExitStack
from datetime import date
from functools import partial
from tempfile import TemporaryDirectory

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
from .http import Request, Response, as_download, as_json, respond
from .site import Site

_STORE_SECONDS = 5
_CONTENT_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


async def room_info(site: Site, request: Request, code: str) -> Response:
    token = request.header("X-Race24-Token")
    audience = await find_room(site.hub, code, request.address, token)
    if classroom.is_class(audience.room):
        await _refresh(audience)  # The host may have been on a server that has died.
    return as_json(views.room(audience.room, tokens.hashed(token), site.hub.clock.now()))


async def _refresh(audience: Audience) -> None:
    try:
        async with asyncio.timeout(_STORE_SECONDS):
            await audience.runner.ask(Refresh())
    except TimeoutError:
        raise StoreError("The room is waiting for the store.") from None


async def _room_and_asker(site: Site, request: Request, code: str) -> tuple[Audience, Seat | None]:
    """Return the up-to-date room, and the seat that the request's token is for, if any."""
    token = request.header("X-Race24-Token")
    audience = await find_room(site.hub, code, request.address, token)
    await _refresh(audience)  # `race24 host-link` changes the store without telling any server.
    hashed = tokens.hashed(token)
    seat = audience.room.by_token.get(hashed)
    if seat and seat.listed and seat.card and seat.card.token != hashed:
        raise Refusal("needs_card", "Come in with your own card to see your progress.")
    return audience, seat


async def hosted_room(site: Site, request: Request, code: str) -> Room:
    """Return the room, or refuse a request that is not from its host."""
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
    played = matches[0]
    title = room.settings.title
    async with site.reports_of(room.code):
        hands = await records.hands_of(site.hub.store, room, played, played.tallies)
        names = {seat: name for seat in played.tallies if (name := room.full_name_of(seat))}
        classes = {seat.id: seat.class_name for seat in room.seats.values() if seat.class_name}
        people = jobs.People(names, set(room.former), dict(room.merged), classes)
        job = partial(
            jobs.match, code=room.code, title=title, played=played, hands=hands, people=people
        )
        return await _report_response(site, request, room, number, kind, hands.size, job)


async def all_sets(site: Site, request: Request, code: str) -> Response:
    room = await hosted_room(site, request, code)
    found = [one for one in await records.all_sets(site.hub.store, room) if not one.is_review]
    now = site.hub.clock.now()
    return as_json(bodies.SetList([sets.summary(room, one, now) for one in reversed(found)]))


async def one_set(site: Site, request: Request, code: str, number: str) -> Response:
    store = site.hub.store
    room = await hosted_room(site, request, code)
    hand_set = await records.hand_set(store, room, int(number))
    async with site.reports_of(room.code):
        hands = await records.hands_of(store, room, hand_set, hand_set.runs)
        now = site.hub.clock.now()
        body = await site.hub.pool.run_report(
            room.code, hands.size, jobs.of_set, codec.encode(room), hand_set, hands, now
        )
    return respond(body, "application/json")


async def class_progress(site: Site, request: Request, code: str, kind: str | None) -> Response:
    room = await hosted_room(site, request, code)
    pupils = [s.id for s in room.seats.values() if s.is_pupil and (s.listed or s.has_history)]
    term = _term(site, request, room, pupils, room.host)
    label = _word_for_term(request)
    async with site.reports_of(room.code):
        heirs = heirs_of(room, term.names)
        played = await _hands_played(site, room, heirs)
        size = sum(hands.size for _, hands in played)
        job = partial(jobs.of_class, term=term, history=played, heirs=heirs)
        return await _report_response(site, request, room, label, kind, size, job)


async def pupil_progress(site: Site, request: Request, code: str, seat: str) -> Response:
    audience, asker = await _room_and_asker(site, request, code)
    room = audience.room
    if asker is None or asker.id not in (seat, room.host):
        raise _not_host()
    if not (seat in room.seats and room.seats[seat].is_pupil):
        raise Refusal("no_such_seat", "No player has that seat.")
    term = _term(site, request, room, [seat], asker.id)
    for_host = asker.id == room.host
    term = term._replace(diaries={seat: await audience.diaries.of(seat)})
    async with site.reports_of(f"{room.code} pupils"):  # The host's reports do not wait for these.
        body = await site.hub.pool.run_report(room.code, 0, jobs.of_pupil, term, for_host)
    return respond(body, "application/json")


def _term(
    site: Site, request: Request, room: Room, pupils: list[SeatId], asker: SeatId
) -> progress.Term:
    """Describe the term that is asked for, without diaries. Only the host gets full names."""
    site.hub.searches.spend(account_of(room.code, asker))
    zone = days.zone(days.first_known(request.query.get("zone", "UTC")))
    if zone is None:
        raise BadSetting("zone", "name a time zone, such as Europe/Madrid.")
    try:
        since = date.fromisoformat(request.query.get("since", "0001-01-01"))
    except ValueError:
        raise BadSetting("since", "give a date, such as 2026-09-01.") from None
    name_of = room.full_name_of if asker == room.host else room.name_of
    names = {seat: name_of(seat) for seat in pupils}
    return progress.Term(room.code, room.settings.title, names, {}, zone, since)


async def _hands_played(site: Site, room: Room, seats: Collection[SeatId]) -> jobs.History:
    """Read these seats' hands in all of the room's matches and sets."""
    store = site.hub.store
    return [
        (contest.settings, await records.hands_of(store, room, contest, seats))
        async for contest in records.contests(store, room)
    ]


def _word_for_term(request: Request) -> str:
    return wording_for(request.query.get("language", "en"))("term").lower()


async def _report_response(
    site: Site,
    request: Request,
    room: Room,
    label: str,
    kind: str | None,
    size: int,
    job: Callable[[jobs.Form], bytes],
) -> Response:
    """Run a report's job on `size` bytes of records, and answer with JSON or a download.

    `label` goes in the file's name. It is a match's number, or the reader's word for "term".
    """
    form = jobs.Form(kind, request.query.get("language", "en"))
    with ExitStack() as stack:
        if kind == "xlsx":
            scratch = TemporaryDirectory(prefix="race24-", ignore_cleanup_errors=True)
            form = form._replace(scratch=stack.enter_context(scratch))
        body = await site.hub.pool.run_report(room.code, size, job, form)
    if kind is None:
        return respond(body, "application/json")
    ascii_label = label if label.isdecimal() else "term"
    ascii_name = f"race24-{room.code}-{ascii_label}.{kind}"
    title = room.settings.title
    titled_name = f"race24-{title}-{label}.{kind}" if title else None
    return as_download(body, _CONTENT_TYPES[kind], ascii_name, titled_name)
