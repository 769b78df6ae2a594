"""A class's tablet changes hands: it asks who is there, and every pupil has a way out."""

import time
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import expect

from tests.browser.devices import PHONE, SMALL_PHONE
from tests.browser.matches import order, room_of
from tests.browser.test_code_box import paste
from tests.browser.test_homework import HANDS, outcomes, set_of
from tests.browser.test_kept_data import browser_with
from tests.browser.test_shared_device import is_with, shared
from tests.browser.tour_wall import seat_of
from tests.live.test_sets import cards_of, listed_class
from tests.support.bots import pupils_named
from tests.support.waiting import until

pytestmark = pytest.mark.browser

WEEK = 7 * 86400
ALL_THAT_IS_KEPT = "JSON.stringify([{ ...localStorage }, { ...sessionStorage }])"


async def tap_name(tab, name):
    await tab.hit(tab.page.locator(".names").get_by_role("button", name=name))


@asynccontextmanager
async def stale_list(tab):
    """The door gets no news meanwhile, as in the seconds between two of its looks."""
    await expect(tab.page.locator(".names")).to_be_visible()
    await tab.page.route("**/api/rooms/*", lambda route: route.abort())
    yield
    await tab.page.unroute("**/api/rooms/*")


async def is_asked_about(tab, *names):
    answers = [tab.say("join.itIs", name=name) for name in names] + [tab.say("join.itIsNot")]
    await expect(tab.page.locator(".is-this-you button")).to_have_text(answers)


async def sign_out(tab, name):
    await tab.from_menu("out.title")
    await tab.press("out.do", name=name)


async def test_each_way_back_asks_but_a_reload_does_not_and_no_forgets_the_pupil(
    devices, bots, server
):
    host = await listed_class(bots, "Annika", "Bo")
    set_id = await set_of(host)
    card = (await cards_of(host))["Annika"]["code"]
    first = await devices.open(f"#{host.room}/card/{card}", PHONE)
    await first.press("homework.start")
    await first.solve(1)
    await first.cards(2)
    await first.page.reload()
    await first.shows_cards(*HANDS[1])
    token = await first.page.evaluate(f"JSON.parse(sessionStorage['race24.seat.{host.room}'])")

    await first.go("#")
    await first.hit(first.page.get_by_role("link", name="Continue as Annika"))
    await is_asked_about(first, "Annika")
    await first.press("join.itIs", name="Annika")
    await first.sees("1 of 3 done")
    await paste(await first.go("#"), host.room)
    await first.press("join.itIs", name="Annika")
    await first.press("homework.continue")
    await first.shows_cards(*HANDS[1])

    second = await first.new_tab(f"#{host.room}")
    await is_asked_about(second, "Annika")
    await second.press("join.itIsNot")
    await expect(second.page.locator(".is-this-you")).to_have_count(0)
    await expect(first.page.locator(".door .names")).to_be_visible()
    kept = await second.page.evaluate(ALL_THAT_IS_KEPT)
    assert [one for one in ("Annika", token, "Week 1") if one in kept] == []
    assert outcomes(server, host, set_id)["Annika"] == ["solved"]


@pytest.mark.parametrize("is_reloaded", [False, True])
async def test_a_tab_that_is_picked_up_next_week_asks_and_takes_no_seat(devices, bots, is_reloaded):
    host = await listed_class(bots, "Ann", "Bo")
    tablet = await devices.open(f"#{host.room}", PHONE)
    await tap_name(tablet, "Ann")
    await is_with(tablet, "Ann")
    await tablet.page.clock.set_fixed_time(time.time() + WEEK)
    if is_reloaded:
        await tablet.page.reload()
    else:
        await tablet.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    await is_asked_about(tablet, "Ann")
    await host.shown("roster", where=lambda told: all("away" in s for s in told["seats"]))

    await tap_name(tablet, "Bo")
    await is_with(tablet, "Bo")
    await tablet.go("#/create/friends")
    await expect(tablet.field("join.name")).to_have_value("")


