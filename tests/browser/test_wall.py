"""A lesson with only a projector."""

import pytest
from playwright.async_api import expect

from tests.browser.matches import HAND, order, room_of, wall_of
from tests.browser.tour_wall import METHOD

pytestmark = pytest.mark.browser


def scores(tab):
    return tab.page.locator(".led-scores b")


def steps(tab):
    return tab.page.locator(".led-board .step")


async def test_she_starts_alone_works_a_method_and_awards_points(devices, bots):
    host = await devices.open("#/create/class")
    await host.make_room()
    await host.unfold("host.room")
    await host.field("name.room").fill("5A <b>")
    await host.pick_game("mode.wall")
    await host.page.get_by_label("Name of team 2").fill("Window side")
    await host.unfold("set.more")
    for idle in ("handicap", "round_seconds"):
        await expect(host.field(f"set.{idle}")).to_have_count(0)
    await host.field("set.countdown_seconds").fill("0")
    await host.field("own.label").fill("4 6 7 8")
    await host.sees("1 hand will be dealt")
    await host.save_settings()
    watcher = await bots.watch(await host.room_code())
    await host.show("projector")
    await host.sees("5A <b>")
    await expect(host.page.locator("main")).not_to_contain_text("Waiting")
    await host.press("start")

    await host.shows_cards(*HAND)
    await host.tap((0, "+", 1))
    await host.page.keyboard.press("Escape")
    await host.press("tool.restart")
    await host.type(*METHOD[:2])
    await watcher.shown("mode", where=lambda part: len(part.get("worked", ())) == 2)
    await host.page.reload()
    await expect(steps(host)).to_have_text(["8−7=1", "4×6=24"])
    await host.tap(METHOD[2])
    await expect(host.status).to_have_text("That makes 24!")
    await host.page.keyboard.press("z")
    await host.shows_cards(24, 1)
    for absent in ("finished", "30 s", "Pause"):
        await expect(host.page.locator("main")).not_to_contain_text(absent)

    give = host.button("led.give", team="Window side")
    await give.dblclick()
    await host.press("led.give", team="Foxes")
    await expect(scores(host)).to_have_text(["1", "1"])
    await host.press("host.showSolution")
    await expect(host.heading).to_have_text("Here is one way.")
    await host.press("led.take", team="Foxes")
    await expect(scores(host)).to_have_text(["0", "1"])
    await host.press("next.standings")
    await expect(host.heading).to_have_text("Window side wins!")


async def test_a_phone_joins_in_and_the_projectors_window_follows_the_console(devices, bots):
    (founder,) = await room_of(bots, [], 2, mode="wall", teams=2, team_names=["5A", "5B"])
    host = await devices.take_over(founder)
    window = await host.new_tab(f"#{founder.room}/projector/{founder.welcome['projector']}")
    await host.page.bring_to_front()
    pupil = await devices.join(founder.room, "Al")
    await host.press("start")
    await host.press("led.give", team="5B")
    await host.tap(METHOD[0])
    await expect(steps(window)).to_have_text(["8−7=1"])
    await expect(window.page.locator(".led-board button, .led-scores button")).to_have_count(0)
    await pupil.solve()
    await window.sees("1 of 1 finished")
    await expect(pupil.page.get_by_role("timer")).to_have_count(0)
    await host.press("host.showSolution")
    await host.press("next.hand")
    await pupil.cards(2)
    await expect(steps(window)).to_have_count(0)
    await expect(scores(window)).to_have_text(["5", "1"])
    await host.press("host.end")
    await host.press("yes")
    await expect(pupil.heading).to_have_text("5A wins!")

    await host.show("settings")
    await host.page.get_by_label("Name of team 1").fill("Owls")
    await host.pick_game("mode.everyone")
    await host.press("setup.save")
    await pupil.sees("Owls")
    await expect(pupil.heading).to_have_text("5A wins!")
    await expect(pupil.page.locator(".teams bdi")).to_have_text(["5A", "5B"])


async def test_an_endless_lesson_with_no_teams_ends_well_and_leaves_for_a_timed_game(devices, bots):
    founder = await bots.create(None, mode="wall", rounds=None, countdown_seconds=0)
    wall = await wall_of(devices, founder)
    await order(founder, "start")
    await expect(wall.page.locator(".card")).to_have_count(4)
    host = await devices.take_over(founder)
    await host.show("projector")
    await host.press("host.end")
    await host.press("yes")
    await expect(wall.heading).to_have_text("Well played, everybody!")
    await host.press("wall.leave")
    await host.show("settings")
    await host.pick_game("mode.first")
    await host.press("setup.save")
    await wall.sees("First wins · 10 hands")
