"""The routes under `api/`."""

import asyncio
import io
from functools import lru_cache

import segno
from websockets.http11 import Response

from race24_solver import BadInput, infix, parse_cards

from ..game import seating
from ..game.refusal import BadSetting, Refusal
from ..game.room import Room
from ..game.settings import Settings
from ..reports import spreadsheets
from ..reports.history import history as history_of
from ..reports.match import report as report_of
from ..rooms import archive, searches, tokens
from ..rooms.entering import find_room
from ..rooms.hub import Hub
from .http import Visit, as_json, respond

_LONGEST_QR = 200
_MOST_WORKSHEET_HANDS = 60
_FILES = {
    "csv": (spreadsheets.to_csv, "text/csv; charset=utf-8"),
    "xlsx": (
        spreadsheets.to_xlsx,
        "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    ),
}


async def qr(hub: Hub, visit: Visit) -> Response:
    text = visit.query.get("text", "")
    if not 0 < len(text) <= _LONGEST_QR:
        raise Refusal("bad_message", f"text must have 1 to {_LONGEST_QR} characters.")
    hub.searches.spend(visit.address)
    image = await asyncio.to_thread(_qr_image, text)
    return respond(image, "image/svg+xml", headers={"Cache-Control": "max-age=86400"})


@lru_cache(256)
def _qr_image(text: str) -> bytes:
    image = io.BytesIO()
    segno.make(text, micro=False).save(image, kind="svg", omitsize=True, border=2, light="#fff")
    return image.getvalue()


async def solve(hub: Hub, visit: Visit) -> Response:
    try:
        hand = parse_cards(visit.query.get("cards", ""))
    except BadInput as error:
        raise Refusal("bad_cards", str(error)) from None
    if not 3 <= len(hand) <= 5:
        raise Refusal("bad_cards", f"A hand has 3 to 5 cards, and this has {len(hand)}.")
    rules = _settings(visit, "target", "ops", "whole", cards=len(hand)).rules
    hub.searches.spend(visit.address)
    return as_json(await hub.searcher.study(visit.address, rules, searches.all_about, hand, rules))


async def worksheet(hub: Hub, visit: Visit) -> Response:
    count = _value(visit.query.get("count", "12"))
    if not (isinstance(count, int) and 1 <= count <= _MOST_WORKSHEET_HANDS):
        raise BadSetting("count", f"choose 1 to {_MOST_WORKSHEET_HANDS} hands.")
    chosen = ("difficulty", "target", "cards", "max_value", "ops", "whole")
    settings = _settings(visit, *chosen, rounds=count)
    rules = settings.rules
    hub.searches.spend(visit.address)
    deck = await hub.searcher.study(visit.address, rules, searches.draw_deck, settings, "")
    hands = [
        {"cards": d.cards, "grade": d.grade, "solution": infix(d.cards, d.solution, rules)}
        for d in deck
    ]
    return as_json({"target": rules.target, "hands": hands})


def _settings(visit: Visit, *from_query: str, **fixed: int) -> Settings:
    given = {name: _value(text) for name, text in visit.query.items() if name in from_query}
    if "whole" in given:
        given["whole"] = given["whole"] in ("true", 1)
    if "ops" in given:
        given["ops"] = str(given["ops"]).replace(" ", "+")  # a + that was not escaped
    return Settings().changed(given | fixed)


def _value(text: str) -> int | str:
    return int(text) if text.isdecimal() and len(text) < 10 else text


async def door(hub: Hub, visit: Visit, code: str) -> Response:
    """What somebody needs to know before joining."""
    room = (await find_room(hub, code, visit.address)).room
    listed = (seat for seat in room.seats.values() if seat.listed)
    return as_json(
        {
            "room": room.code,
            "running": bool(room.running) and room.settings.mode != "solo",
            "locked": room.settings.locked,
            "generated_names": room.settings.generated_names,
            "class_list": [
                {"name": seat.name, "free": seating.can_be_claimed(room, seat)} for seat in listed
            ],
        }
    )


async def _hosted_room(hub: Hub, visit: Visit, code: str) -> Room:
    room = (await find_room(hub, code, visit.address)).room
    if tokens.hashed(visit.header("X-Race24-Token")) != room.seats[room.host].token:
        raise Refusal("not_host", "Reports are for the room's host alone.")
    return room


async def history(hub: Hub, visit: Visit, code: str) -> Response:
    room = await _hosted_room(hub, visit, code)
    numbers = range(1, room.match.number + 1 if room.match else 1)
    return as_json(history_of(room, await archive.matches(hub.store, room, numbers)))


async def report(hub: Hub, visit: Visit, code: str, number: str, kind: str | None) -> Response:
    room = await _hosted_room(hub, visit, code)
    matches = await archive.matches(hub.store, room, [int(number)])
    if not matches:
        raise Refusal("no_such_match", f"This room has had no match {number}.")
    rounds = await archive.rounds(hub.store, room, matches[0].round_ids)
    names = {seat: name for seat in matches[0].tallies if (name := room.name_of(seat))}
    made = await asyncio.to_thread(report_of, room.code, matches[0], rounds, names)
    if kind is None:
        return as_json(made)
    write, content_type = _FILES[kind]
    download = {"Content-Disposition": f'attachment; filename="race24-{room.code}-{number}.{kind}"'}
    return respond(await asyncio.to_thread(write, made), content_type, headers=download)
