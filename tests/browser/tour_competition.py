"""A walk through a competition in two divisions, from its draw to its certificates."""

from playwright.async_api import expect

from tests.browser.matches import order
from tests.browser.tour import LONG_NAME
from tests.support.bots import STEPWISE

YEARS = [
    {"name": "Years 3 and 4 (juniors)", "classes": ["3A", "4A"]},
    {"name": "五年级", "classes": ["5A"]},
]
NAMES = [LONG_NAME, "李明", "Al", "Bo", "Cy", "Di", "Ed", "Flo", "Gus"]
CLASSES = ["3A", "4A"] * 3 + ["5A"] * 3


async def competition_tour(devices, bots, server, look, **device):
    """Awaits `look(name, tab)` on each screen, on devices of one kind."""

    async def at(tab, name, selector):
        await expect(tab.page.locator(selector).first).to_be_visible()
        await look(name, tab)

    chosen = {"mode": "tables", "stages": True, "divisions": YEARS, "rounds": 4, "fair": False}
    founder = await bots.create(None, title="Spring cup", occasion="class", **chosen, **STEPWISE)
    listed = [{"name": name, "class_name": of} for name, of in zip(NAMES, CLASSES, strict=True)]
    await order(founder, "enrol", pupils=[*listed, {"name": "Late"}])
    pupils = [await bots.join(founder.room, name) for name in NAMES]
    wall = await devices.open(f"#{founder.room}/projector/{founder.welcome['projector']}", **device)
    host = await devices.take_over(founder, **device)
    await host.page.evaluate("() => { window.print = () => {} }")
    await at(host, "plan", ".programme .stage-steps")
    await host.press("stage.draw.print")
    await at(host, "draw", ".drawn-tables li")
    await host.press("back")
    await host.press("start")

    # The first two at each table of the juniors solve it, so that the second two are level.
    deals = [await pupil.expect("deal") for pupil in pupils]
    await at(wall, "heats", ".competition .card .value")
    await at(host, "heats-console", ".competition .card .value")
    tables = {}
    for pupil, deal in zip(pupils, deals, strict=True):
        if len(mates := tables.setdefault(pupil.view["me"]["table"], [])) < 2:
            mates.append(pupil)
            await pupil.submit(deal)
    second = tables[0][1]
    phone = await devices.open(f"#{founder.room}/host/{second.token}", **device)
    pupils.remove(second)
    await host.press("host.skip")
    await at(wall, "tie", ".division-tie")
    await at(phone, "tied", ".reveal .stage-steps")

    await host.press("stage.start.playOff")
    await expect(wall.heading).to_have_text(wall.say("stage.playOff.hand", number=1, total=3))
    await at(phone, "play-off-board", "button.card")
    await phone.solve()
    await at(wall, "play-off", ".competition .ranking .icon")
    await host.press("host.skip")
    await at(wall, "bracket", ".qualifiers li")
    await at(host, "bracket-console", ".qualifiers li")
    await at(phone, "through", ".own-outcome.won")

    await host.press("stage.start.final")
    for number in (3, 4, 5):
        await phone.solve()
        await expect(phone.button("another.look")).to_be_visible()
        for pupil in pupils:
            await pupil.submit(await pupil.expect("deal", number=number))
        if number == 3:
            await at(wall, "finals", ".on-stage li")
            await at(phone, "final-result", ".reveal .finalists")
        await host.press("next.standings" if number == 5 else "next.hand")
    await at(wall, "medals", ".medals .prize")
    await at(phone, "champion", ".podium")
    await host.press("host.seeReport")
    await at(host, "competition-report", ".report-tools")
    await host.press("stage.results.print")
    await at(host, "results", ".competition-page table")
    await host.press("back")
    await host.press("cert.print")
    await at(host, "stage-certificates", ".certificate")
