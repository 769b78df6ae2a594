"""Matches that bots play, for tests of what a page shows during and after them."""

import json
import time

from playwright.async_api import expect

from tests.browser.devices import PHONE
from tests.support.bots import STEPWISE

HAND = [4, 6, 7, 8]


async def room_of(bots, names, hands=1, host_name=None, **settings):
    """A host who does not play, and a bot for each name. It is no class unless it is made one."""
    usual = {"mode": "everyone", "hands": [HAND] * hands, "fair": False, **STEPWISE}
    usual["occasion"] = "party"
    host = await bots.create(host_name, **usual | settings)
    return host, *[await bots.join(host.room, name) for name in names]


async def order(host, kind, **fields):
    await host.send(kind, ref=kind, **fields)
    await host.expect("done", ref=kind)


async def play(host, *hands):
    """Starts a match. Each hand is the bots who solve it, in order."""
    await order(host, "start")
    for solvers in hands:
        await play_hand(host, solvers)


async def play_hand(host, solvers):
    deal = await host.expect("deal")
    for bot in solvers:
        await bot.submit(deal)
    # The answers may have closed the hand already, and then this is refused.
    await host.send("skip", round=deal["round"], ref="skip")
    await host.expect("done", "error", ref="skip")
    await order(host, "next", round=deal["round"])


async def phone_of(devices, bot, kind=PHONE, alter=None):
    """A page takes over a bot's seat."""
    tab = await altered(await devices.blank(kind), alter)
    await tab.go(f"#{bot.room}/host/{bot.token}")
    await expect(tab.page.locator(".top .code")).to_be_visible()
    return tab


async def wall_of(devices, host, alter=None):
    tab = await altered(await devices.blank(), alter)
    await tab.go(f"#{host.room}/projector/{host.welcome['projector']}")
    await expect(tab.page.locator(".wall")).to_be_visible()
    return tab


async def altered(tab, fields):
    """Changes these fields wherever the server sends a number in them, to shorten a long wait.

    A moment is given as the milliseconds from now.
    """

    def change(found):
        now = round(time.time() * 1000)
        values = {key: now + n if key.endswith("_at") else n for key, n in fields.items()}
        return found | {key: n for key, n in values.items() if isinstance(found.get(key), int)}

    def relay(page):
        server = page.connect_to_server()
        server.on_message(lambda text: page.send(json.dumps(json.loads(text, object_hook=change))))

    if fields:
        await tab.page.route_web_socket("**/ws", relay)
    return tab


async def end_match(tab):
    """Cuts a private match short, for which its player has no button."""
    session = await tab.page.context.new_cdp_session(tab.page)
    kind = await session.send("Runtime.evaluate", {"expression": "WebSocket.prototype"})
    found = await session.send(
        "Runtime.queryObjects", {"prototypeObjectId": kind["result"]["objectId"]}
    )
    send = """function () {
        this.find((socket) => socket.onmessage).send('{"type": "end"}');
    }"""
    sent = await session.send(
        "Runtime.callFunctionOn",
        {"objectId": found["objects"]["objectId"], "functionDeclaration": send},
    )
    assert "exceptionDetails" not in sent