async def test_a_friend_is_never_asked_and_a_pupil_not_in_a_long_match(devices, bots):
    (friend,) = await room_of(bots, [], occasion="friends")
    (teacher,) = await room_of(bots, [], occasion="class", round_seconds=600)
    phone = await devices.join(friend.room, "Al")
    await phone.page.clock.set_fixed_time(time.time() + WEEK)
    await phone.page.reload()
    await is_with(phone, "Al")
    await expect(phone.button("out.title")).to_have_count(0)

    tablet = await devices.blank(PHONE)
    await tablet.page.clock.install()
    await (await tablet.go(f"#{teacher.room}")).join_as("Ann")
    await order(teacher, "start")
    await tablet.cards()
    touched = "JSON.parse(sessionStorage['race24.touched']).at"
    for _ in range(2):
        await tablet.page.clock.fast_forward("20:00")
        while await tablet.page.evaluate(f"Date.now() - {touched} > 60000"):
            await tablet.page.clock.run_for(1000)
    await tablet.page.reload()
    await tablet.cards()


async def test_every_screen_of_a_pupil_has_the_way_out(devices, bots):
    (host,) = await room_of(bots, [], occasion="class")
    await set_of(host)
    tablet = await devices.join(host.room, "Annika", SMALL_PHONE)
    way_out = tablet.button("menu")
    await expect(tablet.button("lobby.notYou")).to_be_visible()
    await tablet.from_menu("lobby.progress")
    await expect(way_out).to_be_in_viewport()
    await tablet.press("back")
    await order(host, "start")
    await tablet.cards()
    await expect(way_out).to_be_in_viewport()
    await tablet.solve()
    await tablet.sees("You were first!")
    await expect(way_out).to_be_in_viewport()
    await order(host, "next")
    await tablet.press("homework.start")
    await tablet.tap((3, "-", 2))

    await sign_out(tablet, "Annika")
    await expect(tablet.field("join.name")).to_have_value("")
    await tablet.page.reload()
    await expect(tablet.field("join.name")).to_have_value("")
    kept = await tablet.page.evaluate(ALL_THAT_IS_KEPT)
    assert [one for one in ("Annika", "Week 1", "merges") if one in kept] == []


async def test_one_sharer_signs_out_and_the_others_stay(devices, bots):
    (host,) = await room_of(bots, [], occasion="class")
    tablet = await shared(devices, host, "Ann", "Bo", "Cy")
    await sign_out(tablet, "Ann")
    await is_with(tablet, "Bo")
    await expect(tablet.page.locator(".sharers .name")).to_have_text(["Bo", "Cy"])

    beside = await tablet.new_tab(f"#{host.room}")
    await is_asked_about(beside, "Bo", "Cy")
    await beside.join_as("Di")
    await is_with(tablet, "Bo")


async def test_a_card_that_was_freed_is_signed_out_and_works_again(devices, bots):
    host = await listed_class(bots, "Ann")
    card = (await cards_of(host))["Ann"]
    tablet = await devices.open(f"#{host.room}/card/{card['code']}", PHONE)
    await is_with(tablet, "Ann")
    await tablet.go("#")
    await tablet.sees("Continue as Ann")
    await order(host, "release", seat=card["id"])
    await tablet.go(f"#{host.room}")
    await tablet.press("join.itIs", name="Ann")
    await expect(tablet.heading).to_have_text(tablet.say("mycard.dead"))
    await tablet.press("ending.rejoin")
    await expect(tablet.page.locator(".is-this-you")).to_have_count(0)
    await tablet.field("mycard.code").fill(card["code"])
    await tablet.press("mycard.use")
    await is_with(tablet, "Ann")


async def test_a_tapped_name_cannot_interrupt_homework_and_keeps_its_token(devices, bots):
    host = await listed_class(bots, "Ann")
    await set_of(host)
    card = (await cards_of(host))["Ann"]
    tablet = await devices.open(f"#{host.room}", PHONE)
    await tap_name(tablet, "Ann")
    await is_with(tablet, "Ann")
    home = await devices.open(f"#{host.room}/card/{card['code']}", PHONE)
    await home.press("homework.start")
    await home.cards(1)

    await tablet.press("ending.resume")
    await tablet.sees(tablet.say("error.needs_card"))
    await home.solve(1)
    await home.press("homework.stop")
    await home.sees("1 of 3 done")
    await tablet.press("join.itIs", name="Ann")
    await is_with(tablet, "Ann")


