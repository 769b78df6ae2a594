"""A school's championship, as its organiser, its wall and two of its pupils' phones have it."""

import re

import pytest
from playwright.async_api import expect

from race24_solver import DECKS
from tests.browser.devices import PHONE
from tests.browser.matches import order, room_of
from tests.browser.test_term import pages_on_paper
from tests.browser.tour_wall import holding, seat_of, tick
from tests.support.bots import Bots, pupils_named

pytestmark = pytest.mark.browser

CLASSES = ("5A", "5B", "6A", "6B")
RULES = {"5": DECKS["single_digits"], "6": DECKS["double_digits"]}
GIVEN_NAMES = [
    "Ada",
    "Ben",
    "Cal",
    "Dee",
    "Eli",
    "Fay",
    "Gil",
    "Hal",
    "Ivy",
    "Jon",
    "Kit",
    "Lou",
]  # the quickest first
BEST, LAST = "Ada 5A", "Lou 6B"


async def found_the_championship(devices, bots, url):
    """Four classes of twelve meet in two divisions. Return the organiser's tab."""
    teachers = [await bots.create(None, title=title, occasion="class") for title in CLASSES]
    for teacher, title in zip(teachers, CLASSES, strict=True):
        await bots.join(teacher.room, "Visitor")
        await order(teacher, "enrol", pupils=pupils_named(f"{n} {title}" for n in GIVEN_NAMES))
    host = await holding(await devices.blank(url=url), list(map(seat_of, teachers)))
    await host.page.evaluate("() => { window.print = () => {} }")
    await host.press("home.championship")
    for title in CLASSES:
        await tick(host, title)
    await host.field("cup.best").select_option(label=host.say("cup.everybody"))
    await host.field("cup.time").select_option(label="20 minutes")
    for room in (2, 3):
        await host.field("cup.division").nth(room).select_option(index=1)
    for number, deck in ((1, "Single digits · age 8+"), (2, "Double digits · age 10+")):
        await host.page.get_by_label(f"Name of division {number}").fill(f"Year {number + 4}")
        await host.page.get_by_label(f"Deck for Year {number + 4}").select_option(label=deck)
    await expect(host.page.locator(".entrants input:checked")).to_have_count(48)
    await expect(host.page.locator(".entrants", has_text="Visitor")).to_have_count(0)
    await host.press("cup.create")
    await expect(host.page.locator(".programme .stage-steps").first).to_have_text(
        re.compile(r"Heats 24 players.*Semi-finals 8 players.*Final 4 players")
    )
    return host


async def printed_draw(host):
    """Each pupil's table, counted from 0."""
    await host.press("stage.draw.print")
    tables = host.page.locator(".drawn-tables > div")
    await expect(tables).to_have_count(12)
    drawn = {}
    for number, table in enumerate(await tables.all()):
        classes = await table.locator("li > .muted").all_text_contents()
        assert sorted(classes) in (["5A", "5A", "5B", "5B"], ["6A", "6A", "6B", "6B"])
        drawn |= dict.fromkeys(await table.locator(".name").all_text_contents(), number)
    await host.press("back")
    return drawn


class Day:
    """The best pupil taps each answer first, the bots follow by strength, and the last passes."""

    def __init__(self, host, best, last, pupils):
        self.host, self.best, self.last, self.pupils = host, best, last, pupils
        self.round = 0

    async def begin_hand(self):
        self.round += 1
        await self.best.solve(rules=RULES["5"])
        await expect(self.best.button("another.look")).to_be_visible()

    async def end_hand(self):
        for name, pupil in self.pupils.items():
            deal = await pupil.expect("deal", round=self.round)
            assert (await pupil.submit(deal, rules=RULES[name[-2]]))["status"] == "accepted"
        await self.last.press("tool.sitOut")
        await self.last.press("tool.sure")
        await expect(self.onward).to_be_visible()

    @property
    def onward(self):
        return self.host.page.locator(".console > header .primary")

    async def play_until(self, key):
        """Play hands, with any play-offs, until the host's button has this phrase."""
        while True:
            await self.begin_hand()
            await self.end_hand()
            if self.host.say(key) in await self.onward.text_content():
                return
            await self.host.hit(self.onward)


