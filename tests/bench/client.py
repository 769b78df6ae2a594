"""How soon the page is playable, and how soon a tap shows: `python -m tests.bench.client`.

Chromium runs with its CPU slowed four times, behind a 1.6 Mbit/s link with a 150 ms round trip that
each new connection pays too. Every load is cold. The floor is a page of one line, on the same link.
"""

import argparse
import asyncio
import tempfile
from statistics import median, quantiles

from tests.browser.devices import PHONE, devices_for
from tests.browser.relay import Relay
from tests.support.bots import Bots
from tests.support.processes import GameServer

SLOW_LINK = {"round_trip": 0.150, "bits_per_second": 1_600_000}
CPU_SLOWDOWN = 4

ONE_BUTTON = """<meta name="viewport" content="width=device-width"><p class="play">
<button ontouchend="this.textContent = this.ariaPressed = this.ariaPressed !== 'true'">tap"""

WATCH_FOR = """
window.shown = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
        if (!document.querySelector(%r)) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
    });
    observer.observe(document, { childList: true, subtree: true });
});"""

# From the finger lifting to the end of the first frame that draws the changed selection.
TIME_TAPS = """() => {
    window.taps = [];
    let lifted;
    addEventListener("pointerup", (event) => (lifted = event.timeStamp), true);
    new MutationObserver(() => {
        const since = lifted;
        lifted = null;
        if (since) requestAnimationFrame(() => {
            const channel = new MessageChannel();
            channel.port1.onmessage = () => taps.push(performance.now() - since);
            channel.port2.postMessage(0);
        });
    }).observe(document.body, { attributeFilter: ["aria-pressed"], subtree: true });
}"""


async def slow_phone(devices, url, locale="en"):
    tab = await devices.blank(PHONE, url, locale, reduced_motion="no-preference")
    session = await tab.page.context.new_cdp_session(tab.page)
    await session.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
    return tab


async def cold_load(devices, server, route, selector, locale):
    """Milliseconds from the start of navigation until `selector` is drawn, and bytes received."""
    async with Relay(server.port, **SLOW_LINK) as link:
        tab = await slow_phone(devices, link.url, locale)
        await tab.page.add_init_script(WATCH_FOR % selector)
        await tab.go(route)
        ms = await tab.page.evaluate("shown")
        await tab.page.context.close()
        return ms, link.bytes_down


async def time_taps(tab, targets):
    await tab.page.evaluate(TIME_TAPS)
    boxes = {target: await target.bounding_box() for target in set(targets)}
    for box in map(boxes.get, targets):
        await asyncio.sleep(0.25)  # A quick player's pace.
        await tab.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    await tab.page.wait_for_function(f"() => taps.length === {len(targets)}")
    times = await tab.page.evaluate("taps")
    await tab.page.context.close()
    return times


async def taps_on_one_button(devices):
    tab = await slow_phone(devices, None)
    await tab.page.set_content(ONE_BUTTON)
    return await time_taps(tab, [tab.page.locator("button")] * 60)


async def taps_on_the_board(devices, server):
    """Two merges and a restart, ten times over, in solo play with its sound on."""
    async with Relay(server.port, **SLOW_LINK) as link:
        tab = await (await slow_phone(devices, link.url)).go("#/hand/4-6-7-8")
        await tab.cards()
        cards, ops = tab.page.locator("button.card"), tab.page.locator(".op")
        merges = [cards.nth(3), ops.nth(3), cards.nth(2), ops.nth(2), cards.nth(0)]
        return await time_taps(tab, [*merges, tab.button("tool.restart")] * 10)


async def measure(devices, server, room, runs):
    loads = [
        ("floor: one line of text", "healthz", "body", "en"),
        ("home page", "", ".hero", "en"),
        ("invitation, to the name field", f"#{room}", ".door input", "en"),
        ("the same in Chinese", f"#{room}", ".door input", "zh"),
        ("guided hand, to the cards", "#/learn", "button.card", "en"),
        ("solo play, to dealt cards", "#/solo", "button.card", "en"),
    ]
    print(f"{'Cold load':32}{'median ms':>10}{'worst ms':>10}{'× floor':>9}{'KB':>6}")
    floor = None
    for name, *load in loads:
        results = [await cold_load(devices, server, *load) for _ in range(runs)]
        times, sizes = zip(*results, strict=True)
        floor = floor or median(times)
        figures = f"{median(times):10.0f}{max(times):10.0f}{median(times) / floor:9.1f}"
        print(f"{name:32}{figures}{median(sizes) / 1000:6.0f}")

    print(f"\n{'Tap to frame, 60 taps':32}{'median ms':>10}{'95% ms':>10}{'× floor':>9}")
    bare, board = await taps_on_one_button(devices), await taps_on_the_board(devices, server)
    for name, taps in [("floor: one button", bare), ("the board", board)]:
        ratio = median(taps) / median(bare)
        print(f"{name:32}{median(taps):10.0f}{quantiles(taps, n=20)[-1]:10.0f}{ratio:9.1f}")


async def main(runs):
    with tempfile.TemporaryDirectory() as folder, GameServer(folder) as server:
        async with devices_for(server.url) as devices, Bots(server.ws_url) as bots:
            await measure(devices, server, (await bots.create()).room, runs)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    asyncio.run(main(parser.parse_args().runs))
