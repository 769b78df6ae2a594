"""The copies that a serving SQLite store keeps, and deletions that reach every file."""

import asyncio
import random
import shutil
import sqlite3
import time
from contextlib import asynccontextmanager, closing
from types import SimpleNamespace

import pytest

from race24_server.store.contract import EMPTY_LOG, AppendResult, Scoreboard, StoreDamaged
from race24_server.store.sqlite import copier, tables, traces
from race24_server.store.sqlite import store as sqlite_store
from race24_server.store.sqlite.aside import Label, SetAside
from race24_server.store.sqlite.copies import KEPT, Copies, end_of
from race24_server.store.sqlite.store import FILE_NAME, SqliteStore
from tests.store.damaging import another_reader, damage, files_holding, root_page, sql
from tests.store.logs import change
from tests.support.waiting import until

CODE = "BCDFGH"
NAME = "Rumpelstiltskin"


@pytest.fixture
def frequent_copies(monkeypatch):
    monkeypatch.setattr(copier, "PAUSE_SECONDS", 0.01)


@asynccontextmanager
async def serving(folder):
    store = SqliteStore(folder)
    try:
        await store.open()
        yield store
    finally:
        await store.close()


async def write(store, text, code=CODE, **fields):
    """Make `text` all that the room says."""
    stored = await store.load(code)
    new = change(snapshot=f'"{text}"'.encode(), keep=1, **fields)
    outcome = await store.append(code, end_of(stored) if stored else EMPTY_LOG, new)
    assert outcome == AppendResult.STORED


def copied(folder, code=CODE):
    copy = Copies(folder).latest(code)
    return copy and copy.stored.snapshot.decode().strip('"')


def files_of(folder):
    return sorted((folder / "copies" / CODE).iterdir())


async def test_a_lesson_is_copied_as_it_goes_on_and_for_its_owner_alone(tmp_path, frequent_copies):
    tmp_path.chmod(0o755)
    async with serving(tmp_path) as store:
        for text in ("early", "late"):
            await write(store, text)
            await until(lambda text=text: copied(tmp_path) == text)
        private = [tmp_path / "copies", *tmp_path.glob(f"{FILE_NAME}*"), *files_of(tmp_path)]
        modes = {path.stat().st_mode & 0o077 for path in private}
    assert len(files_of(tmp_path)) == 1
    assert modes == {0} or not hasattr(sqlite_store.os, "geteuid")


async def test_each_start_that_changes_a_room_adds_a_copy_whatever_the_date(tmp_path, monkeypatch):
    for lesson, date in enumerate([1.8e9, 4e9, 0, 1.8e9, 1e9]):
        monkeypatch.setattr(time, "time", lambda date=date: date)
        async with serving(tmp_path) as store:
            await write(store, f"lesson {lesson}")
    for _ in range(KEPT):
        async with serving(tmp_path):
            pass
    for file, lesson in zip(reversed(files_of(tmp_path)), (4, 3, 2), strict=True):
        assert copied(tmp_path) == f"lesson {lesson}"
        file.write_bytes(file.read_bytes().replace(b"lesson", b"lessin"))
    assert copied(tmp_path) is None


async def test_a_server_that_stays_up_adds_one_each_day(tmp_path, frequent_copies, monkeypatch):
    uptime = SimpleNamespace(monotonic=lambda: day * 86_400)
    monkeypatch.setattr(copier, "time", uptime)
    day = 0
    async with serving(tmp_path) as store:
        for day in range(KEPT + 1):
            await write(store, f"day {day}")
            await until(lambda day=day: copied(tmp_path) == f"day {day}")
    assert [file.name for file in files_of(tmp_path)] == ["2", "3", "4"]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda folder: (folder / FILE_NAME).unlink(),
        lambda folder: damage(folder, root_page(folder, "snapshots")),
        lambda folder: (
            sql(folder, "UPDATE snapshots SET room = x'00'")
            + sql(folder, "UPDATE rooms SET version = 9")
        ),
        lambda folder: sql(folder, "UPDATE rooms SET version = 1"),
    ],
    ids=["gone", "a page", "garbled", "behind"],
)
async def test_a_spoilt_store_pushes_no_good_copy_out(tmp_path, spoil, caplog):
    async with serving(tmp_path) as store:
        await write(store, "first")
        await write(store, "good")
    spoil(tmp_path)
    for _ in range(KEPT + 1):
        store = SqliteStore(tmp_path)
        warnings = await store.open()
        await store.close()
    assert (copied(tmp_path), len(files_of(tmp_path))) == ("good", 1)
    assert "race24 recover" in caplog.text + "".join(warnings)


async def test_copies_leave_a_nearly_full_disk_to_the_games(
    tmp_path, frequent_copies, monkeypatch, caplog
):
    async with serving(tmp_path) as store:
        await write(store, "before")
        await until(lambda: copied(tmp_path))
        with monkeypatch.context() as patch:
            patch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=2**20))
            await write(store, "after")
            await until(lambda: "nearly full" in caplog.text)
            assert copied(tmp_path) == "before"
        await until(lambda: copied(tmp_path) == "after")
    assert caplog.text.count("Cannot keep copies") == 1


