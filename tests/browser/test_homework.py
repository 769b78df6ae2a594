"""A pupil's sets and card: at home, on a bad connection, and beside a live match."""

import json

import pytest
from playwright.async_api import expect

from race24_solver import Rules
from tests.browser.devices import PHONE
from tests.browser.matches import order, room_of
from tests.browser.relay import Relay
from tests.browser.tour_wall import seat_of
from tests.live.test_sets import assign, cards_of, listed_class, read

pytestmark = pytest.mark.browser

HANDS = [[4, 6, 7, 8], [1, 2, 3, 4], [2, 3, 5, 9]]


async def set_of(host, hands=HANDS, title="Week 1", **settings):
    return await assign(host, len(hands), title=title, settings={"hands": hands, **settings})


def outcomes(server, host, set_id):
    pupils = read(server, host, f"sets/{set_id}")["pupils"]
    return {pupil["name"]: [one["outcome"] for one in pupil["answers"]] for pupil in pupils}


async def test_a_set_outlasts_a_reload_a_lost_answer_and_a_break(devices, bots, server):
    (host,) = await room_of(bots, [], hints="off")
    async with Relay(server.port) as relay:
        ann = await devices.join(host.room, "Ann", url=relay.url)
        await ann.press("menu")
        await expect(ann.button("share.title")).to_be_visible()
        await expect(ann.button("lobby.progress")).to_have_count(0)
        assert not [path for path in relay.paths if "/room/sets/" in path]
        set_id = await set_of(host, title="<b>Week 1", hints="free")
        await set_of(host, [[1, 2, 3, 4]], "Tens", target=10, ops="+-")
        await ann.sees("<b>Week 1")
        await expect(ann.button("lobby.progress")).to_be_visible()
        await ann.press("back")
        await ann.hit(ann.button("homework.start").first)

        await ann.shows_cards(*HANDS[0])
        await ann.press("tool.hint")
        await ann.sees("2 available")
        await ann.tap((3, "-", 2))
        await ann.page.reload()
        await ann.shows_cards(4, 6, 1)
        await ann.sees("2 available")
        relay.go_silent()
        await ann.tap((0, "*", 1), (1, "*", 2))
        relay.cut()
        await ann.shows_cards(*HANDS[1])
        await expect(ann.heading).to_contain_text("Hand 2 of 3")

        await ann.press("homework.stop")
        await ann.sees("1 of 3 done")
        await ann.press("homework.continue")
        await ann.shows_cards(*HANDS[1])
        await ann.button("homework.pass").dblclick(delay=150)
        await ann.solve(3)
        await ann.sees("You solved 2 of 3.")
        await ann.page.reload()
        await ann.sees(ann.say("homework.heldBack"))
        assert outcomes(server, host, set_id) == {"Ann": ["helped", "sat_out", "solved"]}

        await ann.press("homework.next", title="Tens")
        await expect(ann.heading).to_contain_text("Make 10")
        await expect(ann.page.locator(".op")).to_have_count(2)
        await expect(ann.button("tool.hint")).to_have_count(0)
        await ann.solve(1, Rules(target=10, ops="+-"))
        await ann.press("backToRoom")
        await expect(ann.button("homework.done")).to_have_count(2)

        await order(host, "start")
        await ann.go()
        await ann.sees(ann.say("kept.running"))
        await expect(ann.page.locator(".kept")).not_to_contain_text("Homework")
        await set_of(host, title="Week 2")
        await ann.page.reload()
        await expect(ann.page.locator(".kept")).to_contain_text("Homework")


