"""What was stored in each released format is still read in full."""

import asyncio
import json
import shutil
import signal
import sqlite3
import sys
from contextlib import closing, suppress
from pathlib import Path

import pytest

from race24_server import FORMAT
from race24_server.cli import main
from race24_server.store import choose_store
from tests.data import dying
from tests.data.reading import contents, reports
from tests.support.bots import Bots, merges_for
from tests.support.processes import GameServer
from tests.support.waiting import until

HERE = Path(__file__).parent
FIXTURES = sorted(HERE.glob("format*/"))
STORES = ["sqlite", pytest.param("redis", marks=pytest.mark.redis)]


def as_far_as(expected, found):
    """`found` without the fields that later versions have added."""
    if isinstance(expected, dict) and isinstance(found, dict):
        return {key: as_far_as(expected[key], found[key]) for key in expected if key in found}
    if isinstance(expected, list) and isinstance(found, list) and len(expected) == len(found):
        return list(map(as_far_as, expected, found))
    return found


def as_upgraded(expected):
    """Format 3 has no `usual_rounds` or `any_cards`. With own hands, `rounds` is now the first."""
    room = expected["room"]
    room["format"] = FORMAT
    for holder in (room, *room.get("queue", ())):
        settings = holder["settings"]
        settings["rounds"] = settings.get("usual_rounds") or settings["rounds"]
    contests = (room["match"], *room.get("sets", {}).values(), *expected["records"].values())
    for holder in filter(None, (room, *room.get("queue", ()), *contests)):
        for retired in ("usual_rounds", "any_cards"):
            holder.get("settings", {}).pop(retired, None)
    return expected


class Old:
    """A store that holds one folder of fixtures."""

    def __init__(self, fixtures, kind, folder, start_redis):
        self.expected = json.loads((fixtures / "expected.json").read_bytes())
        self.data, self.redis, self.url = folder / "data", None, None
        if kind == "sqlite":
            self.data.mkdir()
            shutil.copy(fixtures / "race24.sqlite3", self.data)
        elif kind == "backup":
            restore = ["restore", str(fixtures / "backup.jsonl"), "--data-dir", str(self.data)]
            assert main(restore) == 0
        else:
            self.redis = start_redis()
            self.url = self.redis.url
            with self.redis.client() as client:
                for line in (fixtures / "redis.jsonl").read_bytes().splitlines():
                    client.execute_command(*json.loads(line))

    def format(self, set_to=None):
        if self.redis:
            with self.redis.client() as client:
                if set_to:
                    client.set("race24:format", set_to)
                return int(client.get("race24:format"))
        with closing(sqlite3.connect(self.data / "race24.sqlite3")) as db:
            if set_to:
                db.execute(f"PRAGMA user_version = {set_to}")
            return db.execute("PRAGMA user_version").fetchone()[0]

    async def opens_whole(self, start_server):
        stored = await contents(choose_store(self.url, self.data))
        expected = {code: as_upgraded(old) for code, old in self.expected["stored"].items()}
        assert as_far_as(expected, stored) == expected

        server = start_server(redis_url=self.url)
        async with Bots(server.ws_url) as bots:
            for code, room in self.expected["served"].items():
                reported = reports(server, code, room["host"])
                assert as_far_as(room["reports"], reported) == room["reports"]
                for token, seat in room["seats"].items():
                    bot = await (await bots.connect()).enter("resume", room=code, token=token)
                    assert as_far_as(seat, bot.welcome) == seat
        assert self.format() == FORMAT


@pytest.fixture
def old(tmp_path, start_redis):
    return lambda name, kind: asyncio.to_thread(Old, HERE / name, kind, tmp_path, start_redis)


def test_each_format_has_its_fixtures():
    assert {f"format{n}" for n in range(1, FORMAT + 1)} <= {folder.name for folder in FIXTURES}


@pytest.mark.parametrize("name", [folder.name for folder in FIXTURES])
@pytest.mark.parametrize("kind", [*STORES, "backup"])
async def test_old_data_opens_whole(name, kind, old, start_server):
    await (await old(name, kind)).opens_whole(start_server)


