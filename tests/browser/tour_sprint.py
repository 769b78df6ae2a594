"""A walk through the sprint's screens, for checks that must hold on all of them."""

from functools import partial

from playwright.async_api import expect

from tests.browser.matches import order
from tests.browser.tour import HANDS, LONG_NAME

RIVALS = ["李明", "Al", "O'Neil, Jr.", "Chidi", "Dara", "Eve"]


async def sprint_tour(devices, bots, server, look, **device):
    """Awaits `look(name, tab)` on each screen, on devices of one kind."""
    new_tab = partial(devices.blank, **device)

    async def at(name, tab, selector):
        await expect(tab.page.locator(selector).first).to_be_visible()
        await look(name, tab)

    host, pupil = await new_tab(), await new_tab()
    await _levelled(host, pupil, bots, at)
    await _own_list(pupil, bots, at)
    await pupil.go("#/sprint?seconds=10")
    await pupil.solve(1)
    await at("solo-sprint", pupil, ".run .near")
    await at("solo-sprint-over", pupil, ".run-summary")


async def _levelled(host, pupil, bots, at):
    settings = {"levelled": True, "teams": 2, "hints": "free", "sprint_seconds": 600}
    founder = await bots.create(None, mode="sprint", countdown_seconds=0, **settings)
    await host.go(f"#{founder.room}/host/{founder.token}")
    await (await pupil.go(f"#{founder.room}")).join_as(LONG_NAME)
    rivals = [await bots.join(founder.room, name) for name in RIVALS]
    await host.press("start")
    for count, rival in enumerate(rivals):
        for _ in range(count):
            await rival.submit(await rival.expect("deal"))
    await at("sprint", pupil, ".run:has(.stars) .near .you")
    await pupil.solve(1)
    await pupil.cards(2)
    await at("sprint-solved", pupil, ".run")
    await pupil.press("tool.pass")
    await at("sprint-passed", pupil, ".count")
    await at("sprint-console", host, ".stage .lanes")
    await host.show("projector")
    await at("sprint-projector", host, ".lanes")
    await host.press("host.pause")
    await at("sprint-projector-paused", host, f"h1:text('{host.say('status.paused')}')")
    await host.press("wall.leave")
    await host.press("host.end")
    await host.press("yes")
    await at("sprint-standings", pupil, ".reveal:has(.recap) .run-summary")
    await host.show("projector")
    await at("sprint-podium", host, ".goal-note")
    await host.press("wall.leave")
    await host.show("reports")
    await at("sprint-report", host, ".turns")


async def _own_list(pupil, bots, at):
    founder = await bots.create("Ms Okafor", mode="sprint", countdown_seconds=0, hands=HANDS[1:])
    await (await pupil.go(f"#{founder.room}")).join_as(LONG_NAME)
    await order(founder, "start")
    await pupil.solve(1)
    await at("sprint-through", pupil, ".through")
    # Solo play waits until this browser's race is over.
    await order(founder, "end")