async def test_a_match_leaves_a_set_alone_and_fetches_a_pupil_who_is_through(devices, bots):
    host, _ = await room_of(bots, ["Bo"])
    await set_of(host, HANDS[1:])
    ann = await devices.join(host.room, "Ann")
    await ann.press("homework.start")
    await ann.tap((0, "*", 1))
    offer = ann.page.locator(".set-offer")

    await order(host, "start")
    await order(host, "pause")
    await expect(offer).to_be_visible()
    await ann.tap((2, "*", 3), (1, "*", 3))
    await expect(ann.page.locator(".cheer")).to_be_visible()
    await ann.page.reload()
    await ann.shows_cards(*HANDS[2])
    await order(host, "end")
    await expect(offer).to_have_count(0)

    await order(host, "start")
    await ann.press("join")
    await ann.shows_cards(*HANDS[0])
    await order(host, "end")
    await ann.press("homework.continue")
    await ann.solve(2)
    await ann.sees("You solved 2 of 2.")
    await order(host, "start")
    await ann.shows_cards(*HANDS[0])
    await ann.solve()
    await expect(ann.status).to_have_text(ann.say("status.accepted"))


async def test_a_set_closes_under_its_player(devices, bots):
    (host,) = await room_of(bots, [])
    set_id = await set_of(host)
    ann = await devices.join(host.room, "Ann")
    await ann.press("homework.start")
    await ann.solve(1)
    await ann.cards(2)
    await order(host, "close_set", set=set_id)
    await expect(ann.heading).to_have_text(ann.say("homework.closed"))
    await ann.page.reload()
    await ann.sees("You solved 1 of 3.")
    await expect(ann.page.locator(".recap .expression")).to_have_count(2)
    await ann.press("backToRoom")
    await expect(ann.heading).to_have_text("You’re in, Ann!")

    await set_of(host, title="Week 2")
    await ann.from_menu("lobby.progress")
    await ann.hit(ann.page.get_by_role("button", name="Week 1"))
    await expect(ann.page.locator(".recap .expression")).to_have_count(2)


async def test_a_card_opens_a_set_in_class_and_at_home_until_it_is_replaced(devices, bots):
    host = await listed_class(bots, "Ann", "Bo")
    await order(host, "configure", settings={"title": "<i>5A"})
    await set_of(host)
    card = (await cards_of(host))["Ann"]
    tablet = await devices.open(f"#{host.room}", PHONE)
    await tablet.sees("<i>5A")
    await tablet.hit(tablet.page.get_by_role("button", name="Ann"))
    await tablet.press("mycard.use")
    await use_card(tablet, "BBBB BBBB")
    await tablet.sees(tablet.say("error.bad_card"))
    await use_card(tablet, f" {card['code'][:4].lower()}-{card['code'][4:]}")
    await tablet.solve(1)
    await tablet.cards(2)
    door = await tablet.new_tab(f"#{host.room}")
    await expect(door.button("join.itIs", name="Ann")).to_have_count(1)

    home = await devices.open(f"#{host.room}/card/{card['code']}", PHONE)
    await home.press("homework.continue")
    await home.shows_cards(*HANDS[1])
    assert home.page.url.endswith(f"#{host.room}")

    new = (await cards_of(host, seats=[card["id"]], replace=True))["Ann"]
    await host.drop()
    await expect(home.heading).to_have_text(home.say("mycard.dead"))
    await home.go(f"#{host.room}/card/{card['code']}")
    await home.sees(home.say("error.bad_card"))
    await home.sees(home.say("away.title"))
    await use_card(home, new["code"])
    await home.sees("1 of 3 done")


async def use_card(tab, code):
    await tab.field("mycard.code").fill(code)
    await tab.press("mycard.use")


async def test_with_no_card_and_no_teacher_the_door_says_so(devices, bots):
    host = await listed_class(bots, "Ann")
    await set_of(host)
    await host.drop()
    door = await devices.blank(PHONE)
    await door.page.clock.install()
    await door.go(f"#{host.room}")
    await door.sees(door.say("mycard.none"))
    back = await bots.resume(host)
    await door.page.clock.run_for(5000)
    await expect(door.page.get_by_role("button", name="Ann")).to_be_enabled()

    await back.drop()
    await door.page.reload()
    await door.sees(door.say("away.title"))
    as_host = json.dumps([seat_of(host)])
    await door.page.evaluate("(seats) => localStorage['race24.seats'] = seats", as_host)
    await door.page.clock.run_for(5000)
    await expect(door.button("join.continueHost")).to_be_visible()
    await expect(door.page.locator("main")).not_to_contain_text(door.say("away.title"))