async def test_a_seat_that_the_release_kept_is_asked_about_too(devices, bots):
    host = await listed_class(bots, "Ann")
    await set_of(host)
    kept = {"seats": [seat_of(await bots.join(host.room, "Ann"))]}
    await is_asked_about(await browser_with(devices, f"#{host.room}", kept), "Ann")
    home = await browser_with(devices, "", kept)
    await home.hit(home.page.get_by_role("link", name="Continue as Ann"))
    await is_asked_about(home, "Ann")


async def test_a_kept_card_is_used_only_by_saying_that_it_is_you(devices, bots):
    host = await listed_class(bots, "Ann", "Bo")
    await set_of(host)
    card = (await cards_of(host))["Ann"]
    tablet = await devices.open(f"#{host.room}/card/{card['code']}", PHONE)
    await is_with(tablet, "Ann")
    await tablet.go("#")
    await tablet.sees("Continue as Ann")
    await tablet.go(f"#{host.room}")
    await expect(tablet.page.locator(".names button")).to_have_text(["Bo"])

    await tap_name(tablet, "Bo")
    await tablet.from_menu("share.title")
    await tap_name(tablet, "Ann")
    await tablet.press("back")
    await is_with(tablet, "Ann")
    await expect(tablet.button("mycard.use")).to_be_visible()
    await expect(tablet.page.locator(".homework")).not_to_contain_text("done")


async def test_a_name_that_moved_comes_back_with_one_tap_or_with_the_hosts_undo(devices, bots):
    host = await listed_class(bots, "Ann")
    own, other = [await devices.open(f"#{host.room}", PHONE) for _ in range(2)]

    async def leaves(tab):
        await is_with(tab, "Ann")
        await until(lambda: "away" not in ann())
        await tab.go("#")
        await tab.sees("Continue as Ann")
        await until(lambda: "away" in ann())

    def ann():
        return host.view["roster"]["seats"][0]

    await tap_name(own, "Ann")
    await leaves(own)
    await tap_name(other, "Ann")
    await is_with(other, "Ann")
    await until(lambda: len(ann()["claims"]) == 2)
    await own.go(f"#{host.room}")
    await own.press("join.itIs", name="Ann")
    await own.sees(own.say("join.moved", name="Ann"))

    await order(host, "release", seat=ann()["id"], wipe=True, claim=ann()["claims"][1]["at"])
    await own.press("join.itIs", name="Ann")
    await leaves(own)

    await other.press("ending.rejoin")
    await tap_name(other, "Ann")
    await leaves(other)
    await own.go(f"#{host.room}")
    await own.press("join.itIs", name="Ann")
    await is_with(own, "Ann")


async def test_a_name_that_is_freed_or_added_can_be_tapped_with_no_reload(devices, bots):
    host = await listed_class(bots, "Ann", "Bo")
    ann = await bots.join(host.room, "Ann")
    tablet = await devices.open(f"#{host.room}", PHONE)
    await tap_name(tablet, "Bo")
    await tablet.from_menu("share.title")
    door = await devices.open(f"#{host.room}", PHONE)
    await expect(door.page.get_by_role("button", name="Ann")).to_be_disabled()

    await order(host, "release", seat=ann.id)
    await order(host, "enrol", pupils=pupils_named(["Ann", "Bo", "Cy"]))
    for tab, name in (door, "Ann"), (tablet, "Cy"):
        await tap_name(tab, name)
        await is_with(tab, name)


async def test_the_door_stops_saying_that_it_is_locked_once_it_is_not(devices, bots):
    host = await listed_class(bots, "Ann")
    await order(host, "configure", settings={"locked": True})
    door = await devices.open(f"#{host.room}", PHONE)
    await tap_name(door, "Ann")
    await expect(door.page.locator(".problem")).to_have_text(door.say("error.room_locked"))
    await order(host, "configure", settings={"locked": False})
    await expect(door.page.locator("main")).not_to_contain_text(door.say("error.room_locked"))


async def test_a_host_link_that_was_cut_short_says_so(devices, bots):
    host = await listed_class(bots, "Ann")
    tab = await devices.open(f"#{host.room}/host/{host.token[:-3]}")
    await expect(tab.heading).to_have_text(tab.say("ending.cut"))
