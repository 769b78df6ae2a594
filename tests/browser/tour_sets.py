"""A walk through a pupil's sets, cards and shared device, for checks that must hold on them all."""

import time

from playwright.async_api import expect

from tests.browser.matches import order
from tests.browser.tour import HANDS, LONG_NAME
from tests.live.test_sets import assign, cards_of
from tests.support.bots import STEPWISE, pupils_named

SHARERS = ["李明", "Al", "O'Neil, Jr.", "Chidi", "Dara"]


async def sets_tour(devices, bots, server, look, **device):
    """Awaits `look(name, tab)` on each screen, on devices of one kind."""
    tab = await devices.blank(**device)

    async def at(name, selector):
        await expect(tab.page.locator(selector).first).to_be_visible()
        await look(name, tab)

    host = await bots.create(
        None, title="Year 5, Ms Okafor’s class", hands=HANDS, hints="free", **STEPWISE
    )
    await order(host, "enrol", pupils=pupils_named([LONG_NAME, "Eve", *SHARERS]))
    await bots.join(host.room, "Eve")
    due_at = int(time.time() + 3 * 86400) * 1000
    await assign(host, 2, title="Week 3: fractions and factor pairs", due_at=due_at)
    await assign(host, 2)
    card = (await cards_of(host))[LONG_NAME]

    await tab.go(f"#{host.room}")
    await at("door-with-cards", ".door:has(.names) .code-input")
    await tab.hit(tab.page.get_by_role("button", name=LONG_NAME))
    await at("lobby-with-sets", ".homework")
    await tab.hit(tab.button("mycard.use").first)
    await at("set-needs-card", ".notice .code-input")
    await tab.field("mycard.code").fill(card["code"])
    await tab.press("mycard.use")
    await tab.cards(1)
    await order(host, "start")
    await at("set", ".run .set-offer")
    await order(host, "end")
    await tab.press("tool.hint")
    await tab.press("homework.pass")
    await tab.solve(2)
    await at("set-end", ".set-end .recap")

    await tab.press("backToRoom")
    await tab.from_menu("share.title")
    for name in SHARERS:
        await tab.hit(tab.page.locator(".share .names").get_by_role("button", name=name))
        await expect(tab.page.locator(".whereabouts .name")).to_have_text(name)
        if name == "Al":
            await tab.hit(tab.field("share.turns"))
            await at("share", ".share .code-input")
    await tab.press("back")
    await order(host, "configure", settings={"mode": "sprint"})
    await order(host, "start")
    await at("shared-sprint", ".run button.card")
    # Without an answer to its greeting, the page stays on this screen.
    await tab.page.evaluate("() => { WebSocket.prototype.send = () => {} }")
    await tab.hit(tab.page.locator(".sharers button").first)
    await at("handover", ".handover")

    await tab.page.evaluate("sessionStorage.clear()")
    await tab.go("api/info")
    await tab.go(f"#{host.room}/card/{card['code']}")
    await tab.cards()
    await order(host, "end")
    await at("standings-with-set", ".reveal ~ .reminder")
    await cards_of(host, seats=[card["id"]], replace=True)
    await host.drop()
    await at("dead-card", f"h1:text('{tab.say('mycard.dead')}')")
    await tab.press("ending.rejoin")
    await at("door-needs-card", ".door:not(:has(.names)) .code-input")
