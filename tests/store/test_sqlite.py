import sqlite3
from contextlib import closing

import pytest

from race24_server import FORMAT
from race24_server.store.contract import StoreError
from race24_server.store.sqlite import FILE_NAME, SqliteStore
from tests.store.logs import Log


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
