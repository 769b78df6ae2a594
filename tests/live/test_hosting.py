"""What a host can do, that nobody else can, and that it lasts."""

import asyncio
import json

import pytest

from tests.support.bots import QUICK, STEPWISE, Bots, pupils_named
from tests.support.waiting import until

EASY = [4, 6, 7, 8]


async def test_neither_a_pupil_nor_a_watcher_nor_the_projector_can_do_what_the_host_does(bots):
    host = await bots.create(None, teams=2, **STEPWISE)
    ann, bo = await bots.join(host.room, "Ann"), await bots.join(host.room, "Bo")
    others = [
        ann,
        await bots.watch(host.room),
        await bots.watch(host.room, token=host.welcome["projector"]),
    ]
    actions = {
        "start": {},
        "next": {},
        "skip": {},
        "pause": {},
        "add_time": {},
        "end": {},
        "configure": {"settings": {"locked": True}},
        "enrol": {"pupils": [{"name": "Cy"}]},
        "team": {"team": 0, "seat": bo.id},
        "rename": {"seat": bo.id, "name": "Clown"},
        "remove": {"seat": bo.id, "ban": True},
        "lift_bans": {},
        "release": {"seat": bo.id},
        "forget": {"seat": bo.id},
        "delete_room": {},
    }
    for _ in ("in the lobby", "in a round"):
        for other in others:
            for kind, fields in actions.items():
                assert await other.refused(kind, **fields) == "not_host", kind
        if not host.all_of("deal"):
            await host.send("start")
            deal = await host.expect("deal")
    assert await others[2].refused("submit", round=1, merges=[]) == "not_playing"
    assert (
        await (await bots.connect()).refused(
            "resume", room=host.room, token=host.welcome["projector"]
        )
        == "bad_token"
    )
    assert (await bo.submit(deal))["status"] == "accepted"


async def test_every_action_of_the_host_survives_a_crash(own_server):
    async with Bots(own_server.ws_url) as bots:
        host = await bots.create(None, mode="everyone", teams=2, rounds=5, **STEPWISE)
        room = host.room
        pupils = {
            name: await bots.join(room, name, device=name)
            for name in ("Ann", "Rude", "Gone", "Pest", "Pardoned", "Shy", "Wrong")
        }
        ids = {name: pupil.id for name, pupil in pupils.items()}

        async def crash(host):
            await host.send(
                "configure",
                settings={"offered": not host.welcome.view["room"]["settings"]["offered"]},
            )
            await host.shown(
                "room",
                where=lambda state: (
                    state["settings"]["offered"] != host.welcome.view["room"]["settings"]["offered"]
                ),
            )
            own_server.kill()
            await asyncio.to_thread(own_server.start)
            host = await bots.resume(host)
            return host, host.welcome.view["room"], await host.shown("roster")

        await host.send("rename", seat=ids["Rude"], name="Polite")
        await host.send("team", seat=ids["Ann"], team=1)
        await host.send("remove", seat=ids["Pardoned"], ban=True)
        await host.send("lift_bans")
        await host.send("remove", seat=ids["Pest"], ban=True)
        await host.send("remove", seat=ids["Gone"])
        await host.send("forget", seat=ids["Shy"])
        await host.send("enrol", pupils=pupils_named(["Ann", "Polite", "Wrong", "New"]))
        await host.send("release", seat=ids["Wrong"])
        await host.send(
            "configure", settings={"locked": True, "hide_ranking": True, "generated_names": True}
        )
        await host.send("start")
        await host.send("skip")
        await host.send("next")
        await host.expect("deal", round=2)
        await host.send("add_time", seconds=600)
        await host.send("pause")
        host, state, roll = await crash(host)

        seats = {seat["name"]: (seat["listed"], "unclaimed" not in seat) for seat in roll["seats"]}
        assert seats == {
            "Ann": (True, True),
            "Polite": (True, True),
            "Wrong": (True, False),
            "New": (True, False),
        }
        assert (roll["bans"], roll["seats"][0]["team"]) == (1, 1)
        deal = await host.expect("deal", round=2)
        assert deal["ends_at"] - state["paused_at"] == deal["ends_in_ms"] > 600_000
        assert all(
            state["settings"][name] for name in ("locked", "hide_ranking", "generated_names")
        )
        door = await bots.connect()
        assert await door.refused("join", room=room, name="New", device="Pest") == "banned"
        assert await door.refused("join", room=room, name="New", device="Pardoned") == "room_locked"

        await host.send("end")
        host, _, _ = await crash(host)
        assert host.view["phase"] == "finished"

        await host.send("delete_room")
        assert await host.closed() == 4003
        own_server.kill()
        await asyncio.to_thread(own_server.start)
        assert await (await bots.connect()).refused("watch", room=room) == "no_such_room"


