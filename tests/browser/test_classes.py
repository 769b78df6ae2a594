"""A teacher's several rooms: their names, her links to them, and a championship among them."""

import json

import pytest
from playwright.async_api import expect

from tests.browser.matches import order, room_of
from tests.browser.tour_wall import assign, class_of, holding, seat_of, tick

pytestmark = pytest.mark.browser


async def test_home_page_names_her_rooms_and_says_what_is_open(devices, bots):
    host, al, bo = await room_of(bots, ["Al", "Bo"], title="5A")
    _, idle = await room_of(bots, ["Cy"])
    homework = await assign(host, "Fractions")
    await order(host, "start")
    gone = seat_of(host, room="ZZZZZZ", token="-")
    tab = await holding(await devices.blank(), [seat_of(host), seat_of(al), seat_of(idle), gone])
    rows = tab.page.locator(".kept li")
    await expect(rows).to_contain_text(["Fractions due", "Homework due", "no longer exists"])
    await expect(rows.first).to_contain_text("A match is under way")
    await tab.press("kept.takeOff")
    await expect(rows).to_have_count(2)
    await expect(tab.button("home.championship")).to_have_count(0)

    await tab.hit(rows.first.get_by_role("link"))
    await bo.send("begin", set=homework)
    await expect(tab.page.locator(".seat", has_text="Bo")).to_contain_text("in a set")
    await tab.show("players")
    await tab.field("name.room").fill("6A")
    await tab.show("room")
    await expect(tab.page.locator(".room-name")).to_have_text("6A")
    await tab.page.route("**/api/rooms/*", lambda route: route.abort())
    await tab.page.wait_for_function("() => localStorage['race24.titles'].includes('6A')")
    await tab.go()
    await expect(rows).to_contain_text(["6A"])


async def test_she_is_asked_once_to_keep_the_host_link_which_is_never_shown(devices, bots):
    founder = await bots.create(None, title="5A <i>")
    host = await devices.take_over(founder)
    await host.show("players")
    await host.sees("Keep your host link safe")
    assert founder.token not in await host.page.content()
    async with host.page.expect_download() as saving:
        await host.press("keep.save")
    saved = (await (await saving.value).path()).read_text(encoding="utf-8")
    assert f"#{founder.room}/host/{founder.token}" in saved
    assert "5A &lt;i&gt;" in saved
    await host.page.reload()
    await host.sees("Class list")
    await expect(host.page.locator(".keep-link")).to_have_count(0)

    await host.page.evaluate(_LEAVE_TRACES, founder.room)
    await host.show("settings", "setup.links")
    await host.press("setup.delete")
    await host.press("yes")
    await host.press("home")
    await host.page.wait_for_function(_NO_TRACE, arg=founder.room)


_LEAVE_TRACES = """(room) => {
    localStorage[`race24.since.${room}`] = '"2026-09-01"';
    localStorage["race24.working"] = JSON.stringify({ hand: `${room},1,4,6,7,8`, merges: [] });
}"""
_NO_TRACE = "(room) => !JSON.stringify(localStorage).includes(room)"


async def test_championship_takes_the_ticked_pupils_and_survives_a_failure_halfway(devices, bots):
    first, *_ = await class_of(bots, "5A", "Bo Kim", "Al Li", "Cy Ng")
    second, *_ = await class_of(bots, "5B", "Bo Kim")
    new, lost = [await bots.create(None, title=title) for title in ("5C", "5D")]
    seats = [seat_of(first), seat_of(second), seat_of(new), seat_of(lost, token="stale")]
    tab, enrolments = await devices.blank(), []

    def drop_first_enrolment(page):
        server = page.connect_to_server()

        async def relay(text):
            if '"enrol"' in text:
                enrolments.append(text)
                if len(enrolments) == 1:
                    return await page.close()
            return server.send(text)

        page.on_message(relay)

    await tab.page.route_web_socket("**/ws", drop_first_enrolment)
    await holding(tab, seats, "#/championship")
    for title in ("5A", "5B", "5C", "5D"):
        await tick(tab, title)
    await tab.press("cup.create")
    for problem in ("cup.noResults", "cup.deadToken", "cup.emptyTeam"):
        await tab.sees(tab.say(problem))
    for text in ("5C", "5D", "Al Li"):
        await tick(tab, text)
    await tab.page.reload()
    await tab.field("name.room").fill("Spring cup")
    await tab.sees("Cy Ng")
    await tab.press("cup.create")
    await expect(tab.page.get_by_role("alert")).to_contain_text("connection dropped")
    await tab.hit(tab.field("name.room"))
    await tab.page.locator("form").evaluate("(form) => [1, 2].map(() => form.requestSubmit())")

    await expect(tab.field("game.championship")).to_be_checked()
    await expect(tab.page.locator(".room-name")).to_have_text("Spring cup")
    await tab.show("players")
    await expect(tab.page.locator(".seat .name")).to_have_text(
        ["Bo K. (5A)", "Bo K. (5B)", "Cy N."]
    )
    await expect(tab.page.locator(".seat small bdi")).to_have_text(["5A", "5B", "5A"])
    assert len(enrolments) == 2
    assert len(json.loads(await tab.page.evaluate("localStorage['race24.seats']"))) == 5
