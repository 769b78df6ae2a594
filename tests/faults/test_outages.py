"""What players and operators see of one fault, on real processes."""

import asyncio
import sqlite3
from contextlib import closing, contextmanager

import psutil
import pytest

from race24_server.store.sqlite.store import FILE_NAME
from tests.support.bots import STEPWISE, Bots, is_gone, merges_for
from tests.support.waiting import wait_until

pytestmark = [pytest.mark.posix, pytest.mark.redis]


async def deal_to_two(bots, other_url=None):
    al = await bots.create("Al", rounds=2, **STEPWISE)
    bo = await bots.join(al.room, "Bo", other_url)
    await al.send("start")
    await al.expect("deal")
    return al, bo, await bo.expect("deal")


async def health(server):
    return (await asyncio.to_thread(server.get, "healthz")).status


async def play_through(fault, cause, server, other=None):
    """Bo answers during the fault, and must win once it is over, with no help from anybody."""
    async with Bots(server.ws_url) as bots:
        al, bo, deal = await deal_to_two(bots, other and other.ws_url)
        with fault:
            await bo.send("submit", round=deal["round"], merges=merges_for(deal["cards"]))
            await bo.shown("waiting", where=cause.__eq__)
            assert await health(other or server) == 503
            if cause == "store_away":
                await al.shown("waiting", where=cause.__eq__)
            assert not bo.all_of("verdict") + bo.all_of("result") + al.all_of("result")
        await bo.expect("verdict", status="accepted")
        await bo.shown("waiting", where=is_gone)
        assert (await al.expect("result"))["winner"] == bo.id
        assert await health(other or server) == 200


@pytest.mark.parametrize("fault", ["paused", "killed"])
async def test_while_redis_is_away_the_game_waits_and_then_goes_on(
    start_redis, start_server, fault
):
    redis = start_redis()
    servers = [start_server(redis_url=redis.url) for _ in range(2)]
    await play_through(getattr(redis, fault)(), "store_away", *servers)


async def test_a_report_is_refused_while_its_room_waits_for_the_store(start_redis, start_server):
    redis = start_redis()
    server = start_server(redis_url=redis.url)
    async with Bots(server.ws_url) as bots:
        al = await bots.create("Al")
        asking = server.get, f"api/rooms/{al.room}/history", {"X-Race24-Token": al.token}
        with redis.killed():
            assert (await asyncio.to_thread(*asking)).status == 503
        assert (await asyncio.to_thread(*asking)).status == 200


async def test_a_full_redis_is_named_and_loses_nothing(start_redis, start_server):
    @contextmanager
    def full():
        with redis.client() as client:
            client.config_set("maxmemory", 1)
            yield
            client.config_set("maxmemory", 0)

    redis = start_redis()
    server = start_server(redis_url=redis.url)
    await play_through(full(), "store_full", server)
    wait_until(lambda: "is out of memory" in server.log)


async def test_a_full_disk_is_named_and_corrupts_nothing(start_server):
    @contextmanager
    def full():
        """The emptied write-ahead log cannot take a whole page, so a write is torn."""
        with closing(sqlite3.connect(server.data_dir / FILE_NAME)) as db:
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        process = psutil.Process(server.pid)
        before = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (4000, before[1]))
        yield
        process.rlimit(psutil.RLIMIT_FSIZE, before)

    server = start_server()
    await play_through(full(), "store_full", server)
    wait_until(lambda: "the disk is full" in server.log)
    server.kill()
    with closing(sqlite3.connect(server.data_dir / FILE_NAME)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert db.execute("SELECT name FROM boards WHERE score = 1").fetchall() == [("Bo",)]


async def test_joining_while_redis_is_down_is_refused_and_can_be_tried_again(
    start_redis, start_server
):
    redis = start_redis()
    server = start_server(redis_url=redis.url)
    async with Bots(server.ws_url) as bots:
        al = await bots.connect()
        with redis.killed():
            assert await al.refused("create", name="Al") == "store_away"
        await al.enter("create", name="Al")


async def test_after_redis_has_lost_data_all_resume_from_what_it_kept(start_redis, start_server):
    redis = start_redis("--appendonly", "no")
    server = start_server("--accept-data-loss", redis_url=redis.url)
    async with Bots(server.ws_url) as bots:
        al, bo, deal = await deal_to_two(bots)
        with redis.client() as client:
            client.save()
        await bo.submit(deal)
        await al.expect("result")
        with redis.killed():
            pass
        assert [await al.closed(), await bo.closed()] == [1012, 1012]
        al, bo = await bots.resume(al), await bots.resume(bo)
        assert bo.welcome["score"] == 0
        assert (await al.submit(await al.expect("deal", round=1)))["status"] == "accepted"
        assert (await bo.expect("result"))["winner"] == al.id


async def test_sigterm_says_come_back_and_the_answers_are_kept(own_server):
    async with Bots(own_server.ws_url) as bots:
        al = await bots.create("Al", mode="everyone", **STEPWISE)
        bo = await bots.join(al.room, "Bo")
        await al.send("start")
        await al.submit(await al.expect("deal"))
        assert await asyncio.to_thread(own_server.stop) == 0
        assert [await al.closed(), await bo.closed()] == [1012, 1012]
        own_server.start()
        assert (await bots.resume(al)).welcome.view["mine"]["accepted"]


async def test_a_server_stops_when_asked_though_redis_is_away(start_redis, start_server):
    redis = start_redis()
    server = start_server(redis_url=redis.url)
    async with Bots(server.ws_url) as bots:
        al = await bots.create("Al")
        with redis.paused():
            assert await asyncio.to_thread(server.stop) == 0
        assert await al.closed() == 1012


async def test_a_round_ends_though_the_server_that_dealt_it_is_dead(redis_server, start_server):
    one, other = (start_server(redis_url=redis_server.url) for _ in range(2))
    async with Bots(one.ws_url) as bots:
        _, bo, deal = await deal_to_two(bots, other.ws_url)
        one.kill()
        await bo.submit(deal)
        assert (await bo.expect("result"))["winner"] == bo.id
