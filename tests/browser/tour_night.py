"""A walk through a night of games: the queue, Knockout, its duel and the ending."""

from playwright.async_api import expect

from tests.browser.matches import HAND, order, play, play_hand, room_of
from tests.browser.tour import LONG_NAME


async def close_hand(host, deal):
    """The answers may have closed it already."""
    await host.send("skip", round=deal["round"], ref="skip")
    await host.expect("done", "error", ref="skip")


async def night_tour(devices, bots, server, look, **device):
    """Awaits `look(name, tab)` on each screen, on devices of one kind."""

    async def at(tab, name, selector):
        await expect(tab.page.locator(selector).first).to_be_visible()
        await look(name, tab)

    names = [LONG_NAME, "李明", "Al"]
    host, first, second, third = await room_of(bots, names, reactions=True)
    await play(host, [first, second, third])
    await order(host, "configure", settings={"mode": "knockout", "hands": [HAND] * 9})
    await order(host, "queue", games=[{"mode": "first", "hands": None}] * 2)
    phone = await devices.open(f"#{host.room}/host/{second.token}", **device)
    wall = await devices.open(f"#{host.room}/watch", **device)

    await order(host, "start")
    await play_hand(host, [first])
    deal = await host.expect("deal")
    await first.submit(deal)
    await at(wall, "live-race", ".wall:has(.field-dots) .landed")
    await phone.solve()
    await host.shown("track", round=deal["round"], solved=2)
    await close_hand(host, deal)
    await at(wall, "knockout-cut", ".cut .went")
    await order(host, "next", round=deal["round"])

    deal = await host.expect("deal")
    for bot in (first, third):
        await bot.submit(deal)
    await at(wall, "duel", ".face-off .finalist-time")
    await at(phone, "duel-board", ".duellist")
    await close_hand(host, deal)
    await at(wall, "duel-ways", ".replay .finalist-none")
    await at(phone, "duel-result", ".reveal .finalists")
    await order(host, "next", round=deal["round"])
    for _ in range(2):
        await play_hand(host, [first])
    await at(wall, "night-ending", ".wall:has(.awards li):has(.prize) .night")
    await at(phone, "night-standings", ".reveal:has(.awards li) .night")
    await phone.unfold("finish.more")
    await at(phone, "night-awards", ".awards")

    await phone.press("menu")
    await phone.press("face.change")
    await at(phone, "face-picker", ".face-picker")

    console = await wall.go(f"#{host.room}/host/{host.token}")
    await console.show("settings")
    await console.press("queue.pick")
    await at(console, "queue", ".planner .games")
