"""Twelve weeks of a simulated class, as the real server reports them."""

import csv
import io
import json
import sqlite3
from contextlib import closing
from datetime import UTC, timedelta
from statistics import median
from zoneinfo import ZoneInfo

import openpyxl
import pytest

from race24_server.game.attempts import Attempt
from race24_server.game.levelling.pace import typical_ms
from race24_server.game.state import Draw
from race24_server.reports import progress
from race24_solver import CLASSIC
from tests.support.bots import Bots
from tests.support.processes import GameServer
from tests.support.term import DAY, FIRST_MONDAY, HOST_TOKEN, IMPROVER, WEAK_AT_BRIDGES, Term

WEEKS = 12


def get(server, term, path):
    response = server.get(f"api/rooms/{term.room.code}/{path}", {"X-Race24-Token": HOST_TOKEN})
    assert response.status == 200, response.body
    return response


def tally(entries):
    times = [entry.ms for entry in entries if entry.ms is not None]
    return [len(entries), len(times), round(median(times)) if times else None]


def told(part):
    return [part["played"], part["solved"], part["median_ms"]]


@pytest.fixture
def served(tmp_path):
    term = Term(seed=1).play_weeks(WEEKS)
    term.save(tmp_path / "data")
    with GameServer(tmp_path) as server:
        yield server, term


@pytest.mark.processes
async def test_a_term_agrees_with_a_diary_finds_its_two_pupils_and_forgets_one(served):
    server, term = served
    grid = json.loads(get(server, term, "progress").body)
    mondays = [str((FIRST_MONDAY + timedelta(weeks=week)).date()) for week in range(WEEKS)]
    assert (grid["title"], grid["weeks"], len(grid["pupils"])) == ("5A", mondays, 28)
    check_the_grid_and_the_pages(server, term, grid)
    check_the_exports(server, term, mondays)

    flags = {
        pupil["name"]: {pupil["trend"], *(need["kind"] for need in pupil["needs"])} - {"steady"}
        for pupil in grid["pupils"]
    }
    assert "improving" in flags.pop(IMPROVER)
    assert "bridge" in flags.pop(WEAK_AT_BRIDGES)
    assert sum(map(bool, flags.values())) <= 2, flags

    later = json.loads(get(server, term, f"progress?since={mondays[10]}").body)
    assert later["weeks"] == mondays[10:]
    assert [p["weeks"] for p in later["pupils"]] == [p["weeks"][10:] for p in grid["pupils"]]
    await check_that_deleting_leaves_nothing(server, term, grid)


def check_the_grid_and_the_pages(server, term, grid):
    for pupil in grid["pupils"]:
        own = [entry for entry in term.diary if entry.name == pupil["name"]]
        assert told(pupil["total"]) == tally(own)
        by_week = [tally([e for e in own if e.week == week]) for week in range(WEEKS)]
        assert list(map(told, pupil["weeks"])) == by_week
        for grade, part in pupil["grades"].items():
            assert told(part) == tally([entry for entry in own if entry.grade == grade])
        seat = term.seat(pupil["name"])
        assert pupil["total"]["pace_ms"] == pytest.approx(typical_ms(seat.pace), rel=0.02)
    for pupil in grid["pupils"][::9]:
        page = json.loads(get(server, term, f"progress/{pupil['id']}").body)
        assert page["pupil"] | {"trend": None} == pupil | {"trend": None}
        assert page.keys() == {"room", "title", "weeks", "pupil", "first_day", "tactics"}


