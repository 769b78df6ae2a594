"""Forms do what they show, and say in a player's words why they cannot."""

import asyncio
import json
import time

import pytest
from playwright.async_api import expect

from tests.browser.devices import SMALL_PHONE
from tests.browser.test_every_screen import violations

pytestmark = pytest.mark.browser

NOTE_PRINTS = """() => {
    window.print = () => {
        const hands = document.querySelectorAll(".key li").length;
        document.body.dataset.printed = `${hands} ${document.querySelector(".sheet h2").innerText}`;
    };
}"""


async def hold_back(tab, pattern):
    """The first such request waits until the returned function has been awaited."""
    held = asyncio.Queue()
    await tab.page.route(pattern, lambda route: held.put_nowait(route), times=1)

    async def release():
        async with tab.page.expect_request_finished(lambda request: pattern(request.url)):
            await (await held.get()).continue_()

    return release


async def test_teacher_prints_the_count_and_target_that_the_form_shows(devices):
    tab = await devices.open("#/worksheet")
    await tab.page.evaluate(NOTE_PRINTS)
    await tab.field("set.rounds").fill("5")
    await tab.press("print")
    await expect(tab.page.locator("body")).to_have_attribute("data-printed", "5 Make 24")
    await tab.field("set.difficulty").select_option(label="Needs a fraction")
    await tab.unfold("rules.house")
    await tab.field("set.target").fill("36")
    await tab.page.keyboard.press("Control+p")
    await expect(tab.page.locator("body")).to_have_attribute("data-printed", "5 Make 36")
    await tab.field("set.rounds").fill("")
    await expect(tab.page.get_by_role("alert")).to_contain_text("“Hands” must be a number from 1")
    await expect(tab.page.locator(".sheet")).to_have_count(0)


async def test_solver_shows_no_verdict_under_other_cards(devices):
    tab = await devices.open("#/solver", locale="es")
    release = await hold_back(tab, lambda url: "cards=1111" in url)
    for cards in ("1111", "3-3-8-8"):
        await tab.field("solver.cards").fill(cards)
        await tab.press("solver.solve")
    await tab.sees("8 ÷ (3 − 8 ÷ 3)")
    await release()
    await tab.unfold("rules.house")
    await tab.sees("8 ÷ (3 − 8 ÷ 3)")
    await tab.field("solver.cards").fill("3 3")
    await expect(tab.page.locator(".solutions")).to_have_count(0)
    await tab.press("solver.solve")
    await expect(tab.page.get_by_role("alert")).to_contain_text("de 3 a 5 cartas")


async def test_host_who_leaves_settings_with_a_bad_field_keeps_the_other_changes(devices, bots):
    founder = await bots.create(None)
    al = await bots.join(founder.room, "Al")
    host = await devices.take_over(founder)
    await host.show("settings")
    await host.pick_game("mode.everyone")
    await host.field("set.rounds").fill("")
    await host.show("room")
    await al.shown("room", where=lambda state: state["settings"]["mode"] == "everyone")
    await expect(host.page.locator(".toast")).to_contain_text("“Hands” must be a number from 1 to")

    await host.show("settings")
    await expect(host.field("set.rounds")).to_have_value("")
    await host.field("set.rounds").fill("7")
    await host.unfold("set.more")
    await host.field("set.target").fill("997")
    await host.field("set.cards").fill("3")
    await host.field("set.max_value").fill("6")
    await host.show("room")
    await al.shown("room", where=lambda state: state["settings"]["rounds"] == 7)
    await expect(host.page.locator(".toast")).to_contain_text("No hand fits.")


async def test_host_who_drops_her_own_hands_gets_her_length_and_cards_back(devices, bots):
    founder = await bots.create(None, max_value=9, rounds=7)
    host = await devices.take_over(founder)
    await host.show("settings")
    await host.unfold("set.more")
    await host.field("own.label").fill("12 12 13 13\n20 4 1 1")
    await host.sees("2 hands will be dealt")
    await host.press("setup.save")
    await expect(host.page.locator(".toast")).to_have_text("Saved.")
    await host.press("own.drop")
    await expect(host.field("set.rounds")).to_have_value("7")
    await expect(host.field("set.max_value")).to_have_value("9")
    await host.show("room")
    await host.sees("7 hands")


async def test_shared_link_means_what_it_says_or_says_what_is_wrong(devices):
    tab = await devices.open("#/hand/3-3-8-8?whole=0", SMALL_PHONE)
    await tab.tap((2, "/", 0))
    await tab.shows_cards("8 over 3", 3, 8)
    for link, words in [
        ("3-x-8-8", "joined by dashes"),
        ("3-8", "“Cards in a hand” must be a number from 3 to 5."),
        ("3-3-8-8?target=many", "“Target” must be a number from 1 to 999."),
    ]:
        await tab.go(f"#/hand/{link}")
        await expect(tab.page.get_by_role("alert")).to_contain_text(words)
    assert await tab.overflow() + await violations(tab) == []
    await tab.press("solo.chooseRules")
    await tab.press("solo.play")
    await tab.cards()


@pytest.mark.parametrize("locale", ["en", "es", "zh"])
async def test_small_phones_tools_can_be_read_and_no_toast_covers_the_board(devices, locale):
    tab = await devices.open("#/hand/4-6-7-8", SMALL_PHONE, locale=locale)
    await tab.cards()
    # The longest toast says that a race in another tab forbids help.
    seat = {"room": "BCDFGH", "token": "a", "name": "Al", "at": time.time() * 1000}
    await tab.page.evaluate("(kept) => (localStorage['race24.seats'] = kept)", json.dumps([seat]))
    running = {"room": "BCDFGH", "running": True}
    await tab.page.route("**/api/rooms/BCDFGH", lambda route: route.fulfill(json=running))
    await tab.press("ways.ask")
    await expect(tab.page.locator(".toast")).to_have_text(tab.say("ending.racing.text"))
    toast = await tab.page.locator(".toast").bounding_box()
    board = await tab.page.locator(".card-area").bounding_box()
    assert toast["y"] + toast["height"] <= board["y"]
    labels = await tab.page.locator(".tool > span:not(.unseen)").evaluate_all(
        """(labels) => labels.map((label) => ({
            size: parseFloat(getComputedStyle(label).fontSize),
            fits: label.offsetWidth <= label.parentElement.offsetWidth,
        }))"""
    )
    assert [label["size"] >= 11 and label["fits"] for label in labels] == [True] * 6
    assert await tab.overflow() == []
