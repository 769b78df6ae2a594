"""Unused rooms go, and a wrong date takes none with it."""

import logging

import pytest

from race24_server.game.seats import seating
from race24_server.game.settings import Settings
from race24_server.log import changes, expiry
from race24_server.log.changes import DAY
from race24_server.store import choose_store
from tests.support.waiting import until

TODAY, YEARS = 20_000, 5 * 365


@pytest.fixture(params=["sqlite", "redis"])
async def store(request, tmp_path, start_redis):
    made = choose_store(start_redis().url if request.param == "redis" else None, tmp_path)
    await made.open()
    yield made
    await made.close()


async def start_on(store, *days):
    for day in days:

        async def wrong_time(day=day):
            return day * DAY * 1000

        store.time = wrong_time
        await expiry.sweep(store)


async def use(store, code, day, **fields):
    """A room with no match is kept for 30 days."""
    room = seating.new_room(code, Settings(), "", "token", "projector", 0)
    for name, value in fields.items():
        setattr(room, name, value)
    change = changes.change_for_new_room(room, f"{code}{day}", day * DAY * 1000)
    change.records = {"round:1": b"{}"}
    await store.replace(code, change)


def weekly(first, weeks):
    return range(first, first + 7 * weeks + 1, 7)


async def test_an_unused_room_goes_a_week_after_its_time_and_is_logged(store, caplog):
    caplog.set_level(logging.INFO)
    await start_on(store, TODAY)
    await use(store, "BBBBBB", TODAY)
    await use(store, "CCCCCC", TODAY)
    await use(store, "DDDDDD", TODAY, class_list=True)
    await start_on(store, *weekly(TODAY, 5))
    assert len(await store.codes()) == 3
    await use(store, "CCCCCC", TODAY + 35)
    await start_on(store, TODAY + 42)
    assert sorted(await store.codes()) == ["CCCCCC", "DDDDDD"]
    assert await store.records("BBBBBB", ["round:1"]) == {}
    assert caplog.messages == [
        "The room BBBBBB has expired, and is deleted. It was last used on 2024-10-04."
    ]
    await start_on(store, *range(TODAY + 42, TODAY + 440, 30))
    assert await store.codes() == []


@pytest.mark.parametrize("error", [YEARS, -YEARS])
async def test_starts_under_a_wrong_date_delete_nothing_and_keep_nothing_for_years(store, error):
    await start_on(store, TODAY)
    await use(store, "BBBBBB", TODAY)
    await use(store, "CCCCCC", TODAY)
    await start_on(store, TODAY + error, TODAY + error + 8, TODAY + 2 * error)
    await use(store, "CCCCCC", TODAY + 2 * error)
    await start_on(store, TODAY + 9, TODAY + 16)
    assert len(await store.codes()) == 2
    await start_on(store, *weekly(TODAY + 16, 5))
    assert await store.codes() == []


async def test_a_room_that_is_used_after_a_wrong_date_stays(store):
    await start_on(store, TODAY, TODAY + YEARS)
    await use(store, "BBBBBB", TODAY + YEARS)
    for day in weekly(TODAY, 10):
        await start_on(store, day)
        assert await store.codes() == ["BBBBBB"]
        await use(store, "BBBBBB", day)


async def test_a_room_from_a_date_that_no_sweep_saw_counts_as_used_when_it_is_found(store):
    await start_on(store, *weekly(TODAY, 8))
    await use(store, "BBBBBB", 100)
    await start_on(store, *weekly(TODAY + 63, 5))
    assert await store.codes() == ["BBBBBB"]
    await start_on(store, TODAY + 105)
    assert await store.codes() == []


async def test_the_note_of_an_older_race24_is_read_and_a_jump_from_it_deletes_nothing(store):
    await use(store, "BBBBBB", TODAY - 20)
    await use(store, "CCCCCC", TODAY - 50)
    await store.keep_sweep_note(b'{"reading":%d,"done_until":0}' % (TODAY * DAY))
    await start_on(store, TODAY + YEARS, TODAY + YEARS + 8)
    assert await store.codes() == ["BBBBBB"]


async def test_copies_of_lost_rooms_expire_by_a_date_without_jumps(store):
    dates = []

    async def expire_copies(expired_by):
        dates.append(expired_by // DAY)

    store.expire_copies = expire_copies
    await start_on(store, TODAY, TODAY + YEARS, TODAY + YEARS + 8, TODAY + 9, TODAY + 19)
    assert dates == [TODAY - 7, TODAY - 7, TODAY + 1, TODAY + 1, TODAY + 11]


async def test_a_server_sweeps_when_it_starts(start_server, tmp_path):
    store = choose_store(None, tmp_path / "old")
    await store.open()
    today = int(await store.time()) // 1000 // DAY
    await use(store, "BBBBBB", today - 40)
    await start_on(store, today - 40, today - 20)
    await store.close()
    server = start_server("--data-dir", tmp_path / "old")
    await until(lambda: "The room BBBBBB has expired" in server.log, "the sweep")
    assert server.get("api/rooms/BBBBBB").status == 404
