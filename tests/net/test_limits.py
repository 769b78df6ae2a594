"""Limits refuse clearly, and real use never meets them."""

import asyncio
import gc
import json
import socket
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.frames import Frame, Opcode

from race24_server.cli.process import allow_many_sockets
from race24_server.game.state import Room
from race24_server.live import hub
from race24_server.live.session import Session
from race24_server.net import websocket
from tests.net.serving import in_this_process
from tests.support.bots import QUICK, Bot, Bots
from tests.support.waiting import until


@pytest.fixture
def server(sqlite_game_server):
    return sqlite_game_server


@pytest.mark.posix
async def test_a_school_behind_one_address_gets_in_typos_and_all(start_server):
    allow_many_sockets()
    async with Bots(start_server().ws_url) as bots:
        hosts = [await bots.create(None) for _ in range(34)]

        async def arrive(number):
            pupil = await bots.connect()
            assert await pupil.refused("join", room="BBBBBB", name="Me") == "no_such_room"
            return await pupil.enter("join", room=hosts[number // 30].room, name=f"Pupil {number}")

        pupils = []
        for wave in range(0, 1000, 200):
            pupils += await asyncio.gather(*map(arrive, range(wave, wave + 200)))
        assert len({(pupil.room, pupil.id) for pupil in pupils}) == 1000


async def test_a_frame_over_the_limit_closes_the_socket_and_the_seat_can_resume(bots):
    ann = await bots.create("Ann")
    await ann.socket.send(['{"type": "ping", "padding": "', "x" * 16_000, '"}'])
    await ann.expect("pong")
    await ann.send("ping", padding="x" * 16_400)
    assert await ann.closed() == 1009
    assert (await bots.resume(ann)).id == ann.id


async def test_a_flood_is_cut_off_after_its_burst_and_the_room_plays_on(bots):
    ann = await bots.create("Ann", **QUICK)
    flooder = await bots.join(ann.room, "Flood")
    await ann.send("start")
    ping = Frame(Opcode.TEXT, b'{"type": "ping"}').serialize(mask=True)
    flooder.socket.transport.write(ping * 1000)
    assert await flooder.closed() == 1008
    assert 55 <= len(flooder.all_of("pong")) < 500
    assert flooder.all_of("error")[-1]["code"] == "rate_limited"
    assert (await ann.submit(await ann.expect("deal")))["status"] == "accepted"


async def test_a_client_that_stops_reading_is_cut_and_may_resume(start_server):
    server = start_server(
        "--max-unsent-bytes", "20000", "--message-burst", "9999", "--searches-per-address", "9999"
    )
    small = socket.socket()
    small.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    small.connect(("127.0.0.1", server.port))
    async with Bots(server.ws_url) as bots:
        host = await bots.create(None)
        deaf = await (await Bot.connect(server.ws_url, sock=small)).enter(
            "join", room=host.room, name="Deaf"
        )
        deaf.socket.transport.pause_reading()

        async def cut_after_more_news():
            with suppress(ConnectionClosed):
                for _ in range(10):
                    await deaf.send("read_hands", text=("9" * 70 + "\n") * 200)
            await host.send("configure", settings={}, ref="")
            await host.expect("done")
            return server.metric('race24_refusals_total{code="not_reading"}')

        await until(cut_after_more_news, "the cut")
        await deaf.drop()
        assert (await bots.resume(deaf)).id == deaf.id


async def test_each_limit_is_a_setting_with_its_own_refusal(start_server):
    limits = {
        "RACE24_MAX_SEATS": "2",
        "RACE24_MAX_NAME_LENGTH": "5",
        "RACE24_ROOMS_PER_ADDRESS": "1",
        "RACE24_WRONG_CODES_PER_ADDRESS": "2",
        "RACE24_SEARCHES_PER_ADDRESS": "1",
    }
    server = start_server(env=limits)
    async with Bots(server.ws_url) as bots:
        ann, bot = await bots.create("Ann"), await bots.connect()
        assert await bot.refused("create") == "too_many_rooms"
        assert await bot.refused("join", room=ann.room, name="Bobbie") == "bad_name"
        await bots.join(ann.room, "Bo")
        assert await bot.refused("join", room=ann.room, name="Cy") == "room_full"

        guesses = [await bot.refused("watch", room=letter * 6) for letter in "BCD"]
        assert guesses == ["no_such_room", "no_such_room", "too_many_tries"]
        assert await bot.refused("resume", room=ann.room, token="guess") == "too_many_tries"
        await bot.enter("resume", room=ann.room, token=ann.token)
    assert [server.get("api/solve?cards=1,2,3,4").status for _ in range(2)] == [200, 429]


@pytest.mark.parametrize(
    ("flags", "second"), [((), 429), (("--trusted-proxies", "127.0.0.1"), 200)]
)
def test_limits_follow_a_forwarded_address_only_behind_a_named_proxy(start_server, flags, second):
    server = start_server("--searches-per-address", "1", *flags)
    asked = [
        server.get("api/solve?cards=1,2,3,4", {"X-Forwarded-For": f"192.0.2.{n}"}) for n in (1, 2)
    ]
    assert [response.status for response in asked] == [200, second]


def test_a_search_that_takes_too_long_is_given_up(start_server):
    server = start_server("--search-seconds", "1")
    slow = server.get(
        "api/worksheet?count=60&cards=5&max_value=20&target=997&ops=%2B-*/%5E%25&difficulty=hard"
    )
    assert json.loads(slow.body)["code"] == "too_slow"


async def test_a_page_on_another_origin_cannot_use_the_socket(server):
    for origin in ("https://elsewhere.example", "http://127.0.0.1:1", "null"):
        with pytest.raises(InvalidStatus, match="403"):
            await Bot.connect(server.ws_url, origin=origin)
    async with Bots(server.ws_url, origin=server.url.rstrip("/")) as bots:
        await bots.create("Ann")


async def test_with_a_create_key_only_solo_play_is_open_to_all(start_server):
    server = start_server("--create-key", "staff röom")
    assert json.loads(server.get("api/info").body)["needs_create_key"]
    async with Bots(server.ws_url) as bots:
        bot = await bots.connect()
        assert await bot.refused("create", create_key="guess") == "bad_create_key"
        await bot.enter("create", create_key="staff röom")
        await bots.join(bot.room, "Ann")
        await bots.create(mode="solo")


def upgraded_room(code, own_hub):
    """Count the copies of the room, and the hub's sessions, that are still in memory."""
    gc.collect()
    things = gc.get_objects()
    rooms = sum(type(thing) is Room and thing.code == code for thing in things)
    return rooms, sum(type(thing) is Session and thing._caller.hub is own_hub for thing in things)


async def test_empty_rooms_and_sockets_that_never_join_free_their_memory(tmp_path, monkeypatch):
    async with in_this_process(tmp_path) as (server, bots):
        ann = await bots.create("Ann", **QUICK)
        await ann.send("start")
        await ann.submit(await ann.expect("deal"))
        with monkeypatch.context() as impatient:
            impatient.setattr(websocket, "ENTER_SECONDS", 0)
            impatient.setattr(hub, "LINGER", 0)
            assert await (await bots.connect()).closed() == 4004
            assert all(upgraded_room(ann.room, server.site.hub))
            await ann.drop()

            await until(lambda: not server.site.hub.audiences and not server.sockets.open)
            await until(lambda: upgraded_room(ann.room, server.site.hub) == (0, 0))
        assert (await bots.resume(ann)).welcome["score"] == 1


async def test_a_silent_client_stays_if_it_answers_pings_and_goes_if_not(tmp_path, monkeypatch):
    monkeypatch.setattr(websocket, "PING_SECONDS", 0.05)
    monkeypatch.setattr(websocket, "PONG_SECONDS", 1.5)
    async with in_this_process(tmp_path) as (_, bots):
        silent = await bots.create("Silent")
        gone = await bots.join(silent.room, "Gone")
        await silent.shown("crowd", present=2)
        gone.socket.transport.pause_reading()
        await silent.shown(
            "roster", where=lambda roll: ["away" in s for s in roll["seats"]] == [False, True]
        )
