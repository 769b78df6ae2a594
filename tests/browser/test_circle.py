"""Friends who come back: at a new address, for a rematch, each day, and to a challenge."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.async_api import expect

from tests.browser.devices import LAN_NAME, PHONE
from tests.browser.matches import HAND, phone_of
from tests.support.bots import QUICK

pytestmark = pytest.mark.browser


async def series_of(tab, rows):
    await expect(tab.page.locator(".series li")).to_have_text([re.compile(row) for row in rows])


async def test_a_room_of_three_moves_to_a_new_address_and_all_keep_their_history(
    devices, bots, server
):
    founder = await bots.create("Hal", hands=[HAND], fair=False, **QUICK)
    hal = await phone_of(devices, founder)
    fay, gus = [await devices.join(founder.room, name) for name in ("Fay", "Gus")]
    await hal.press("start")
    await fay.solve()
    await fay.press("rematch.call")
    await hal.sees("Fay wants a rematch.")
    await hal.press("start.again")
    await gus.solve()
    await series_of(fay, ["Fay.*1$", "Gus.*you 1–1.*1$", "Hal.*you 1–0.*0$"])

    # To a browser another name is another site, where it has kept nothing.
    new_address = f"http://{LAN_NAME}:{server.port}/"
    for tab, name in ((fay, "Fay"), (gus, "Gus")):
        tab.url = new_address
        await tab.go(f"#{founder.room}")
        await tab.field("join.name").fill(name)
        await tab.press("join")
        await tab.press("knock")
        await expect(hal.page.locator(".knock")).to_contain_text(name)
        await hal.hit(hal.page.get_by_role("button", name="Let in"))
        await expect(tab.page.locator(".top .code")).to_be_visible()

    await hal.press("start.again")
    await fay.solve()
    await series_of(gus, ["Fay.*you 1–2.*2$", "Gus.*1$", "Hal.*you 1–0.*0$"])
    await gus.page.reload()
    await series_of(gus, ["Fay.*you 1–2.*2$", "Gus.*1$", "Hal.*you 1–0.*0$"])


async def test_a_knock_that_is_refused_or_given_up_leads_back_to_the_door(devices, bots):
    host = await bots.create("Hal")
    fay = await bots.join(host.room, "Fay")
    hal = await phone_of(devices, host)
    stranger = await devices.open(f"#{host.room}", PHONE)

    async def knock(name):
        await stranger.field("join.name").fill(name)
        await stranger.press("join")
        await stranger.sees(stranger.say("join.known", name=name))
        await stranger.press("knock")

    await knock("Hal")
    await stranger.sees(stranger.say("knock.nobody", name="Hal"))
    await stranger.press("back")
    await knock("Fay")
    await stranger.sees(stranger.say("knock.inUse", name="Fay"))
    await fay.drop()
    await expect(hal.page.locator(".knock")).to_be_visible()
    await stranger.press("cancel")
    await expect(hal.page.locator(".knock")).to_have_count(0)

    await knock("Fay")
    await expect(hal.page.locator(".knock")).to_be_visible()
    await hal.go()
    await stranger.page.reload()
    await stranger.sees(stranger.say("knock.away"))
    await hal.go(f"#{host.room}")
    await hal.press("knock.no")
    await stranger.sees(stranger.say("error.turned_away"))
    await stranger.join_as("Sam")
    await hal.sees("Sam")
    await expect(hal.page.locator(".knock")).to_have_count(0)


async def test_the_days_hands_give_a_table_and_a_result_with_no_spoiler(devices, bots):
    host = await bots.create("Hal")
    hal = await phone_of(devices, host)
    fay = await devices.join(host.room, "Fay")
    await hal.from_menu("daily.offer")
    await fay.hit(fay.page.locator(".homework-set button"))
    for number in range(1, 6):
        await fay.solve(number)
    await series_of(fay, ["^1.*Fay.*5/5$"])
    title, marks, link = (await fay.copied("result.copy")).splitlines()
    assert title.startswith("race24 · ")
    assert re.fullmatch(r"🟩{5} 5/5 · \d+\ss", marks)
    assert link.endswith(f"/#{host.room}")
    await fay.sees("New hands at 12:00")
    await hal.page.reload()
    await series_of(hal, ["^1.*Fay.*5/5$"])
    await hal.from_menu("daily.stop")
    await expect(fay.page.locator(".next-hands")).to_be_empty()

    await fay.go()
    await fay.page.clock.set_fixed_time(datetime.now(UTC) + timedelta(weeks=1))
    await fay.page.reload()
    await expect(fay.page.locator(".home > :first-child .kept")).to_contain_text("Fay")


async def test_a_solo_run_is_sent_as_a_challenge_and_raced_against_its_times(devices):
    sender = await devices.open("#/solo", PHONE)
    dealt = []
    for number in (1, 2):
        dealt.append(await sender.cards(number))
        await sender.solve(number)
        if number == 1:
            await sender.press("next.hand")
    await sender.press("challenge.send")
    await sender.field("join.name").fill("Sam")
    words, marks, link = (await sender.copied("invite.copy")).splitlines()
    assert ("2 of 2" in words, marks) == (True, "🟩🟩")

    route = link[link.index("#") :]
    times = re.search(r"times=(\d+)-(\d+)", route)
    friend = await devices.open(route[: times.end(1)], PHONE)
    await friend.cards(1)
    await expect(friend.page.locator(".ghost")).to_have_count(0)
    friend = await friend.new_tab(route.replace(times[0], "times=600000-1."))
    await expect(friend.heading).to_have_text("Sam challenges you")
    await friend.press("start")
    await expect(friend.page.locator(".ghost")).to_contain_text("to beat")
    await friend.page.reload()
    await expect(friend.page.locator(".ghost")).to_contain_text("to beat")
    for number, verdict in ((1, "Your hand!"), (2, "takes this one")):
        assert sorted(await friend.cards(number)) == sorted(dealt[number - 1])
        await friend.solve(number)
        await friend.sees(verdict)
        await friend.press("next.hand" if number == 1 else "recap.title")
    await friend.sees("A draw, 1–1.")
    await friend.press("challenge.answer")
    assert (await friend.copied("invite.copy")).startswith("I took the challenge: 1–1.")
