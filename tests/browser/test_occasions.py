"""The three occasions, from the home page to a second match, and how little each screen holds."""

import pytest
from playwright.async_api import expect

from tests.bench.clutter import count_screens
from tests.browser.devices import SMALL_PHONE
from tests.browser.matches import room_of

pytestmark = pytest.mark.browser

MOST = {
    "home": (9, 43),
    "friends: host's lobby": (11, 26),
    "friends: player's lobby": (6, 17),
    "friends: host at the end": (11, 43),
    "friends: player at the end": (7, 35),
    "class: host's lobby": (12, 53),
    "class: player's lobby": (4, 20),
    "class: host at the end": (14, 62),
    "class: player at the end": (3, 33),
    "party: host's lobby": (12, 50),
    "party: player's lobby": (6, 16),
    "party: host at the end": (14, 62),
    "party: player at the end": (6, 33),
}
"""The controls and the words that each screen may have."""


async def tap_in_sight(tab, control):
    await expect(control).to_be_in_viewport(ratio=1)
    await tab.hit(control)


async def choose(devices, occasion):
    tab = await devices.open("", SMALL_PHONE)
    tile = tab.page.locator(".occasion", has_text=tab.say(f"occasion.{occasion}.text"))
    await tap_in_sight(tab, tile)
    return tab


async def test_no_main_screen_is_cluttered(devices, bots):
    counts = await count_screens(devices, bots)
    assert {
        screen: counts[screen]
        for screen, (controls, words) in MOST.items()
        if counts[screen][0] > controls or counts[screen][1] > words
    } == {}


async def test_a_friend_has_an_invitation_after_a_name_and_two_taps(devices):
    host = await choose(devices, "friends")
    await expect(host.field("join.name")).to_be_focused()
    await host.page.keyboard.type("Al")
    await tap_in_sight(host, host.button("create"))
    await expect(host.button("invite.copy")).to_be_in_viewport(ratio=1)
    assert (await host.copied("invite.copy")).endswith(f"#{await host.room_code()}")

    friend = await devices.join(await host.room_code(), "Bo")
    await host.pick_game("mode.everyone")
    await host.field("set.length").select_option(label="5 hands")
    await friend.sees("Everyone\xa0scores · 5\xa0hands")
    assert await host.page.evaluate("document.fonts.check('1em Nunito')")


async def test_a_teacher_has_a_qr_code_on_the_wall_after_two_taps(devices):
    teacher = await choose(devices, "class")
    await tap_in_sight(teacher, teacher.button("tab.projector"))
    await expect(teacher.page.locator(".wall-invite .qr")).to_be_in_viewport(ratio=1)

    # Next week she is offered that class before another is made.
    await teacher.go("#/create/class")
    await expect(teacher.page.locator(".kept li")).to_have_count(1)


async def test_a_party_starts_a_night_of_three_games_after_three_taps(devices, bots):
    host = await choose(devices, "party")
    guest = await bots.join(await host.room_code(), "Bo")
    await tap_in_sight(host, host.field("game.night"))
    await host.sees("Everyone scores, Sprint, Knockout")
    await tap_in_sight(host, host.button("start"))
    await guest.expect("deal")
    await host.press("host.end")
    await host.press("yes")
    await expect(host.button("start.game", game="Sprint")).to_be_visible()


async def test_a_party_opens_on_the_tv_which_stays_when_a_phone_becomes_the_remote(devices, bots):
    tv = await devices.open("#/create/party")
    await expect(tv.page.locator(".wall .tiles")).to_be_visible()
    async with tv.page.expect_request(lambda sent: "/host/" in (sent.post_data or "")) as asked:
        await tv.press("wall.remote")
    phone = await devices.open(kind=SMALL_PHONE, url=(await asked.value).post_data)
    await phone.pick_game("mode.everyone")
    await expect(tv.page.locator(".wall-invite .summary")).to_contain_text("Everyone")
    await expect(tv.page.locator(".remote")).to_have_count(0)
    await tv.page.reload()
    await expect(tv.button("secondTab.take")).to_be_visible()
    await phone.pick_game("mode.knockout")
    await expect(tv.page.locator(".wall-invite .summary")).to_contain_text("Knockout")


async def test_another_occasion_brings_its_tabs_and_its_games(devices, bots):
    host = await devices.take_over((await room_of(bots, []))[0])
    await host.show("settings", "host.room")
    await host.field("occasion").select_option(label="Class")
    await host.press("tab.lesson")
    await expect(host.field("game.lesson")).to_be_attached()


async def test_the_cards_of_the_home_page_are_the_guided_hand(devices):
    tab = await devices.open("", SMALL_PHONE)
    await tab.tap((3, "-", 2))
    await tab.shows_cards(4, 6, 1)
    await tab.page.go_back()
    await expect(tab.page.locator(".hero")).to_be_visible()


async def test_a_face_goes_to_the_next_room_with_its_player_alone(devices, bots):
    rooms = [(await bots.create()).room for _ in range(3)]
    tab = await devices.join(rooms[0], "Bo")
    await tab.press("face.change")
    await tab.hit(tab.page.locator("input[name=colour]").nth(9))
    face = tab.page.locator(".top .portrait")
    await expect(face).to_have_class("portrait colour-9")
    await (await tab.go(f"#{rooms[1]}")).join_as("Bo")
    await expect(face).to_have_class("portrait colour-9")
    await (await tab.go(f"#{rooms[2]}")).join_as("Cy")
    await tab.sees("Cy")
    await expect(face).not_to_have_class("portrait colour-9")


async def test_a_teacher_prints_her_own_hands(devices):
    tab = await devices.open("#/worksheet")
    await tab.unfold("own.title")
    await tab.field("own.label").fill("3 3 8 8\n18 2 2 2")
    await expect(tab.page.locator(".sheet:not(.key) .hand")).to_have_text(["3388", "18222"])
    await expect(tab.page.locator(".key .expression").first).to_have_text("8 ÷ (3 − 8 ÷ 3)")
