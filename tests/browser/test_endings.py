"""Results and standings name the right people, and say why."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.matches import order, phone_of, play, play_hand, room_of, wall_of

pytestmark = pytest.mark.browser

CLASS = [f"Pupil {number}" for number in range(1, 13)]


async def test_banned_champion_leaves_no_name_on_the_wall_or_the_console(devices, bots):
    host, rude, al, *_ = await room_of(bots, ["Rude", "Al", "Bo", "Cy"])
    await play(host, [rude, al])
    wall = await wall_of(devices, host)
    await order(host, "remove", seat=rude.id, ban=True)
    teacher = await devices.take_over(host)
    for names in (wall.page.locator(".wall-podium .name"), teacher.page.locator(".stage .name")):
        await expect(names).to_have_text(["Former player", "Al"])


async def test_friend_with_no_points_is_not_on_the_podium(devices, bots):
    host, al, bo = await room_of(bots, ["Al", "Bo"], mode="first")
    await play(host, [al])
    phone = await phone_of(devices, bo)
    await expect(phone.page.locator(".podium .name")).to_have_text(["Al"])
    await phone.sees("You took on a hand")

    wall = await wall_of(devices, host)
    await play(host, [])
    for tab in (phone, wall):
        await expect(tab.heading).to_have_text("The match is over.")
        await expect(tab.page.locator(".podium, .wall-podium, .confetti, h1 .icon")).to_have_count(
            0
        )


async def test_level_teams_draw_and_an_empty_team_is_not_listed(devices, bots):
    host, al, bo = await room_of(bots, ["Al", "Bo"], hands=2, teams=3)
    await play(host, [al, bo], [bo, al])
    wall = await wall_of(devices, host)
    await expect(wall.heading).to_have_text("A draw: Foxes, Whales!")
    await expect(wall.page.locator(".teams .place-number")).to_have_text(["1", "1"])
    teacher = await devices.take_over(host)
    await teacher.press("host.seeReport")
    await expect(teacher.page.locator(".report")).to_contain_text("A draw: Foxes, Whales!")


async def test_close_teams_show_the_decimals_that_part_them(devices, bots):
    host, fox, whale, *_ = await room_of(bots, CLASS[:7], teams=2)
    await play(host, [fox, whale])
    phone = await phone_of(devices, fox)
    await expect(phone.page.locator(".teams b")).to_have_text(["1.33", "1.25"])
    await phone.unfold("finish.more")
    await phone.unfold("all.teams")
    await expect(phone.page.locator(".members").last.locator("li")).to_have_text(CLASS[1:7:2])


async def test_players_who_share_a_place_stand_on_level_steps(devices, bots):
    host, *players = await room_of(bots, CLASS[:4])
    await play(host, players)
    wall = await wall_of(devices, host, alter={"place": 1})
    steps = wall.page.locator(".wall-podium div")
    await expect(steps).to_have_count(3)
    assert len({(await step.bounding_box())["height"] for step in await steps.all()}) == 1


async def test_last_pupil_hears_what_went_well_and_not_their_place(devices, bots):
    host, *pupils = await room_of(bots, CLASS)
    await order(host, "start")
    deal = await host.expect("deal")
    for pupil in pupils:
        await pupil.submit(deal)
    phone = await phone_of(devices, pupils[-1], alter={"low": True, "place": 12})
    await phone.sees("You have 2 points.")
    await expect(phone.page.locator(".ranking .you")).to_have_count(0)
    await order(host, "next")
    await expect(phone.page.locator(".praise")).to_contain_text("Your best time")
    await expect(phone.page.locator("main")).not_to_contain_text("Place")


async def test_class_without_a_projector_reads_the_places_that_the_teacher_allows(devices, bots):
    host, *pupils = await room_of(bots, CLASS)
    await play(host, pupils[:-1])
    phone = await phone_of(devices, pupils[0])
    await phone.unfold("finish.more")
    await phone.unfold("all.standings")
    await phone.sees("Their places are not shown.")
    teacher = await devices.take_over(host)
    await teacher.show("settings", "host.room")
    await teacher.field("ranking").select_option(label="Every place")
    await expect(phone.page.locator(".everybody li")).to_have_count(12)


async def test_final_is_on_every_wall_and_explains_why_fewer_points_won(devices, bots):
    host, al, bo, cy = await room_of(bots, ["Al", "Bo", "Cy"], hands=6, mode="tables")
    await play(host, [al, cy], [al, cy], [al, cy, bo])
    watcher = await devices.open(f"#{host.room}/watch")
    await watcher.sees("Final · Hand 1 of 3")
    await expect(watcher.page.locator(".finalist .name")).to_have_text(["Al", "Bo", "Cy"])
    for _ in range(3):
        await play_hand(host, [bo, al])
    await expect(watcher.heading).to_have_text("Bo wins the match!")
    await expect(watcher.page.locator(".wall-podium li")).to_contain_text(
        ["15 in the final", "12 in the final"]
    )
    await watcher.sees("The final decided the medals.")


async def test_player_sees_the_match_clock_and_never_a_dead_one(devices, bots):
    timed = {"hands": None, "minutes": 5, "countdown_seconds": 0}
    for mode, alter, words in [
        ("everyone", None, re.compile(r"Match [45]:\d\d")),
        ("tables", {"match_ends_at": 0}, "Last hands"),
    ]:
        host = await bots.create(None, mode=mode, **timed)
        al = await phone_of(devices, await bots.join(host.room, "Al"), alter=alter)
        await order(host, "start")
        await expect(al.page.locator(".match-clock")).to_have_text(words)


async def test_a_few_friends_see_each_other_come_and_go_in_any_mode(devices, bots):
    host, al, bo = await room_of(bots, ["Al", "Bo"])
    await order(host, "start")
    rivals = (await phone_of(devices, al)).page.locator(".rivals .name")
    await expect(rivals).to_have_text(["Bo"])
    await bots.join(host.room, "Cy")
    await bo.drop()
    await expect(rivals).to_have_text(["Cy"])


async def test_list_of_other_ways_says_when_it_is_only_some_of_them(devices, bots):
    host = await bots.create(None, hands=[[1, 2, 3, 4, 6]], cards=5, countdown_seconds=0)
    al = await devices.join(host.room, "Al")
    await order(host, "start")
    await order(host, "skip")
    await expect(al.page.locator(".ways summary")).to_have_text(re.compile(r"12 of \d+ other ways"))
    await expect(al.page.locator(".ways li")).to_have_count(12)
