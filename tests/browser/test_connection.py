"""Reloads, sleep, lost messages and broken networks."""

import pytest
from playwright.async_api import expect

from tests.browser.devices import PHONE
from tests.browser.relay import Relay
from tests.support.bots import STEPWISE, Bots, merges_for

pytestmark = pytest.mark.browser

HANDS = [[4, 6, 7, 8], [1, 2, 3, 4], [6, 6, 6, 6]]


async def test_reload_in_every_phase_keeps_seat_score_and_board(devices, bots):
    settings = {**STEPWISE, "countdown_seconds": 2}
    host = await bots.create(None, mode="everyone", hands=HANDS, **settings)
    al = await devices.join(host.room, "Al")
    await al.page.reload()
    await expect(al.heading).to_have_text("You’re in, Al!")

    await host.send("start")
    await host.send("pause")
    await al.sees("The game is paused.")
    await al.page.reload()
    await expect(al.page.locator(".countdown")).to_be_visible()
    await host.send("pause", paused=False)

    await al.tap((3, "-", 2), (0, "*", 1))
    await al.page.reload()
    await al.shows_cards(24, 1)
    await al.hit(al.page.locator("button.card").nth(1))
    await al.press("op.*")
    await al.page.locator("button.card").nth(2).dblclick()
    await al.sees("+5 points.")
    await al.page.reload()
    await expect(al.heading).to_have_text("You were first!")

    await host.send("next")
    await expect(al.page.locator(".score b")).to_have_text("5")
    seats = await host.shown("roster", where=lambda m: m["seats"] and m["seats"][0].get("score"))
    assert [(seat["name"], seat["score"]) for seat in seats["seats"]] == [("Al", 5)]


async def test_closed_tab_gets_its_seat_back_in_a_locked_room(devices, bots):
    host = await bots.create(None, hands=HANDS, **STEPWISE)
    al = await devices.join(host.room, "Al")
    await host.send("configure", settings={"locked": True})
    await host.send("start")
    await al.solve()
    await al.sees("You were first!")
    again = await al.new_tab()
    await al.page.close()

    await again.field("invite.code").fill(host.room)
    await again.press("join")
    await again.sees("locked to newcomers")
    await again.press("join.itIs", name="Al")
    await host.send("next")
    await again.shows_cards(*HANDS[1])
    await expect(again.page.locator(".score b")).to_have_text("1")


async def test_phone_that_slept_two_rounds_wakes_to_the_current_hand(devices, bots, server):
    host = await bots.create("Bo", hands=HANDS, **STEPWISE)
    async with Relay(server.port) as network:
        al = await devices.blank(PHONE, url=network.url)
        await al.page.clock.install()
        await (await al.go(f"#{host.room}")).join_as("Al")
        await al.sees("You’re in")
        await host.send("start")
        await al.tap((0, "+", 1))
        network.go_silent()
        for number in (1, 2):
            await host.submit(await host.expect("deal", number=number))
            await host.expect("result", number=number)
            await host.send("next")
        await host.expect("deal", number=3)
        await al.shows_cards(10, 7, 8)
        await al.page.clock.fast_forward(90_000)
        await al.shows_cards(*HANDS[2])


async def test_answer_lost_on_a_dead_link_is_sent_again_after_resume(devices, bots, server):
    host = await bots.create(None, hands=HANDS, **STEPWISE)
    async with Relay(server.port) as network:
        al = await devices.blank(PHONE, url=network.url)
        await al.page.clock.install()
        await (await al.go(f"#{host.room}")).join_as("Al")
        await al.sees("You’re in")
        await host.send("start")
        await al.cards()
        network.go_silent()
        await al.tap(*merges_for(HANDS[0]))
        await expect(al.status).to_contain_text("Sending your answer")
        assert host.all_of("result") == []
        # Nobody closes this socket: only the missed heartbeats can tell.
        await al.page.clock.run_for(12_000)
        await expect(al.announcer).to_contain_text("Reconnecting")
        assert (await host.expect("result"))["winner_name"] == "Al"
        await expect(al.heading).to_have_text("You were first!")
        await expect(al.banner).to_have_count(0)


