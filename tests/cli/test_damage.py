"""What the commands and a server do with an SQLite store that is damaged, gone or unwritable."""

import asyncio
import json
import os
import re
import shutil
import sqlite3
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest

from race24_server.cli import main
from race24_server.live import call
from race24_server.store.contract import StoreError
from race24_server.store.sqlite import store as sqlite_store
from race24_server.store.sqlite.store import FILE_NAME, SqliteStore
from tests.deploy.playing import play_match
from tests.net.serving import in_this_process
from tests.store.damaging import damage, many_rooms, page_holding, pages, root_page, sql
from tests.support.bots import STEPWISE, Bots, merges_for
from tests.support.processes import fetch, free_port
from tests.support.waiting import until, wait_until


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def race24(capsys, data):
    """Runs a command on a store, and returns its exit code and all that it said, as one line."""

    def run(*words, on=data):
        needs_port = words[0] in ("doctor", "serve")
        flags = ["--host", "127.0.0.1", "--port", free_port()] if needs_port else []
        code = main([str(word) for word in (*words, *flags, "--data-dir", on)])
        return code, " ".join("".join(capsys.readouterr()).split())

    return run


def rooms_in(path):
    """Return a backup's rooms, without the moment at which everybody was marked away."""
    lines = map(
        json.loads, re.sub(rb'"left_at":\d+', b'"left_at":0', path.read_bytes()).splitlines()[1:-1]
    )
    return {line["room"]["code"]: (line["room"], line["records"]) for line in lines}


def named(said, words):
    found = re.search(rf"{words}: ([A-Z, ]+)\.", said)
    return set(found[1].split(", ")) if found else set()


def test_whichever_page_is_damaged_each_room_is_saved_whole_or_named(race24, data, tmp_path):
    many_rooms(data, 1)
    sound = (data / FILE_NAME).read_bytes()
    file = tmp_path / "backup"
    assert race24("backup", file)[0] == 0
    before = rooms_in(file)
    outcomes = set()
    for page in pages(data)[1:]:
        file.unlink()
        (data / FILE_NAME).write_bytes(sound)
        damage(data, page)
        code, said = race24("backup", file)
        saved = rooms_in(file)
        lost = named(said, "cannot be saved")
        partial = named(said, "their history")
        assert lost == before.keys() - saved.keys(), page
        assert partial >= {room for room in saved if saved[room] != before[room]}, page
        assert all(saved[room][1].items() <= before[room][1].items() for room in saved), page
        assert code == 1 or saved == before, page
        outcomes.add((bool(lost), bool(partial)))
    assert outcomes == {(False, False), (False, True), (True, False)}


@pytest.mark.parametrize(
    "part",
    ["rooms", "boards", *(f"sqlite_autoindex_{t}_1" for t in ("snapshots", "log", "records"))],
)
def test_a_damaged_index_or_list_costs_no_room_and_is_reported(race24, data, tmp_path, part):
    many_rooms(data, 1)
    race24("backup", tmp_path / "before")
    damage(data, root_page(data, part))
    for words in (["doctor"], ["backup", tmp_path / "after"]):
        code, said = race24(*words)
        assert (code, "can be saved whole" in said) == (1, True), said
    assert rooms_in(tmp_path / "after") == rooms_in(tmp_path / "before")


def test_a_backup_of_a_damaged_store_does_not_replace_the_last_good_one(race24, data, tmp_path):
    many_rooms(data, 0)
    race24("backup", tmp_path / "nightly")
    good = (tmp_path / "nightly").read_bytes()
    damage(data, root_page(data, "records"))
    for _ in range(2):
        assert "nightly.before-damage" in race24("backup", tmp_path / "nightly", "--overwrite")[1]
    assert (tmp_path / "nightly.before-damage").read_bytes() == good


