"""Nobody is stuck: homework's remedies, a new host, a name's accent and a knock that has gone."""

import sys

import pytest
from playwright.async_api import expect

from tests.browser.devices import PHONE, SMALL_PHONE, devices_for
from tests.browser.matches import order, phone_of, play, room_of
from tests.browser.test_every_screen import violations
from tests.support.bots import STEPWISE, Bots

pytestmark = pytest.mark.browser

TWO_DAYS_AGO = """
import runpy, time
seconds, nanoseconds = time.time, time.time_ns
time.time = lambda: seconds() - 2 * 86_400
time.time_ns = lambda: nanoseconds() - 2 * 86_400 * 10**9
runpy.run_module("race24_server", run_name="__main__")
"""


async def test_a_teacher_reopens_resets_and_deletes_homework(devices, bots):
    host, ann = await room_of(bots, ["Ann"], occasion="class")
    await host.send("assign", count=1, title="Week 1")
    await host.expect("assigned")
    await ann.send("begin", set=1)
    await ann.submit(await ann.expect("deal"))
    await order(host, "close_set", set=1)
    tab = await devices.take_over(host, SMALL_PHONE)
    await tab.show("homework")
    await tab.hit(tab.page.locator(".set-list button"))
    await tab.press("term.set.reopen")
    await expect(tab.button("term.set.close")).to_be_visible()
    await tab.unfold("term.set.remedies")
    await tab.field("term.pupil").select_option(label="Ann")
    await tab.press("term.set.reset", name="Ann")
    assert await tab.overflow() + await violations(tab) == []
    await tab.press("yes")
    await tab.sees(tab.say("term.set.notStarted"))
    await tab.press("term.set.delete")
    await tab.press("yes")
    await tab.sees(tab.say("term.sets.none"))
    await expect(tab.page.locator(".set-list")).to_have_count(0)


async def test_a_friend_without_the_accent_is_asked_and_the_knock_goes_with_the_tab(devices, bots):
    host, jose = await room_of(bots, ["José"])
    await play(host, [jose])
    await jose.drop()

    async def until_jose(is_so):
        await host.shown("roster", where=lambda roster: any(map(is_so, roster["seats"])))

    await until_jose(lambda seat: seat.get("away"))
    tab = await devices.open(f"#{host.room}", SMALL_PHONE)
    await tab.field("join.name").fill("Jose")
    await tab.press("join")
    await expect(tab.heading).to_have_text("Are you José?")
    assert await tab.overflow() + await violations(tab) == []
    await tab.press("join.itIs", name="José")
    await until_jose(lambda seat: seat.get("knocking"))
    await tab.page.goto("about:blank")
    await until_jose(lambda seat: not seat.get("knocking"))

    other = await devices.open(f"#{host.room}", PHONE)
    await other.field("join.name").fill("Jose")
    await other.press("join")
    await other.press("join.alike.no", name="Jose")
    await expect(other.heading).to_have_text(other.say("lobby.youAreIn", name="Jose"))


async def test_friends_hand_the_room_to_one_of_them(start_server, browser):
    yesterday = start_server(program=[sys.executable, "-c", TWO_DAYS_AGO])
    async with Bots(yesterday.ws_url) as bots:
        host = await bots.create("Hal", hands=[[4, 6, 7, 8]], **STEPWISE)
        ann, bo = [await bots.join(host.room, name) for name in ("Ann", "Bo")]
        await play(host, [ann])
        await host.drop()
        await ann.shown("room", where=lambda room: room["stand_in"])
    yesterday.stop()
    async with devices_for(start_server().url, browser) as devices:
        tabs = [await phone_of(devices, bot, SMALL_PHONE) for bot in (ann, bo)]
        await tabs[0].unfold("newHost.title")
        for tab in tabs:
            choice = tab.page.locator(".new-host button", has_text="Bo")
            await expect(choice).to_be_visible()
            assert await tab.overflow() + await violations(tab) == []
            await tab.hit(choice)
        await expect(tabs[1].page.locator(".hosting")).to_be_visible()
        await tabs[1].press("start")
        await tabs[0].cards()


async def test_daily_hands_and_progress_work_in_a_browser_with_no_known_zone(devices, bots):
    host = await bots.create("Hal")
    tab = await devices.blank(PHONE, timezone_id="Asia/Kolkata")
    await tab.page.add_init_script("""
        const { resolvedOptions } = Intl.DateTimeFormat.prototype;
        Intl.DateTimeFormat.prototype.resolvedOptions = function () {
            return { ...resolvedOptions.call(this), timeZone: "Etc/Unknown" };
        };""")
    watcher = await bots.watch(host.room)
    await tab.go(f"#{host.room}/host/{host.token}")
    await tab.from_menu("daily.offer")
    await watcher.shown("room", where=lambda room: room["settings"]["time_zone"] == "+05:30")
    await tab.show("term")
    await tab.sees(tab.say("term.progress.none"))