@pytest.mark.parametrize("kind", [*STORES, "backup"])
async def test_a_final_that_an_older_race24_began_is_played_to_its_end(kind, old, start_server):
    """Ann leads the match, and Bo the final."""
    store = await old("format1-final", kind)
    ((code, room),) = store.expected["served"].items()
    (token,) = (token for token, seat in room["seats"].items() if seat["name"] == "Ann")
    async with Bots(start_server(redis_url=store.url).ws_url) as bots:
        host, ann = [
            await (await bots.connect()).enter("resume", room=code, token=each)
            for each in (room["host"], token)
        ]
        await host.shown("room", where=lambda room: room["paused_at"])
        await host.send("pause", paused=False)
        deal = await ann.expect("deal", number=6)
        await host.shown("room", paused_at=None)
        assert (await ann.submit(deal, merges_for(deal["cards"])))["status"] == "accepted"
        await host.send("end")
        leaders = (await host.expect("finished"))["leaders"]
    assert [(one["name"], one["score"]) for one in leaders[:2]] == [("Bo", 22), ("Ann", 23)]


async def resume(bots, store, code, name):
    """The host's name is empty."""
    room = store.expected["served"][code]
    tokens = [token for token, seat in room["seats"].items() if seat["name"] == name]
    token = tokens[-1] if name else room["host"]
    return await (await bots.connect()).enter("resume", room=code, token=token)


@pytest.mark.parametrize("kind", [*STORES, "backup"])
async def test_a_sprint_that_an_older_race24_began_is_played_to_its_end(kind, old, start_server):
    store = await old("format2", kind)
    async with Bots(start_server(redis_url=store.url).ws_url) as bots:
        host, ann = [await resume(bots, store, "RSTVWX", name) for name in ("", "Ann")]
        score_before = ann.welcome["score"]
        assert score_before > 0
        await host.send("pause", paused=False)
        await host.shown("room", paused_at=None)
        deal = await ann.expect("deal", number=2)
        assert (await ann.submit(deal, merges_for(deal["cards"])))["status"] == "accepted"
        await host.send("end")
        await ann.expect("finished")
        finish = ann.view["me"]["finish"]
    assert (finish["solved"], finish["score"]) == (2, score_before + deal["worth"])


@pytest.mark.parametrize("kind", [*STORES, "backup"])
async def test_homework_that_is_half_done_goes_on_with_the_open_hand(kind, old, start_server):
    store = await old("format2", kind)
    left_open = store.expected["stored"]["ZXWVTS"]["room"]["sets"]["2"]["runs"]["s3"]["open"]
    async with Bots(start_server(redis_url=store.url).ws_url) as bots:
        bo = await resume(bots, store, "ZXWVTS", "Bo")
        await bo.send("begin", set=2)
        first = await bo.expect("deal", round=left_open["id"], cards=left_open["draw"]["cards"])
        await bo.submit(first, merges_for(first["cards"]))
        second = await bo.expect("deal", number=2)
        await bo.submit(second, merges_for(second["cards"]))
        await bo.expect("set_done", set=2, solved=2, count=2)


@pytest.mark.posix
@pytest.mark.redis
@pytest.mark.parametrize("point", dying.POINTS)
async def test_an_upgrade_that_is_killed_halfway_loses_nothing(point, old, tmp_path, start_server):
    store = await old("format1", point.partition(":")[0])
    doomed = GameServer(
        tmp_path, redis_url=store.url, program=[sys.executable, dying.__file__, point]
    )

    def has_died():
        with suppress(OSError):
            doomed.get("api/rooms/BCDFGH")
        return doomed.popen.poll()

    doomed.start(wait=False)
    try:
        assert await until(has_died) == -signal.SIGKILL
    finally:
        doomed.kill()
    assert store.format() == (1 if "marking" in point else FORMAT)
    await store.opens_whole(start_server)


@pytest.mark.parametrize("number", range(1, FORMAT))
@pytest.mark.parametrize("kind", STORES)
async def test_a_backup_leaves_an_old_store_to_the_race24_that_made_it(
    kind, number, old, tmp_path, start_server
):
    store, file = await old(f"format{number}", kind), str(tmp_path / "rooms.jsonl")
    flags = ["--redis", store.url] if store.url else ["--data-dir", str(store.data)]
    assert await asyncio.to_thread(main, ["backup", file, *flags]) == 0
    assert store.format() == number
    assert await asyncio.to_thread(main, ["restore", file, "--overwrite", *flags]) == 0
    assert store.format() == FORMAT
    await store.opens_whole(start_server)


@pytest.mark.parametrize("kind", STORES)
async def test_a_server_that_meets_a_newer_format_stops_with_one_line(kind, old, tmp_path):
    store = await old("format1", kind)
    store.format(set_to=FORMAT + 1)
    server = GameServer(tmp_path, redis_url=store.url).start(wait=False)
    assert server.popen.wait(30) == 1
    (line,) = server.log.splitlines()
    assert line.endswith(f"and this race24 reads up to {FORMAT}. Upgrade race24.")
    assert store.format() == FORMAT + 1
