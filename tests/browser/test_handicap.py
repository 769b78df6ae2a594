"""Level the field: everybody sees who has extra time, and what it did."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.devices import SMALL_PHONE
from tests.browser.matches import order, phone_of, play, room_of, wall_of

pytestmark = pytest.mark.browser


async def test_slower_player_beats_the_leader_with_the_time_that_the_host_gave(devices, bots):
    founder, ann, bo = await room_of(bots, ["Ann", "Bo"], mode="first", handicap=True)
    leader, chaser = await phone_of(devices, ann), await phone_of(devices, bo, SMALL_PHONE)
    host, wall = await devices.take_over(founder), await wall_of(devices, founder)
    await host.show("players")
    await host.hit(host.page.locator(".seat", has_text="Bo"))
    await host.field("handicap.field").select_option(label="10 times as long")
    for tab, row in ((leader, ".chips li"), (wall, ".chips li"), (host, ".seat")):
        await expect(tab.page.locator(row, has_text="Bo")).to_contain_text("×10")

    await host.show("room")
    await host.press("start")
    await expect(leader.page.locator(".rivals li", has_text="Bo")).to_contain_text("×10")
    await wall.sees("Extra time: Bo ×10")
    cards = await chaser.page.locator(".card-area").bounding_box()
    await expect(leader.page.locator(".clock b")).to_have_text(re.compile("0:5[0-7]"))
    await leader.solve()
    await chaser.sees(re.compile(r"Ann solved it in [\d.]+\ss\. You have \d+ s to beat it"))
    assert await chaser.page.locator(".card-area").bounding_box() == cards
    await leader.sees(re.compile(r"You lead with [\d.]+\ss\. Others still have extra time"))
    await chaser.solve()
    await expect(leader.heading).to_have_text("Bo wins the hand!")
    await expect(leader.page.locator(".corrected")).to_have_text(re.compile(r"s counts as \d"))
    await wall.sees("counts as")

    await expect(leader.page.locator(".headline")).to_contain_text("Bo had extra time")
    await host.hit(host.page.locator(".seat", has_text="Bo"))
    await host.field("handicap.field").select_option(label="Automatic")
    await host.press("next.standings")
    await expect(leader.page.locator(".headline")).to_contain_text(leader.say("handicap.match"))
    await host.show("players")
    await expect(host.page.locator(".seat", has_text="Bo")).not_to_contain_text("×10")


async def test_one_sided_match_offers_the_handicap_in_one_tap(devices, bots):
    founder, ann, bo = await room_of(bots, ["Ann", "Bo"], hands=3, mode="first")
    await play(founder, [ann], [ann], [ann])
    host = await devices.take_over(founder)
    await host.press("handicap.offer")
    state = await bo.shown("room", match=2)
    assert state["settings"]["handicap"]


async def test_sprint_that_is_not_levelled_does_not_speak_of_the_handicap(devices, bots):
    founder, ann = await room_of(bots, ["Ann"], mode="first", handicap=True)
    phone = await phone_of(devices, ann)
    await phone.sees("Level field")
    await order(founder, "configure", settings={"mode": "sprint"})
    await phone.sees("Sprint · 3 minutes")
    await expect(phone.page.locator("main")).not_to_contain_text(re.compile("Level|extra time"))