async def test_a_pupil_removed_for_a_rude_name_returns_with_a_better_one(bots):
    host = await bots.create(None)
    rude = await bots.join(host.room, "Rude", device="phone", key="secret")
    await host.send("remove", seat=rude.id)
    assert await rude.closed() == 4001
    assert (
        await (await bots.connect()).refused("resume", room=host.room, token=rude.token)
        == "bad_token"
    )
    assert (await bots.join(host.room, "Kind", device="phone", key="secret")).id != rude.id


async def test_a_ban_holds_against_the_device_and_spares_classmates_at_its_address(bots):
    host = await bots.create(None)
    pest = await bots.join(host.room, "Pest", device="phone")
    await host.send("remove", seat=pest.id, ban=True)
    assert await pest.closed() == 4002
    again = await bots.connect()
    assert await again.refused("join", room=host.room, name="Angel", device="phone") == "banned"
    assert await again.refused("resume", room=host.room, token=pest.token) == "banned"
    await bots.join(host.room, "Classmate", device="another phone")


async def test_in_a_locked_room_an_old_seat_comes_back_and_nobody_new_gets_in(bots):
    host = await bots.create(None)
    ann = await bots.join(host.room, "Ann", key="Ann's own")
    await host.send("configure", settings={"locked": True})
    await ann.shown("room", where=lambda state: state["settings"]["locked"])
    await ann.drop()
    assert await (await bots.connect()).refused("join", room=host.room, name="Bo") == "room_locked"
    assert (await bots.resume(ann)).id == ann.id
    assert (await bots.join(host.room, "Ann", key="Ann's own")).id == ann.id


async def test_next_week_on_another_device_a_listed_pupil_is_the_same_pupil(server, bots):
    host = await bots.create(None, hands=[EASY], **QUICK)
    await host.send("enrol", pupils=pupils_named(["Ann", "Bo"]))
    await host.shown("room", class_list=True)
    ann = await bots.join(host.room, "ann")
    other = await bots.connect()
    assert await other.refused("join", room=host.room, name="Ann") == "name_taken"
    assert await other.refused("join", room=host.room, name="Cy") == "not_listed"
    await host.send("start")
    await ann.submit(await ann.expect("deal"))
    await ann.expect("finished")
    await ann.drop()
    await until(
        lambda: all(
            n["free"] for n in json.loads(server.get(f"api/rooms/{host.room}").body)["class_list"]
        )
    )

    again = await bots.join(host.room, "Ann")

    assert (again.id, again.welcome["name"], again.welcome["score"]) == (ann.id, "Ann", 1)
    assert await other.refused("resume", room=host.room, token=ann.token) == "bad_token"


async def test_the_host_undoes_a_wrong_claim_and_what_was_scored_under_it(bots):
    host = await bots.create(None, rounds=2, **STEPWISE)
    await host.send("enrol", pupils=pupils_named(["Ann"]))
    await host.shown("room", class_list=True)
    impostor = await bots.join(host.room, "Ann")
    await host.send("start")
    await impostor.submit(await impostor.expect("deal"))
    await impostor.expect("result")
    await host.send("release", seat=impostor.id, wipe=True)
    assert await impostor.closed() == 4001

    ann = await bots.join(host.room, "Ann")
    await ann.send("recap")
    assert (ann.welcome["score"], (await ann.expect("recap"))["rounds"][0]["solved"]) == (0, False)


