"""A host picks a game from its card, and sees only the settings that do something in it."""

import pytest
from playwright.async_api import expect

from tests.browser.devices import SMALL_PHONE

pytestmark = pytest.mark.browser


async def created(host, bots):
    await host.save_settings()
    pupil = await bots.join(await host.room_code(), "Al")
    return pupil.welcome.view["room"]["settings"]


async def test_class_opens_on_a_levelled_sprint_and_hides_what_does_not_apply(devices, bots):
    host = await devices.open("#/create/class", SMALL_PHONE)
    await expect(host.field("game.levelled")).to_be_checked()
    await host.make_room()
    await host.field("set.sprint_seconds").fill("90")
    await host.field("set.handicap").check()
    await host.unfold("set.more")
    await expect(host.field("set.hints")).to_be_visible()
    for idle in ("rounds", "length", "round_seconds", "difficulty"):
        await expect(host.field(f"set.{idle}")).to_have_count(0)
    wanted = {"mode": "sprint", "levelled": True, "whole": True, "max_value": 13, "handicap": True}
    wanted["reactions"] = False
    assert wanted.items() <= (await created(host, bots)).items()
    await expect(host.field("set.length").locator(":checked")).to_have_text("90 s")
    await host.sees("1 point a hand")


async def test_own_hands_turn_a_levelled_sprint_into_a_plain_one(devices):
    host = await devices.open("#/create/class")
    await host.make_room()
    await host.field("own.label").fill("4 6 7 8")
    await expect(host.field("mode.sprint")).to_be_checked()
    await expect(host.field("game.levelled")).to_be_disabled()


async def test_a_party_has_reactions_and_a_knockout_with_no_length_or_teams(devices, bots):
    host = await devices.open("#/create/party")
    await host.make_room()
    await host.field("set.fair").uncheck()
    for idle in ("set.length", "set.rounds", "teams"):
        await expect(host.field(idle)).to_have_count(0)
    wanted = {"mode": "knockout", "reactions": True}
    assert wanted.items() <= (await created(host, bots)).items()
