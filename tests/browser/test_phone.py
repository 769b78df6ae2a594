"""A player's phone at a party: faces, how a hand went, the ending and reactions."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.devices import PHONE, SMALL_PHONE
from tests.browser.matches import end_match, order, phone_of, play_hand, room_of
from tests.browser.test_every_screen import violations

CLEAR = "rgba(0, 0, 0, 0)"
NAMES = ["Al", "Bea", "Chidi", "Dara", "Eve", "Femi"]


async def wears(portrait, character, colour):
    await expect(portrait).to_have_class(f"portrait colour-{colour}")
    await expect(portrait.locator("use")).to_have_attribute("href", re.compile(f"#c{character}$"))


async def test_chosen_face_reaches_the_others_and_outlasts_a_reload(devices, bots):
    _, al, bea = await room_of(bots, NAMES[:2])
    own, other = await phone_of(devices, al, SMALL_PHONE), await phone_of(devices, bea)
    await own.press("face.change")
    for key in ("character.11", "colour.7"):
        await own.hit(own.page.get_by_role("radio", name=own.say(key), exact=True))
    assert await own.overflow() + await violations(own) == []
    await own.press("face.done")
    await wears(other.page.locator(".chips li", has_text="Al").locator(".portrait"), 11, 7)
    await own.page.reload()
    await wears(own.page.locator(".top .portrait"), 11, 7)


@pytest.mark.parametrize("kind", [SMALL_PHONE, PHONE], ids=["small", "usual"])
async def test_outcome_and_standings_are_above_the_fold_until_the_last_hand(devices, bots, kind):
    host, al, *others = await room_of(bots, NAMES, hands=3)
    phone = await phone_of(devices, al, kind)
    outcome = phone.page.locator(".own-outcome")
    await order(host, "start")

    async def close(number, solvers):
        deal = await host.expect("deal", number=number)
        for bot in solvers:
            await bot.submit(deal)
        await host.send("skip", round=deal["round"])
        return deal["round"]

    await phone.solve(1)
    await expect(phone.button("another.look")).to_be_visible()
    round_ = await close(1, others[:4])
    await expect(outcome).to_have_class(re.compile("won"))
    for part in (outcome, phone.page.locator(".ranking").first, phone.button("next.ready")):
        await expect(part).to_be_in_viewport(ratio=1)
    assert await violations(phone) == []
    await order(host, "next", round=round_)

    await phone.solve(2)
    await expect(phone.button("another.look")).to_be_visible()
    round_ = await close(2, [])
    await expect(outcome).to_contain_text(phone.say("own.streak", n=2))
    await order(host, "next", round=round_)

    await close(3, others[:1])
    await expect(outcome).to_contain_text(phone.say("own.missed"))
    await phone.sees(phone.say("own.keptBack"))
    await expect(phone.page.locator(".place-number")).to_have_count(0)


async def test_nothing_names_the_champion_before_the_podium_does(devices, bots):
    host, al, *others = await room_of(bots, NAMES[:4], countdown_seconds=1)
    phone = await phone_of(devices, al)
    await order(host, "start")
    await play_hand(host, others)
    await expect(phone.heading).to_have_text(phone.say("reveal.third"))
    await phone.page.reload()
    names = phone.page.locator(".podium .name")
    await expect(names).to_have_text(["Chidi", "Dara"])
    assert "Bea" not in await phone.page.locator("body").text_content() + await phone.page.title()
    assert await violations(phone) == []
    await expect(phone.heading).to_have_text(phone.say("finish.won", name="Bea"))
    await expect(phone.announcer).to_contain_text(phone.say("finish.won", name="Bea"))


async def test_reactions_show_on_other_phones_and_rest_before_the_limit(devices, bots):
    host, al, bea = await room_of(bots, NAMES[:2], reactions=True)
    own, other = await phone_of(devices, al), await phone_of(devices, bea)
    await expect(other.button("react.title")).to_be_visible()
    await own.press("react.title")
    await own.press("react.fire")
    await expect(other.page.locator(".floater")).to_have_text("Al")
    await own.button("react.clap").evaluate("(b) => { for (let n = 0; n < 9; n++) b.click(); }")
    await expect(own.button("react.wow")).to_be_disabled()
    await expect(own.page.locator(".toast")).to_have_count(0)

    await order(host, "start")
    await own.cards()
    await expect(own.page.locator(".reaction-bar, .floaters")).to_have_count(0)
    await own.solve()
    await expect(own.button("react.fire")).to_be_visible()
    assert await violations(own) == []
    await order(host, "configure", settings={"reactions": False})
    await expect(own.button("react.fire")).to_have_count(0)


async def test_host_who_races_on_a_phone_has_one_button(devices, bots):
    host = await bots.create("Hal", countdown_seconds=0)
    await order(host, "start")
    phone = await phone_of(devices, host, SMALL_PHONE)
    await phone.cards()
    buttons = phone.page.locator(".host-bar button:visible")
    await expect(buttons).to_have_count(1)
    await phone.press("host.controls")
    await phone.press("host.pause")
    await expect(phone.status).to_have_text(phone.say("status.paused"))
    await expect(buttons).to_have_count(1)
    await phone.press("host.resume")
    await phone.solve()
    await expect(phone.button("next.hand")).to_be_visible()
    await end_match(phone)
    await expect(phone.button("start.again")).to_be_in_viewport(ratio=1)


async def test_players_wait_for_a_queued_game_without_a_start_button(devices, bots):
    host, al = await room_of(bots, NAMES[:1])
    phone = await phone_of(devices, al)
    await order(host, "start")
    await order(host, "queue", games=[{"mode": "first"}])
    await order(host, "end")
    await expect(phone.page.locator(".next-game [role=timer]")).to_be_in_viewport()
    await expect(phone.page.locator(".next-game")).not_to_have_css("background-color", CLEAR)
    await expect(phone.page.locator(".onward :is(button, .pulse)")).to_have_count(0)
