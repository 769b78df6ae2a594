"""With a `ref`, nobody has to guess what became of a message."""

import json

from tests.support.bots import STEPWISE, Bots


async def test_a_command_with_no_answer_of_its_own_gets_done(bots):
    host = await bots.create("Host", dead_ends=False, **STEPWISE)
    ann = await bots.join(host.room, "Ann")
    sent = {
        "configure": {"settings": {"locked": True}},
        "rename": {"seat": ann.id, "name": "Anna"},
        "enrol": {"pupils": []},
        "start": {},
        "progress": {"round": 1},
        "add_time": {},
        "skip": {},
        "ready": {"round": 1},
        "end": {},
        "forget": {"seat": ann.id},
        "delete_room": {},
    }
    for kind, fields in sent.items():
        await host.send(kind, **fields, ref=kind)
        await host.expect("done", ref=kind)
    assert await host.closed() == 4003
    assert host.all_of("done") == [{"type": "done", "ref": kind} for kind in sent]


async def test_there_is_no_done_without_a_ref_or_beside_an_answer(bots):
    host = await (await bots.connect()).enter("create", name="Me", settings=STEPWISE, ref="in")
    await host.send("start")
    await host.expect("deal")
    await host.send("sit_out", round=1, ref="out")
    await host.expect("sat_out")
    await host.send("ping", ref="ping")
    await host.expect("pong")
    assert host.all_of("done") == []


async def test_every_kind_of_error_carries_the_ref(bots):
    bot = await bots.connect()

    async def error(**message):
        await bot.socket.send(json.dumps({**message, "ref": ""}))
        found = await bot.expect("error", ref="")
        return found["code"], found["about"]

    assert await error(type="start") == ("not_in_room", "start")
    assert await error(type="join", room="BBBBBB") == ("no_such_room", "join")
    assert await error(type="submit", round="one") == ("bad_message", "submit")
    assert await error(type=["nonsense"]) == await error() == ("bad_message", None)
    await bot.enter("create", name="Me")
    assert await error(type="skip") == ("wrong_phase", "skip")
    assert await error(type="submit", round=9, merges=[]) == ("unknown_round", "submit")
    assert await bot.refused("start", ref=7) == "bad_message"
    assert "ref" not in bot.heard[-1]


async def test_what_is_done_survives_a_crash(own_server):
    async with Bots(own_server.ws_url) as bots:
        host = await bots.create(None)
        await host.send("configure", settings={"target": 36}, ref="1")
        await host.expect("done")
        with own_server.killed():
            pass
        assert (await bots.resume(host)).welcome.view["room"]["settings"]["target"] == 36