@pytest.mark.parametrize("mode", ["first", "everyone", "tables"])
async def test_with_the_ranking_hidden_no_message_holds_anothers_score_or_place(bots, mode):
    teams = 0 if mode == "tables" else 2
    host = await bots.create(None, mode=mode, teams=teams, rounds=2, hide_ranking=True, **QUICK)
    star, ann = await bots.join(host.room, "Star"), await bots.join(host.room, "Ann")
    projector = await bots.watch(host.room, token=host.welcome["projector"])
    await host.send("start")
    for _ in range(2):
        deal = await star.expect("deal")
        await ann.send("sit_out", round=deal["round"])
        await ann.expect("sat_out")
        await star.submit(deal)
    await ann.expect("finished")
    await projector.expect("finished")
    again = await bots.resume(ann)

    def numbers(value, key=None):
        if isinstance(value, dict):
            return [found for name, inner in value.items() for found in numbers(inner, name)]
        if isinstance(value, list):
            return [found for inner in value for found in numbers(inner, key)]
        return [value] if key in ("score", "place", "points", "ms", "champion") else []

    assert set(numbers(ann.heard + again.heard + projector.heard)) == {0, None}
    assert again.welcome.view["finished"]["champion"] is None
    await host.shown("roster", where=lambda roll: any(seat.get("score") for seat in roll["seats"]))


async def test_a_playing_host_learns_nothing_early_and_watchers_hold_nothing_up(bots):
    host = await bots.create(
        "Host", mode="everyone", rounds=3, countdown_seconds=0, reveal_seconds=60
    )
    ann, watcher = await bots.join(host.room, "Ann"), await bots.watch(host.room)
    await host.send("start")
    deal = await ann.expect("deal")
    await ann.submit(deal)
    await host.shown(
        "roster", where=lambda roll: any(seat.get("status") == "solved" for seat in roll["seats"])
    )
    told = json.dumps(host.heard)
    assert (told.count('"cards": ['), "merges" in told, ann.token in told) == (1, False, False)

    await host.submit(deal)
    await watcher.expect("result")
    for player in (host, ann):
        await player.send("ready", round=1)
    await watcher.expect("deal", round=2)
    assert (
        watcher.welcome["token"],
        watcher.welcome["projector"],
        watcher.ever_shown("roster"),
    ) == (
        None,
        None,
        [],
    )


async def test_the_host_link_moves_the_controls_to_another_device(bots):
    laptop = await bots.create(None, **QUICK)
    ann = await bots.join(laptop.room, "Ann")
    phone = await bots.resume(laptop)
    assert await laptop.closed() == 4000
    assert (phone.welcome["host"], phone.welcome["projector"]) == (
        True,
        laptop.welcome["projector"],
    )
    await phone.send("start")
    await ann.expect("deal")
    await phone.drop()
    await ann.shown("room", where=lambda room: room["stand_in"])


async def test_each_table_is_told_its_own_winner(bots):
    host = await bots.create(None, mode="tables", hands=[EASY], **STEPWISE)
    pupils = [await bots.join(host.room, name) for name in "ABCDEF"]
    await host.send("start")
    seated = [await pupil.shown("me", where=lambda me: "table" in me) for pupil in pupils]
    assert [me["table"] for me in seated] == [0] * 3 + [1] * 3
    assert (seated[4]["mode"]["mates"], host.view["mode"]["is_last_heat"]) == (["D", "F"], True)
    for winner in (pupils[4], pupils[1]):
        await winner.submit(await winner.expect("deal"))
    await host.send("skip")
    winners = [(await bot.expect("result"))["winner_name"] for bot in (*pupils, host)]
    assert "".join(winners) == "BBBEEEB"


async def test_settings_that_no_hand_satisfies_are_refused_with_the_reason(bots):
    host = await bots.create("Host")
    for settings, reason in [
        ({"ops": "+-", "max_value": 6, "target": 999}, "999"),
        ({"hands": [EASY, [1, 1, 1, 1]]}, "1 1 1 1"),
    ]:
        await host.send("configure", settings=settings)
        error = await host.expect("error", code="bad_settings", about="configure")
        assert reason in error["message"]
        assert await (await bots.connect()).refused("create", settings=settings) == "bad_settings"
