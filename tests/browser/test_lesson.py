"""A whole lesson of thirty, and its exports checked against what was played."""

import codecs
import csv
import io
import json
from collections import Counter
from fractions import Fraction
from itertools import chain
from statistics import mean, median

import openpyxl
import pytest
from playwright.async_api import expect

from race24_solver import explain, grade, infix
from tests.browser.devices import PHONE
from tests.support.bots import merges_for
from tests.support.views import told

pytestmark = pytest.mark.browser

HANDS = [[1, 2, 3, 4], [4, 6, 7, 8], [2, 3, 5, 7]]
ON_PHONES = ["Al", "<b>x</b>", "李明"]
ON_SOCKETS = ["O'Neil, Jr.", "=1+1", *(f"Pupil {number}" for number in range(25))]
NAMES = ON_PHONES + ON_SOCKETS
LATECOMER, LEAVER = NAMES[-1], NAMES[-2]
BONUS = [3, 2, 1]


def planned(name, number):
    """What each pupil does with each hand. The phones go first, in the order of their names."""
    if name == LATECOMER and number == 1:
        return "absent"
    if name in ON_PHONES:
        return "missed" if (name, number) == ("Al", 2) else "solved"
    index = NAMES.index(name)
    habits = ["solved", "helped", "missed", "solved", "sat out"]
    return habits[(index + number * (index % 3)) % 5]


def points(name, number):
    unaided = [each for each in NAMES if planned(each, number) == "solved"]
    if name in unaided:
        return 2 + sum(BONUS[unaided.index(name) :][:1])
    return int(planned(name, number) == "helped")


async def play_hand(number, phones, sockets):
    for name, phone in phones.items():
        if planned(name, number) == "solved":
            await phone.solve(number)
            await phone.sees("Correct!")
    for name, bot in sorted(sockets.items(), key=lambda s: planned(s[0], number) != "solved"):
        plan = planned(name, number)
        deal = await bot.expect("deal", number=number)
        if plan == "helped":
            await bot.send("hint", round=deal["round"], merges=[])
            await bot.expect("hint")
        if plan in ("solved", "helped"):
            assert (await bot.submit(deal))["status"] == "accepted"
        if plan == "sat out":
            await bot.send("sit_out", round=deal["round"])
            await bot.expect("sat_out")


async def open_class(teacher):
    await teacher.make_room()
    await teacher.pick_game("game.lesson")
    await teacher.field("teams").select_option(label="4")
    await teacher.field("set.hints").select_option(label="Three, at any time")
    await teacher.field("set.countdown_seconds").fill("0")
    await teacher.field("set.round_seconds").fill("600")
    await teacher.field("set.fair").uncheck()
    await teacher.field("own.label").fill("\n".join(" ".join(map(str, hand)) for hand in HANDS))
    await teacher.sees("3 hands will be dealt")
    await teacher.save_settings()
    return await teacher.room_code()


def overhear(tab):
    """The `result` and `me` messages that a browser receives, as a bot would keep them."""
    heard = []
    tab.page.on(
        "websocket", lambda ws: ws.on("framereceived", lambda text: heard.append(json.loads(text)))
    )
    return heard


async def test_lesson_of_thirty_in_teams_is_exported_cell_for_cell(devices, bots):
    teacher = await devices.open("#/create/class")
    code = await open_class(teacher)
    await teacher.show("settings", "setup.links")
    wall = await devices.open(url=await teacher.copied("setup.projectorLink"))
    await teacher.show("room")
    phones = {name: await devices.blank(PHONE) for name in ON_PHONES}
    heard = {name: overhear(phone) for name, phone in phones.items()}
    for name, phone in phones.items():
        await (await phone.go(f"#{code}")).join_as(name)
    sockets = {name: await bots.join(code, name) for name in ON_SOCKETS[:-1]}
    await wall.sees("29 players")

    await teacher.press("start")
    for number, winner in enumerate(["Al", "<b>x</b>", "Al"], 1):
        await play_hand(number, phones, sockets)
        await teacher.press("host.skip")
        await expect(wall.heading).to_have_text(f"{winner} was first!")
        if number == 1:
            sockets[LATECOMER] = await bots.join(code, LATECOMER)
            await expect(teacher.page.locator(".seat")).to_have_count(30)
            assert set(await teacher.page.locator(".seat .name").all_text_contents()) == set(NAMES)
        if number == 3:
            await sockets[LEAVER].expect("result", number=3)
            await sockets[LEAVER].drop()
            await teacher.sees("29 players")
        await teacher.press("next.standings" if number == 3 else "next.hand")
    await expect(wall.page.locator(".wall-podium .name").first).to_have_text("<b>x</b>")

    await teacher.press("host.seeReport")
    await expect(teacher.page.locator(".answers tbody tr")).to_have_count(30)
    files = {}
    for kind in ("Excel", "CSV"):
        async with teacher.page.expect_download() as download:
            await teacher.page.get_by_role("button", name=kind).click()
        files[kind] = (await (await download.value).path()).read_bytes()
    heard |= {name: bot.heard for name, bot in sockets.items()}
    expected = expected_sheets(heard, [wall.say(f"team.{number}") for number in range(4)])
    best = max(expected["Teams"], key=lambda team: team[1].expected)[0]
    await expect(wall.heading).to_have_text(f"The {best} win!")
    check_workbook(files["Excel"], expected)
    check_csv(files["CSV"], expected)

    al = phones["Al"]
    replay = al.page.get_by_role("button", name="Try 1 hand again")
    await al.hit(replay)
    await al.shows_cards(*HANDS[1])
    await al.solve()
    await al.press("backToRoom")
    await al.sees("You have 10 points.")
    await al.hit(replay)
    await teacher.show("room")
    await teacher.press("start.again")
    await al.shows_cards(*HANDS[0])


