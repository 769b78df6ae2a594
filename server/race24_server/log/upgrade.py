"""Bringing a room that an older race24 stored up to today's format.

A room is rewritten in one append, the first time that it is loaded. So a server that is killed
leaves each room wholly old or wholly new, and a large store starts as soon as a small one.
The log since its snapshot is read once, for that append, and is not kept.
"""

import secrets
from collections.abc import Callable
from typing import Any

import msgspec

from .. import FORMAT
from ..game.events.sets import LAPSES_KEPT
from ..store.contract import Change, Store, Stored, check_format
from . import codec

Json = dict[str, Any]


def _to_format_2(room: Json, records: dict[str, Json]) -> None:
    seats = room.get("seats", {})
    room["class_list"] = any(seat.get("listed") for seat in seats.values())
    for name, record in records.items():
        if name.startswith("match:"):
            _move_the_heat(record, record.get("played", 0))
    if match := room.get("match"):
        _move_the_heat(match, match.get("played", 0) + bool(room.get("round")))
        for seat, tally in match.get("tallies", {}).items():
            tally.append(seat not in seats and not match.get("finished"))


def _move_the_heat(match: Json, dealt: int) -> None:
    """A heat's points leave each tally, for the state of the mode that has heats."""
    before = {}
    for seat, tally in match.get("tallies", {}).items():
        _, score, ms, _, heat_score, heat_ms = tally
        if score != heat_score:
            before[seat] = [score - heat_score, ms - heat_ms]
        del tally[4:]
    if before or match.get("tables"):
        first = max(dealt - 1, 0) // 3 * 3 + 1
        heat = match["mode_state"] = {"first": first, "before": before}
        if 1 < first > match["settings"]["rounds"] - 3:
            heat["finalists"] = [s for s, table in match.get("tables", {}).items() if table == 0]


def _to_format_3(room: Json, records: dict[str, Json]) -> None:
    """The page made a class, and nothing else, with a host who does not play and no reactions."""
    settings = room["settings"]
    if not (room["seats"][room["host"]]["name"] or settings.get("reactions")):
        settings["occasion"] = "class"
    _keep_the_usual_rounds(settings)
    for game in room.get("queue", ()):
        _keep_the_usual_rounds(game["settings"])
    closed = sorted(
        (record for name, record in records.items() if name.startswith("set:")),
        key=lambda hand_set: hand_set["id"],
    )
    lapsed = [one for one in closed if one.get("due_at") == one["closed_at"]][-LAPSES_KEPT:]
    room["lapsed"] = {one["id"]: [one["assigned_at"], one["due_at"]] for one in lapsed}


def _keep_the_usual_rounds(settings: Json) -> None:
    """With the host's own hands, `rounds` was their number, and her choice was kept aside."""
    if usual := settings.get("usual_rounds"):
        settings["rounds"] = usual


_STEPS: dict[int, Callable[[Json, dict[str, Json]], None]] = {1: _to_format_2, 2: _to_format_3}
"""By the format that each starts from. It changes the snapshot and the records in place."""


class _Stamp(msgspec.Struct):
    format: int = 1


def _format_of(snapshot: bytes) -> int:
    found = msgspec.json.decode(snapshot, type=_Stamp).format
    check_format(found, "A room")
    return found


def upgraded(snapshot: bytes, records: dict[str, bytes]) -> tuple[bytes, dict[str, bytes]]:
    found = _format_of(snapshot)
    if found == FORMAT:
        return snapshot, records
    room = msgspec.json.decode(snapshot)
    decoded = {name: msgspec.json.decode(record) for name, record in records.items()}
    for number in range(found, FORMAT):
        _STEPS[number](room, decoded)
    room["format"] = FORMAT
    return codec.encode(room), {name: codec.encode(record) for name, record in decoded.items()}


def in_memory(stored: Stored) -> Stored:
    if _format_of(stored.snapshot) == FORMAT:
        return stored
    snapshot, records = upgraded(stored.snapshot, stored.records)
    entries = [entry._replace(events=_upgraded_events(entry.events)) for entry in stored.entries]
    return stored._replace(snapshot=snapshot, records=records, entries=entries)


def _upgraded_events(stored: bytes) -> bytes:
    """Before format 3, the turns of a set had events of their own."""
    events = msgspec.json.decode(stored)
    for event in events:
        if event["type"] == "SetTurnClosed":
            event["points"] = int(bool(event.get("merges")))
        if event["type"] in ("SetTurnDealt", "SetTurnClosed"):
            event["type"] = event["type"].removeprefix("Set")
        if event["type"] == "Configured":
            _keep_the_usual_rounds(event["settings"])
        if event["type"] == "Queued":
            for game in event["games"]:
                _keep_the_usual_rounds(game["settings"])
    return codec.encode(events)


async def load(store: Store, code: str) -> Stored | None:
    """The room in today's format. If another server upgrades it first, the append conflicts."""
    while (stored := await store.load(code)) and _format_of(stored.snapshot) < FORMAT:
        if old := await store.load(code, with_records=True):
            new = in_memory(old)
            room, end = codec.replay(new)
            change = Change(secrets.token_hex(6), b"[]", old.expires_at, codec.encode(room), keep=1)
            change.records = {
                n: new.records[n] for n, was in old.records.items() if new.records[n] != was
            }
            await store.append(code, end, change)
    return stored
