"""What is up on a screen follows the room, and a match keeps its own facts."""

import json

import pytest

from race24_solver import Rules, reachable
from tests.support.bots import STEPWISE, Bots
from tests.support.waiting import until

EASY = [4, 6, 7, 8]


async def won_by_a_rude_name(bots, up_to):
    host = await bots.create(None, hands=[EASY], **STEPWISE)
    rude, ann = await bots.join(host.room, "Rude"), await bots.join(host.room, "Ann")
    wall = await bots.watch(host.room, token=host.welcome["projector"])
    await host.send("start")
    await rude.submit(await rude.expect("deal"))
    await wall.expect("result", winner_name="Rude")
    if up_to == "finished":
        await host.send("next")
        await wall.expect("finished")
    return host, rude, ann, wall


@pytest.mark.parametrize("shown", ["result", "finished"])
@pytest.mark.parametrize(
    ("action", "fields"),
    [("rename", {"name": "Kind"}), ("remove", {"ban": True}), ("forget", {})],
)
async def test_a_name_leaves_what_is_up_on_every_screen(bots, shown, action, fields):
    host, rude, ann, wall = await won_by_a_rude_name(bots, shown)
    await host.send(action, seat=rude.id, **fields)
    for viewer in (host, ann, wall):
        await until(lambda viewer=viewer: "Rude" not in json.dumps(viewer.view))
        assert viewer.view[shown]
        assert len(viewer.all_of(shown)) == 1
    assert "Rude" not in json.dumps((await bots.watch(host.room)).welcome)


async def test_hiding_the_ranking_takes_the_podium_down(bots):
    host, *_, wall = await won_by_a_rude_name(bots, "finished")
    await host.send("configure", settings={"hide_ranking": True})
    await wall.shown("finished", leaders=[], champion=None)


async def test_a_removed_player_can_be_found_and_deleted(server, bots):
    def get(path):
        asked = server.get(f"api/rooms/{host.room}/{path}", {"X-Race24-Token": host.token})
        return json.loads(asked.body)

    host, rude, *_ = await won_by_a_rude_name(bots, "finished")
    await host.send("remove", seat=rude.id, ban=True, ref="")
    await host.expect("done")
    assert get("history")["removed"] == [{"id": rude.id, "name": "Rude"}]
    await host.send("forget", seat=rude.id, ref="")
    await host.expect("done")
    assert "Rude" not in json.dumps([get("history"), get("matches/1")])


async def test_a_match_keeps_its_rules_for_a_replay_and_a_newcomer_has_missed_no_hand(bots):
    host, _, ann, _ = await won_by_a_rude_name(bots, "finished")
    await host.send("configure", settings={"target": 36, "hands": None, "ops": "+-*/^"})
    await ann.shown("room", where=lambda room: room["settings"]["target"] == 36)
    assert ann.view["finished"]["settings"].items() >= {"target": 24, "ops": "+-*/"}.items()
    await ann.send("recap")
    (missed,) = (await ann.expect("recap"))["rounds"]

    late = await bots.join(host.room, "Late")
    await late.send("recap")
    assert [one["outcome"] for one in (await late.expect("recap"))["rounds"]] == ["absent"]
    assert ("finish" in late.view["me"], missed["outcome"]) == (False, "beaten")


async def test_a_few_friends_see_each_other_whoever_comes_goes_or_reloads(bots):
    def field(*expected):
        return lambda crowd: (
            [(one["name"], one["score"]) for one in crowd.get("field", ())] == [*expected]
        )

    ann = await bots.create("Ann", **STEPWISE)
    bo = await bots.join(ann.room, "Bo")
    await ann.send("start")
    await bo.submit(await bo.expect("deal"))
    await bo.expect("result")
    await bots.join(ann.room, "Cy")
    ann = await bots.resume(ann)
    await ann.shown("crowd", where=field(("Ann", 0), ("Bo", 1), ("Cy", 0)))
    await bo.drop()
    await ann.shown("crowd", where=field(("Ann", 0), ("Cy", 0)))


async def test_the_projectors_own_link_is_told_the_top_table(bots):
    host = await bots.create(None, mode="tables", occasion="party", **STEPWISE)
    for name in "ABCDEF":
        await bots.join(host.room, name)
    wall = await bots.watch(host.room, token=host.welcome["projector"])
    await host.send("start")
    await wall.shown("mode", top_table=list("ABC"), stage=None)


async def test_the_host_gives_a_friend_a_way_back_that_nobody_else_has(own_server):
    async with Bots(own_server.ws_url) as bots:
        host, friend, ann, _ = await won_by_a_rude_name(bots, "finished")
        assert await ann.refused("reissue", seat=friend.id) == "not_host"
        assert await host.refused("reissue", seat="s1") == "no_such_seat"
        await host.send("reissue", seat=friend.id)
        token = (await host.expect("reissued", seat=friend.id))["token"]
        with own_server.killed():
            pass
        host, other = await bots.resume(host), await bots.connect()
        assert await other.refused("join", room=host.room, name="Rude") == "name_taken"
        assert await other.refused("resume", room=host.room, token=friend.token) == "bad_token"
        await other.enter("resume", room=host.room, token=token)
        assert (other.id, other.welcome["score"]) == (friend.id, 1)


async def test_fractions_deal_other_hands_each_match_under_the_rooms_own_rules(bots):
    host = await bots.create("Host", difficulty="fractions", max_value=9, rounds=3, **STEPWISE)
    dealt = []
    for number in range(6):
        await host.send("next" if number % 3 else "start")
        dealt.append(tuple(sorted((await host.expect("deal"))["cards"])))
        await host.send("skip")
        if number % 3 == 2:
            await host.send("next")
            await host.expect("finished")
    assert len(set(dealt)) == 6
    assert all(max(hand) <= 9 and not reachable(hand, Rules(whole=True)) for hand in dealt)
    await host.send("configure", settings={"whole": True})
    assert "whole" in (await host.expect("error", setting="difficulty"))["message"]
