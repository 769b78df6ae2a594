"""All that a store holds and all that a server reports, as plain values."""

import json

import msgspec

from race24_server.game.state import Match
from race24_server.log import codec, upgrade


def _plain(value):
    """With defaults written out, so that changing one shows, and with sets in order."""
    match value:
        case Match():
            return _with_heats(_plain(_by_stored_names(value)))
        case msgspec.Struct():
            return _plain(_by_stored_names(value))
        case dict():
            return {str(key): _plain(item) for key, item in value.items()}
        case set() | frozenset():
            return sorted(value)
        case list() | tuple():
            return [_plain(item) for item in value]
    return value


def _by_stored_names(struct):
    return dict(zip(struct.__struct_encode_fields__, msgspec.structs.astuple(struct), strict=True))


def _with_heats(match):
    """Format 1 had each heat's points in the tallies. They must still follow from what is kept."""
    before = (match["mode_state"] or {}).get("before", {})
    for seat, tally in match["tallies"].items():
        score, ms = before.get(seat, (0, 0))
        tally.update(heat_score=tally["score"] - score, heat_ms=tally["ms"] - ms)
    return match


async def contents(store):
    await store.open()
    try:
        return {code: await _room(store, code) for code in await store.codes()}
    finally:
        await store.close()


async def _room(store, code):
    stored = upgrade.upgraded_room(await store.load(code, with_records=True))
    records = {name: codec.decode_record(name, data) for name, data in stored.records.items()}
    return {
        "room": _plain(codec.replay(stored)[0]),
        "records": _plain(records),
        "expires_at": stored.expires_at,
        "scores": await store.scoreboard(code, "scores"),
        "totals": await store.scoreboard(code, "totals"),
    }


def reports(server, code, host_token):
    def get(path):
        response = server.get(f"api/rooms/{code}/{path}", {"X-Race24-Token": host_token})
        assert response.status == 200, response.body
        return json.loads(response.body)

    history = get("history")
    matches = [get(f"matches/{match['match']}") for match in history["matches"]]
    return {"history": history, "matches": matches}
