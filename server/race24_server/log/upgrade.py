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
from ..store.contract import Change, Store, StoredRoom, check_format
from . import codec

Json = dict[str, Any]


def _to_format_2(room: Json, records: dict[str, Json]) -> None:
    seats = room.get("seats", {})
    room["class_list"] = any(seat.get("listed") for seat in seats.values())
    for name, record in records.items():
        if name.startswith("match:"):
            _move_heat_points(record, record.get("played", 0))
    if match := room.get("match"):
        dealt = match.get("played", 0)
        if room.get("round"):
            dealt += 1
        _move_heat_points(match, dealt)
        for seat, tally in match.get("tallies", {}).items():
            was_removed = seat not in seats and not match.get("finished")
            tally.append(was_removed)


def _move_heat_points(match: Json, dealt: int) -> None:
    """Move a heat's points out of each tally, into the state of the mode that has heats."""
    before = {}
    for seat, tally in match.get("tallies", {}).items():
        _, score, ms, _, heat_score, heat_ms = tally
        if score != heat_score:
            before[seat] = [score - heat_score, ms - heat_ms]
        del tally[4:]
    if before or match.get("tables"):
        first = max(dealt - 1, 0) // 3 * 3 + 1
        heat = match["mode_state"] = {"first": first, "before": before}
        is_final = first > 1 and first > match["settings"]["rounds"] - 3
        if is_final:
            heat["finalists"] = [s for s, table in match.get("tables", {}).items() if table == 0]


def _to_format_3(room: Json, records: dict[str, Json]) -> None:
    """Mark the rooms that are classes, restore the number of rounds, and fill in new fields.

    A class is known by a host who does not play and no reactions: the page made no other such room.
    """
    settings = room["settings"]
    if not (room["seats"][room["host"]]["name"] or settings.get("reactions")):
        settings["occasion"] = "class"
    _restore_usual_rounds(settings)
    for game in room.get("queue", ()):
        _restore_usual_rounds(game["settings"])
    closed = sorted(
        (record for name, record in records.items() if name.startswith("set:")),
        key=lambda hand_set: hand_set["id"],
    )
    lapsed = [one for one in closed if one.get("due_at") == one["closed_at"]][-LAPSES_KEPT:]
    room["lapsed"] = {one["id"]: [one["assigned_at"], one["due_at"]] for one in lapsed}
    room["seats_before_host_left"] = room["seats_made"]
    if night := room.get("night"):
        match = room["match"]
        last_match = match["number"] if match.get("finished") else match["number"] - 1
        night["first_match"] = last_match - night["matches"] + 1
    for hand_set in (*closed, *room.get("sets", {}).values()):
        _note_streaks(hand_set, room["seats"])


def _note_streaks(hand_set: Json, seats: dict[str, Json]) -> None:
    """Give each run of daily hands its streak, if the day is part of the seat's latest one."""
    for seat_id, run in hand_set.get("runs", {}).items():
        seat = seats.get(seat_id, {})
        days_since = seat.get("last_day", 0) - hand_set.get("day", 0)
        if hand_set.get("day") and 0 <= days_since < seat.get("days_running", 0):
            run["days_running"] = seat["days_running"] - days_since


def _restore_usual_rounds(settings: Json) -> None:
    """Put the host's choice back in `rounds`.

    With the host's own hands, `rounds` used to be their number, and the choice was kept aside.
    """
    if usual := settings.get("usual_rounds"):
        settings["rounds"] = usual


_STEPS: dict[int, Callable[[Json, dict[str, Json]], None]] = {1: _to_format_2, 2: _to_format_3}
"""The steps, by the format that each starts from. A step changes its arguments in place."""


class _Stamp(msgspec.Struct):
    format: int = 1


def _format_of(snapshot: bytes) -> int:
    found = msgspec.json.decode(snapshot, type=_Stamp).format
    check_format(found, "A room")
    return found


def upgraded(snapshot: bytes, records: dict[str, bytes]) -> tuple[bytes, dict[str, bytes]]:
    """Return a snapshot and its records in today's format."""
    found = _format_of(snapshot)
    if found == FORMAT:
        return snapshot, records
    room = msgspec.json.decode(snapshot)
    decoded = {name: msgspec.json.decode(record) for name, record in records.items()}
    for number in range(found, FORMAT):
        _STEPS[number](room, decoded)
    room["format"] = FORMAT
    return codec.encode(room), {name: codec.encode(record) for name, record in decoded.items()}


def upgraded_room(stored: StoredRoom) -> StoredRoom:
    """Return a stored room in today's format, without writing to the store."""
    if _format_of(stored.snapshot) == FORMAT:
        return stored
    snapshot, records = upgraded(stored.snapshot, stored.records)
    entries = [entry._replace(events=upgraded_events(entry.events)) for entry in stored.entries]
    return stored._replace(snapshot=snapshot, records=records, entries=entries)


def upgraded_events(stored: bytes) -> bytes:
    """Return an entry's events in today's format.

    Before format 3, the turns of a set had events of their own.
    """
    events = msgspec.json.decode(stored)
    for event in events:
        if event["type"] == "SetTurnClosed":
            event["points"] = int(bool(event.get("merges")))
        if event["type"] in ("SetTurnDealt", "SetTurnClosed"):
            event["type"] = event["type"].removeprefix("Set")
        if event["type"] == "Configured":
            _restore_usual_rounds(event["settings"])
        if event["type"] == "Queued":
            for game in event["games"]:
                _restore_usual_rounds(game["settings"])
    return codec.encode(events)


async def load(store: Store, code: str) -> StoredRoom | None:
    """Load a room, first rewriting it in today's format if it is older.

    If another server upgrades it first, the append conflicts and the room is loaded again.
    """
    while True:
        stored = await store.load(code)
        if stored is None or _format_of(stored.snapshot) == FORMAT:
            return stored
        await _rewrite(store, code)


async def _rewrite(store: Store, code: str) -> None:
    old = await store.load(code, with_records=True)
    if old is None:
        return
    new = upgraded_room(old)
    room, end = codec.replay(new)
    change = Change(
        secrets.token_hex(6), b"[]", old.expires_at, snapshot=codec.encode(room), keep=1
    )
    change.records = {
        name: record for name, record in new.records.items() if record != old.records[name]
    }
    await store.append(code, end, change)
