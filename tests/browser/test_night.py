"""A night of games, with Knockout and the stage of a final."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.browser.devices import PHONE, SMALL_PHONE
from tests.browser.matches import order, phone_of, play, play_hand, room_of, wall_of
from tests.browser.tour_night import close_hand
from tests.support.bots import Bots, merges_for

pytestmark = pytest.mark.browser


async def enqueue(console, game):
    await console.press("queue.pick")
    await console.pick_game(game)
    await console.press("queue.add")
    await expect(console.button("queue.pick")).to_be_visible()


async def test_a_night_of_two_matches_with_twenty_players_a_tv_and_a_watcher(devices, bots):
    host, *rest = await room_of(bots, [f"Bot {n}" for n in range(18)])
    console, ann, bo, tv, watcher = await asyncio.gather(
        devices.take_over(host),
        devices.join(host.room, "Ann"),
        devices.join(host.room, "Bo"),
        devices.open(f"#{host.room}/projector/{host.welcome['projector']}"),
        devices.open(f"#{host.room}/watch", PHONE),
    )
    await console.show("settings", "queue.title")
    await enqueue(console, "mode.knockout")
    await console.page.close()
    host, rival = await bots.resume(host), rest[0]

    async def hand(*others):
        """Ann is first, and these follow."""
        deal = await host.expect("deal")
        await ann.cards()
        await ann.type(*merges_for(deal["cards"]))
        await expect(ann.page.locator(".cards.solved")).to_be_visible()
        await host.shown("track", round=deal["round"], solved=1)
        for bot in others:
            await bot.submit(deal)
        await close_hand(host, deal)
        return deal

    async def onward(deal):
        await order(host, "next", round=deal["round"])

    await order(host, "start")
    await onward(await hand(rival))
    await tv.sees("Ann wins the match!")
    await tv.sees("Up next: Knockout")

    await order(host, "start")
    await bo.sees("Warm-up: nobody goes out")
    await play_hand(host, [rival])
    await bo.sees("20 left, 7 go out")
    deal = await hand(*rest[:12])
    await expect(ann.heading).to_have_text("You’re through!")
    await expect(bo.heading).to_have_text("You’re out")
    await expect(tv.page.locator(".went li")).to_have_count(7)
    await expect(tv.page.locator(".went")).to_contain_text("Bo")
    await watcher.sees("13 left")
    await onward(deal)

    await bo.page.reload()
    await bo.sees("Out: playing for the Last Laugh")
    await bo.solve()
    await tv.sees("0 of 13 finished")
    await watcher.sees("0 of 13 finished")
    await expect(watcher.page.locator(".wall-standings")).to_have_count(0)
    await close_hand(host, deal := await host.expect("deal"))
    await ann.sees("You’re through! A narrow escape")
    await onward(deal)
    for _ in (9, 6, 4, 3, 2):
        await onward(await hand(rival))

    deal = await host.expect("deal")
    await rival.send("progress", round=deal["round"], merges=merges_for(deal["cards"])[:1])
    for screen in (tv, watcher):
        await expect(screen.page.get_by_role("img", name="3 cards left")).to_be_visible()
    await rival.submit(deal)
    await expect(tv.page.locator(".finalist-time")).to_be_visible()
    await expect(tv.page.locator(".steps")).to_have_count(0)
    await close_hand(host, deal)
    await expect(tv.heading).to_contain_text("Bot 0 takes the hand!")
    await expect(tv.page.locator(".finalist", has_text="Ann")).to_contain_text("Not solved")
    await onward(deal)
    for title in ("You take the hand! 1", "You take the hand! 2", "You win the duel! 3"):
        deal = await hand(rival)
        await expect(ann.heading).to_contain_text(title)
        await expect(ann.page.locator(".own-outcome")).not_to_contain_text("points")
        for screen in (tv, watcher, ann):
            await expect(screen.page.locator(".finalist .steps")).to_have_count(2)
        await onward(deal)

    await expect(ann.heading).to_have_text("You win the match!")
    await expect(tv.page.locator(".step-1")).to_contain_text("3 wins")
    await expect(tv.page.locator(".prize")).to_contain_text("Bo")
    await expect(tv.page.locator(".why")).to_have_count(0)
    for screen in (tv, watcher, ann):
        await expect(screen.page.locator(".night li").first).to_contain_text("Ann")
        await expect(screen.page.locator(".night li b").first).to_have_text("20")


async def test_a_knockouts_podium_goes_by_who_lasted_and_not_by_who_scored(devices, bots):
    host, al, *_ = await room_of(bots, ["Al", "Bo", "Cy"], hands=9, mode="knockout")
    await play(host, [al], [al])
    phone = await phone_of(devices, al)
    await play_hand(host, [await bots.join(host.room, "Late")])
    await order(host, "end")
    await expect(phone.page.locator(".podium b")).to_have_text(["1", "2", "3"])
    await expect(phone.page.locator(".why")).to_have_text(phone.say("knockout.early"))


async def has_its_later_screens(tab):
    """Wait until the screens that follow a hand have been fetched, as help comes with them."""
    await tab.from_menu("help.title")
    await tab.sees(tab.say("help.goal"))
    await tab.press("back")


async def test_answers_sent_while_the_server_is_away_tie_on_every_screen(devices, start_server):
    server = start_server()
    devices.url = server.url
    async with Bots(server.ws_url) as bots:
        host, al, bo = await room_of(bots, ["Al", "Bo"], hands=9, mode="knockout")
        await play(host, [al, bo])
        tv, *phones = await asyncio.gather(
            wall_of(devices, host), *(phone_of(devices, bot, SMALL_PHONE) for bot in (al, bo))
        )
        # They came in mid-hand, and are still fetching the screens that follow it.
        await asyncio.gather(*(has_its_later_screens(phone) for phone in phones))
        with server.killed():
            await asyncio.gather(*(phone.solve() for phone in phones))
        # It may show for only a second, which `expect` could miss.
        says = "(text) => document.querySelector('.banner')?.textContent.includes(text)"
        await asyncio.gather(
            *(phone.page.wait_for_function(says, arg=phone.say("link.outage")) for phone in phones)
        )
        for screen in (tv, *phones):
            await expect(screen.heading).to_contain_text("A tie!")
            await expect(screen.page.locator(".tie")).to_be_in_viewport(ratio=1)
        await expect(tv.page.locator(".wall > footer")).to_be_in_viewport(ratio=1)
        for phone in phones:
            await expect(phone.page.locator(".own-outcome.scored")).to_be_visible()


async def test_a_crowded_lobby_fits_the_wall_and_leads_its_host_to_the_queue(devices, bots):
    host = await bots.create("Hal", mode="everyone", title="Friday", teams=4, handicap=True)
    await asyncio.gather(*(bots.join(host.room, f"A long name {n}") for n in range(24)))
    await order(host, "queue", games=[{"mode": "knockout", "teams": 0}])
    tv, phone = await asyncio.gather(wall_of(devices, host), phone_of(devices, host))
    await expect(tv.page.locator(".chips li")).to_have_count(25)
    await expect(tv.page.locator(".wall > footer")).to_be_in_viewport(ratio=1)
    await expect(tv.page.locator(".chips li").last).to_be_hidden()
    await phone.sees("Everyone scores, Knockout")
    await phone.press("tab.settings")
    await expect(phone.button("queue.pick")).to_be_visible()


async def test_the_host_edits_a_queue_whose_games_differ_from_todays(devices, bots):
    host, al = await room_of(bots, ["Al"], teams=2)
    console = await devices.take_over(host)
    await console.show("settings", "queue.title")
    for game in ("mode.knockout", "mode.first", "mode.tables"):
        await enqueue(console, game)
    await console.button("queue.remove", number=2, game="Knockout").dblclick()
    await console.sees("3 to come")
    await enqueue(console, "game.levelled")
    state = await al.shown(
        "room", where=lambda state: any(game["levelled"] for game in state.get("queue", []))
    )
    games = [(game["mode"], game["teams"], game["own_hands"]) for game in state["queue"]]
    assert games == [("first", 2, 0), ("tables", 0, 0), ("sprint", 2, 0)]
    await console.press("queue.clear")
    await expect(console.page.locator(".planner li")).to_have_count(1)


async def test_the_final_of_tables_keeps_its_last_points_back(devices, bots):
    host, al, *_ = await room_of(bots, ["Al", "Bo", "Cy"], hands=4, mode="tables")
    tv = await wall_of(devices, host)
    await order(host, "start")
    for _ in range(3):
        await play_hand(host, [al])
    await expect(tv.page.locator(".face-off .tally")).to_have_count(3)
    deal = await host.expect("deal")
    await al.submit(deal)
    await close_hand(host, deal)
    await expect(tv.heading).to_contain_text("Al takes the hand!")
    await expect(tv.page.locator(".tally")).to_have_count(0)


async def test_a_hidden_knockout_gives_numbers_and_tells_a_latecomer(devices, bots):
    names = ["Al", "Bo", "Cy"]
    host, al, bo, _ = await room_of(bots, names, hands=9, mode="knockout", hide_ranking=True)
    tv = await wall_of(devices, host)
    await order(host, "start")
    await play_hand(host, [al])
    late = await phone_of(devices, await bots.join(host.room, "Di"))
    await late.sees("Came late")
    deal = await host.expect("deal")
    for bot in (al, bo):
        await bot.submit(deal)
    await close_hand(host, deal)
    await expect(tv.heading).to_have_text("1 goes out")
    await expect(tv.page.locator(".gallery")).to_have_count(0)
    await order(host, "next", round=deal["round"])
    await tv.sees("The duel")


async def test_a_night_that_lists_three_games_plays_three(devices, bots):
    host, _ = await room_of(bots, ["Ann"], mode="first", reveal_seconds=0)
    console = await devices.take_over(host)
    tv = await bots.watch(host.room)
    await console.show("settings", "queue.title")
    for game in ("mode.knockout", "mode.everyone", "mode.tables"):
        await enqueue(console, game)
    await console.press("queue.remove", number=1, game="First wins")
    await expect(console.page.locator(".planner li")).to_have_count(3)
    modes = []
    await console.show("room")
    for _ in range(3):
        await console.hit(console.page.locator(".console > header").get_by_text("Start"))
        await console.press("host.end")
        await console.press("yes")
        modes.append((await tv.expect("finished"))["settings"]["mode"])
    assert (modes, tv.view["room"]["queue"]) == (["knockout", "everyone", "tables"], [])
