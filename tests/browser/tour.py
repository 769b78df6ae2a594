"""A walk through every screen of the client, for checks that must hold on all of them."""

import re
from functools import partial

from playwright.async_api import expect

from tests.browser.matches import end_match, order
from tests.browser.relay import Relay
from tests.support.bots import STEPWISE

LONG_NAME = "Maximiliana Wolkenstein"
HANDS = [[3, 3, 8, 8], [4, 6, 7, 8]]


async def tour(devices, bots, server, look, **device):
    """Awaits `look(name, tab)` on each screen, on devices of one kind."""
    new_tab = partial(devices.blank, **device)

    async def at(name, tab, selector):
        await expect(tab.page.locator(selector).first).to_be_visible()
        await look(name, tab)

    await _pages(await new_tab(), at)
    await _coach(await new_tab(), at)
    await _solo(await new_tab(), at)
    await _match(await new_tab(), await new_tab(), bots, at)
    await _level_field(await new_tab(), await new_tab(), bots, at)
    await _computer(await new_tab(), at)
    async with Relay(server.port, upgrades=False) as relay:
        await at("blocked", await (await new_tab(url=relay.url)).go("#/solo"), ".banner")


async def _pages(tab, at):
    await at("home", await tab.go(), ".hero")
    await at("help", await tab.go("#/help"), ".keys")
    await tab.press("menu")
    await at("preferences", tab, ".panel select")
    await at("worksheet", await tab.go("#/worksheet"), ".sheet li")
    await tab.go("#/solver")
    await tab.field("solver.cards").fill("4 6 7 8")
    await tab.unfold("rules.house")
    await tab.press("solver.solve")
    await at("solver", tab, ".solutions")
    await at("sprint-length", await tab.go("#/sprint"), ".narrow .primary")
    await at("new-room", await tab.go("#/create/friends"), ".door input")
    await tab.go("#/create/party")
    await tab.pick_game("game.night")
    await at("party", tab, ".tiles")
    await at("class", await tab.go("#/create/class"), ".narrow .primary")
    await tab.press("create")
    await at("lesson-tab", tab, ".tiles")
    await tab.show("reports")
    await at("no-reports", tab, ".empty")
    await tab.show("settings", "host.room")
    await at("games", tab, ".games")
    await tab.unfold("set.more")
    await tab.field("own.label").fill("4 6 7 8\n1 1 1 1\n10 10 4 x")
    await at("create", tab, ".own-hands li")
    await at("no-room", await tab.go("#ZZZZZZ"), ".notice .code-form")


async def _coach(tab, at):
    await at("path", await tab.go("#/lessons"), ".path")
    await at("watch", await tab.go("#/lessons/halves"), ".watched-hand")
    await tab.press("coach.myTurn")
    await at("finish", tab, ".finishing")
    await at("moved-notebook", await tab.go("#/lessons/move?book=cut"), ".notice")


async def _solo(tab, at):
    await at("lesson", await tab.go("#/learn"), ".lit")
    await tab.press("lesson.skip")
    await at("solo", tab, ".solo-bar")
    await tab.press("tool.giveUp")
    await at("solo-result", tab, ".solution")
    await tab.hit(tab.page.locator(".worked .row button").last)
    await at("practice", tab, ".figures")
    await tab.go("#/hand/2-13-3-11-7?ops=%2B-*%2F%5E%25&target=36")
    await tab.shows_cards(2, 13, 3, 11, 7)
    await tab.type((0, "^", 1), (1, "/", 2))
    await at("five-cards", tab, ".fraction")
    await tab.page.keyboard.press("t")
    await at("typing", tab, ".typing")
    await tab.press("typed.stop")


