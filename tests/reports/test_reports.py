"""A small lesson, and what the teacher takes away from it."""

import csv
import io
import json

import openpyxl
import pytest
from redis import Redis

from tests.support.bots import STEPWISE, Bots

ODD_NAMES = ["李明", "O'Neil, Jr.", "=1+1", "<b>x</b>", "007"]
HANDS = [[4, 6, 7, 8], [3, 3, 8, 8]]


async def lesson(bots):
    """李明 solves both. O'Neil takes a hint. =1+1 sits out. <b>x</b> leaves, and 007 is removed."""
    settings = {"mode": "everyone", "hints": "free", "teams": 2, "fair": False, **STEPWISE}
    host = await bots.create(None, hands=HANDS, **settings)
    pupils = star, helped, idle, leaver, removed = [
        await bots.join(host.room, name) for name in ODD_NAMES
    ]
    await host.send("start")
    deal = await star.expect("deal")
    await star.submit(deal)
    await helped.send("hint", round=1)
    await helped.expect("hint")
    for pupil in (helped, leaver, removed):
        await pupil.submit(deal)
    await idle.send("sit_out", round=1)
    await host.expect("result")
    await leaver.drop()
    await host.send("remove", seat=removed.id)
    await host.shown("crowd", present=3)
    await host.send("next")
    await star.submit(await star.expect("deal"))
    await host.send("end")
    await host.expect("finished")
    return host, pupils


def get(server, host, path):
    return server.get(f"api/rooms/{host.room}/{path}", {"X-Race24-Token": host.token})


async def test_the_report_has_everybody_with_accuracy_apart_from_speed_and_from_help(server, bots):
    host, _ = await lesson(bots)
    report = json.loads(get(server, host, "matches/1").body)
    rows = {
        player["name"]: (
            [one["outcome"] for one in player["answers"]],
            player["accuracy"],
            player["needs_help"],
        )
        for player in report["players"]
    }
    assert rows == {
        "李明": (["solved", "solved"], 1, False),
        "O'Neil, Jr.": (["helped", "missed"], 0, True),
        "=1+1": (["sat_out", "missed"], 0, True),
        "<b>x</b>": (["solved", "absent"], 1, False),
        "007": (["solved", "absent"], 1, False),
    }
    assert [(h["players"], h["solved"], h["helped"]) for h in report["hands"]] == [
        (5, 3, 1),
        (3, 1, 0),
    ]
    assert (report["hardest"], report["hands"][1]["solution"]) == ([2, 1], "8/(3-8/3)")
    assert (report["champion"], report["players"][0]["score"]) == ("李明", 10)


async def test_exports_keep_every_name_as_text(server, bots):
    host, _ = await lesson(bots)

    book = openpyxl.load_workbook(io.BytesIO(get(server, host, "matches/1.xlsx").body))
    cells = list(book["Players"]["B"][1:])
    assert {cell.value for cell in cells} == set(ODD_NAMES)
    assert {cell.data_type for cell in cells} == {"s"}
    assert book["Answers"].max_row == 1 + len(ODD_NAMES) * len(HANDS)

    body = get(server, host, "matches/1.csv").body
    assert body.startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader(io.StringIO(body.decode("utf-8-sig"))))
    assert {row["Name"] for row in rows} == {"李明", "O'Neil, Jr.", "'=1+1", "<b>x</b>", "'007"}
    assert rows[0]["Hand 2 (3 3 8 8) expression"] == "8/(3-8/3) = 24"


async def test_history_adds_up_across_matches(server, bots):
    host, (star, *_) = await lesson(bots)
    await host.send("start")
    await star.submit(await star.expect("deal"))
    await host.send("end")
    await host.expect("finished", match=2)
    history = json.loads(get(server, host, "history").body)
    assert [(match["match"], match["rounds"]) for match in history["matches"]] == [(2, 1), (1, 2)]
    assert history["standings"][0] == {
        "id": star.id,
        "name": "李明",
        "total": 15,
        "matches": 2,
        "wins": 2,
    }


async def test_a_pupil_sees_their_own_recap_and_no_report(server, bots):
    host, (_, helped, *_) = await lesson(bots)
    await helped.send("recap")
    rounds = (await helped.expect("recap"))["rounds"]
    assert [(r["cards"], r["solved"], r["hints"]) for r in rounds] == [
        (HANDS[0], True, 1),
        (HANDS[1], False, 0),
    ]
    for path in ("history", "matches/1", "matches/1.csv", "matches/1.xlsx"):
        for token in ("", helped.token, host.welcome["projector"]):
            assert (
                server.get(f"api/rooms/{host.room}/{path}", {"X-Race24-Token": token}).status == 403
            )
    assert json.loads(get(server, host, "matches/2").body)["code"] == "no_such_match"


async def test_a_report_in_mid_round_holds_nothing_of_the_open_hand(server, bots):
    host = await bots.create("Host", hands=HANDS, **STEPWISE)
    await host.send("start")
    await host.expect("deal")
    assert json.loads(get(server, host, "matches/1").body)["hands"] == []


@pytest.mark.parametrize("whom", [0, 4], ids=["seated", "removed"])
async def test_a_forgotten_pupil_is_nowhere_in_the_store(own_server, store_kind, whom):
    async with Bots(own_server.ws_url) as bots:
        host, pupils = await lesson(bots)
        await host.send("rename", seat=pupils[0].id, name="Zebedee")
        name = "Zebedee" if whom == 0 else '"007"'

        def stored():
            if store_kind == "sqlite":
                files = (path for path in own_server.data_dir.rglob("*") if path.is_file())
                return b"".join(file.read_bytes() for file in files).decode("latin-1")
            key = f"race24:{{{host.room}}}:"
            with Redis.from_url(own_server.store_flags[1], decode_responses=True) as redis:
                parts = [
                    redis.hgetall(key + "room"),
                    redis.hgetall(key + "records"),
                    redis.xrange(key + "log"),
                    redis.zrange(key + "scores", 0, -1),
                    redis.zrange(key + "totals", 0, -1),
                ]
            return str(parts)

        await pupils[0].shown("me", name="Zebedee")
        assert name in stored()
        await host.send("forget", seat=pupils[whom].id)
        await host.send("configure", settings={"locked": True})
        await host.shown("room", where=lambda state: state["settings"]["locked"])

        assert name not in stored()
        report = json.loads(get(own_server, host, "matches/1").body)
        assert (len(report["players"]), report["hands"][0]["solved"]) == (4, 2)
        assert not any(pupil.token in stored() for pupil in [host, *pupils])
