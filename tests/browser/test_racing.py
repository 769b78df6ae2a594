"""Matches, played in real browsers."""

import re

import pytest
from playwright.async_api import expect

from race24_solver import Rules
from tests.browser.devices import LAN_NAME, SMALL_PHONE
from tests.conftest import STORES
from tests.support.bots import STEPWISE, merges_for

pytestmark = pytest.mark.browser

HAND, OTHER_HAND = [4, 6, 7, 8], [1, 2, 3, 4]


async def host_friends(tab, name, fields, *, more=None):
    """Makes a room from the home page, and returns its code."""
    await tab.hit(tab.page.get_by_role("link", name="Friends"))
    await tab.make_room(name)
    for key, value in {"set.countdown_seconds": "0", **fields}.items():
        await tab.field(key).fill(value)
    if more:
        await more()
    await tab.save_settings()
    return await tab.room_code()


@pytest.mark.parametrize("store_kind", STORES)
async def test_two_friends_play_a_match_one_by_keys_and_one_by_taps(devices):
    al = await devices.open()
    code = await host_friends(al, "Al", {"set.rounds": "3"})
    bo = await devices.open("", SMALL_PHONE)
    await bo.field("invite.code").fill(f" {code[:3].lower()}-{code[3:]}")
    await bo.press("join")
    await bo.join_as("Bo")
    await al.sees("2 players")
    await al.press("start")

    for number, (winner, loser, name) in enumerate([(al, bo, "Al"), *[(bo, al, "Bo")] * 2], 1):
        assert await winner.cards(number) == await loser.cards(number)
        await winner.solve()
        await expect(winner.heading).to_have_text("You were first!")
        await expect(loser.heading).to_have_text(f"{name} was first!")
        await bo.press("next.ready")
        await al.sees("1 of 2 ready")
        await al.page.keyboard.press("n")

    await expect(bo.heading).to_have_text("You win the match!")
    await expect(al.heading).to_have_text("Bo wins the match!")
    await al.sees("You have 1 point. Place 2 of 2.")
    await al.press("start.again")
    await bo.cards(1)
    await expect(bo.page.locator(".score b")).to_have_text("0")


async def test_whole_match_on_small_phones_over_plain_http_with_a_copied_link(devices, server):
    lan_url = f"http://{LAN_NAME}:{server.port}/"
    al = await devices.open("", SMALL_PHONE, url=lan_url)
    assert await al.page.evaluate("isSecureContext") is False
    code = await host_friends(al, "Al", {"set.rounds": "1"})
    link = await al.copied("invite.copy")
    assert link == f"{lan_url}#{code}"
    bo = await (await devices.open("", SMALL_PHONE, url=link)).join_as("Bo")
    await al.press("start")

    for phone in (al, bo):
        await phone.cards()
        for control in await phone.page.locator(".play button:visible").all():
            await expect(control).to_be_in_viewport(ratio=1)
    await bo.solve()
    await expect(al.page.locator(".steps li")).to_have_count(3)
    await al.press("next.standings")
    await expect(al.heading).to_have_text("Bo wins the match!")
    await expect(bo.page.locator(".podium li").first).to_contain_text("Bo")


async def test_five_cards_race_to_36_with_a_power(devices):
    al = await devices.open()

    async def house_rules():
        await al.page.get_by_label("power").check()
        await al.field("own.label").fill("2 5 1 1 4")
        await al.sees("1 hand will be dealt.")

    code = await host_friends(al, "Al", {"set.cards": "5", "set.target": "36"}, more=house_rules)
    bo = await devices.join(code, "Bo")
    await al.press("start")
    await al.shows_cards(2, 5, 1, 1, 4)
    await al.type((0, "^", 1))
    await al.shows_cards(32, 1, 1, 4)
    await expect(bo.heading).to_contain_text("Make 36")
    await bo.tap((0, "^", 1), (1, "+", 4), (2, "*", 3), (3, "*", 4))
    await al.press("unfinished.result")
    await expect(al.heading).to_have_text("Bo was first!")
    await al.sees("2 ^ 5")


async def test_whole_round_refuses_eight_divided_by_three_and_says_why(devices, bots):
    host = await bots.create(None, whole=True, hands=[[8, 3, 1, 1]], **STEPWISE)
    al = await devices.join(host.room, "Al")
    await host.send("start")
    await al.tap((0, "/", 1))
    await expect(al.status).to_have_text("Whole numbers only: 8 ÷ 3 is a fraction.")
    await al.shows_cards(8, 3, 1, 1)
    await al.solve(rules=Rules(whole=True))
    await expect(al.heading).to_have_text("You were first!")


async def test_hand_that_nobody_solves_is_shown_on_every_screen_and_not_before(devices, bots):
    host = await bots.create(None, hands=[[3, 3, 8, 8]], **STEPWISE)
    al = await devices.join(host.room, "Al")
    wall = await devices.open(f"#{host.room}/projector/{host.welcome['projector']}")
    teacher = await devices.take_over(host)
    await teacher.press("start")
    await al.shows_cards(3, 3, 8, 8)
    await wall.sees("Make 24")
    await teacher.sees("0 of 1 finished")
    await expect(wall.button("host.skip")).to_have_count(0)
    for tab in (al, wall, teacher):
        await expect(tab.page.locator(".steps, .expression")).to_have_count(0)

    await teacher.press("host.skip")
    steps = ["8 divided by 3 is 8 over 3.", "3 minus 8 over 3 is 1 over 3."]
    for tab in (al, wall, teacher):
        await tab.sees("Nobody got this one.")
        shown = tab.page.locator(".steps li:visible > .unseen")
        await expect(shown).to_have_text([*steps, "8 divided by 1 over 3 is 24."])


