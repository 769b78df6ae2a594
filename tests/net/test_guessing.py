"""Guessing is limited, and one pupil who guesses keeps nobody at the school's address out."""

import asyncio
import json

import pytest

from race24_server import tokens
from race24_server.limits import SlowLane
from tests.support.bots import Bots

SCHOOL, HOME = ({"X-Forwarded-For": f"192.0.2.{number}"} for number in (1, 2))
FLAGS = "--trusted-proxies", "127.0.0.1", "--wrong-codes-per-address", "3"


async def use_up_the_guesses(bots, ws_url=None):
    pupil = await bots.connect(ws_url)
    refusals = [await pupil.refused("watch", room="BBBBBB") for _ in range(4)]
    assert refusals == [*["no_such_room"] * 3, "too_many_tries"]
    return pupil


async def test_tokens_cards_and_the_key_work_and_a_guess_learns_nothing(start_server):
    server = start_server(*FLAGS, "--create-key", "staff", "--searches-per-address", "2")
    async with (
        Bots(server.ws_url, additional_headers=HOME) as home,
        Bots(server.ws_url, additional_headers=SCHOOL) as school,
    ):
        host = await (await home.connect()).enter("create", create_key="staff")
        room = host.room
        ann = await home.join(room, "Ann", key="ann")
        await host.send("issue_cards")
        card = (await host.expect("seat_cards"))["cards"][0]["code"]
        pupil = await use_up_the_guesses(school)
        for _ in range(2):
            server.get("api/solve?cards=1,2,3,4", SCHOOL)

        guesses = [
            ("join", {"room": room, "name": "Bo"}),
            ("join", {"room": room, "card": "BBBBBBBB"}),
            ("join", {"room": "BBBBBB", "card": "BBBBBBBB"}),
            ("join", {"card": card}),
            ("watch", {"room": room}),
            ("resume", {"room": room, "token": "guess"}),
            ("create", {"create_key": "guess"}),
        ]
        assert {await pupil.refused(kind, **fields) for kind, fields in guesses} == {
            "too_many_tries"
        }
        assert server.get(f"api/rooms/{room}", SCHOOL).status == 429

        for path in ("", "/history", "/progress"):
            as_host = SCHOOL | {"X-Race24-Token": host.token}
            assert server.get(f"api/rooms/{room}{path}", as_host).status == 200
        for kind, fields in (
            ("resume", {"token": ann.token}),
            ("join", {"key": "ann"}),
            ("join", {"card": card}),
            ("watch", {"token": host.welcome["projector"]}),
            ("create", {"create_key": "staff"}),
        ):
            await (await (await school.connect()).enter(kind, room=room, **fields)).drop()


@pytest.mark.parametrize("servers", [1, pytest.param(2, marks=pytest.mark.redis)])
async def test_the_code_of_a_room_whose_host_is_at_that_address_works(
    start_server, servers, request
):
    url = request.getfixturevalue("redis_server").url if servers > 1 else None
    hers, *_, theirs = [start_server(*FLAGS, redis_url=url) for _ in range(servers)] * 2
    async with Bots(hers.ws_url, additional_headers=SCHOOL) as school:
        host = await school.create(None, occasion="class")
        await use_up_the_guesses(school, theirs.ws_url)
        assert json.loads(theirs.get(f"api/rooms/{host.room}", SCHOOL).body)["room"] == host.room
        await school.join(host.room, "Ann", theirs.ws_url)


async def test_pupils_who_make_solo_rooms_leave_the_teacher_hers(start_server):
    async with Bots(start_server("--rooms-per-address", "1").ws_url) as bots:
        await bots.create(mode="solo")
        await bots.create(None)


async def test_the_slow_lane_lets_one_through_at_a_time_and_skips_who_has_gone(monkeypatch):
    lane, pauses, real_sleep = SlowLane(7), [], asyncio.sleep

    async def sleep(seconds):
        pauses.append(("begins", seconds))
        await real_sleep(0)
        pauses.append(("ends", seconds))

    monkeypatch.setattr(asyncio, "sleep", sleep)
    waits = [lane.wait("school", lambda gone=gone: gone) for gone in (False, True, False)]
    outcomes = await asyncio.gather(*waits, return_exceptions=True)
    assert [outcome is None for outcome in outcomes] == [True, False, True]
    assert pauses == [("begins", 7), ("ends", 7)] * 2


def test_no_code_spells_a_rude_word():
    codes = [tokens.code_for(f"key {number}", 0) for number in range(20_000)]
    codes += [tokens.new_card_code() for _ in range(2000)]
    rude = ("FCK", "FVCK", "KKK", "XXX", "SHT", "CNT", "WTF", "NGR", "HDP", "CNM")
    assert [code for code in codes if any(word in code for word in rude)] == []
    assert len(set(codes)) > 21_900