async def test_a_deletion_reaches_every_copy_of_its_room_and_no_other(tmp_path):
    for _ in range(KEPT):
        async with serving(tmp_path) as store:
            await write(store, NAME)
            await write(store, "neighbour", "ZZZZZZ")
    for code, text in ((CODE, NAME), ("ZZZZZZ", "neighbour")):
        (SetAside(tmp_path).new_place(Label({code}, 0)) / FILE_NAME).write_text(text)
    async with serving(tmp_path) as store:
        assert await store.append(CODE, EMPTY_LOG, change(shred=True)) == AppendResult.CONFLICT
        assert len(files_holding(tmp_path, NAME)) == KEPT + 2
        await write(store, "nobody", shred=True)
        assert (files_holding(tmp_path, NAME), store.keeps_deleted_data) == ([], False)
        assert len(files_holding(tmp_path, "neighbour")) == KEPT + 2
        await until(lambda: copied(tmp_path) == "nobody", seconds=5)


async def test_a_deletion_that_meets_damage_costs_no_copy(tmp_path):
    async with serving(tmp_path) as store:
        await write(store, NAME)
    damage(tmp_path, root_page(tmp_path, "records"))
    async with serving(tmp_path) as store:
        with pytest.raises(StoreDamaged):
            await write(store, "nobody", shred=True, records={"round:1": b"{}"})
    assert copied(tmp_path) == NAME


async def test_a_copy_that_cannot_be_deleted_is_owned_up_to_and_never_used(tmp_path, monkeypatch):
    def refuse(path):
        raise PermissionError(13, "Permission denied")

    async with serving(tmp_path) as store:
        await write(store, NAME)
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "rmtree", refuse)
        async with serving(tmp_path) as store:
            await write(store, "nobody", shred=True)
            assert store.keeps_deleted_data
    assert (copied(tmp_path), files_holding(tmp_path, NAME)) == (None, ["1"])
    async with serving(tmp_path):
        pass
    assert (copied(tmp_path), files_holding(tmp_path, NAME)) == ("nobody", [])


async def test_a_deletion_does_not_wait_for_a_reader(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite_store, "BUSY_SECONDS", 40)
    async with serving(tmp_path) as store:
        await write(store, NAME)
        with another_reader(tmp_path):
            async with asyncio.timeout(30):
                await write(store, "nobody", shred=True)
                await write(store, "the game goes on")
            assert files_holding(tmp_path, NAME)
        await until(lambda: not files_holding(tmp_path, NAME))
        assert not store.keeps_deleted_data


def churn(folder, codes):
    """Add and delete rows of many sizes, so that SQLite moves them from page to page."""
    chance = random.Random(0)
    with closing(sqlite3.connect(folder / FILE_NAME)) as db, db:
        db.execute("PRAGMA secure_delete = 1")
        for _ in range(2000):
            code = chance.choice(codes)
            event, record = (f"<{code}>".ljust(chance.randrange(900)).encode() for _ in range(2))
            scores = Scoreboard({f"<{code}>{n}": n for n in range(chance.randrange(20))}, True)
            records = {str(chance.randrange(200)): record}
            new = change(event, snapshot=event, keep=9, records=records, scores=scores)
            tables.append(db, code, tables.head(db, code), new)


@pytest.mark.parametrize("clears_gaps", [True, False])
async def test_no_bytes_stay_where_a_row_once_was(tmp_path, monkeypatch, clears_gaps):
    monkeypatch.setattr(traces, "STEP_BYTES", 2**17)
    if not clears_gaps:
        monkeypatch.setattr(traces, "_used_gaps", lambda *_: [])
    codes = [f"ROOM{number}" for number in range(12)]
    stayed = []
    async with serving(tmp_path) as store:
        churn(tmp_path, codes)
        last = await store.load(codes[-1], with_records=True)
        for code in codes[:-1]:
            end = end_of(await store.load(code))
            await store.append(code, end, change(expires_at=0, shred=True))
            stayed += files_holding(tmp_path, f"<{code}>")
        await store.verify()
        assert await store.load(codes[-1], with_records=True) == last
    assert bool(stayed) != clears_gaps


async def test_a_file_that_another_program_set_to_shrink_itself_is_cleared_unharmed(tmp_path):
    async with serving(tmp_path) as store:
        await write(store, NAME)
        await write(store, "still here", "ZZZZZZ")
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
        db.executescript("PRAGMA auto_vacuum = 2; VACUUM")
        assert db.execute("PRAGMA auto_vacuum").fetchone() == (2,)
    async with serving(tmp_path) as store:
        await store.append(CODE, end_of(await store.load(CODE)), change(expires_at=0, shred=True))
        await store.verify()
        assert (files_holding(tmp_path, NAME), await store.codes()) == ([], ["ZZZZZZ"])


async def test_what_is_kept_of_a_lost_room_expires(tmp_path):
    async with serving(tmp_path) as store:
        await write(store, NAME, expires_at=500)
    (tmp_path / FILE_NAME).unlink()
    (SetAside(tmp_path).new_place(Label({CODE}, 500)) / FILE_NAME).write_text(NAME)
    async with serving(tmp_path) as store:
        await write(store, "still here", "ZZZZZZ", expires_at=500)
    async with serving(tmp_path) as store:
        await store.expire_copies(499)
        assert len(files_holding(tmp_path, NAME)) == 2
        await store.expire_copies(500)
        assert (files_holding(tmp_path, NAME), copied(tmp_path, "ZZZZZZ")) == ([], "still here")
