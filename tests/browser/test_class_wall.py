"""In a class, neither the wall nor the teacher's own board names a pupil of the back half."""

import pytest
from playwright.async_api import expect

from tests.browser.matches import HAND, order, wall_of
from tests.browser.tour_night import close_hand
from tests.support.bots import STEPWISE

pytestmark = pytest.mark.browser

QUICK, SLOW = ["Quick Ann", "Quick Bo"], ["Slow Cy", "Slow Di", "Slow Ed"]

# It notes every slow name that is drawn, however briefly, but for who is here and who is praised.
WATCH = """() => {
    window.named = new Set();
    const look = () => {
        const screen = document.querySelector("main").cloneNode(true);
        if (screen.querySelector(".extra-time")) named.add("extra time");
        for (const kind of screen.querySelectorAll(".chips, .awards")) kind.remove();
        for (const name of screen.textContent.match(/Slow \\w\\w/g) ?? []) named.add(name);
    };
    const changes = { subtree: true, childList: true, characterData: true };
    new MutationObserver(look).observe(document.body, changes);
}"""

NOTE_QUESTIONS = """() => {
    window.questions = [];
    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = function (text) {
        questions.push(JSON.parse(text).type);
        send.call(this, text);
    };
}"""


async def class_of(devices, bots, **settings):
    """Five pupils, and their projector."""
    usual = {"occasion": "class", "fair": False, "hands": [HAND] * 4, **STEPWISE}
    host = await bots.create(None, **usual | settings)
    pupils = [await bots.join(host.room, name) for name in QUICK + SLOW]
    wall = await wall_of(devices, host)
    await expect(wall.page.locator(".wall-count")).to_have_text("5 players")
    await wall.page.evaluate(WATCH)
    return host, pupils, wall


@pytest.mark.parametrize(
    "settings",
    [
        {"mode": "everyone", "all_places": True},
        {"mode": "first", "handicap": True},
        {"mode": "tables"},
        {"mode": "knockout"},
    ],
    ids=lambda settings: settings["mode"],
)
async def test_the_wall_of_a_race_names_only_the_front_half(devices, bots, settings):
    host, pupils, wall = await class_of(devices, bots, **settings)
    for pupil, handicap in zip(pupils, (1, 1, 1, 1, 2), strict=True):  # Else a slow one may win.
        await order(host, "handicap", seat=pupil.id, handicap=handicap)
    await order(host, "start")
    scene = wall.page.locator(".wall-race, .face-off")
    while (deal := await host.expect("deal", "finished"))["type"] == "deal":
        await expect(scene).to_be_visible()
        await pupils[-1].send("progress", round=deal["round"], merges=[[3, "-", 2]])
        for pupil in pupils[:4]:
            await pupil.submit(deal)
        await close_hand(host, deal)
        await expect(wall.page.locator(".wall-reveal, .cut, .replay")).to_be_visible()
        await order(host, "next", round=deal["round"])
    await expect(wall.page.locator(".wall-finish.after .wall-podium")).to_contain_text(QUICK[0])
    assert await wall.page.evaluate("[...named]") == []


async def test_the_lanes_of_a_sprint_name_only_the_front_half(devices, bots):
    host, pupils, wall = await class_of(devices, bots, mode="sprint", all_places=True)
    await order(host, "start")
    for pupil, hands in zip(pupils, (3, 2, 1, 1, 0), strict=True):
        for _ in range(hands):
            await pupil.submit(await pupil.expect("deal"))
    await wall.sees("7 of")
    await expect(wall.page.locator(".lanes .name")).to_have_text(QUICK)
    await wall.page.evaluate(NOTE_QUESTIONS)
    await order(host, "end")
    await expect(wall.page.locator(".wall-podium .name")).to_have_text(QUICK)
    await expect(wall.page.locator(".awards li").first).to_be_visible()
    await order(host, "configure", settings={"title": "5A"})
    await wall.sees("5A")
    assert (await wall.page.evaluate("questions")).count("awards") <= 2
    assert await wall.page.evaluate("[...named]") == []


async def test_the_board_of_a_teacher_who_plays_names_only_the_front_half(devices, bots):
    settings = {"occasion": "class", "mode": "everyone", "fair": False, "hands": [HAND] * 2}
    host = await bots.create("Ms Okafor", **settings, **STEPWISE)
    pupils = [await bots.join(host.room, name) for name in QUICK + SLOW[:2]]
    teacher = await devices.take_over(host)
    await teacher.sees("5 players")
    await teacher.page.evaluate(WATCH)
    await teacher.press("start")
    for number, onward in ((1, "next.hand"), (2, "next.standings")):
        await teacher.cards(number)
        for pupil in pupils:
            await pupil.submit(await pupil.expect("deal", number=number))
        await teacher.press("host.skip")
        await teacher.sees(QUICK[1])
        await teacher.press(onward)
    await teacher.unfold("finish.more")
    await teacher.unfold("all.standings")
    await expect(teacher.page.locator(".everybody .ranking .name")).to_have_text(QUICK)
    assert await teacher.page.evaluate("[...named]") == []
