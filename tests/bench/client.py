"""How soon the page is playable, and how soon a tap shows: `python -m tests.bench.client`.

Chromium runs with its CPU slowed four times, behind a 1.6 Mbit/s link with a 150 ms round trip that
each new connection pays too. Every load is cold. The floor is a page of one line, on the same link.
"""

import argparse
import asyncio
import tempfile
from random import Random
from statistics import median

from tests.bench.load.figures import percentile
from tests.browser.devices import PHONE, devices_for
from tests.browser.relay import Relay
from tests.support.bots import Bots
from tests.support.processes import GameServer

SLOW_LINK = {"round_trip": 0.150, "bits_per_second": 1_600_000}
CPU_SLOWDOWN = 4
PRESS_SECONDS = 0.07  # how long the finger stays
GAP_SECONDS = (0.18, 0.38)  # a quick player's, uneven so as not to keep time with the link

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

# The browser's own Event Timing: from the finger lifting until the next frame is on the screen.
# It rounds to 8 ms, and leaves out what takes under 16.
TIME_TAPS = """() => {
    const [lifts, durations] = [[], new Map()];
    addEventListener("pointerup", (event) => lifts.push(Math.round(event.timeStamp)), true);
    new PerformanceObserver((list) => {
        for (const { name, startTime, duration } of list.getEntries()) {
            if (name === "pointerup") durations.set(Math.round(startTime), duration);
        }
    }).observe({ type: "event", durationThreshold: 16 });
    window.taps = () => lifts.map((at) => durations.get(at) ?? 8);
}"""

# Whether each tap had changed the page before the frame that Event Timing waits for.
COUNT_CHANGES = """() => {
    window.changes = 0;
    let changed;
    const pressed = { attributeFilter: ["aria-pressed"], subtree: true };
    new MutationObserver(() => (changed = true)).observe(document.body, pressed);
    addEventListener("pointerup", () => (changed = false), true);
    addEventListener("touchend", () => (changes += changed));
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
    await tab.page.evaluate(COUNT_CHANGES)
    boxes = {target: await target.bounding_box() for target in set(targets)}
    session = await tab.page.context.new_cdp_session(tab.page)

    async def touch(kind, points, seconds):
        event = session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        await asyncio.gather(event, asyncio.sleep(seconds))

    pace = Random(24)
    await asyncio.sleep(1)  # to read the cards
    for box in map(boxes.get, targets):
        middle = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        await touch("touchStart", [middle], PRESS_SECONDS)
        await touch("touchEnd", [], pace.uniform(*GAP_SECONDS))
    await asyncio.sleep(1)  # for the last frame's report
    times, changes = await tab.page.evaluate("[taps(), changes]")
    assert len(times) == changes == len(targets), "Some taps changed nothing."
    await tab.page.context.close()
    return times


async def taps_on_one_button(devices):
    tab = await slow_phone(devices, None)
    await tab.page.set_content(ONE_BUTTON)
    return await time_taps(tab, [tab.page.locator("button")] * 60)


async def taps_on_the_board(tab):
    """Two merges into a dead end and a restart, ten times over."""
    await tab.cards()
    cards, ops = tab.page.locator("button.card"), tab.page.locator(".op")
    merges = [cards.nth(3), ops.nth(3), cards.nth(2), ops.nth(2), cards.nth(0)]
    return await time_taps(tab, [*merges, tab.button("tool.restart")] * 10)


async def taps_in_solo_play(devices, server):
    async with Relay(server.port, **SLOW_LINK) as link:
        tab = await slow_phone(devices, link.url)
        return await taps_on_the_board(await tab.go("#/hand/4-6-7-8"))


async def taps_in_a_race(devices, server, bots):
    host = await bots.create(hands=[[4, 6, 7, 8]], countdown_seconds=0)
    async with Relay(server.port, **SLOW_LINK) as link:
        tab = await slow_phone(devices, link.url)
        await (await tab.go(f"#{host.room}")).join_as("Al")
        await host.send("start")
        return await taps_on_the_board(tab)


async def measure_taps(devices, server, bots):
    bare = await taps_on_one_button(devices)
    race = await taps_in_a_race(devices, server, bots)
    rows = {
        "floor: one button": bare,
        "solo play, with sound": await taps_in_solo_play(devices, server),
        "a race": race,
        "  picking a card or operation": race[::6] + race[1::6] + race[3::6],
        "  merging": race[2::6] + race[4::6],
        "  restarting": race[5::6],
    }
    print(f"\n{'Tap to screen, 60 taps':32}{'median ms':>10}{'95% ms':>10}{'× floor':>9}")
    for name, taps in rows.items():
        ratio = median(taps) / median(bare)
        print(f"{name:32}{median(taps):10.0f}{percentile(taps, 95):10.0f}{ratio:9.1f}")


async def measure_loads(devices, server, room, runs):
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


async def main(runs):
    with tempfile.TemporaryDirectory() as folder, GameServer(folder) as server:
        async with devices_for(server.url) as devices, Bots(server.ws_url) as bots:
            if runs:
                await measure_loads(devices, server, (await bots.create()).room, runs)
            await measure_taps(devices, server, bots)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5, help="of each cold load; 0 times only taps")
    asyncio.run(main(parser.parse_args().runs))
