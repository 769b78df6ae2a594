"""A host picks a game from its card, and sees only the settings that do something in it."""

import pytest
from playwright.async_api import expect

from tests.browser.devices import SMALL_PHONE

pytestmark = pytest.mark.browser


async def created(host, bots):
    await host.press("create")
    pupil = await bots.join(await host.room_code(), "Al")
    return pupil.welcome.view["room"]["settings"]


async def test_class_opens_on_a_levelled_sprint_in_a_short_form(devices, bots):
    host = await devices.open("#/create/class", SMALL_PHONE)
    await expect(host.field("game.levelled")).to_be_checked()
    assert (await host.page.locator("form").bounding_box())["height"] < 1100
    await host.field("set.sprint_seconds").fill("90")
    await host.field("set.handicap").check()
    await host.unfold("set.more")
    await expect(host.field("set.hints")).to_be_visible()
    for idle in ("rounds", "length", "round_seconds", "difficulty", "byHost", "reveal_seconds"):
        await expect(host.field(f"set.{idle}")).to_have_count(0)
    wanted = {"mode": "sprint", "levelled": True, "whole": True, "max_value": 13, "handicap": True}
    wanted["reactions"] = False
    assert wanted.items() <= (await created(host, bots)).items()
    await host.sees("Levelled sprint · 90 s · Make 24 · Whole numbers only · 1 point a hand")


async def test_own_hands_turn_a_levelled_sprint_into_a_plain_one(devices):
    host = await devices.open("#/create/class")
    await host.unfold("set.more")
    await host.field("own.label").fill("4 6 7 8")
    await expect(host.field("mode.sprint")).to_be_checked()
    await expect(host.field("game.levelled")).to_be_disabled()


async def test_a_party_has_reactions_and_a_knockout_with_no_length_or_teams(devices, bots):
    host = await devices.open("#/create/party")
    await host.pick_game("mode.knockout")
    await host.unfold("set.more")
    for idle in ("set.length", "set.rounds", "teams"):
        await expect(host.field(idle)).to_have_count(0)
    wanted = {"mode": "knockout", "reactions": True}
    assert wanted.items() <= (await created(host, bots)).items()
