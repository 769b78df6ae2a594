"""While a class's teacher is away its door waits, and it opens by itself on her return."""

import pytest
from playwright.async_api import expect

from tests.browser.devices import PHONE
from tests.browser.matches import order, room_of
from tests.browser.test_homework import set_of, use_card
from tests.browser.test_is_this_you import stale_list, tap_name
from tests.browser.test_shared_device import add, is_with
from tests.live.test_sets import cards_of, listed_class

pytestmark = pytest.mark.browser


async def leave(host, pupil):
    """The host's connection drops, and the server has noticed."""
    await host.drop()
    await pupil.shown("room", where=lambda state: state["stand_in"])


async def waits(tab):
    await tab.sees(tab.say("away.title"))


async def test_newcomers_and_a_watcher_wait_and_a_tapped_name_goes_through(devices, bots):
    host = await listed_class(bots, "Ann", "Bo", "Cy", "Di")
    card = (await cards_of(host))["Cy"]["code"]
    seated = await bots.join(host.room, "Di")
    early = await devices.open(f"#{host.room}", PHONE)
    watcher = await devices.open(f"#{host.room}/watch")
    await expect(watcher.page.locator(".wall")).to_be_visible()

    async with stale_list(early):
        await leave(host, seated)
        await waits(watcher)
        await tap_name(early, "Ann")
    await early.sees(early.say("away.named", name="Ann"))
    late, carded = [await devices.open(f"#{host.room}", PHONE) for _ in range(2)]
    await waits(late)
    await expect(late.page.locator("main")).not_to_contain_text("Bo")
    await waits(carded)
    await use_card(carded, card)
    await is_with(carded, "Cy")

    await bots.resume(host)
    await is_with(early, "Ann")
    await expect(watcher.page.locator(".wall .chips")).to_contain_text("Ann")
    await tap_name(late, "Bo")
    await is_with(late, "Bo")


async def test_a_seated_pupil_plays_on_and_adds_a_sharer_once_the_projector_is_back(devices, bots):
    host, bo = await room_of(bots, ["Bo"], occasion="class", title="5A")
    await set_of(host)
    tablet = await devices.join(host.room, "Ann")
    await order(host, "start")
    await tablet.cards()
    await leave(host, bo)
    await tablet.page.reload()
    await tablet.solve()
    await expect(tablet.status).to_have_text(tablet.say("status.accepted"))
    home = await tablet.new_tab()
    await expect(home.page.locator(".kept")).to_contain_text("Homework")
    await expect(home.page.locator(".kept")).to_contain_text("5A")
    await home.page.close()

    host = await bots.resume(host)
    await order(host, "end")
    await tablet.unfold("finish.more")
    await tablet.press("lobby.open")
    await tablet.from_menu("share.title")
    await tablet.field("seat.name").fill("Cy")
    await host.drop()
    await waits(tablet)
    await bots.watch(host.room, token=host.welcome["projector"])
    await add(tablet, "Cy")
    await is_with(tablet, "Cy")


async def test_a_typed_name_goes_through_unless_it_was_left_for_next_week(devices, bots):
    host, bo = await room_of(bots, ["Bo"], occasion="class")
    eager, left = [await devices.blank(PHONE) for _ in range(2)]
    await left.page.clock.install()
    for tab, name in ((eager, "Ann"), (left, "Cy")):
        await tab.go(f"#{host.room}")
        await tab.field("join.name").fill(name)
    await leave(host, bo)
    for tab in (eager, left):
        await tab.press("join")
        await waits(tab)
    await left.page.clock.fast_forward("48:00:00")
    await left.sees(left.say("away.text"))

    await bots.resume(host)
    await is_with(eager, "Ann")
    await expect(left.field("join.name")).to_be_visible()


@pytest.mark.parametrize(("occasion", "is_class"), [("class", True), ("party", False)])
async def test_a_room_is_made_for_its_occasion(devices, bots, occasion, is_class):
    host = await devices.open(f"#/create/{occasion}")
    await host.show("room")
    state = (await bots.join(await host.room_code(), "Al")).welcome.view["room"]
    assert (state["settings"]["occasion"], state.get("is_class", False)) == (occasion, is_class)
