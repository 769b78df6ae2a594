"""Anything of the game's works in the box for a room's code, and no secret reaches an address."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.devices import PHONE, devices_for
from tests.live.test_sets import cards_of, listed_class
from tests.support.bots import Bots

pytestmark = pytest.mark.browser

SITE = "https://old-name.trycloudflare.com/games/24/"


async def paste(tab, text):
    await tab.field("invite.code").fill(text)
    await tab.press("join")


async def test_links_and_cards_work_and_no_request_holds_more_than_a_rooms_code(devices, bots):
    host = await listed_class(bots, "Ann", "Bo")
    cards, room = await cards_of(host), host.room
    ann, bo = cards["Ann"]["code"], cards["Bo"]["code"]
    tab, asked = await devices.blank(PHONE), []
    tab.page.on("request", lambda request: asked.append(request.url))
    await tab.go()

    await paste(tab, host.token)
    await expect(tab.page.get_by_role("alert")).to_have_text(tab.say("join.unread"))
    await paste(tab, "bbbb bbbb")
    await tab.sees(tab.say("error.bad_card"))
    await paste(tab, f"{ann[:4].lower()} {ann[4:]}")
    await expect(tab.heading).to_have_text("You’re in, Ann!")
    assert tab.page.url == f"{tab.url}#{room}"
    await paste(await tab.go("#"), f"{room} {bo}")
    await expect(tab.heading).to_have_text("You’re in, Bo!")
    await paste(await tab.go("#"), f"{SITE}#{room}/projector/{host.welcome['projector']}")
    await expect(tab.page.locator(".wall")).to_be_visible()
    await paste(await tab.go("#"), f"Try {SITE}#/hand/4-6-7-8!")
    await tab.shows_cards(4, 6, 7, 8)
    await paste(await tab.go("#"), f"My link: {SITE}#{room}/host/{host.token}.")
    await expect(tab.page.locator(".console")).to_be_visible()

    await tab.go(f"#{host.token}")
    await tab.sees(tab.say("join.unread"))
    assert host.token not in tab.page.url
    await tab.go(f"#{room}%2Fhost%2F{host.token}")
    await expect(tab.page.locator(".console")).to_be_visible()
    assert tab.page.url == f"{tab.url}#{room}"

    paths = [url.partition("#")[0] for url in asked]
    assert all(path.startswith(tab.url) for path in paths)
    assert set(re.findall(r"api/rooms/(\S*)", " ".join(paths))) <= {room}
    secrets = (host.token, host.welcome["projector"], ann, bo, "BBBBBBBB")
    assert [path for path in paths if any(one.upper() in path.upper() for one in secrets)] == []


async def test_a_card_asks_for_its_room_while_the_network_is_guessing(start_server, browser):
    server = start_server("--wrong-codes-per-address", "1")
    async with Bots(server.ws_url) as bots, devices_for(server.url, browser) as devices:
        host = await listed_class(bots, "Ann")
        card = (await cards_of(host))["Ann"]["code"]
        assert await (await bots.connect()).refused("join", card="BBBBBBBB") == "bad_card"
        tab = await devices.open("", PHONE)
        await paste(tab, card)
        await expect(tab.heading).to_have_text(tab.say("mycard.whichRoom"))
        assert card not in tab.page.url
        await paste(tab, host.room.lower())
        await expect(tab.heading).to_have_text("You’re in, Ann!")
