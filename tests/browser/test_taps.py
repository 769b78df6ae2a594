"""A press belongs to the screen that it was meant for."""

import json

import pytest
from playwright.async_api import expect

from tests.browser.devices import LAPTOP, PHONE
from tests.support.bots import STEPWISE

pytestmark = pytest.mark.browser

HANDS = [[4, 6, 7, 8], [1, 2, 3, 4], [6, 6, 6, 6]]
BACKGROUND = {"ping", "progress", "ways", "recap", "awards", "everybody", "series"}

# A finger is as quick on a busy machine, so the guard's timers wait for the test.
HOLD_GUARD = """() => {
    const later = setTimeout;
    window.setTimeout = (task, ms, ...rest) => {
        const when = () => (window.tapping ? later(when, 20) : task(...rest));
        return later(ms === 500 ? when : task, ms, ...rest);
    };
    window.clicks = 0;
    for (const type of ["click", "touchend"]) addEventListener(type, (event) => {
        const acts = type === "click" || event.defaultPrevented;
        if (acts && event.target.closest("button, a, summary, label")) window.clicks++;
    });
}"""


class Finger:
    """Real touches, at a spot and not at a button. It also notes what the page sends."""

    def __init__(self, tab):
        self.tab, self.sent, self.held, self.slow = tab, [], [], False

    @classmethod
    async def on_a_phone(cls, devices, route):
        finger = cls(await devices.blank(PHONE))
        await finger.tab.page.add_init_script(f"({HOLD_GUARD})()")
        await finger.tab.page.route_web_socket("**/ws", finger._relay)
        await finger.tab.go(route)
        return finger

    def _relay(self, page_side):
        self.server = page_side.connect_to_server()

        def up(frame):
            if (kind := json.loads(frame)["type"]) not in BACKGROUND:
                self.sent.append(kind)
            (self.held.append if self.slow else self.server.send)(frame)

        page_side.on_message(up)

    def deliver(self):
        self.slow = False
        while self.held:
            self.server.send(self.held.pop(0))

    async def spot(self, locator):
        await locator.tap(trial=True)
        box = await locator.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    async def double_tap(self, key, then, sends=(), **values):
        """The second tap comes at the worst time: just as `then` has appeared."""
        page = self.tab.page
        spot = await self.spot(self.tab.button(key, **values))
        self.sent.clear()
        await page.evaluate("window.tapping = true; window.clicks = 0")
        await page.touchscreen.tap(*spot)
        await expect(page.locator(then).first).to_be_visible()
        await page.touchscreen.tap(*spot)
        await page.evaluate("window.tapping = false")
        assert (await page.evaluate("window.clicks"), self.sent) == (1, list(sends)), key


async def test_solo_player_double_taps_every_button(devices):
    finger = await Finger.on_a_phone(devices, "#/hand/4-6-7-8,3-3-8-8,1-2-3-4")
    await finger.tab.cards()  # The first hand's arrival would hold the tap back.
    await finger.double_tap("menu", ".doors")
    await finger.double_tap("help.title", ".panel .keys")
    await finger.double_tap("back", "button.card")
    await finger.double_tap("tool.hint", ".lit", ["hint"])
    await finger.double_tap("tool.giveUp", ".solution", ["sit_out"])
    await finger.double_tap("next.hand", "button.card", ["next"])
    await finger.double_tap("tool.next", "h1:has-text('Hand 3')", ["next"])
    await finger.double_tap("tool.giveUp", ".solution", ["sit_out"])
    await finger.double_tap("recap.title", ".recap", ["next"])
    await finger.double_tap("start.again", "button.card", ["start"])