async def test_damage_to_a_page_of_all_rooms_is_unhealthy_and_a_backup_gets_past_it(
    race24, data, start_server, tmp_path
):
    server = start_server()
    async with Bots(server.ws_url) as bots:
        ann, bo = await play_match(bots)
        server.stop()
        damage(data, root_page(data, "records"))
        server.start()
        token = {"X-Race24-Token": ann.token}
        report = f"api/rooms/{ann.room}/matches/1"

        host = await bots.create("Cy", **STEPWISE)
        await host.send("start")
        deal = await host.expect("deal")
        await host.send("submit", round=deal["round"], merges=merges_for(deal["cards"]))
        assert await host.closed() == 1012
        assert not host.all_of("verdict")
        back = await bots.connect()
        assert await back.refused("resume", room=host.room, token=host.token) == "store_damaged"
        assert await back.refused("join", room=host.room, name="Di") == "store_damaged"
        refusal = server.get(report, token)
        assert (refusal.status, b"store_damaged" in refusal.body) == (503, True)
        await bots.join((await bots.create("Ed")).room, "Flo")
        health = server.get("healthz")  # No room can close a hand.
        assert (health.status, b"damaged" in health.body) == (503, True)
        assert server.log.count("race24 recover") == 1

        server.stop()
        for words in (["doctor"], ["backup", tmp_path / "file"]):
            code, said = await asyncio.to_thread(race24, *words)
            assert (code, named(said, "their history")) == (1, {ann.room}), said
        new = tmp_path / "new"
        for words in (["restore", tmp_path / "file"], ["doctor"]):
            assert (await asyncio.to_thread(race24, *words, on=new))[0] == 0
        mended = start_server("--data-dir", new)
        assert (await bots.resume(bo, mended.ws_url)).welcome["score"] == 2
        for path in ("matches/1", "matches/1.xlsx", "history", "progress"):
            assert mended.get(f"api/rooms/{ann.room}/{path}", token).status == 200
        host = await bots.resume(host, mended.ws_url)
        assert (await host.submit(deal))["status"] == "accepted"


async def test_a_page_of_one_room_leaves_the_server_healthy(data):
    bad, *_ = many_rooms(data, 0)
    sql(data, "UPDATE snapshots SET room = ? WHERE code = ?", b"B" * 20_000, bad)
    damage(data, page_holding(data, b"B" * 4000))
    async with in_this_process(data) as (server, bots):
        assert await (await bots.connect()).refused("watch", room=bad) == "store_damaged"
        await play_match(bots)
        health = await asyncio.to_thread(fetch, f"http://127.0.0.1:{server.site.port}/healthz")
    assert health.status == 200


async def test_damage_that_sqlite_cannot_see_is_found_and_refused(race24, data, caplog):
    call._log_garbled_once.cache_clear()
    bad, good, *_ = many_rooms(data, 0)
    damage_to = f'"code":"{bad}"'.encode()
    content = (data / FILE_NAME).read_bytes()
    (data / FILE_NAME).write_bytes(content.replace(damage_to, bytes(len(damage_to))))
    assert sql(data, "PRAGMA integrity_check") == [("ok",)]
    code, said = await asyncio.to_thread(race24, "doctor")
    assert (code, named(said, "cannot be saved")) == (1, {bad})
    async with in_this_process(data) as (_, bots):
        for _ in range(2):
            assert await (await bots.connect()).refused("watch", room=bad) == "store_damaged"
        await bots.watch(good)
    assert caplog.text.count("race24 backup") == 1


async def test_the_sweep_and_the_list_of_rooms_get_past_a_damaged_room(race24, data):
    bad, *_ = many_rooms(data, 0)
    sql(data, "UPDATE snapshots SET room = ? WHERE code = ?", b"B" * 20_000, bad)
    now = int(time.time())
    sql(data, "UPDATE rooms SET expires_at = ?", now - 30 * 86_400)
    sql(data, "DELETE FROM sweeps")
    sql(data, "INSERT INTO sweeps VALUES (?)", json.dumps({"reading": now, "since": 1}).encode())
    damage(data, page_holding(data, b"B" * 4000))
    assert f"{bad} (damaged)" in (await asyncio.to_thread(race24, "rooms"))[1]
    async with in_this_process(data) as (server, _):
        store = server.site.hub.store

        async def has_swept():
            return json.loads(await store.sweep_note()).get("swept_at")

        await until(has_swept, "the sweep")
        assert await store.codes() == [bad]


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda file: file.write_bytes(b""), "has been emptied"),
        (lambda file: file.write_text("A letter. " * 99), "is not a database"),
        (lambda file: os.truncate(file, 8192), "is cut short"),
        (lambda file: file.rename(f"{file}-wal"), "without its write-ahead log"),
    ],
)
def test_a_file_that_is_beyond_use_is_named_and_left_alone(race24, data, tmp_path, spoil, words):
    many_rooms(data, 0)
    spoil(data / FILE_NAME)
    before = {file: file.read_bytes() for file in data.iterdir()}
    code, said = race24("doctor")
    assert (code, words in said) == (1, True), said
    assert race24("backup", tmp_path / "file")[0] == 1
    assert not (tmp_path / "file").exists()
    with pytest.raises(StoreError, match=words):
        asyncio.run(start_on(data))
    assert {file: file.read_bytes() for file in before} == before


