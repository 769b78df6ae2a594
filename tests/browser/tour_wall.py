"""A walk through named rooms, a lesson on the wall and a championship."""

import json
import time

from playwright.async_api import expect

from tests.browser.matches import HAND, play, room_of
from tests.browser.tour import LONG_NAME

LONG_TITLE = "Year 5 mathematics, Ms Okafor’s Wednesday afternoon group"
METHOD = [(3, "-", 2), (0, "*", 1), (1, "*", 2)]
DAY_MS = 24 * 3600 * 1000


def seat_of(bot, **changes):
    """As a browser keeps it, a week after its last visit."""
    name, at = bot.welcome["name"], int(time.time() * 1000) - 7 * DAY_MS
    seat = {"room": bot.room, "token": bot.token, "name": name, "host": bot.welcome["host"]}
    return seat | {"at": at} | changes


async def holding(tab, seats, route=""):
    await tab.go("api/info")
    await tab.page.evaluate("(text) => (localStorage['race24.seats'] = text)", json.dumps(seats))
    return await tab.go(route)


async def class_of(bots, title, *names):
    """A room that has played, with its pupils best first."""
    host, *pupils = await room_of(bots, names, title=title)
    await play(host, pupils)
    return host, *pupils


async def assign(host, title):
    due_at = int(time.time() * 1000) + 3 * DAY_MS
    await host.send("assign", count=1, title=title, due_at=due_at)
    return (await host.expect("assigned"))["set"]


async def tick(tab, text):
    await tab.hit(tab.page.locator("label", has_text=text).locator("input"))


async def wall_tour(devices, bots, server, look, **device):
    """Awaits `look(name, tab)` on each screen, on devices of one kind."""
    host = await devices.blank(**device)

    async def at(name, selector):
        await expect(host.page.locator(selector).first).to_be_visible()
        await look(name, host)

    first, *_ = await class_of(bots, LONG_TITLE, LONG_NAME, "李明", "Al", "Bo")
    second, *_ = await class_of(bots, "الصف الخامس", "Al")
    await assign(first, "Fractions for Friday")
    await holding(host, [seat_of(first), seat_of(second), seat_of(first, room="ZZZZZZ", token="-")])
    await at("home-with-news", ".kept:has(.room-news) .gone-room")
    await host.press("home.championship")
    await tick(host, LONG_TITLE)
    await tick(host, "ZZZ")
    await at("championship", "form:has(.entrants) .problem")

    await host.go("#/create/class")
    await host.press("create")
    await host.show("settings")
    await host.pick_game("mode.wall")
    await host.page.get_by_label(host.say("name.team", number=2)).fill(LONG_NAME)
    # At its end, the form has no field half under the button that follows it.
    await host.page.evaluate("scrollTo(0, document.body.scrollHeight)")
    await at("create-wall", ".games")

    names = {"title": LONG_TITLE, "teams": 2, "team_names": [LONG_NAME, ""]}
    founder = await bots.create(None, mode="wall", hands=[HAND], countdown_seconds=0, **names)
    await host.go(f"#{founder.room}/host/{founder.token}")
    await host.show("players")
    await at("keep-link", ".keep-link")
    await host.show("projector")
    await at("wall-lobby", ".wall-note")
    await host.press("start")
    await host.cards()
    await host.tap(*METHOD)
    await host.press("led.give", team=LONG_NAME)
    await at("wall-board", ".made")
    await host.press("wall.leave")
    await at("wall-console", ".stage .made")
    await host.show("projector")
    await host.press("host.showSolution")
    await at("wall-solution", ".wall-reveal")
    await host.press("next.standings")
    await at("wall-ending", ".wall-finish .teams")
