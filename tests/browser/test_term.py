"""The teacher's term: homework, progress, cards and certificates."""

import asyncio
import re
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.async_api import expect

from tests.browser.matches import HAND, order, phone_of, play, play_hand, room_of
from tests.browser.tour_term import invent_history, open_own_progress
from tests.live.test_sets import assign, begin, cards_of, listed_class, read, solve

pytestmark = pytest.mark.browser

ZONE = "America/Mexico_City"


async def count_prints(tab):
    await tab.page.evaluate("() => { window.printed = 0; window.print = () => window.printed++ }")


async def term_of(devices, founder, page="homework", **options):
    host = await devices.take_over(founder, **options)
    await count_prints(host)
    await host.show(page)
    return host


async def pages_on_paper(tab):
    """How many, on A4 and on Letter."""
    papers = [await tab.page.pdf(format=paper) for paper in ("A4", "Letter")]
    return [len(re.findall(rb"/Type /Page\b", paper)) for paper in papers]


async def press_twice(button):
    await button.evaluate("(button) => { button.click(); button.click() }")


async def test_homework_is_set_followed_printed_and_closed(devices, bots, server):
    founder, bo, ann = await room_of(bots, ["Bo", "Ann"], title="5A", occasion="class")
    host = await term_of(devices, founder, timezone_id=ZONE)
    await host.sees("Pupils cannot reach")
    await host.field("term.form.name").fill("<b>Week 1</b>")
    await host.field("set.rounds").fill("2")
    await press_twice(host.button("term.form.assign"))
    await expect(host.heading).to_have_text("<b>Week 1</b> 5A")
    (made,) = read(server, founder, "sets")["sets"]
    due = datetime.fromtimestamp(made["due_at"] / 1000, ZoneInfo(ZONE))
    assert (due.date(), due.hour) == (datetime.now(ZoneInfo(ZONE)).date() + timedelta(7), 23)
    assert (made["levelled"], made["count"]) == (True, 2), "the room's own list is not dealt"

    await host.press("back")
    await solve(ann, await solve(ann, await begin(ann, 1)))
    await bo.send("sit_out", round=(await begin(bo, 1))["round"])
    await bo.expect("result")
    await host.sees("2 of 2 started, 1 finished")
    await host.hit(host.page.locator(".set-list button"))
    cells = host.page.locator("tbody :is(th, td)")
    await expect(cells).to_have_text(
        ["Ann", "Finished", "2", "0", "0", "Bo", "1 of 2", "0", "0", "1"]
    )
    assert (await host.copied("term.set.copy")).endswith(f"#{founder.room}")

    await host.field("term.due.none").check()
    await host.press("term.set.reschedule")
    await host.sees("Levelled · No due date")
    await host.press("term.set.close")
    await host.press("yes")
    await host.sees("Closed")
    await host.press("term.set.print")
    await host.page.wait_for_function("() => printed === 1")
    assert await pages_on_paper(host) == [2, 2]


async def test_her_own_list_and_the_hands_missed_today_can_be_set(devices, bots, server):
    founder, ann, bo = await room_of(bots, ["Ann", "Bo"], occasion="class")
    await order(founder, "start")
    await bo.send("sit_out", round=(await bo.expect("deal"))["round"])
    await bo.expect("sat_out")
    await play_hand(founder, [ann])
    host = await term_of(devices, founder)
    await host.field("term.source.own").check()
    await host.press("term.form.assign")
    await host.sees(host.say("term.form.noHands"))
    await host.field("own.label").fill("3 3 8 8\n1 1 4 20")
    await host.sees("2 hands will be dealt")
    await host.press("term.form.assign")
    await expect(host.heading).to_have_text("Set 1")
    hands = read(server, founder, "sets/1")["hands"]
    assert [sorted(hand["cards"]) for hand in hands] == [[3, 3, 8, 8], [1, 1, 4, 20]]

    await host.press("back")
    await host.field("term.source.missed").check()
    await host.press("term.form.assign")
    await expect(host.heading).to_have_text("Set 2")
    assert [sorted(hand["cards"]) for hand in read(server, founder, "sets/2")["hands"]] == [HAND]


async def test_a_long_history_of_sets_is_short_until_searched(devices, bots):
    founder = await bots.create(None)
    for week in range(8):
        await order(founder, "close_set", set=await assign(founder, 1, title=f"Week {week}"))
    host = await term_of(devices, founder)
    names = host.page.locator(".closed-sets b")
    await expect(names).to_have_text([f"Week {week}" for week in (7, 6, 5, 4, 3)])
    await host.field("term.sets.search").fill("week 0")
    await expect(names).to_have_text(["Week 0"])

    await host.show("cards")
    await host.page.clock.set_system_time(datetime(2031, 3, 3, 12))
    await host.show("homework")
    await expect(host.field("term.due")).to_have_value("2031-03-10")