@pytest.mark.timeout(300)
async def test_48_pupils_in_two_divisions_from_the_draw_to_the_certificates(devices, start_server):
    server = start_server()
    async with Bots(server.ws_url) as bots:
        host = await found_the_championship(devices, bots, server.url)
        await host.make_room()
        await host.field("set.countdown_seconds").fill("0")
        await host.field("next.hand").select_option(index=0)
        await host.save_settings()
        drawn = await printed_draw(host)

        room = await host.room_code()
        wall = await devices.open(f"#{room}/watch", url=server.url)
        names = [f"{given} {title}" for given in GIVEN_NAMES for title in CLASSES]
        pupils = {name: await bots.join(room, name) for name in names if name not in (BEST, LAST)}
        best, last = [await devices.open(f"#{room}", PHONE, url=server.url) for _ in range(2)]
        for phone, name in ((best, BEST), (last, LAST)):
            await phone.hit(phone.page.get_by_role("button", name=name))
            await phone.sees(name)
        day = Day(host, best, last, pupils)

        await host.press("start")
        await best.sees(f"Table {drawn[BEST] + 1}")
        await expect(wall.page.locator(".division .card .value")).to_have_count(8)
        for name, pupil in pupils.items():
            await pupil.shown("me", table=drawn[name])
        await day.play_until("stage.start.semis")
        await expect(best.heading).to_have_text(best.say("stage.through.semis"))
        await expect(last.heading).to_have_text(last.say("stage.wentOut"))
        await expect(wall.page.locator(".qualifiers li")).to_have_count(16)

        await host.press("stage.start.semis")
        await day.begin_hand()
        with server.killed():
            await expect(best.banner).to_contain_text("Reconnecting")
        day.pupils = {name: await bots.resume(pupil) for name, pupil in pupils.items()}
        await expect(wall.page.locator(".division .card .value")).to_have_count(8)
        await expect(last.page.locator("button.card").first).to_be_enabled()
        await expect(wall.heading).to_contain_text("Semi-finals · Hand 1 of 3")
        await day.end_hand()
        await expect(wall.page.locator(".division .ranking li").first).to_contain_text(f"{BEST}5")
        await host.hit(day.onward)
        await day.play_until("stage.start.final")
        await host.press("stage.start.final")
        await day.play_until("next.standings")
        await host.press("next.standings")

    medals = [
        f"{name} {year}{form}"
        for year in "56"
        for name, form in (("Ada", "A"), ("Ada", "B"), ("Ben", "A"))
    ]
    await expect(wall.page.locator(".medals .ranking .name")).to_have_text(medals)
    await expect(best.heading).to_contain_text(best.say("finish.youWon"))
    await host.press("host.seeReport")
    await host.press("stage.results.print")
    pages = ["Year 5", "Year 6", *CLASSES]
    await expect(host.page.locator(".competition-page h2")).to_contain_text(pages)
    await expect(host.page.locator(".competition-page tbody tr")).to_have_count(2 * 48)
    await host.press("back")
    await host.press("cert.print")
    certificates = host.page.locator(".certificate")
    await expect(certificates).to_have_count(48)
    assert await pages_on_paper(host) == [48, 48]
    for words, count in (("Reached the final", 8), ("the semi-finals", 8), ("in the heats", 32)):
        await expect(certificates.filter(has_text=words)).to_have_count(count)
    champions = certificates.filter(has=host.page.get_by_role("heading", name="Champion"))
    await expect(champions).to_have_text([re.compile(f"Year {n}.*Ada {n}A") for n in "56"])


async def test_a_hand_is_struck_out_and_played_again(devices, bots):
    founder, al, bo, cy = await room_of(bots, ["Al", "Bo", "Cy"], mode="tables")
    host = await devices.take_over(founder)
    phone = await devices.open(f"#{founder.room}/host/{cy.token}", PHONE)
    await host.show("room")
    await host.press("start")
    await phone.solve()
    for bot in (al, bo):
        await bot.submit(await bot.expect("deal"))
    await host.press("stage.replay")
    await host.press("yes")
    await expect(phone.heading).to_have_text(phone.say("stage.void"))
    await host.press("next.hand")
    await phone.cards(1)
    await expect(phone.page.locator(".score b")).to_have_text("0")
