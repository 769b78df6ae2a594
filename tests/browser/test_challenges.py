"""A challenge has one true outcome, and a game alone waits for its player."""

import json

import pytest
from playwright.async_api import expect

from tests.browser.devices import PHONE, SMALL_PHONE
from tests.browser.matches import end_match
from tests.browser.test_every_screen import violations

pytestmark = pytest.mark.browser

CHALLENGE = "#/hand/4-6-7-8,1-2-3-4?times=900000-1&from=Ann"


async def reply_of(tab, name="Bo"):
    await tab.press("challenge.answer")
    await tab.field("join.name").fill(name)
    return await tab.copied("invite.copy")


async def play_both(tab, solves):
    for number, onward in ((1, "next.hand"), (2, "recap.title")):
        await tab.cards(number)
        if solves:
            await tab.solve()
        else:
            await tab.press("tool.giveUp")
            await tab.press("tool.sure")
        await tab.press(onward)


async def test_the_reply_shows_the_sender_who_won_and_plays_nothing(devices):
    bo = await devices.open(CHALLENGE, PHONE)
    await bo.press("start")
    await play_both(bo, solves=False)
    link = (await reply_of(bo)).splitlines()[-1]
    ann = await devices.open(link[link.index("#") :], SMALL_PHONE)
    await expect(ann.heading).to_have_text("Ann wins, 2–0.")
    await expect(ann.page.locator("tbody tr").first).to_contain_text("900.00")
    await expect(ann.page.locator("button.card")).to_have_count(0)
    assert await ann.overflow() + await violations(ann) == []


async def test_the_first_try_stands_after_back_a_new_tab_and_a_replay(devices):
    bo = await devices.open(CHALLENGE, PHONE)
    await bo.press("start")
    await play_both(bo, solves=True)
    await bo.sees("A draw, 1–1.")
    await bo.press("lesson.play")
    await bo.cards()
    await bo.page.go_back()
    await bo.sees("A draw, 1–1.")
    again = await bo.new_tab(CHALLENGE)
    await again.press("start.again")
    await play_both(again, solves=False)
    await again.sees("A draw, 1–1.")
    await again.sees(again.say("challenge.seen"))
    assert "1–1" in await reply_of(again)


async def test_a_long_sprint_is_shared_with_all_its_hands(devices):
    tab = await devices.open("#/sprint?seconds=600")
    for number in range(1, 24):
        await tab.solve(number)
    await tab.cards(24)
    await end_match(tab)
    await tab.press("challenge.send")
    text = await tab.copied("invite.copy")
    assert ("23 of 23" in text, text.count("🟩")) == (True, 23)


@pytest.mark.parametrize("page", ["#/solo", "#/computer"])
async def test_a_game_alone_is_kept_with_its_clock_stopped(devices, page):
    tab = await devices.blank(PHONE)
    sent = []
    tab.page.on(
        "websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame))
    )
    await tab.go(page)
    cards = await tab.cards()
    await tab.page.evaluate("location.hash = '/help'")
    await expect(tab.heading).to_have_text(tab.say("help.title"))
    await tab.page.go_back()
    assert await tab.cards() == cards
    await expect(tab.page.locator("button.card:enabled")).to_have_count(4)
    pauses = [json.loads(frame)["paused"] for frame in sent if '"pause"' in frame]
    assert pauses == [True, False]
