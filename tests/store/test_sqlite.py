import asyncio
import sqlite3
from contextlib import closing

import pytest

from race24_server import FORMAT
from race24_server.store.contract import EMPTY_LOG, AppendResult, StoreError
from race24_server.store.sqlite import bulk
from race24_server.store.sqlite.store import FILE_NAME, SqliteStore
from tests.store.logs import Log, change


async def test_data_from_a_newer_race24_is_refused_and_left_alone(opened, tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
        db.execute(f"PRAGMA user_version = {FORMAT + 1}")
    before = (tmp_path / FILE_NAME).read_bytes()
    with pytest.raises(StoreError, match="Upgrade race24"):
        await opened(SqliteStore(tmp_path))
    assert (tmp_path / FILE_NAME).read_bytes() == before


async def test_a_data_folder_serves_one_process_until_that_dies(opened, start_server):
    server = start_server()
    with pytest.raises(StoreError, match="Another race24 is using the data folder"):
        await opened(SqliteStore(server.data_dir))
    server.kill()
    await Log.begin(await opened(SqliteStore(server.data_dir)))


async def test_a_backup_can_read_beside_a_server(opened, tmp_path):
    log = await Log.begin(await opened(SqliteStore(tmp_path)))
    reader = await opened(SqliteStore(tmp_path, lock=False))
    assert await reader.codes() == [log.code]


async def test_a_flush_reaches_the_drive_on_macos_too(opened, tmp_path):
    store = await opened(SqliteStore(tmp_path))
    assert await store._run(lambda db: db.execute("PRAGMA fullfsync").fetchone()) == (1,)


YEAR = {f"round:{number}": b"%d" % number for number in range(20 * bulk.RECORDS_AT_ONCE)}


async def test_other_rooms_play_while_a_large_one_comes_and_none_sees_it_in_part(opened, tmp_path):
    store = await opened(SqliteStore(tmp_path))
    neighbour = await Log.begin(store)
    moves = 0
    coming = asyncio.create_task(
        store.append("BIG", EMPTY_LOG, change(snapshot=b"1", records=YEAR))
    )
    while "BIG" not in await store.codes():
        await neighbour.add()
        moves += 1
    assert (await store.load("BIG", with_records=True)).records == YEAR
    assert (await coming, moves >= 5) == (AppendResult.STORED, True)
    again = change(snapshot=b"2", records=YEAR)
    assert await store.append("BIG", EMPTY_LOG, again) == AppendResult.CONFLICT

    later = dict(list(YEAR.items())[5:]) | {"round:9": b"changed", "match:1": b"new"}
    await store.replace("BIG", change(snapshot=b"3", records=later))
    stored = await store.load("BIG", with_records=True)
    assert (stored.snapshot, stored.entries, stored.records) == (b"3", [], later)


async def test_a_large_room_that_was_cut_off_leaves_its_code_free(opened, tmp_path):
    store = await opened(SqliteStore(tmp_path, lock=False))
    large = change(records=YEAR)
    await store._run(lambda db: bulk.reserve(db, "BIG", large), writes=True)
    await store._run(lambda db: bulk.add(db, "BIG", large, YEAR), writes=True)
    store = await opened(SqliteStore(tmp_path))
    assert await store.append("BIG", EMPTY_LOG, change(snapshot=b"1")) == AppendResult.STORED
    assert (await store.load("BIG", with_records=True)).records == {}
