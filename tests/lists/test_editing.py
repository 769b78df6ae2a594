"""A class list is saved, corrected and saved again, over real sockets."""

import json

import pytest

from tests.support.bots import QUICK, pupils_named

FULL = ["Jon Marlowe", "María Fernanda Quesada Lira", "Li Na", "Lina"]


async def planned(host, names, **more):
    await host.send("plan_list", names=names, **more)
    return await host.expect("list_plan")


async def save(host, names, **more):
    pupils = (await planned(host, names, **more))["pupils"]
    await host.send("enrol", pupils=pupils, ref="saved")
    await host.expect("done")
    return pupils


async def play(bots, host, name):
    pupil = await bots.join(host.room, name)
    await host.send("start")
    await pupil.submit(await pupil.expect("deal"))
    await pupil.expect("finished")
    return pupil


def records(server, host, path):
    return json.loads(
        server.get(f"api/rooms/{host.room}/{path}", {"X-Race24-Token": host.token}).body
    )


def standings(server, host):
    return [(one["name"], one["matches"]) for one in records(server, host, "history")["standings"]]


async def test_only_the_host_learns_a_full_name_and_a_correction_keeps_the_history(bots, server):
    host = await bots.create(None, rounds=1, **QUICK)
    assert [p["name"] for p in await save(host, FULL)] == ["Jon M.", "María L.", "Li N.", "Lina"]
    wall = await bots.watch(host.room, token=host.heard[0]["projector"])
    jon = await play(bots, host, "Jon M.")
    await wall.expect("finished")
    assert await jon.refused("plan_list", names=[]) == "not_host"
    await jon.drop()

    corrected = await save(host, ["John Marlowe", *FULL[1:]], same={jon.id: 0})
    assert (corrected[0]["seat"], corrected[0]["was"]) == (jon.id, "Jon Marlowe")
    john = await play(bots, host, "John M.")
    assert standings(server, host) == [("John Marlowe", 2)]
    assert records(server, host, "matches/1")["players"][0]["name"] == "John Marlowe"
    public = json.dumps(jon.heard + john.heard + wall.heard)
    public += server.get(f"api/rooms/{host.room}").body.decode()
    assert "Marlowe" not in public and "Quesada" not in public


async def test_two_records_of_one_child_are_merged_and_then_deleted_together(bots, server):
    host = await bots.create(None, rounds=1, **QUICK)
    first = await play(bots, host, "Pip")
    await host.send("enrol", pupils=pupils_named(["Philippa"]), ref="saved")
    await host.expect("done")
    await first.drop()
    second = await play(bots, host, "Philippa")
    for _ in range(2):
        await host.send("merge", seat=first.id, into=second.id, ref="merged")
        await host.expect("done")
    ((name, _),) = standings(server, host)
    row = records(server, host, "matches/1")["players"][0]
    assert (name, row["name"], row["id"]) == ("Philippa", "Philippa", second.id)
    assert records(server, host, "history")["standings"][0]["total"] == 2

    await host.send("forget", seat=second.id, ref="gone")
    await host.expect("done")
    assert records(server, host, "matches/1")["players"] == []


async def test_names_that_are_sent_as_they_are_may_be_nearly_the_same(bots):
    host = await bots.create(None)
    await host.send("enrol", pupils=pupils_named(["Li Na", "Lina", "bo"]), ref="saved")
    await host.send("enrol", pupils=pupils_named(["Lina", "Li Na", "Bo"]), ref="again")
    await host.expect("done", ref="again")
    pupils = [await bots.join(host.room, name) for name in ("Lina", "Li Na", "Bo")]
    assert [(pupil.id, pupil.heard[0]["name"]) for pupil in pupils] == [
        ("s3", "Lina"),
        ("s2", "Li Na"),
        ("s4", "Bo"),
    ]
    await host.send("enrol", pupils=pupils_named(["Al", "x" * 25]))
    assert (await host.expect("error"))["name"] == "x" * 25


async def test_a_list_as_long_as_a_room_seats_goes_in(bots, server):
    host = await bots.create(None)
    rows = (f"{n},Pupil {n},pupil{n}@example.org" for n in range(1, 2001))
    await host.send("read_names", text="\n".join(["No.,Name,E-mail", *rows]))
    await save(host, [one["name"] for one in (await host.expect("names"))["names"]])
    assert len(json.loads(server.get(f"api/rooms/{host.room}").body)["class_list"]) == 2000
    await host.send("read_names", text="x" * 600_000)
    assert await host.closed() == 1009


async def test_a_name_that_only_looks_like_a_leavers_gets_a_seat_of_its_own(bots, server):
    host = await bots.create(None, rounds=1, **QUICK)
    await host.send("enrol", pupils=pupils_named(["Li Na"]), ref="saved")
    await host.expect("done")
    leaver = await play(bots, host, "Li Na")
    await host.send("enrol", pupils=pupils_named(["Lina"]), ref="again")
    await host.expect("done", ref="again")
    assert (await bots.join(host.room, "Lina")).id != leaver.id


@pytest.mark.parametrize("store_kind", ["sqlite"])
async def test_an_id_is_kept_only_as_a_hash_which_no_pupil_is_told(bots, server):
    host = await bots.create(None, rounds=1, **QUICK)
    details = [{"ids": {"email": "ana@example.org", "admission": "A40417"}}]
    (ana,) = await save(host, ["Ana Gil"], details=details)
    pupil = await play(bots, host, "Ana G.")
    (renamed,) = await save(host, ["Ana Roca"], details=details)
    assert renamed["seat"] == pupil.id
    stored = b"".join(path.read_bytes() for path in server.data_dir.rglob("*") if path.is_file())
    assert ana["ids"]["email"].encode() in stored
    assert b"example.org" not in stored and b"A40417" not in stored
    assert ana["ids"]["email"] not in json.dumps(pupil.heard)
    raw = [{"name": "Bo", "ids": {"email": "bo@example.org"}}]
    assert await host.refused("enrol", pupils=raw) == "bad_message"
