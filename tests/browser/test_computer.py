"""Computer players: a race against one, and a host who adds them."""

import pytest
from playwright.async_api import expect

from tests.browser.devices import PHONE
from tests.browser.matches import end_match
from tests.browser.test_lesson import overhear

pytestmark = pytest.mark.browser


def last(heard, kind):
    return [message for message in heard if message["type"] == kind][-1]


def room_part(heard):
    return [one["view"]["room"] for one in heard if "room" in one.get("view", ())][-1]


async def test_race_is_one_tap_away_survives_a_reload_and_keeps_its_room(devices):
    tab = await devices.blank(PHONE)
    heard = overhear(tab)
    await tab.go()
    await tab.from_menu("mode.computer")
    cards = await tab.cards(1)
    await expect(tab.page.locator(".rivals .bot")).to_contain_text("(computer)")
    room = last(heard, "welcome")["room"]
    await tab.page.reload()
    assert await tab.cards(1) == cards
    await tab.solve()
    await expect(tab.page.locator(".solution")).to_be_visible()

    await end_match(tab)
    await tab.press("bot.level.1")
    await tab.cards(1)
    state = room_part(heard)
    assert (state["match"], [bot["level"] for bot in state["bots"]]) == (2, [1])

    await tab.hit(tab.page.locator(".logo"))
    await tab.from_menu("mode.computer")
    await tab.cards(1)
    assert (last(heard, "welcome")["room"], room_part(heard)["match"]) == (room, 2)
    await end_match(tab)
    await expect(tab.button("start.again")).to_be_visible()
    await tab.hit(tab.page.locator(".logo"))
    await tab.from_menu("mode.computer")
    await expect(tab.page.locator(".countdown")).to_be_visible()
    await tab.cards(1)
    assert (last(heard, "welcome")["room"], room_part(heard)["match"]) == (room, 3)


async def test_player_who_sits_out_against_the_computer_sees_the_solution(devices):
    tab = await devices.open("#/computer", PHONE)
    await tab.cards(1)
    await tab.press("tool.sitOut")
    await tab.press("tool.sure")
    await expect(tab.page.locator(".solution")).to_be_visible()


async def test_host_adds_one_bot_by_a_double_tap_and_removes_it(devices, bots):
    founder = await bots.create("Ann", rounds=1, countdown_seconds=0)
    host = await devices.take_over(founder)
    await host.show("settings", "bot.title")
    await host.field("bot.level").select_option(label="Champion")
    await host.button("bot.add").evaluate("(button) => (button.click(), button.click())")
    await host.show("room")
    await expect(host.page.locator(".chips .bot")).to_contain_text("(computer)")
    await host.show("players", "bot.title")
    await host.press("bot.add")
    levels = host.page.locator(".bots li small")
    await expect(levels).to_have_text(["Champion", "Matches the players"])
    await host.hit(host.page.locator(".bots li button").first)
    await expect(levels).to_have_text(["Matches the players"])
    await expect(host.page.locator(".seat", has_text="(computer)")).to_have_count(1)
    await expect(host.page.locator("main")).not_to_contain_text("🤖")
