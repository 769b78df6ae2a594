"""Getting in, and what a socket is told when it sends nonsense."""

import asyncio
import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from race24_server.game import configuring
from race24_server.game.refusal import Refusal
from race24_server.game.settings import Settings
from race24_server.protocol import incoming
from tests.support.bots import QUICK

NONSENSE = [
    ("hello", "not JSON"),
    ("", "not JSON"),
    (b"\xff\xfe", "not JSON"),
    ('{"type": "join", "room": "\\ud800"}', "not JSON"),
    ("[]", "object"),
    ("{}", "type"),
    ('{"type": "dance"}', "dance"),
    ('{"type": "leave", "link": "a.1"}', "leave"),
    ('{"type": "submit", "round": "one", "merges": []}', "round"),
    ('{"type": "submit", "round": 1, "merges": [[0, "+"]]}', "merges"),
    ('{"type": "submit", "round": 1, "merges": [[0.5, "+", 1]]}', "merges"),
    ('{"type": "add_time", "seconds": -5}', "seconds"),
    ('{"type": "configure", "settings": {"a": ' + "[" * 7000 + "]" * 7000 + "}}", "nested"),
]


async def test_nonsense_gets_its_cause_and_the_room_goes_on(bots):
    ann = await bots.create("Ann", **QUICK)
    await ann.send("start")
    deal = await ann.expect("deal")
    for frame, cause in NONSENSE:
        await ann.socket.send(frame)
        error = await ann.expect("error")
        assert cause in error["message"] or cause == "nested", frame
        assert error["code"] in ("bad_message", "bad_settings")
    for round_id in (0, -1, 2, 10**30):
        assert await ann.refused("submit", round=round_id, merges=[]) == "unknown_round"
    assert await ann.refused("progress", round=1, merges=[[0, "+"]]) == "bad_message"
    assert await ann.refused("watch", room=ann.room) == "already_in_room"
    assert (await ann.submit(deal, [[-1, "+", 10**30]]))["code"] == "no_such_card"
    assert (await ann.submit(deal, [[0, "^", 1]]))["code"] == "op_not_allowed"
    assert (await ann.submit(deal))["status"] == "accepted"


async def test_after_each_refusal_the_socket_stays_open_for_another_try(bots):
    host, bot = await bots.create("Al"), await bots.connect()
    assert await bot.refused("start") == "not_in_room"
    assert await bot.refused("submit", round=1, merges=[]) == "not_in_room"
    assert await bot.refused("join", room="BBBBBB", name="Bo") == "no_such_room"
    assert await bot.refused("join", room="{*}:room", name="Bo") == "no_such_room"
    assert await bot.refused("join", room=host.room, name="AI") == "name_taken"
    assert await bot.refused("join", room=host.room, name=" ") == "bad_name"
    assert await bot.refused("resume", room=host.room, token="guess") == "bad_token"
    assert await bot.refused("watch", room=host.room, token="guess") == "bad_token"
    assert await bot.refused("create", settings={"rounds": 0}) == "bad_settings"
    typed = (
        " ".join(chr(ord(letter) + 0xFEE0) for letter in host.room.lower()[:3])
        + "–"
        + host.room[3:]
    )
    assert (await bot.enter("join", room=typed, name="Bo", unknown_field=1)).room == host.room


async def test_repeating_create_or_join_with_its_key_returns_the_same_seat(bots, tmp_path):
    made = [
        await (await bots.connect()).enter("create", name="Al", key=str(tmp_path)[-99:])
        for _ in range(2)
    ]
    joined = [await bots.join(made[0].room, "Bo", key="Bo's key") for _ in range(2)]
    for first, second in (made, joined):
        assert (first.room, first.id, first.token) == (second.room, second.id, second.token)
        assert await first.closed() == 4000


async def test_of_twenty_who_want_one_name_at_once_one_gets_it(bots):
    host = await bots.create(None)
    rivals = [await bots.connect() for _ in range(20)]
    await asyncio.gather(*(rival.send("join", room=host.room, name="Al") for rival in rivals))
    answers = [await rival.expect("welcome", "error") for rival in rivals]
    assert sorted(answer.get("code", "in") for answer in answers) == ["in"] + ["name_taken"] * 19


async def test_messages_sent_without_waiting_keep_their_order(bots):
    bot = await bots.connect()
    await bot.send("create", name="Al", settings=QUICK)
    await bot.send("configure", settings={"hands": [[6, 6, 6, 6]]})
    await bot.send("start")
    await bot.send("skip")
    assert (await bot.expect("result"))["cards"] == [6, 6, 6, 6]


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=8,
)
FIELDS = ["room", "name", "token", "round", "merges", "settings", "seat", "names", "text", "key"]
MESSAGES = st.builds(
    lambda kind, fields: json.dumps({"type": kind, **fields}).encode(),
    st.sampled_from(sorted(incoming.KINDS)),
    st.dictionaries(st.sampled_from(FIELDS), JSON, max_size=4),
)


@given(st.binary() | JSON.map(json.dumps).map(str.encode) | MESSAGES)
def test_any_frame_is_a_message_or_a_refusal(frame):
    try:
        assert isinstance(incoming.message(frame), incoming.Incoming)
    except Refusal as refusal:
        assert refusal.code == "bad_message"
        with suppress(Refusal):
            assert incoming.envelope(frame).type in (None, *incoming.KINDS)


@given(st.dictionaries(st.sampled_from(Settings.__struct_fields__), JSON, max_size=3))
def test_any_settings_are_taken_or_refused(changes):
    try:
        assert isinstance(configuring.changed(changes), Settings)
    except Refusal as refusal:
        assert refusal.code == "bad_settings"


@pytest.mark.parametrize("opening", ["[", '{"a":'])
def test_a_frame_that_is_nested_too_deeply_is_refused(opening):
    with pytest.raises(Refusal):
        incoming.message(('{"type": "ping", "x": ' + opening * 100_000).encode())
