"""A class's code opens nothing while its host and her projector are away."""

import json

import pytest

from tests.support.bots import Bots, merges_for, pupils_named
from tests.support.waiting import until

HANDS = [[4, 6, 7, 8], [1, 2, 3, 4]]


def door(server, host):
    return json.loads(server.get(f"api/rooms/{host.room}").body)


async def a_class(bots, *, listed=True, **settings):
    host = await bots.create(None, occasion="class", title="5A", countdown_seconds=0, **settings)
    if listed:
        await host.send("enrol", pupils=pupils_named(["Ann", "Bo", "Cy", "Di"]))
        await host.shown("room", class_list=True)
    return host


@pytest.mark.parametrize(("listed", "refusal"), [(True, "needs_card"), (False, "host_away")])
async def test_when_the_teacher_drops_pupils_play_on_and_a_newcomer_waits_for_her(
    bots, server, listed, refusal
):
    host = await a_class(bots, listed=listed, hands=HANDS, reveal_seconds=0)
    ann, watcher = await bots.join(host.room, "Ann", key="ann"), await bots.watch(host.room)
    await host.send("start")
    first = await ann.expect("deal")
    await host.drop()
    assert await watcher.closed() == 1012
    assert (await ann.submit(first))["status"] == "accepted"
    await ann.expect("deal", number=2)
    assert (await bots.resume(ann)).welcome["score"] == 1
    assert (await bots.join(host.room, "Ann", key="ann")).id == ann.id

    bo = await bots.connect()
    assert await bo.refused("join", room=host.room, name="Bo") == refusal
    shown = door(server, host)
    assert (shown["waits_for_host"], shown["class_list"], shown["title"]) == (True, [], None)
    await bots.resume(host)
    await bo.enter("join", room=host.room, name="Bo")
    await bo.expect("deal", number=2)


@pytest.mark.redis
async def test_her_projector_counts_as_her_on_any_server(start_server, redis_server):
    one, other = (start_server(redis_url=redis_server.url) for _ in range(2))
    async with Bots(one.ws_url) as bots:
        host = await a_class(bots)
        wall = await bots.watch(host.room, other.ws_url, token=host.welcome["projector"])
        await host.drop()
        await wall.shown("room", where=lambda state: state["stand_in"])
        await bots.join(host.room, "Ann")
        await wall.drop()
        await until(lambda: door(one, host)["waits_for_host"])
        await bots.watch(host.room, token=host.welcome["projector"])
        assert len(door(other, host)["class_list"]) == 4


async def test_a_laptop_that_was_shut_in_the_lesson_starts_with_the_class_closed(start_server):
    server = start_server()
    async with Bots(server.ws_url) as bots:
        host = await a_class(bots)
        await bots.watch(host.room, token=host.welcome["projector"])
        with server.killed():
            pass
        assert door(server, host)["class_list"] == []


async def test_a_class_stays_one_whatever_game_it_plays(bots):
    host = await a_class(bots, listed=False)
    await host.send("configure", settings={"occasion": None, "reactions": True})
    state = await host.shown("room", where=lambda state: state["settings"]["reactions"])
    assert (state["is_class"], state["settings"]["occasion"]) == (True, "class")


async def test_friends_and_parties_come_in_without_their_host(bots):
    for host in (await bots.create("Ann"), await bots.create(None, occasion="party")):
        watcher = await bots.watch(host.room)
        await host.drop()
        await watcher.shown("room", where=lambda state: state["stand_in"])
        await bots.join(host.room, "Bo")


async def test_the_wall_of_a_class_never_names_who_is_stuck(bots):
    # Credit for delay could reorder answers that are a millisecond apart.
    host = await a_class(bots, mode="everyone", hands=HANDS[:1], fair=False)
    pupils = [await bots.join(host.room, name) for name in ("Ann", "Bo", "Cy", "Di")]
    wall = await bots.watch(host.room, token=host.welcome["projector"])
    await host.send("start")
    deal = await wall.expect("deal")
    await pupils[3].send("progress", round=deal["round"], merges=merges_for(deal["cards"])[:1])
    for pupil in pupils[:3]:
        await pupil.submit(deal)
    track = await wall.shown("track", solved=3, by_cards=[0, 0, 1, 0])
    assert ([one["name"] for one in track["landed"]], track["chasers"]) == (["Ann", "Bo"], [])
    assert not any(crowd.get("rivals", ()) for crowd in wall.ever_shown("crowd"))


async def card_of(host):
    await host.send("issue_cards")
    return (await host.expect("seat_cards"))["cards"][0]["code"]


@pytest.mark.parametrize("remedy", ["release", "remove", "reissue"])
async def test_freeing_a_name_signs_its_card_out_of_the_tablet_and_the_card_still_works(
    bots, remedy
):
    host = await a_class(bots)
    card = await card_of(host)
    tablet = await bots.join(host.room, None, card=card)
    await host.send(remedy, seat=tablet.id)
    assert await tablet.closed() == 4001
    await host.drop()
    next_child = await bots.connect()
    for token in (tablet.token, ""):
        assert await next_child.refused("resume", room=host.room, token=token) == "bad_token"
    phone, laptop = [await bots.join(host.room, None, card=card) for _ in range(2)]
    assert (phone.id, phone.token) == (tablet.id, laptop.token)


async def test_a_cards_letters_alone_find_their_room_also_after_a_restart(own_server):
    async with Bots(own_server.ws_url) as bots:
        host = await a_class(bots)
        card = await card_of(host)
        assert (await (await bots.connect()).enter("join", card=card)).room == host.room
        with own_server.killed():
            pass
        ann = await bots.connect()
        assert await ann.refused("join", card="BBBBBBBB") == "bad_card"
        await ann.enter("join", card=f"{card[:4].lower()} {card[4:]}")
        assert (ann.room, ann.welcome["name"]) == (host.room, "Ann")


async def test_a_token_from_an_old_tap_shows_nothing_that_the_card_played_since(bots):
    host = await a_class(bots, hands=HANDS[:1], reveal_seconds=0)
    classmate = await bots.join(host.room, "Ann")
    ann = await bots.join(host.room, None, card=await card_of(host))
    await host.send("start")
    await ann.submit(await ann.expect("deal"))
    await ann.expect("finished")
    back = await bots.resume(classmate)
    assert (back.welcome["score"], back.welcome.view["finished"]["leaders"]) == (0, [])
    assert (await bots.resume(ann)).welcome["score"] == 1
