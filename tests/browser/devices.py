"""People's devices: each is a browser context of its own, driven as a person would drive it."""

import asyncio
import os
import re
import shutil
from contextlib import asynccontextmanager, nullcontext

from playwright.async_api import async_playwright, expect

from race24_solver import CLASSIC
from tests.browser.modules import phrases
from tests.support.bots import merges_for
from tests.support.waiting import PATIENCE

SMALL_PHONE = {"viewport": {"width": 320, "height": 568}, "has_touch": True, "is_mobile": True}
PHONE = {**SMALL_PHONE, "viewport": {"width": 390, "height": 760}}
LAPTOP = {"viewport": {"width": 1280, "height": 720}}
LAN_NAME = "classroom.test"
"""Leads to loopback without being a secure context, as `localhost` is."""

# The first three each cost every window a process. The list replaces Playwright's, hence the rest.
_UNWANTED = ["WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "PreloadTopChromeWebUI"]
_UNWANTED += ["HttpsUpgrades", "MediaRouter", "OptimizationHints", "PaintHolding", "Translate"]

expect.set_options(timeout=PATIENCE * 1000)


def chromium_path():
    """The headless shell has no window to build for each device, which saves a third of the CPU."""
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    path = os.environ.get("RACE24_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    assert path, "Chromium is not on PATH. Install it, or name it in RACE24_CHROMIUM."
    return path


@asynccontextmanager
async def chromium():
    flags = ["--disable-background-networking", "--no-proxy-server", "--disable-gpu"]
    flags.append(f"--host-resolver-rules=MAP {LAN_NAME} 127.0.0.1")
    flags.append(f"--disable-features={','.join(_UNWANTED)}")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium_path(), args=flags)
        try:
            yield browser
        finally:
            await browser.close()


@asynccontextmanager
async def devices_for(url, browser=None):
    """Fails in the end if any page threw, or broke the content security policy."""
    async with nullcontext(browser) if browser else chromium() as running:
        devices = Devices(running, url)
        try:
            yield devices
        finally:
            await asyncio.gather(*(context.close() for context in running.contexts))
    assert devices.faults == []


class Devices:
    def __init__(self, browser, url):
        self.browser, self.url, self.faults = browser, url, []

    async def blank(self, kind=LAPTOP, url=None, locale="en", **options):
        options = {"reduced_motion": "reduce", **kind, **options}
        context = await self.browser.new_context(locale=locale, **options)
        context.set_default_timeout(PATIENCE * 1000)
        context.on("weberror", lambda error: self.faults.append(error.error.stack))
        context.on("console", self._note_policy_breach)
        return Tab(await context.new_page(), url or self.url, locale[:2], "has_touch" in kind)

    def _note_policy_breach(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    async def open(self, route="", kind=LAPTOP, **options):
        return await (await self.blank(kind, **options)).go(route)

    async def join(self, room, name, kind=PHONE, **options):
        return await (await self.open(f"#{room}", kind, **options)).join_as(name)

    async def take_over(self, host, kind=LAPTOP, **options):
        """Opens the host link of a room that a bot made."""
        tab = await self.open(f"#{host.room}/host/{host.token}", kind, **options)
        await expect(tab.page.locator(".hosting")).to_be_visible()
        return tab


class Tab:
    """Controls are named by their phrase's key, so that one script plays in every language."""

    def __init__(self, page, url, language, touch):
        self.page, self.url, self.language, self.touch = page, url, language, touch
        self.heading = page.locator("h1:visible")
        self.status = page.locator(".status")
        self.banner = page.locator(".banner")
        self.announcer = page.get_by_role("log")

    async def go(self, route=""):
        await self.page.goto(self.url + route)
        return self

    async def new_tab(self, route=""):
        page = await self.page.context.new_page()
        return await Tab(page, self.url, self.language, self.touch).go(route)

    def say(self, key, **values):
        return phrases(self.language)[key].format(**values)

    def button(self, key, **values):
        name = re.compile(rf"^\s*{re.escape(self.say(key, **values))}(\s.*\d.*)?\s*$")
        found = self.page.get_by_role("button", name=name)
        return found.or_(self.page.get_by_role("link", name=name))

    def field(self, key):
        return (
            self.page.locator("label:visible")
            .filter(has=self.page.get_by_text(self.say(key), exact=True))
            .locator("input, select, textarea")
        )

    async def hit(self, locator):
        """A deliberate press. The moment that a person takes to look first is skipped."""
        await locator.evaluate(_END_GUARD)
        await (locator.tap() if self.touch else locator.click())

    async def press(self, key, **values):
        await self.hit(self.button(key, **values))

    async def open_host_menu(self):
        """On a phone, the controls of a host who is racing are behind one button."""
        await expect(self.page.locator(".host-bar.racing")).to_be_attached()
        if await (menu := self.page.locator(".host-menu[aria-expanded=false]")).is_visible():
            await self.hit(menu)

    async def unfold(self, key):
        summary = self.page.locator("summary", has_text=self.say(key))
        if not await summary.evaluate("(summary) => summary.parentElement.open"):
            await self.hit(summary)

    async def from_menu(self, key):
        await self.press("menu")
        await self.press(key)

    async def show(self, screen, fold=None):
        """Takes a host to one of her screens, by the tabs of a class or else by the menu."""
        await expect(self.page.locator(".hosting, .projecting .wall")).to_be_attached()
        await expect(self.page.locator("header .loading")).to_have_count(0)
        if await self.page.locator(".wall").count():
            await self.press("wall.leave")
        bar = self.page.locator(".host-bar")
        tab, door, side = _WAYS[screen]
        if screen == "players" and await self.page.locator(".host-bar.racing").count():
            await self.open_host_menu()
            await self.press(door)
        elif tab and await bar.get_by_text(self.say("tab.lesson"), exact=True).count():
            await self._press_if_there(bar, tab)
        elif door:
            await self.from_menu(door)
        else:
            await self._press_if_there(bar, "backToRoom")
        if side:
            await expect(self.page.locator("main h1:visible")).to_be_visible()
            await self._press_if_there(self.page.locator(".sides"), side)
        if fold:
            await self.unfold(fold)

    async def _press_if_there(self, area, key):
        if await (button := area.get_by_role("button", name=self.say(key), exact=True)).count():
            await self.hit(button)

    async def pick_game(self, key):
        await self.hit(self.field(key).last)

    async def make_room(self, name=None):
        """From the address of a new room to all of its settings."""
        if name:
            await self.field("join.name").fill(name)
            await self.press("create")
        await self.show("settings", "set.more")

    async def save_settings(self):
        await self.press("setup.save")
        await expect(self.button("setup.save")).to_have_count(0)
        await self.show("room")

    async def sees(self, text):
        await expect(self.page.locator("main")).to_contain_text(text)

    async def join_as(self, name):
        await self.field("join.name").fill(name)
        await self.press("join")
        await expect(self.page.locator(".top .code")).to_be_visible()
        return self

    async def room_code(self):
        return await self.page.locator(".top .code").text_content()

    async def shows_cards(self, *values):
        labels = self.page.locator("button.card:enabled > .unseen")
        await expect(labels).to_have_text([re.compile(f"[:：] ?{value}$") for value in values])

    async def cards(self, number=None):
        """The hand, once it has been dealt."""
        if number:
            await expect(self.page.locator(".play h1 small")).to_have_text(
                re.compile(rf"^\D*{number}\b")
            )
        await expect(self.page.locator("button.card").first).to_be_visible()
        return [int(text) for text in await self.page.locator(".card .value").all_text_contents()]

    async def tap(self, *merges):
        for first, op, second in merges:
            await self.hit(self.page.locator("button.card").nth(first))
            await self.press(f"op.{op}")
            await self.hit(self.page.locator("button.card").nth(second))

    async def type(self, *merges):
        await self.page.keyboard.type("".join(f"{a + 1}{op}{b + 1}" for a, op, b in merges))

    async def solve(self, number=None, rules=CLASSIC):
        merges = merges_for(await self.cards(number), rules)
        await (self.tap(*merges) if self.touch else self.type(*merges))

    async def copied(self, key):
        """Presses a button that copies, and returns what can then be pasted."""
        await self.press(key)
        await expect(self.page.locator(".toast")).to_have_text(self.say("copy.done"))
        pad = await self.page.context.new_page()
        await pad.set_content("<textarea></textarea>")
        await pad.locator("textarea").press("ControlOrMeta+v")
        text = await pad.locator("textarea").input_value()
        await pad.close()
        return text

    async def overflow(self):
        """What sticks out of the screen sideways, or out of its own button."""
        return await self.page.evaluate(_OVERFLOW, self.page.viewport_size["width"])


# A class's tab, another room's entry in the menu, and the side of the page.
_WAYS = {
    "room": ("tab.lesson", None, None),
    "projector": (None, "tab.projector", None),
    "settings": (None, "tab.settings", None),
    "players": ("tab.pupils", "tab.players", "tab.names"),
    "cards": ("tab.pupils", None, "term.cards"),
    "homework": ("term.homework", None, None),
    "reports": ("term.progress", "tab.reports", "report.matches"),
    "term": ("term.progress", "tab.reports", "tab.term"),
}

_END_GUARD = """() => {
    document.body.classList.remove("settling");
    document.querySelector(".shield")?.remove();
}"""

_OVERFLOW = """(width) => {
    const found = [...document.querySelectorAll("#app *")].filter((element) => {
        if (element.closest(".scroller *, .unseen, .confetti, .card *, .gone")) return false;
        const { left, right } = element.getBoundingClientRect();
        const spills = element.matches("button:not(.card, .tool, .op), .button")
            && element.scrollWidth > element.clientWidth + 1;
        return left < -1 || right > width + 1 || spills;
    }).map((element) => element.outerHTML.slice(0, 120));
    return document.documentElement.scrollWidth > width ? ["the page", ...found] : found;
}"""