async def start_on(folder):
    """Do what a server does with its store as it starts, and return what it would warn of."""
    store = SqliteStore(folder)
    try:
        warnings = await store.open()
        await store.upgrade()
        return warnings
    finally:
        await store.close()


def test_a_deleted_file_is_not_a_new_store_without_a_word(race24, data, start_server):
    assert asyncio.run(start_on(data)) == []
    (data / FILE_NAME).unlink()
    assert f"{FILE_NAME} is gone" in race24("doctor")[1]
    server = start_server()
    wait_until(lambda: f"{FILE_NAME} is gone" in server.log, "the warning")


async def test_nothing_is_announced_while_the_file_is_away(race24, data, caplog):
    caplog.set_level("INFO")
    async with in_this_process(data) as (server, bots):
        host = await bots.create("Ann", **STEPWISE)
        await host.send("start")
        deal = await host.expect("deal")
        (data / FILE_NAME).rename(data / "elsewhere")
        await host.send("submit", round=deal["round"], merges=merges_for(deal["cards"]))
        await host.shown("waiting", where="store_away".__eq__)
        assert not host.all_of("verdict")
        assert not await server.site.hub.is_healthy()
        await until(lambda: "deleted or moved" in caplog.text)
        code, said = await asyncio.to_thread(race24, "doctor")
        assert (code, "deleted or moved" in said) == (1, True)
        (data / "elsewhere").rename(data / FILE_NAME)
        await host.expect("verdict", status="accepted")
        await until(lambda: "answers again" in caplog.text)
        os.truncate(data / FILE_NAME, 0)
        await until(lambda: "emptied or replaced" in caplog.text)


async def test_a_locked_file_is_named(race24, data, caplog, monkeypatch):
    monkeypatch.setattr(sqlite_store, "BUSY_SECONDS", 0.01)
    async with in_this_process(data) as (_, bots):
        host = await bots.connect()
        with closing(sqlite3.connect(data / FILE_NAME)) as other:
            other.execute("BEGIN IMMEDIATE")
            for _ in range(2):
                assert await host.refused("create", name="Al") == "store_away"
            code, said = await asyncio.to_thread(race24, "doctor")
        await host.enter("create", name="Al")
    assert (code, "Another program has locked" in said) == (1, True)
    assert caplog.text.count("Another program has locked") == 1


@contextmanager
def without_privilege():
    """Run as an ordinary user, because root may write to anything."""
    user = os.geteuid()
    os.seteuid(user or 65534)
    try:
        yield
    finally:
        os.seteuid(user)


@pytest.mark.parametrize("part", [".", FILE_NAME])
def test_a_read_only_folder_or_file_is_named(race24, part):
    with tempfile.TemporaryDirectory() as name:  # Others cannot reach `tmp_path`.
        folder = Path(name)
        asyncio.run(start_on(folder))
        assert race24("doctor", on=folder)[0] == 0
        for path in (folder, *folder.iterdir()):
            path.chmod(0o777)
        (folder / part).chmod(0o555)
        with without_privilege():
            code, said = race24("doctor", on=folder)
            with pytest.raises(StoreError, match="is read-only"):
                asyncio.run(start_on(folder))
    assert (code, "is read-only" in said) == (1, True), said


def test_a_full_disk_is_a_problem(race24, data, monkeypatch):
    many_rooms(data, 0)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=0))
    code, said = race24("doctor")
    assert (code, "The disk is full" in said) == (1, True)
