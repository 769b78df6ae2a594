"""All that a store holds and all that a server reports, as plain values."""

import json

import msgspec

from race24_server.rooms import archive


def _plain(value):
    """With defaults written out, so that changing one shows, and with sets in order."""
    match value:
        case msgspec.Struct():
            return _plain(msgspec.structs.asdict(value))
        case dict():
            return {key: _plain(item) for key, item in value.items()}
        case set() | frozenset():
            return sorted(value)
        case list() | tuple():
            return [_plain(item) for item in value]
    return value


async def contents(store):
    await store.open()
    try:
        return {code: await _room(store, code) for code in await store.codes()}
    finally:
        await store.close()


async def _room(store, code):
    stored = await store.load(code, with_records=True)
    records = {name: archive.decode_record(name, data) for name, data in stored.records.items()}
    return {
        "room": _plain(archive.unfold(stored)[0]),
        "records": _plain(records),
        "expires_at": stored.expires_at,
        "scores": await store.board(code, "scores"),
        "totals": await store.board(code, "totals"),
    }


def reports(server, code, host_token):
    def get(path):
        response = server.get(f"api/rooms/{code}/{path}", {"X-Race24-Token": host_token})
        assert response.status == 200, response.body
        return json.loads(response.body)

    history = get("history")
    matches = [get(f"matches/{match['match']}") for match in history["matches"]]
    return {"history": history, "matches": matches}
