"""The lobby comes back after a match, and the match keeps its own facts."""

import pytest
from playwright.async_api import expect

from tests.browser.matches import HAND, order, phone_of, play, play_hand, room_of, wall_of

pytestmark = pytest.mark.browser


async def test_next_lesson_opens_on_a_lobby_with_the_last_result_one_tap_away(devices, bots):
    host, al, _ = await room_of(bots, ["Al", "Bo"])
    await play(host, [al])
    wall = await wall_of(devices, host)
    await expect(wall.page.locator(".confetti")).to_have_count(1)
    teacher = await devices.take_over(host)
    await teacher.press("lobby.change")
    await expect(teacher.heading).to_have_text("Invite players")
    await expect(teacher.button("start")).to_be_visible()
    await expect(wall.page.locator(".wall-invite .qr")).to_be_visible()
    await bots.join(host.room, "Cy")
    await expect(wall.page.locator(".chips li")).to_have_text(["Cy", "Bo", "Al"])
    await wall.sees("Everyone scores · 1 chosen hand")

    await wall.press("lobby.lastResult")
    await expect(wall.heading).to_have_text("Al wins the match!")
    await expect(wall.page.locator(".confetti")).to_have_count(0)
    await expect((await phone_of(devices, al)).heading).to_have_text("You’re in, Al!")


async def test_pupil_who_comes_after_the_match_is_welcomed_and_has_missed_nothing(devices, bots):
    host, al = await room_of(bots, ["Al"])
    await play(host, [al])
    cy = await devices.join(host.room, "Cy")
    await expect(cy.heading).to_have_text("You’re in, Cy!")
    await cy.sees("Not you?")
    await cy.press("lobby.lastResult")
    await expect(cy.heading).to_have_text("Al wins the match!")
    await expect(cy.page.locator(".recap")).to_have_count(0)


async def test_timer_takes_the_wall_to_the_lobby_and_leaves_a_reader_alone(devices, bots):
    host, al, bo = await room_of(bots, ["Al", "Bo"])
    reader = await phone_of(devices, bo, alter={"lobby_at": 200})
    wall = await wall_of(devices, host, alter={"lobby_at": 400})
    await play(host, [al])
    await expect(wall.button("lobby.lastResult")).to_be_visible()
    await bots.join(host.room, "Cy")
    await wall.sees("Cy")
    await reader.hit(reader.page.get_by_role("button", name="Try 1 hand again"))
    await reader.press("back")
    await expect(reader.heading).to_have_text("Al wins the match!")
    await reader.unfold("finish.more")
    await reader.press("lobby.open")
    await expect(reader.heading).to_have_text("You’re in, Bo!")
    await reader.press("lobby.lastResult")
    await expect(reader.heading).to_have_text("Al wins the match!")


async def test_host_on_a_phone_takes_the_result_down_for_everybody(devices, bots):
    friend = await bots.create("Bo", mode="everyone", hands=[HAND], countdown_seconds=0)
    await play(friend, [friend])
    watcher = await bots.watch(friend.room)
    bo = await phone_of(devices, friend)
    await bo.press("lobby.change")
    await expect(bo.heading).to_have_text("Invite players")
    await watcher.shown("finished", lobby_at=0)


async def test_old_standings_keep_their_team_and_target_and_hide_the_answers(devices, bots):
    host, al, bo = await room_of(bots, ["Al", "Bo"], hands=3, teams=2)
    await order(host, "start")
    await play_hand(host, [al])
    await play_hand(host, [])
    await play_hand(host, [al, bo])
    phone = await phone_of(devices, bo)
    await expect(phone.page.locator(".outcome")).to_contain_text(["Missed", "Skipped", "Solved"])
    await order(host, "configure", settings={"hands": None, "target": 36, "teams": 3})
    await order(host, "team", seat=bo.id, team=2)
    await expect(phone.page.locator(".next-match")).to_contain_text("Frogs")
    await expect(phone.page.locator(".next-match")).to_contain_text("3 teams")
    await expect(phone.page.locator(".played-for")).to_contain_text("Whales")
    await phone.unfold("finish.more")
    await expect(phone.page.locator("details .summary")).not_to_contain_text("36")

    answers = phone.page.locator(".recap .expression:visible")
    await expect(answers).to_have_count(1)
    await phone.hit(phone.page.locator(".recap summary").first)
    await expect(answers).to_have_count(2)
    await phone.hit(phone.page.get_by_role("button", name="Try 1 hand again"))
    await expect(phone.heading).to_contain_text("Make 24")


async def test_guests_learn_that_hands_need_fractions_and_when_they_may_start(devices, bots):
    host = await bots.create(None, mode="everyone", difficulty="fractions")
    al = await phone_of(devices, await bots.join(host.room, "Al"), alter={"start_at": 1500})
    await al.sees("10 hands · Needs a fraction")
    await host.drop()
    await al.sees("The host is away, so anybody can start.")
    await expect(al.button("start")).to_be_visible()


async def test_class_whose_teacher_is_away_is_told_that_it_must_wait(devices, bots):
    host, al = await room_of(bots, ["Al"])
    phone = await phone_of(devices, al)
    await host.drop()
    await phone.sees("only the host can start here")
    await expect(phone.button("start")).to_have_count(0)