def check_the_exports(server, term, mondays):
    file = get(server, term, "progress.csv?language=es")
    assert "race24-5A-trimestre.csv" in file.headers["Content-Disposition"]
    rows = list(csv.DictReader(file.body.decode("utf-8-sig").splitlines(), delimiter=";"))
    book = openpyxl.load_workbook(io.BytesIO(get(server, term, "progress.xlsx?language=zh").body))
    weekly = {row[:2]: list(row[2:4]) for row in book["每周"].iter_rows(2, values_only=True)}
    assert (len(rows), len(weekly)) == (28, 28 * WEEKS)
    for row in rows:
        name = row["Nombre"].removeprefix("'")
        own = [entry for entry in term.diary if entry.name == name]
        played, solved, ms = tally(own)
        assert (row["Manos jugadas"], row["Resueltas"]) == (str(played), str(solved))
        assert row["Mediana en segundos"] == str(round(ms / 1000, 2)).replace(".", ",")
        for week, monday in enumerate(mondays):
            counts = tally([entry for entry in own if entry.week == week])[:2]
            assert [int(row[f"{monday} {key}"]) for key in ("manos jugadas", "resueltas")] == counts
            assert weekly[name, monday] == counts


async def check_that_deleting_leaves_nothing(server, term, grid):
    gone, *rest = grid["pupils"]
    async with Bots(server.ws_url) as bots:
        host = await (await bots.connect()).enter("resume", room=term.room.code, token=HOST_TOKEN)
        await host.send("assign", count=2, seats=[gone["id"]])
        await host.send("forget", seat=gone["id"], ref="forget")
        await host.expect("done")
    after = json.loads(get(server, term, "progress").body)["pupils"]
    assert [pupil["weeks"] for pupil in after] == [pupil["weeks"] for pupil in rest]
    assert len(json.loads(get(server, term, "sets/1").body)["pupils"]) == 27
    with closing(sqlite3.connect(server.data_dir / "race24.sqlite3")) as db:
        stored = b"".join(record for (record,) in db.execute("SELECT record FROM records"))
    assert f'"{gone["id"]}"'.encode() not in stored
    assert f'"{rest[0]["id"]}"'.encode() in stored


# Small classes, made by hand.

DIVISION, PLAIN = (Draw(hand, "easy", ()) for hand in [(3, 3, 8, 8), (4, 6, 7, 8)])


def attempt(seat, at, draw, outcome, ms):
    made = Attempt(seat, at, 1, at, draw, CLASSIC, outcome, open_ms=ms, unaided_ms=ms)
    made.ms = ms if outcome == "solved" else None
    return made


def hands(seat, seconds_by_week, each=15):
    start = int(FIRST_MONDAY.timestamp() * 1000)
    return [
        attempt(seat, start + week * 7 * DAY + n, PLAIN, "solved", seconds * (800 + 30 * n))
        for week, seconds in enumerate(seconds_by_week)
        for n in range(each)
    ]


def of_class(attempts, zone=UTC):
    names = {one.seat: one.seat for one in attempts}
    diaries = {seat: [one for one in attempts if one.seat == seat] for seat in names}
    return progress.of_class(progress.Term("BCDFGH", None, names, diaries, zone))


def test_who_stands_still_has_stalled_only_if_the_class_moves_on():
    still, faster = [20] * 5, [40, 30, 25, 20, 15]
    among_equals = of_class(hands("a", still) + hands("b", still) + hands("gone", [20] * 3))
    assert [pupil.trend for pupil in among_equals.pupils] == ["steady", "steady", "away"]
    left_behind = of_class(hands("a", still) + hands("b", faster) + hands("c", faster))
    assert [pupil.trend for pupil in left_behind.pupils] == ["stalled", "improving", "improving"]


def test_nothing_is_said_on_too_few_hands():
    missed = [attempt("a", 5 + n, DIVISION, "missed", 30_000) for n in range(3)]
    (pupil,) = of_class(missed + hands("a", [40, 10], each=10)).pupils
    assert (pupil.trend, pupil.needs) == (None, [])


def test_sunday_evening_belongs_to_the_week_of_the_teachers_own_clock():
    sunday_night = int(FIRST_MONDAY.timestamp() * 1000) - 8 * 3_600_000
    attempts = [attempt("a", sunday_night, PLAIN, "solved", 9000)]
    assert of_class(attempts).weeks == ["2026-09-07"]
    assert of_class(attempts, ZoneInfo("America/Mexico_City")).weeks == ["2026-08-31"]