async def test_a_card_says_what_made_it_in_a_way_that_cannot_be_misread(devices, bots):
    host = await bots.create(None, hands=[[3, 3, 8, 8]], **STEPWISE)
    al = await devices.join(host.room, "Al")
    await host.send("start")
    await al.tap((2, "/", 1), (3, "/", 1))
    await expect(al.page.locator("button.card:enabled .origin")).to_have_text(["", "8 ÷ (8/3)"])


async def test_two_tabs_of_one_browser_are_two_players(devices, bots):
    host = await bots.create(None, mode="everyone", hands=[HAND], **STEPWISE)
    al = await devices.join(host.room, "Al")
    sister = await al.new_tab(f"#{host.room}")
    await expect(sister.button("join.itIs", name="Al")).to_be_visible()
    await sister.join_as("Bea")
    rival = await bots.join(host.room, "Cy")  # A class's host is told only the front half.
    await host.send("start")
    await rival.send("sit_out", round=(await rival.expect("deal"))["round"])
    await sister.solve()
    await al.page.reload()
    await al.solve()
    times = (await rival.expect("result"))["times"]
    assert [entry["name"] for entry in times] == ["Bea", "Al"]


async def test_wrong_and_jumping_device_clock_changes_neither_countdown_nor_ranking(devices, bots):
    party = {"mode": "everyone", "occasion": "party", **STEPWISE}
    host = await bots.create(None, hands=[HAND], round_seconds=300, **party)
    bo = await bots.join(host.room, "Bo")
    al = await devices.blank()
    await al.page.add_init_script(
        "{ const now = Date.now; window.skew = -600000; Date.now = () => now() + skew; }"
    )
    await (await al.go(f"#{host.room}")).join_as("Al")
    await host.send("start")
    clock = al.page.locator(".clock b")
    await expect(clock).to_have_text(re.compile(r"5:00|4:[345]\d"))
    await al.page.evaluate("skew = 600000")
    await expect(clock).not_to_have_text(await clock.text_content())
    assert re.fullmatch(r"4:[345]\d", await clock.text_content())

    await al.solve()
    await al.sees("Correct!")
    await bo.submit(await bo.expect("deal"))
    times = (await host.expect("result"))["times"]
    assert [entry["name"] for entry in times] == ["Al", "Bo"]
    assert 0 < times[0]["ms"] < 60_000


async def test_rivals_show_as_cards_left_and_a_pause_hides_the_hand(devices, bots):
    host = await bots.create("Bo", hands=[HAND, OTHER_HAND], **STEPWISE)
    al = await devices.join(host.room, "Al")
    await host.send("start")
    await al.tap((0, "*", 1))
    await host.send("progress", round=1, merges=merges_for(HAND)[:2])
    await expect(al.page.get_by_role("img", name="2 cards left")).to_be_visible()

    await host.send("pause")
    await expect(al.status).to_have_text("The game is paused.")
    await expect(al.page.locator(".card .value")).to_have_count(0)
    await al.page.keyboard.press("z")
    await host.send("pause", paused=False)
    await al.shows_cards(24, 7, 8)

    await al.page.keyboard.press("h")
    await expect(al.status).to_have_text(re.compile(r"A hint unlocks in \d+ s"))
    await al.press("tool.sitOut")
    await expect(al.status).to_have_text("Press again to sit this hand out.")
    await al.press("tool.sure")
    await expect(al.status).to_contain_text("sitting this one out")


async def test_with_the_buzzer_only_a_claim_moves_the_cards(devices, bots):
    host = await bots.create("Hal", buzzer=True, hands=[[4, 6, 7, 8]], **STEPWISE)
    al = await devices.join(host.room, "Al", SMALL_PHONE)
    await host.send("start")
    deal = await host.expect("deal")
    await host.send("buzz", round=deal["round"])
    await host.expect("buzzed", seat=host.id)
    await expect(al.status).to_have_text(al.say("buzzer.taken"))
    await host.send("progress", round=deal["round"], merges=[[0, "/", 2]])
    await host.expect("buzzed", seat=None)
    await expect(al.status).to_have_text(al.say("buzzer.think"))
    await al.type((0, "*", 1))
    await al.shows_cards(4, 6, 7, 8)
    assert await al.overflow() == []
    await al.press("buzzer.claim")
    await expect(al.page.locator(".claim-clock")).to_be_visible()
    await al.type((0, "*", 1))
    await expect(al.page.locator(".claim-clock")).to_have_text(re.compile(r"^1\d"))
    await al.page.reload()
    await al.shows_cards(24, 7, 8)
    await al.tap((3, "-", 2), (1, "*", 2))
    assert (await host.expect("result"))["winner_name"] == "Al"
