"""Counts the controls and words of the main screens: `python -m tests.bench.clutter`.

A control is a button, link, field or fold that is drawn, above or below the fold. Cards and the
players' names are left out, and so are words for screen readers alone.
"""

import asyncio
import tempfile

from playwright.async_api import expect

from tests.browser.devices import LAPTOP, PHONE, devices_for
from tests.browser.matches import phone_of, play, room_of
from tests.support.bots import Bots
from tests.support.processes import GameServer

COUNT = """() => {
    const isCounted = (element) =>
        element.checkVisibility() && !element.closest(".unseen, .cards, .name, kbd, option");
    const controls = document.querySelectorAll(
        "#app :is(button, a[href], input, select, textarea, summary)",
    );
    const shown = [...controls].filter(isCounted);
    const texts = shown.map((one) => one.selectedOptions?.[0]?.text ?? "");
    const walker = document.createTreeWalker(document.getElementById("app"), NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
        const { parentElement, data } = walker.currentNode;
        const isFolded = parentElement.matches("details:not([open])");
        if (isCounted(parentElement) && !isFolded) texts.push(data);
    }
    const words = texts.join(" ").split(/\\s+/).filter((word) => /\\p{L}/u.test(word));
    return [shown.length, words.length];
}"""
FIRST_GAMES = {
    "friends": {"mode": "first", "reactions": True},
    "class": {"mode": "sprint", "levelled": True, "whole": True},
    "party": {"mode": "knockout", "reactions": True},
}


async def count(tab, shown):
    await expect(tab.page.locator(shown).first).to_be_attached()
    await tab.page.wait_for_load_state("networkidle")
    return tuple(await tab.page.evaluate(COUNT))


async def count_occasion(devices, bots, occasion):
    """A host and two players, before and after a match of three hands."""
    name, kind = ("Al", PHONE) if occasion == "friends" else (None, LAPTOP)
    host = await bots.create(name, occasion=occasion, **FIRST_GAMES[occasion])
    guest, _ = [await bots.join(host.room, name) for name in ("Bo", "Cy")]
    counts = {}
    for role, bot, device in (("host", host, kind), ("player", guest, PHONE)):
        tab = await phone_of(devices, bot, device)
        counts[f"{occasion}: {role}'s lobby"] = await count(tab, ".lobby, .console")

    settings = {"occasion": occasion, "reactions": occasion != "class"}
    host, *guests = await room_of(bots, ["Bo", "Cy"], 3, host_name=name, **settings)
    await play(host, guests, guests[:1], guests)
    for role, bot, device in (("host", host, kind), ("player", guests[1], PHONE)):
        tab = await phone_of(devices, bot, device)
        await expect(tab.page.locator(".podium, .stage .ranking").first).to_be_visible()
        counts[f"{occasion}: {role} at the end"] = await count(tab, ".awards, .stage")
    return counts


async def count_screens(devices, bots):
    counts = {"home": await count(await devices.open("", PHONE), ".hero")}
    for occasion in FIRST_GAMES:
        counts |= await count_occasion(devices, bots, occasion)
    return counts


async def main():
    with tempfile.TemporaryDirectory() as folder, GameServer(folder) as server:
        async with devices_for(server.url) as devices, Bots(server.ws_url) as bots:
            for screen, (controls, words) in (await count_screens(devices, bots)).items():
                print(f"{screen:30} {controls:3} controls {words:4} words")


if __name__ == "__main__":
    asyncio.run(main())
