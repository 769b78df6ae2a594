"""Anything of the game's works in the box for a room's code, and no secret reaches an address."""

import re
from urllib.parse import quote

import pytest
from playwright.async_api import expect

from race24_server.tokens import ALPHABET
from tests.browser.devices import PHONE, devices_for
from tests.browser.modules import run
from tests.live.test_sets import cards_of, listed_class
from tests.support.bots import Bots

pytestmark = pytest.mark.browser

TOKEN = "aB3-_xYz0123456789abcde-"
SITE = "https://old-name.trycloudflare.com/games/24/"
HOST, CARD = f"#BCDFGH/host/{TOKEN}", "#BCDFGH/card/JKMNPQRS"
CHALLENGE = "#/hand/4-6-7-8,3-3-8-8?times=900-x&from=Ana+%26+Bo&ops=%2B-*%2F%5E%25"
ADDRESSES = {
    "bcd-fgh": "#BCDFGH",
    "ｂｃｄ　ｆｇｈ": "#BCDFGH",
    "B C D F G H": "#BCDFGH",
    "\u200eBCD–FGH.": "#BCDFGH",
    f"{SITE}#BCDFGH": "#BCDFGH",
    "https://www.example.org/#BCDFGH/typo": "#BCDFGH",
    "Ms Okafor says: the code is BCD FGH, hurry!": "#BCDFGH",
    "房间码是BCDFGH，快来": "#BCDFGH",
    f"race24 · 3 Jan 🟩🟩 2/5 · 40 s {SITE}#BCDFGH": "#BCDFGH",
    f"{SITE}{HOST}": HOST,
    f"Here it is (<{SITE}{HOST}>).": HOST,
    f"{SITE}#bcdfgh/HOST/{TOKEN[:9]} {TOKEN[9:]} thanks": HOST,
    f"https://filter.example/?url={quote(SITE + HOST, safe='')}&data=05": HOST,
    f"race24 5A BCDFGH Keep it private. http://localhost:2424/{HOST}{SITE}{HOST}": HOST,
    f'<a href="{SITE}{HOST}">{SITE}{HOST}</a>': HOST,
    f"#/BCDFGH/host/{TOKEN}": HOST,
    f"{SITE}#BCDFGH/seat/{TOKEN}": f"#BCDFGH/seat/{TOKEN}",
    f"{SITE}#BCDFGH/projector/{TOKEN}": f"#BCDFGH/projector/{TOKEN}",
    f"{SITE}#BCDFGH/watch.": "#BCDFGH/watch",
    f"{SITE}{CARD}": CARD,
    "bcdfghjkmnpqrs": CARD,
    "BCD FGH  JKMN-PQRS": CARD,
    "JKMN PQRS BCD FGH": CARD,
    "Ana López 5A Scan, or go to 10.0.0.2:2424 Room code BCDFGH Card code JKMNPQRS": CARD,
    "jkmn pqrs": "#/card/JKMNPQRS",
    "ＪＫＭＮ－ＰＱＲＳ": "#/card/JKMNPQRS",
    "JKM NPQ RS": "#/card/JKMNPQRS",
    f"I solved 1 of 2. Beat my times? {SITE}{CHALLENGE}.": CHALLENGE,
    f"快来{SITE}#/hand/4-6-7-8，试试": "#/hand/4-6-7-8",
    f"http://localhost:2424/#/own/{TOKEN}": f"#/own/{TOKEN}",
    "JKM NPQ R": None,
    "ABCDEF": None,
    TOKEN: None,
    "https://www.example.org/": None,
    "javascript:alert(1)": None,
    "100%": None,
}


def test_each_kind_of_text_gives_its_address():
    found = run("door/pasted.ts", "(m, texts) => texts.map(m.addressIn)", list(ADDRESSES))
    assert dict(zip(ADDRESSES, found, strict=True)) == ADDRESSES


def test_every_letter_of_the_servers_codes_is_read():
    codes = [letter * 6 for letter in ALPHABET]
    found = run("door/pasted.ts", "(m, texts) => texts.map(m.addressIn)", codes)
    assert found == [f"#{code}" for code in codes]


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