async def _match(host, pupil, bots, at):
    settings = {"mode": "everyone", "teams": 2, "pick_teams": True, "hints": "free"}
    settings |= {**STEPWISE, "countdown_seconds": 1, "hands": HANDS, "round_seconds": 600}
    founder = await bots.create("Ms Okafor", **settings)
    await host.go(f"#{founder.room}/host/{founder.token}")
    await at("door", await pupil.go(f"#{founder.room}"), ".door input")
    await pupil.join_as(LONG_NAME)
    rivals = [await bots.join(founder.room, name) for name in ("李明", "Al", "O'Neil, Jr.")]
    await at("lobby", pupil, ".chips li >> nth=4")
    await at("host-lobby", host, ".invite")
    await host.show("settings")
    await at("settings", host, ".choices")
    await host.show("projector")
    await at("projector-lobby", host, ".wall .chips li")

    await host.press("start")
    await pupil.shows_cards(*HANDS[0])
    deals = [await rival.expect("deal") for rival in rivals]
    await pupil.press("tool.hint")
    await at("race", pupil, ".lit")
    await at("projector-race", host, ".wall-race")
    await host.press("host.pause")
    await at("paused", pupil, ".back.card")
    await host.press("host.resume")
    await pupil.shows_cards(*HANDS[0])
    await pupil.type((0, "+", 1))
    await at("dead-end", pupil, ".status.bad")
    for rival, deal in zip(rivals, deals, strict=True):
        await rival.submit(deal)
    await host.press("host.skip")
    await at("result", pupil, ".ranking")
    await at("projector-result", host, ".wall-reveal")

    await host.press("wall.leave")
    await host.press("next.hand")
    await pupil.solve(2)
    await at("solved", pupil, ".solved")
    await host.show("players")
    await host.hit(host.page.locator(".seat", has_text=LONG_NAME))
    await host.unfold("home.more")
    await host.press("seat.ban")
    await at("players", host, ".confirm")
    await host.show("room")
    await at("host-race", host, "button.card")
    await host.solve()
    await host.open_host_menu()
    await at("host-menu", host, ".host-actions button")
    await host.press("host.skip")
    await host.press("next.standings")
    await at("standings", pupil, ".next-match")
    await pupil.unfold("finish.more")
    await pupil.unfold("recap.answer")
    await pupil.unfold("all.teams")  # last, as what it fetches moves all that is below it
    await at("standings-unfolded", pupil, ".members")
    await pupil.unfold("finish.more")
    await pupil.press("lobby.open")
    await at("second-lobby", pupil, ".lobby")
    await pupil.press("lobby.lastResult")
    await pupil.hit(pupil.page.locator(".next-match + button"))
    await at("missed-hand", pupil, "button.card")
    await host.show("projector")
    await at("podium", host, ".wall-podium")
    await host.press("wall.leave")
    await at("host-ending", host, ".podium")
    await host.press("lobby.change")
    await at("console-second-lobby", host, ".tiles")
    await rivals[1].drop()
    await host.show("players")
    await host.hit(host.page.locator(".away .seat"))
    await host.press("seat.reissue")
    await at("let-back-in", host, ".way-back")
    await host.press("seat.remove")
    await host.show("projector")
    await at("projector-second-lobby", host, ".wall-lobby")
    await host.press("wall.leave")
    await host.show("reports")
    await expect(host.page.locator(".removed")).to_be_visible()
    await host.unfold("report.allTime")
    await at("report", host, ".answers")

    await host.show("settings", "host.room")
    await host.field("occasion").select_option(index=1)
    await expect(host.button("tab.pupils")).to_be_visible()
    await host.show("players")
    rows = [
        "Year 6",
        "Name,Team",
        "Ana,Oak",
        "Bo,Elm",
        f"{LONG_NAME},Oak",
        "a@b.org,Elm",
        "Chidi,Elm",
    ]
    await host.field("list.label").fill("\n".join(rows))
    await host.unfold("merge.title")
    await at("class list", host, ".list-preview")
    await host.press("list.save")
    await expect(host.page.locator(".class-list .row [role=status]")).to_contain_text("4")
    newcomer = await pupil.new_tab()
    await at("home-with-rooms", newcomer, ".kept")
    await at("class-list", await newcomer.go(f"#{founder.room}"), ".names")
    await host.show("room")
    await host.press("start")
    await host.cards()
    await host.open_host_menu()
    await host.press("host.pause")
    await at("countdown", pupil, ".countdown, .back.card")
    await host.open_host_menu()
    await host.show("settings", "setup.links")
    await host.press("setup.delete")
    await host.press("yes")
    await at("gone", pupil, ".notice")


async def _level_field(host, pupil, bots, at):
    settings = {**STEPWISE, "handicap": True, "hands": [HANDS[1]] * 3, "round_seconds": 600}
    founder = await bots.create(None, mode="first", occasion="party", **settings)
    ann, bo = [await bots.join(founder.room, name) for name in ("Ann", LONG_NAME)]
    await order(founder, "handicap", seat=bo.welcome["you"], handicap=10)
    await host.go(f"#{founder.room}/host/{founder.token}")
    await pupil.go(f"#{founder.room}/seat/{bo.token}")
    await host.show("players", "bot.title")
    await host.field("bot.level").select_option(index=1)
    await host.press("bot.add")
    await host.show("players")
    await host.hit(host.page.locator(".seat", has_text=LONG_NAME))
    await at("console-handicap", host, ".bots li")
    await at("lobby-handicap", pupil, ".chips .bot")
    await host.show("projector")
    await at("projector-handicap", host, ".chips .extra-time")

    await host.press("start")
    await at("race-handicap", pupil, ".rivals .extra-time")
    # Ten times Ann's time is what the pupil has, to be looked at and to answer.
    await expect(pupil.page.locator(".clock b")).to_have_text(re.compile("9:(5[0-6]|[0-4])"))
    await ann.submit(await ann.expect("deal"))
    await at("time-to-beat", pupil, ".news")
    await at("projector-lead", host, ".wall-done small")
    await pupil.solve()
    await at("result-handicap", pupil, ".corrected")
    await at("projector-corrected", host, ".wall-reveal")

    await host.press("next.hand")
    await pupil.cards(2)
    await pupil.type((3, "-", 2))
    await ann.submit(await ann.expect("deal", number=2))
    await expect(pupil.page.locator(".news")).to_be_visible()
    await at("unfinished", pupil, ".play-head .quiet")

    await host.press("wall.leave")
    await host.press("host.end")
    await host.press("yes")
    await host.show("settings")
    await host.pick_game("game.lesson")
    await host.press("setup.save")
    await expect(host.page.locator(".toast")).to_be_visible()
    await host.show("projector")
    await host.press("start")
    await pupil.cards(1)
    await pupil.type((3, "-", 2), (0, "*", 1), (1, "*", 2))
    await at("answered", pupil, ".tools .primary")
    await pupil.press("another.look")
    await pupil.type((0, "+", 1), (1, "-", 2), (2, "*", 3))
    await pupil.shows_cards(*HANDS[1])
    await at("another-way", pupil, ".status.good")
    await host.press("host.skip")
    await at("result-another-way", pupil, ".praise")
    await at("projector-another-way", host, ".explorers")


async def _computer(tab, at):
    await at("computer", await tab.go("#/computer"), ".rivals .bot")
    await tab.solve()
    await at("computer-result", tab, ".solution")
    await end_match(tab)
    await at("computer-rematch", tab, ".levels")
