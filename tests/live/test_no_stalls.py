"""What one room or visitor asks must not hold up another."""

import asyncio
import itertools
import os
import socket
import time
from types import SimpleNamespace

import psutil
import pytest

from race24_server.config import Config
from race24_server.game.refusal import Refusal
from race24_server.live.answering import SharedAnswers
from race24_server.log import codec
from race24_server.net import api, connection, http
from race24_server.net.websocket import Sockets
from race24_server.solving.workers import Lane, WorkerLost, Workers
from tests.faults import world
from tests.faults.players import solution
from tests.faults.staging import first_of, on_virtual_time, seat, start
from tests.net.serving import in_this_process
from tests.support.bots import Bots
from tests.support.waiting import until

ENDLESS_WORKSHEET = "/api/worksheet?count=60&cards=5&ops=%2B-*/^%25&max_value=20&difficulty=hard"


async def test_a_class_that_asks_the_same_thing_at_once_waits_for_one_answer():
    shared, searches = SharedAnswers(), itertools.count(1)

    async def search():
        return next(searches)

    assert await asyncio.gather(*(shared.get("one", search) for _ in range(30))) == [1] * 30
    assert await shared.get("two", search) == 2


@on_virtual_time
async def test_everybodys_recaps_decode_each_round_once(monkeypatch):
    async with world.World(1) as place:
        players = await seat(place, *[0] * 25, rounds=1)
        deal = await start(*players)
        players[3].say("submit", round=deal["round"], merges=solution(tuple(deal["cards"])))
        await first_of(players[0], "result")
        players[0].say("next")
        await first_of(players[0], "finished")
        decoded, decode = [], codec.decode_round
        monkeypatch.setattr(codec, "decode_round", lambda one: decoded.append(1) or decode(one))
        for player in players:
            player.say("recap")
        recaps = [await first_of(player, "recap") for player in players]
    assert [told["rounds"][0]["points"] for told in recaps] == [0] * 3 + [1] + [0] * 21
    assert len(decoded) == 1


async def test_no_wait_for_a_worker_is_without_limit_and_a_lost_one_is_replaced():
    workers = Workers(lane := Lane(1, 0.2, nice=0))
    asked = (workers.run(lane, asker, time.sleep, 60) for asker in "abc")
    first, *_, last = await asyncio.gather(*asked, return_exceptions=True)
    assert isinstance(first, WorkerLost)
    assert (type(last), last.code) == (Refusal, "busy")
    workers.close()
    workers = Workers(lane := Lane(1, 60, nice=0))
    with pytest.raises(WorkerLost):
        await workers.run(lane, "a", os._exit, 1)
    assert await workers.run(lane, "a", abs, -24) == 24
    workers.close()


@pytest.mark.posix
async def test_worksheets_hold_up_no_room_and_stop_when_nobody_waits_for_them(start_server):
    server = start_server("--search-seconds", 600)

    def is_searching(worker):
        try:
            return worker.status() != psutil.STATUS_ZOMBIE and worker.nice() >= 15
        except psutil.NoSuchProcess:  # It has ended since it was listed.
            return False

    def searching():
        return list(filter(is_searching, psutil.Process(server.pid).children()))

    visitors = [socket.create_connection(("127.0.0.1", server.port)) for _ in range(3)]
    for visitor in visitors:
        visitor.sendall(f"GET {ENDLESS_WORKSHEET} HTTP/1.1\r\nHost: x\r\n\r\n".encode())
    await until(searching, "the search")
    async with Bots(server.ws_url) as bots:
        await bots.create("Al", target=36)
    assert searching()
    for visitor in visitors:
        visitor.close()
    await until(lambda: not searching(), "the search to stop")


async def test_a_response_that_takes_long_to_make_is_not_cut_as_idle(tmp_path, monkeypatch):
    async def after_the_idle_one_was_cut(*_):
        idle, idling = await asyncio.open_connection("127.0.0.1", server.site.port)
        await idle.read()
        idling.close()
        return "", []

    monkeypatch.setattr(connection, "IDLE_SECONDS", 0.2)
    async with in_this_process(tmp_path) as (server, _):
        server.site.hub.pool.run_public = after_the_idle_one_was_cut
        monkeypatch.setattr(api, "as_json", lambda _: http.respond(b"made"))
        asked, asking = await asyncio.open_connection("127.0.0.1", server.site.port)
        asking.write(b"GET /api/solve?cards=4,6,7,8 HTTP/1.1\r\nHost: x\r\n\r\n")
        assert (await asked.read()).endswith(b"made")
        asking.close()


async def test_a_small_room_is_written_to_before_most_of_a_large_one():
    sockets, written = Sockets(SimpleNamespace(config=Config())), []

    def tell(room, count):
        for _ in range(count):
            sockets.flush_soon(SimpleNamespace(flush=lambda: written.append(room)))

    tell("before", 4)
    tell("large", 2000)
    tell("after", 4)
    await asyncio.sleep(0)
    tell("later", 4)
    await until(lambda: len(written) == 2012)
    assert set(written[500:]) == {"large"}