async def test_cards_are_made_printed_replaced_and_withdrawn(devices, bots, server):
    founder = await listed_class(bots, "Ann", "Bo")
    await assign(founder, 1)
    host = await term_of(devices, founder)
    await host.press("term.form.toCards")
    await host.page.reload()
    await host.sees("Make 2 cards")
    await host.sees(host.say("term.cards.locksOut"))
    assert server.get(f"api/rooms/{founder.room}").body.count(b'"cards":false') == 1
    await host.hit(host.page.get_by_role("button", name="Make 2 cards"))
    ann = host.page.get_by_role("group", name="Ann")
    await expect(ann).to_contain_text("Show code")
    await expect(host.page.locator("main .code")).to_have_count(0)

    held = asyncio.Queue()
    await host.page.route("**/api/qr.svg", held.put)
    await count_prints(host)
    await host.press("term.cards.printAll")
    first, second = await held.get(), await held.get()
    await first.continue_()
    await expect(host.page.locator(".qr[src]")).to_have_count(1)
    assert await host.page.evaluate("printed") == 0
    await second.continue_()
    await host.page.wait_for_function("() => printed === 1")
    codes = await host.page.locator(".secret").all_text_contents()
    links = {route.request.post_data for route in (first, second)}
    assert {link.split("#")[1] for link in links} == {f"{founder.room}/card/{c}" for c in codes}

    await host.press("back")
    await host.hit(ann.get_by_role("button", name="Replace"))
    await host.press("yes")
    await host.sees("Print the new card")
    stranger = await bots.connect()
    assert await stranger.refused("join", room=founder.room, card=codes[0]) == "bad_card"
    await stranger.enter("join", room=founder.room, card=codes[1])
    await host.press("term.cards.withdraw")
    await host.press("yes")
    await host.sees("Make 2 cards")


async def test_real_play_reaches_the_grid_the_export_and_the_pupil(devices, bots):
    founder, ann, bo = await room_of(bots, ["Ann", "Bo"], hands=2, title="5A")
    await play(founder, [ann, bo], [ann, bo])
    await ann.send("begin", set=await assign(founder, 1))
    await ann.submit(await ann.expect("deal", set=1))
    host = await term_of(devices, founder, "term", locale="es-MX", timezone_id=ZONE)
    await expect(host.page.locator(".week-grid td:last-child")).to_have_text(
        [re.compile(r"100\s?% de 3"), re.compile(r"100\s?% de 2")]
    )
    await host.sees(host.say("term.need.none"))
    async with (
        host.page.expect_download() as download,
        host.page.expect_request(re.compile(r"progress\.csv")) as request,
    ):
        await host.hit(host.page.get_by_role("button", name="CSV"))
    assert (await request.value).url.endswith(
        "zone=America%2FMexico_City%2C-06%3A00&language=es-MX"
    )
    assert (await download.value).suggested_filename == "race24-5A-trimestre.csv"

    phone = await phone_of(devices, bo)
    await open_own_progress(phone)
    await expect(phone.page.locator(".figures dd").first).to_have_text("2")


async def test_a_pupil_without_their_card_is_told_why_progress_is_shut(devices, bots):
    founder = await listed_class(bots, "Ann")
    phone = await phone_of(devices, await bots.join(founder.room, "Ann"))
    await cards_of(founder)
    await open_own_progress(phone)
    await phone.sees(phone.say("term.own.needsCard"))


async def test_a_pupils_page_is_one_sheet_and_sets_practice_once(devices, bots, server):
    founder, ann, bo = await room_of(bots, ["Ann", "Bolaji"], title="5A")
    # Spanish runs longest.
    host = await term_of(devices, founder, locale="es")
    for weeks, dots in ((1, 0), (2, 1), (40, 39)):
        await host.show("homework")
        await invent_history(host, {ann.id: "Ann", bo.id: "Bolaji"}, weeks)
        await host.show("term")
        await host.hit(host.page.locator(".pupil-link").first)
        await expect(host.page.locator(".pupil-page .need")).to_have_count(4)
        await expect(host.page.locator(".pace-chart circle")).to_have_count(dots)
        assert not re.search("NaN|Infinity|Bolaji", await host.page.content())
        if weeks < 40:
            await host.press("back")
    assert await host.page.title() == "Ann 5A · race24"
    assert await pages_on_paper(host) == [1, 1]

    await press_twice(host.button("term.practice.one").first)
    await host.sees(host.say("term.practice.done"))
    await host.page.reload()
    await host.sees(host.say("term.practice.done"))
    (made,) = read(server, founder, "sets")["sets"]
    assert "Ann" not in made["title"]
    assert [one["name"] for one in read(server, founder, "sets/1")["pupils"]] == ["Ann"]


async def test_everybody_gets_a_certificate_on_a_page_of_their_own(devices, bots):
    founder, ann, bo, _ = await room_of(bots, ["Ann", "Bo", "Cy"], title="5A")
    await play(founder, [ann, bo])
    host = await devices.take_over(founder)
    await count_prints(host)
    await host.show("reports")
    await host.press("cert.print")
    titles = host.page.locator(".certificate h2")
    await expect(titles).to_have_text(["Champion", "Second place", "Well played!"])
    await expect(host.page.locator(".certificate footer b")).to_have_text(["5A"] * 3)
    assert await pages_on_paper(host) == [3, 3]


async def test_a_lesson_on_the_wall_is_reported_under_its_own_team_names(devices, bots):
    (founder,) = await room_of(bots, [], mode="wall", teams=2, team_names=["5A", "5B"])
    await order(founder, "start")
    deal = await founder.expect("deal")
    await order(founder, "award", team=1, points=2)
    await order(founder, "skip", round=deal["round"])
    await order(founder, "next")
    await order(founder, "configure", settings={"team_names": ["Oak", "Elm"]})
    host = await devices.take_over(founder)
    await host.show("reports")
    await host.sees("Winning team: 5B")
    await expect(host.page.locator(".wall-hands li")).to_have_count(1)
    await expect(host.page.locator(".report table")).to_have_count(0)
    await host.press("cert.print")
    await expect(host.page.locator(".holder")).to_have_text(["5B"])
