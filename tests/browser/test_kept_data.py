"""What the first release left in a browser still works. The keys and shapes here never change."""

import json
import time

import pytest
from playwright.async_api import expect

from tests.support.bots import STEPWISE

pytestmark = pytest.mark.browser

WRITE = """([local, session]) => {
    for (const [key, text] of Object.entries(local)) localStorage.setItem(key, text);
    for (const [key, text] of Object.entries(session)) sessionStorage.setItem(key, text);
}"""


async def browser_with(devices, route, local=None, session=None):
    def as_stored(values):
        return {f"race24.{key}": json.dumps(value) for key, value in (values or {}).items()}

    tab = await devices.open("api/info")
    await tab.page.evaluate(WRITE, [as_stored(local), as_stored(session)])
    return await tab.go(route)


async def stored(tab, storage, key):
    return json.loads(await tab.page.evaluate(f"{storage}.getItem('race24.{key}')"))


async def test_kept_seats_and_a_host_link_open_their_rooms(devices, bots):
    host, elsewhere = await bots.create(None), await bots.create(None)
    al = await bots.join(elsewhere.room, "Al")
    now = int(time.time() * 1000)
    seats = [
        {"room": al.room, "token": al.token, "name": "Al", "host": False, "at": now},
        {"room": host.room, "token": host.token, "name": None, "host": True, "at": 1},
    ]
    tab = await browser_with(devices, "", {"seats": seats}, {f"tab.{host.room}": "reports"})
    await tab.hit(tab.page.get_by_role("link", name="Continue as Al"))
    await expect(tab.heading).to_have_text("You’re in, Al!")
    await tab.go("#")
    await tab.hit(tab.page.get_by_role("link", name="Continue as host"))
    await expect(tab.heading).to_have_text("Reports")
    kept = await stored(tab, "localStorage", "seats")
    assert [{**seat, "at": 0} for seat in kept] == [{**seat, "at": 0} for seat in seats[::-1]]

    await expect((await devices.take_over(host)).button("term.progress")).to_be_visible()


async def test_tab_returns_to_its_merges_and_sends_its_unanswered_answer(devices, bots):
    host = await bots.create(None, mode="everyone", hands=[[4, 6, 7, 8]], **STEPWISE)
    al, bo = [await bots.join(host.room, name) for name in ("Al", "Bo")]
    await host.send("start")
    room, round_ = host.room, (await al.expect("deal"))["round"]
    merges = [[3, "-", 2], [0, "*", 1], [1, "*", 2]]

    board = {"round": round_, "cards": [4, 6, 7, 8], "merges": merges[:1]}
    session = {f"seat.{room}": al.token, f"board.{room}": board}
    tab = await browser_with(devices, f"#{room}", session=session)
    await tab.shows_cards(4, 6, 1)
    await tab.type(merges[1])
    await tab.shows_cards(24, 1)
    assert await stored(tab, "sessionStorage", f"board.{room}") == {**board, "merges": merges[:2]}

    answer = {"type": "submit", "round": round_, "merges": merges}
    session = {f"seat.{room}": bo.token, f"unanswered.{room}": answer}
    tab = await browser_with(devices, f"#{room}", session=session)
    await expect(tab.status).to_have_text("Correct! Waiting for the others.")


async def test_preferences_and_the_solo_record_carry_on(devices):
    prefs = {"language": "es", "theme": "dark", "faces": "playing", "sound": False}
    prefs |= {"shortcuts": False, "taught": True, "name": "Al"}
    prefs["solo"] = {"difficulty": "easy", "cards": 3}
    easy = {"solved": 7, "best": 1200, "recent": [1200, 3400, 9000]}
    stats = {"streak": 3, "bestStreak": 5, "grades": {"easy": easy}}
    tab = await browser_with(devices, "", {"prefs": prefs, "stats": stats})
    tab.language = "es"
    await expect(tab.page.locator("html.dark[lang=es] .no-keys")).to_be_visible()
    await tab.press("home.solo")
    await expect(tab.page.locator("button.card .playing")).to_have_count(3)
    await expect(tab.button("tool.giveUp")).to_be_visible()
    await expect(tab.page.get_by_label(tab.say("sound.on"))).to_be_visible()
    await tab.press("difficulty.easy")
    await expect(tab.page.locator(".figures dd")).to_have_text(["3", "5"])
    await expect(tab.page.locator("tbody tr").first.locator("td")).to_have_text(
        ["7", "1,2 s", "3,4 s"]
    )
    await tab.press("back")
    await tab.press("tool.giveUp")
    await expect(tab.page.locator(".solution")).to_be_visible()
    assert await stored(tab, "localStorage", "stats") == {**stats, "streak": 0}

    await tab.go("#/create/friends")
    await expect(tab.field("join.name")).to_have_value("Al")
