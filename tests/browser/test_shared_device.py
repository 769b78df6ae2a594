"""Pupils who share a tablet, each with a seat and a score of their own."""

import pytest
from playwright.async_api import expect

from tests.browser.matches import order, room_of
from tests.browser.test_homework import HANDS, outcomes, set_of
from tests.live.test_sets import read

pytestmark = pytest.mark.browser


async def add(tablet, name):
    await tablet.field("seat.name").fill(name)
    await tablet.press("share.add")


async def shared(devices, host, first, *others, turns=False):
    """The first has the tablet."""
    tablet = await devices.join(host.room, first)
    await tablet.from_menu("share.title")
    for name in others:
        await add(tablet, name)
        await is_with(tablet, name)
    await switch(tablet, first)
    if turns:
        await tablet.hit(tablet.field("share.turns"))
    await tablet.press("back")
    return tablet


async def is_with(tablet, name):
    await expect(tablet.page.locator(".whereabouts .name")).to_have_text(name)


async def switch(tablet, name):
    await tablet.hit(tablet.page.locator(".sharers").get_by_role("button", name=name))
    await is_with(tablet, name)


def solved(server, host):
    return {one["name"]: one["solved"] for one in read(server, host, "matches/1")["players"]}


async def test_one_tap_switches_seat_and_each_keeps_their_own_board(devices, bots):
    host, _ = await room_of(bots, ["Dee"])
    tablet = await shared(devices, host, "Ann", "<b>Bo", "Cy")
    names = tablet.page.locator(".sharers .name")
    await tablet.from_menu("share.title")
    await add(tablet, "Dee")
    await tablet.sees(tablet.say("error.name_taken"))
    await order(host, "start")

    await tablet.shows_cards(*HANDS[0])
    await is_with(tablet, "Ann")
    await tablet.tap((3, "-", 2))
    await switch(tablet, "<b>Bo")
    await tablet.shows_cards(*HANDS[0])
    await tablet.page.evaluate(_LOSE_ANSWERS)
    await tablet.solve()
    await switch(tablet, "Cy")
    await tablet.page.reload()
    await tablet.shows_cards(*HANDS[0])
    await switch(tablet, "Ann")
    await tablet.shows_cards(4, 6, 1)
    await switch(tablet, "<b>Bo")
    await expect(tablet.status).to_have_text(tablet.say("status.accepted"))

    seats = await host.shown("roster", where=lambda told: len(told["seats"]) == 4)
    await order(host, "remove", seat=next(s["id"] for s in seats["seats"] if s["name"] == "Cy"))
    await tablet.hit(names.last)
    await expect(names).to_have_text(["Ann", "<b>Bo"])
    await tablet.shows_cards(4, 6, 1)
    await tablet.press("share.change")
    await tablet.press("share.takeOff", name="Ann")
    await is_with(tablet, "<b>Bo")
    await expect(names).to_have_count(0)


_LOSE_ANSWERS = """() => {
    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = function (text) {
        if (!text.includes('"submit"')) send.call(this, text);
    };
}"""


@pytest.mark.parametrize("countdown", [0, 1])
async def test_turns_in_rounds_change_once_the_result_has_been_seen(
    devices, bots, server, countdown
):
    (host,) = await room_of(bots, [], 2, countdown_seconds=countdown, mode="first")
    tablet = await shared(devices, host, "Ann", "Bo", turns=True)
    await order(host, "start")
    for number, name in enumerate(["Ann", "Bo"], 1):
        await is_with(tablet, name)
        await tablet.solve(number)
        await expect(tablet.heading).to_have_text("You were first!")
        await expect(tablet.page.locator(".sharers")).to_contain_text(f"{name}’s turn")
        await order(host, "next")
    await tablet.sees("You have 1 point.")
    assert solved(server, host) == {"Ann": 1, "Bo": 1}


async def test_turns_in_a_sprint_credit_each_and_each_sees_their_result(devices, bots):
    host = await bots.create(None, mode="sprint", countdown_seconds=0, hands=HANDS)
    tablet = await shared(devices, host, "Ann", "Bo", turns=True)
    await order(host, "start")
    await tablet.solve(1)
    await expect(tablet.announcer).to_contain_text("Bo’s turn")
    await is_with(tablet, "Bo")
    await tablet.cards(1)
    await tablet.press("tool.pass")
    await tablet.shows_cards(*HANDS[1])
    await is_with(tablet, "Ann")
    await order(host, "end")
    await tablet.sees("You have 1 point.")
    await switch(tablet, "Bo")
    await expect(tablet.page.locator(".recap .outcome").first).to_have_text("Passed")


async def test_turns_in_a_set_pass_over_a_pupil_who_is_through(devices, bots, server):
    (host,) = await room_of(bots, [])
    set_id = await set_of(host, HANDS[:2])
    tablet = await shared(devices, host, "Ann", "Bo")
    await tablet.press("homework.start")
    await tablet.solve(1)
    await tablet.cards(2)
    await tablet.press("share.change")
    await tablet.hit(tablet.field("share.turns"))
    await tablet.press("back")
    await tablet.press("homework.pass")
    for number in (1, 2):
        await is_with(tablet, "Bo")
        await tablet.solve(number)
    await tablet.sees("You solved 2 of 2.")
    await is_with(tablet, "Bo")
    await switch(tablet, "Ann")
    await tablet.sees("You solved 1 of 2.")
    assert outcomes(server, host, set_id) == {"Ann": ["solved", "sat_out"], "Bo": ["solved"] * 2}