def seconds(ms):
    return None if ms is None else round(ms / 1000, 2)


def typical(times):
    return seconds(round(median(times))) if times else None


def expected_sheets(heard, team_names):
    """From the plan. Only times, teams and solutions come from what the pupils were told."""
    numbers = range(1, len(HANDS) + 1)
    ms, team = {}, {}
    for name, messages in heard.items():
        view = {}
        for message in messages:
            view = told(message, view).view
            if message["type"] == "result":
                ms[name, message["number"]] = view["mine"]["result"].get("ms")
        team[name] = team_names[view["me"]["team"]]
    score = {name: sum(points(name, number) for number in numbers) for name in NAMES}
    total_ms = {name: sum(ms.get((name, number)) or 0 for number in numbers) for name in NAMES}
    rank = {name: (-score[name], total_ms[name]) for name in NAMES}
    written = [infix(hand, merges_for(hand)) for hand in HANDS]
    cards = [" ".join(map(str, hand)) for hand in HANDS]

    def counts(cells):
        outcomes = [planned(*cell) for cell in cells]
        times = [ms[cell] for cell in cells if planned(*cell) == "solved"]
        played = len(outcomes) - outcomes.count("absent")
        return played, outcomes.count("solved"), outcomes.count("helped"), typical(times)

    def answer(name, number):
        plan = planned(name, number)
        expression = f"{written[number - 1]} = 24" if plan in ("solved", "helped") else None
        time = seconds(ms.get((name, number)))
        return (plan, time, int(plan == "helped"), expression, points(name, number))

    def player(name):
        played, solved, helped, time = counts([(name, number) for number in numbers])
        place = 1 + sum(other < rank[name] for other in rank.values())
        # The class solves over a third unaided, so the flag marks those with a third or less.
        flag = "yes" if Fraction(solved, played) <= Fraction(1, 3) else "no"
        accuracy = round(100 * solved / played)
        return (place, name, team[name], score[name], played, solved, helped, accuracy, time, flag)

    def hand(number):
        found = counts([(name, number) for name in NAMES])
        plainest = explain(HANDS[number - 1])[0].solution.text
        return (number, cards[number - 1], grade(HANDS[number - 1]), plainest, *found)

    def team_row(title):
        members = [name for name in NAMES if team[name] == title]
        means = [mean(points(x, n) for x in members if planned(x, n) != "absent") for n in numbers]
        return (title, pytest.approx(sum(means), abs=0.01), len(members))

    return {
        "Players": [player(name) for name in NAMES],
        "Answers": [(x, n, cards[n - 1], *answer(x, n)) for x in NAMES for n in numbers],
        "Hands": [hand(number) for number in numbers],
        "Teams": [team_row(title) for title in sorted(team_names)],
    }


def check_workbook(data, expected):
    book = openpyxl.load_workbook(io.BytesIO(data))
    assert book.sheetnames == list(expected)
    rows = {sheet.title: list(sheet.values)[1:] for sheet in book}
    for title in ("Players", "Hands"):  # Nobody is beaten to a hand where everyone scores.
        assert {row[-1] for row in rows[title]} == {0}
        rows[title] = [row[:-1] for row in rows[title]]
    for title in ("Players", "Answers", "Hands"):
        assert Counter(rows[title]) == Counter(expected[title])
    assert sorted(rows["Teams"]) == expected["Teams"]
    assert [row[0] for row in rows["Players"]] == sorted(row[0] for row in expected["Players"])
    assert "f" not in {cell.data_type for sheet in book for row in sheet for cell in row}


def check_csv(data, expected):
    assert data.startswith(codecs.BOM_UTF8)
    header, *rows = csv.reader(io.StringIO(data.decode("utf-8-sig")))
    assert header[10] == "Hand 1 (1 2 3 4) outcome"

    def row_of(player):
        answers = [answer[3:] for answer in expected["Answers"] if answer[0] == player[1]]
        cells = ["" if cell is None else str(cell) for cell in chain(player, *answers)]
        # The apostrophe keeps a spreadsheet from running a name as a formula.
        return ["'=1+1" if cell == "=1+1" else cell for cell in cells]

    assert sorted(rows) == sorted(map(row_of, expected["Players"]))
