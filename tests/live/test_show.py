"""What a big screen and its watchers are sent, on real sockets."""

from tests.support.bots import STEPWISE, Bots, merges_for

HANDS = [[4, 6, 7, 8], [1, 2, 3, 4]]


async def test_the_wall_follows_the_race_and_is_never_told_a_merge(bots):
    host = await bots.create(None, mode="everyone", occasion="party", hands=HANDS[:1], **STEPWISE)
    ann, bo = await bots.join(host.room, "Ann"), await bots.join(host.room, "Bo")
    tv = await bots.watch(host.room)
    await ann.send("choose_face", character=3, colour=4)
    await ann.shown("me", face=[3, 4])
    await host.send("start")
    deal = await ann.expect("deal")
    await ann.submit(deal)
    await bo.send("progress", round=deal["round"], merges=merges_for(deal["cards"])[:1])
    track = await tv.shown("track", solved=1, by_cards=[0, 0, 1, 0])
    assert [(one["name"], one["face"]) for one in track["landed"]] == [("Ann", [3, 4])]
    assert track["chasers"] == [{"id": bo.id, "name": "Bo", "left": 3}]
    assert "merges" not in str(tv.heard)
    assert await tv.refused("awards") == "wrong_phase"
    await bo.submit(deal)
    await host.expect("result")
    await host.send("next")
    await tv.expect("finished")
    await tv.send("awards")
    assert [one["name"] for one in (await tv.expect("awards"))["awards"]] == ["Ann"]
    assert not bo.ever_shown("track")


async def test_reactions_are_limited_can_be_turned_off_and_cross_servers(
    redis_server, start_server
):
    one, other = (start_server(redis_url=redis_server.url) for _ in range(2))
    async with Bots(one.ws_url) as bots:
        host = await bots.create(None)
        ann = await bots.join(host.room, "Ann", other.ws_url)
        assert await ann.refused("react", reaction="wow") == "no_reactions"
        await host.send("configure", settings={"reactions": True})
        await ann.shown("room", where=lambda state: state["settings"]["reactions"])
        assert await ann.refused("react", reaction="<b>") == "bad_message"
        for _ in range(8):
            await ann.send("react", reaction="wow")
        assert (await ann.expect("error"))["code"] == "rate_limited"
        told = await host.expect("reactions")
        assert 1 <= told["counts"]["wow"] < 8
        assert told["senders"][0] == {"id": ann.id, "name": "Ann", "reaction": "wow"}


async def test_a_queued_game_and_a_face_survive_a_crash(own_server):
    async with Bots(own_server.ws_url) as bots:
        host = await bots.create("Hal", hands=HANDS[:1], **STEPWISE)
        assert await host.refused("queue", games=[{"mode": "wall"}]) == "bad_settings"
        await host.send("choose_face", character=1, colour=1)
        await host.send("queue", games=[{"mode": "knockout", "hands": None}])
        await host.send("start")
        await host.submit(await host.expect("deal"))
        await host.expect("result")
        await host.send("next")
        await host.expect("finished")
        with own_server.killed():
            pass
        host = await bots.resume(host)
        state = host.welcome.view["room"]
        assert (host.welcome.view["me"]["face"], state["queue"][0]["mode"]) == ([1, 1], "knockout")
        await host.send("start")
        await host.expect("deal")
        assert host.view["mode"]["stage"]["left"] is None


async def bytes_for_a_player(bots, heads):
    host = await bots.create(None, mode="knockout", hands=HANDS, fair=False, **STEPWISE)
    players = [await bots.join(host.room, f"p{n:03}x") for n in range(heads)]
    await host.send("start")
    for _ in HANDS:
        for player in players:
            await player.submit(await player.expect("deal"))
        await host.send("next", round=(await host.expect("result"))["round"])
    await players[0].expect("finished")
    views = [message.view for message in players[0].heard]
    return {name: len(str(part)) for view in views for name, part in view.items()}


async def test_what_a_player_is_sent_does_not_grow_with_the_room(sqlite_game_server):
    async with Bots(sqlite_game_server.ws_url) as bots:
        small, large = await bytes_for_a_player(bots, 40), await bytes_for_a_player(bots, 160)
    for kind in ("deal", "result", "mode", "finished"):
        assert large[kind] <= small[kind] * 1.1
    assert large.keys() - {"crowd"} == small.keys() - {"crowd"}