@pytest.mark.redis
@pytest.mark.posix
async def test_page_says_that_it_waits_for_the_store_and_for_a_restart(
    devices, start_redis, start_server
):
    redis = start_redis()
    server = start_server(redis_url=redis.url)
    async with Bots(server.ws_url) as bots:
        host = await bots.create(None, hands=HANDS, **STEPWISE)
        al = await devices.join(host.room, "Al", url=server.url)
        await host.send("start")
        await al.cards()
        with redis.killed():
            await al.solve()
            await expect(al.banner).to_contain_text("The game is waiting")
            await expect(al.status).to_contain_text("Sending your answer")
        await expect(al.heading).to_have_text("You were first!")
        await expect(al.banner).to_have_count(0)

        with server.killed():
            await expect(al.banner).to_contain_text("Reconnecting")
        await (await bots.resume(host)).send("next")
        await al.shows_cards(*HANDS[1])
        await expect(al.page.locator(".score b")).to_have_text("1")


async def test_proxy_that_drops_the_upgrade_is_named_and_can_be_mended(devices, server):
    async with Relay(server.port, upgrades=False) as proxy:
        tab = await devices.open("#/hand/4-6-7-8", url=proxy.url)
        await expect(tab.banner).to_contain_text("let the proxy pass the Upgrade header")
        await expect(tab.heading).to_have_text("No connection")
        proxy.upgrades = True
        await tab.shows_cards(4, 6, 7, 8)


async def test_page_under_a_sub_path_never_leaves_it(devices, bots, server):
    founder = await bots.create("Al", rounds=1, **STEPWISE)
    async with Relay(server.port, prefix="/games/24/") as proxy:
        host = await devices.take_over(founder, url=proxy.url)
        await host.press("start")
        await host.solve()
        await host.press("next.standings")
        await host.show("reports")
        async with host.page.expect_download():
            await host.page.get_by_role("button", name="CSV").click()
    assert [path for path in proxy.paths if not path.startswith("/games/24/")] == []
    assert [path for path in proxy.paths if founder.token in path] == []


async def test_slow_link_shows_a_sign_and_a_new_build_offers_a_reload(devices, bots, server):
    host = await bots.create(None)
    async with Relay(server.port) as network:
        al = await devices.join(host.room, "Al", url=network.url)
        await expect(al.banner).to_have_count(0)
        await al.page.evaluate("document.documentElement.dataset.build = 'older'")
        network.round_trip = 0.6
        network.cut()
        await expect(al.banner).to_contain_text("race24 has been updated")
        await expect(al.page.locator(".poor")).to_have_text("Poor connection")


async def test_seat_opened_elsewhere_stays_there_until_it_is_asked_back(devices, bots):
    host = await bots.create(None)
    first = await devices.blank()
    sockets = []
    first.page.on("websocket", lambda socket: sockets.append(socket))
    await first.page.clock.install()
    await (await first.go(f"#{host.room}")).join_as("Al")
    second = await first.new_tab(f"#{host.room}")
    await second.press("join.continueAs", name="Al")
    await expect(first.heading).to_have_text("You are playing somewhere else")
    await first.page.clock.run_for(10_000)
    assert len(sockets) == 1
    await first.press("ending.resume")
    await expect(first.heading).to_have_text("You’re in, Al!")
    await expect(second.heading).to_have_text("You are playing somewhere else")


async def test_host_who_never_returns_does_not_strand_the_room(devices, bots):
    founder = await bots.create("Hal", hands=HANDS, **STEPWISE)
    al = await devices.join(founder.room, "Al")
    host = await devices.take_over(founder)
    assert host.page.url.endswith(f"#{founder.room}")
    await host.press("start")
    await host.cards()
    await host.page.reload()
    await host.press("host.pause")
    await al.sees("The game is paused.")
    await expect(al.button("host.resume")).to_have_count(0)
    await host.page.close()
    await al.button("host.resume").tap(timeout=60_000)
    await al.solve()
    await al.press("next.hand")
    await al.shows_cards(*HANDS[1])
    await expect(al.page.locator(".hosting")).to_have_count(0)