async def test_host_double_taps_every_button(devices, bots):
    founder = await bots.create("Hal", hands=HANDS[:2], round_seconds=100, **STEPWISE)
    await bots.join(founder.room, "Al")
    finger = await Finger.on_a_phone(devices, f"#{founder.room}/host/{founder.token}")
    await finger.double_tap("tab.settings", ".games")
    await finger.double_tap("backToRoom", ".lobby")
    await finger.double_tap("start", "button.card", ["start"])
    await finger.tab.open_host_menu()
    await finger.double_tap("host.addTime", ".clock b:has-text('2:')", ["add_time"], n=30)
    await finger.tab.open_host_menu()
    await finger.double_tap("host.pause", ".card.back", ["pause"])
    await finger.tab.open_host_menu()
    await finger.double_tap("host.resume", "button.card", ["pause"])
    await finger.double_tap("tool.sitOut", ".status.hint")
    await finger.tab.open_host_menu()
    await finger.double_tap("host.skip", ".solution", ["skip"])
    await finger.double_tap("next.hand", "button.card", ["next"])
    await finger.tab.open_host_menu()
    await finger.double_tap("host.skip", ".solution", ["skip"])
    await finger.double_tap("next.standings", ".next-match", ["next"])
    await finger.double_tap("start.again", "button.card", ["start"])
    await finger.tab.open_host_menu()
    await finger.double_tap("host.end", ".confirm")
    await finger.double_tap("yes", "button:has-text('Play again')", ["end"])


async def test_guest_double_taps_join(devices, bots):
    finger = await Finger.on_a_phone(devices, f"#{(await bots.create(None)).room}")
    await finger.tab.field("join.name").fill("Al")
    await finger.double_tap("join", ".lobby", ["join"])


async def test_impatient_host_on_a_slow_link_adds_time_once(devices, bots):
    founder = await bots.create("Hal", hints="free", round_seconds=100, **STEPWISE)
    await founder.send("start")
    finger = await Finger.on_a_phone(devices, f"#{founder.room}/host/{founder.token}")
    await finger.tab.cards()
    finger.slow = True
    for _ in range(2):
        await finger.tab.open_host_menu()
        await finger.tab.press("host.addTime", n=30)
        await finger.tab.press("tool.hint")
    finger.deliver()
    await expect(finger.tab.page.locator(".lit").first).to_be_visible()
    assert finger.sent == ["resume", "add_time", "hint"]


async def test_hosts_late_tap_on_a_card_does_not_skip_the_result(devices, bots):
    founder = await bots.create("Hal", hands=HANDS, **STEPWISE)
    al = await bots.join(founder.room, "Al")
    await founder.send("start")
    finger = await Finger.on_a_phone(devices, f"#{founder.room}/host/{founder.token}")
    host = finger.tab
    await host.cards()
    await host.page.evaluate("window.tapping = true")
    await al.submit(await al.expect("deal"))
    box = await host.button("next.hand").bounding_box()
    await host.page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    assert await host.page.evaluate("window.clicks") == 0
    # A screen reader names its button, and is never held up. Nor are the new hand's cards.
    await host.button("next.hand").evaluate("(button) => button.click()")
    await host.page.locator("button.card").first.tap()
    await expect(host.page.locator(".card[aria-pressed=true]")).to_have_count(1)


async def test_double_click_or_a_bouncing_key_does_not_pass_over_a_hand(devices):
    tab = await devices.open("#/hand/4-6-7-8,3-3-8-8,1-2-3-4,6-6-6-6", LAPTOP)
    await tab.button("tool.next").dblclick(delay=40)
    await tab.shows_cards(3, 3, 8, 8)
    keyboard = await tab.page.context.new_cdp_session(tab.page)
    now = await tab.page.evaluate("Date.now() / 1000")
    for after in (0, 0.15):
        event = {"type": "keyDown", "key": "n", "code": "KeyN", "timestamp": now + after}
        await keyboard.send("Input.dispatchKeyEvent", event)
        await tab.shows_cards(1, 2, 3, 4)
    await tab.type((0, "+", 1), (2, "+", 3))
    await tab.page.keyboard.type("zzs")
    await expect(tab.page.locator(".solution .hand")).to_have_accessible_name("1, 2, 3, 4")
