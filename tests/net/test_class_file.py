"""Saving a class as a file, and opening it on another server."""

import asyncio
import gzip
import json
from pathlib import Path
from urllib.parse import quote

import pytest

from race24_server.backup import one_class
from race24_server.cli import main
from race24_server.game.refusal import Refusal
from tests.cli.test_backup import sealed
from tests.deploy.playing import play_match
from tests.live.test_sets import assign, begin, cards_of, listed_class, order, read, solve
from tests.store.damaging import files_holding
from tests.support.bots import Bots
from tests.support.processes import OWNER, GameServer, fetch

DATA = Path(__file__).parent.parent / "data"


def as_host(token):
    return {"X-Race24-Token": token}


def save(server, code, token):
    response = server.get(f"api/rooms/{code}/file", as_host(token))
    assert response.status == 200, response.body
    return response.body


def send(server, file, headers=None, query=""):
    response = fetch(f"{server.url}api/class-file{query}", headers, "POST", file)
    return response.status, json.loads(response.body)


async def back_in(bots, server, code, token):
    bot = await bots.connect(server.ws_url)
    await bot.enter("resume", room=code, token=token)
    return bot


async def test_a_class_goes_home_and_comes_back(own_server, tmp_path):
    school = own_server
    with GameServer(tmp_path / "home") as home:
        async with Bots(school.ws_url) as bots:
            host = await listed_class(bots, "Ann", "Bo", "Zebedee")
            code, set_id, cards = host.room, await assign(host), await cards_of(host)
            bo = await bots.join(code, "Bo")
            await bots.watch(code, token=host.welcome["projector"])
            assert school.get(f"api/rooms/{code}/file", as_host(bo.token)).status == 403
            file = save(school, code, host.token)

            status, opened = send(home, file)
            assert (status, opened["room"]) == (200, code)
            stranger = await bots.connect(home.ws_url)
            assert await stranger.refused("watch", room=code)  # The projector stayed at school.
            at_home = await back_in(bots, home, code, opened["token"])
            assert at_home.welcome["host"]
            assert (await bots.resume(bo, home.ws_url)).id == bo.id
            ann = await bots.join(code, None, home.ws_url, card=cards["Ann"]["code"])
            await solve(ann, await begin(ann, set_id))
            await order(at_home, "forget", seat=cards["Zebedee"]["id"])
            file = save(home, code, opened["token"])

            assert send(school, file, as_host(host.token))[0] == 409
            status, again = send(school, file, as_host(host.token), "?replace=true")
            assert (status, again["token"]) == (200, host.token)
            assert await host.closed() == 1012
            host = await bots.resume(host)
            assert read(school, host, f"progress/{ann.id}")["pupil"]["total"]["solved"] == 1
            assert (await bots.resume(bo)).id == bo.id
            assert not files_holding(school.data_dir, "Zebedee")
    (tmp_path / "file").write_bytes(file)
    words = ["restore", str(tmp_path / "file"), "--data-dir", str(tmp_path / "restored")]
    assert await asyncio.to_thread(main, words) == 0


async def test_nothing_in_a_file_takes_over_a_room(server, bots):
    ann, bo = await play_match(bots)
    thief = await bots.create("Cy")
    header, room, _ = save(server, thief.room, thief.token).splitlines(keepends=True)
    forged = sealed(header, room.replace(thief.room.encode(), ann.room.encode()))
    for headers in ({}, as_host(thief.token), as_host(bo.token), {"X-Race24-Owner": "a guess"}):
        status, problem = send(server, forged, headers, "?replace=true")
        assert (status, problem["code"]) == (409, "room_exists")
    assert send(server, forged, OWNER)[0] == 409
    assert len(read(server, ann, "history")["matches"]) == 1

    status, opened = send(server, forged, OWNER | as_host(thief.token), "?replace=true")
    assert (status, opened["token"] in (thief.token, ann.token)) == (200, False)
    assert (await back_in(bots, server, ann.room, opened["token"])).welcome["name"] == "Cy"


def one_room_files(folder):
    header, *rooms, _ = (DATA / folder / "backup.jsonl").read_bytes().splitlines(keepends=True)
    return [sealed(header, room) for room in rooms]


async def test_opening_is_guarded_as_creating_is_and_can_be_repeated(start_server):
    server, file = start_server("--create-key", "clé"), one_room_files("format1")[0]
    allowed = {"X-Race24-Create-Key": quote("clé"), "X-Race24-Key": "k" * 24}
    assert send(server, file)[1]["code"] == "bad_create_key"
    assert send(server, file, allowed | {"Origin": "http://other.test"})[1]["code"] == "bad_origin"
    assert send(server, b"Ann,Bo", allowed)[1]["code"] == "bad_file"
    status, problem = send(server, b"", allowed | {"Content-Length": str(2**30)})
    assert (status, problem["code"]) == (413, "file_too_big")
    status, opened = send(server, file, allowed)
    assert send(server, file, allowed) == (status, opened)
    assert server.get(f"api/rooms/{opened['room']}/history", as_host(opened["token"])).status == 200


@pytest.fixture
def unpack(monkeypatch):
    monkeypatch.setattr(one_class.sys, "platform", "any")  # or this process's memory is limited
    return lambda file: one_class.unpack(file, now=1_800_000_000_000, most_seats=2000)


@pytest.mark.parametrize("folder", sorted(path.name for path in DATA.glob("format*")))
def test_every_room_of_every_format_opens(unpack, folder):
    for file in one_room_files(folder):
        line = json.loads(file.splitlines()[1])
        opened = unpack(b"\xef\xbb\xbf" + file.replace(b"\n", b"\r\n"))
        assert opened.code == line["room"]["code"]
        assert opened.change.records.keys() == line["records"].keys()


GOOD = max(one_room_files("format2"), key=lambda file: file.count(b'"match:'))
HEADER, LINE, _ = GOOD.splitlines(keepends=True)


def forged(*path, value):
    line = place = json.loads(LINE)
    for step in path[:-1]:
        place = place[step]
    place[path[-1]] = value
    return sealed(HEADER, json.dumps(line).encode() + b"\n")


BAD = {
    "is not a saved class": gzip.compress(GOOD),
    "UTF-16": GOOD.decode().encode("utf-16"),
    "damaged on line 2": GOOD[:5000],
    "checksum": GOOD.replace(b'"expires_at":', b'"expires_at":1'),
    "Upgrade race24": sealed(HEADER.replace(b'"format":2', b'"format":99'), LINE),
    "no class": sealed(HEADER),
    "several rooms": sealed(HEADER, LINE, LINE),
    "its state": forged("room", "deleted", value=True),
    "its number of games": forged("room", "sets_made", value=10**12),
    "its numbers": forged("room", "seats_made", value=10**400),
    "its texts": forged("room", "settings", "title", value="\x1b[2J"),
    "its setting teams": forged("room", "settings", "teams", value=10**9),
    "its setting mode": forged("room", "settings", "mode", value="chess"),
    "its setting time_zone": forged("room", "settings", "time_zone", value="../etc"),
    "its table numbers": forged("room", "match", "tables", value={"s1": 10**9}),
    "its matches": forged("records", "match:1", "played", value=10**9),
    "too large": forged("room", "hands_seen", value="A" * 2**22),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_file_is_refused_with_its_cause(unpack, cause):
    with pytest.raises(Refusal) as caught:
        unpack(BAD[cause])
    assert cause in caught.value.message
    assert caught.value.code == ("file_too_big" if cause == "too large" else "bad_file")
