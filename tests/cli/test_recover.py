"""`race24 recover`, and the offer of it when a server starts."""

import asyncio
import os
import shutil
import subprocess

import pytest

from race24_server.backup import file as backup_file
from race24_server.cli import recovery
from race24_server.store.sqlite.copies import Copies
from race24_server.store.sqlite.store import FILE_NAME
from tests.cli.test_damage import data, race24, start_on  # noqa: F401
from tests.deploy.playing import play_match
from tests.net.serving import in_this_process
from tests.store.damaging import damage, files_holding, many_rooms, pages, root_page, sql
from tests.support.bots import Bots
from tests.support.processes import GameServer
from tests.support.waiting import wait_until

# ruff: noqa: F811


def contents(race24, tmp_path):
    code, said = race24("backup", tmp_path / "file", "--overwrite")
    assert code == 0, said
    with (tmp_path / "file").open("rb") as file:
        return {saved.room.code: (saved.room, saved.records) for saved in backup_file.read(file)}


def garble(folder):
    file = folder / FILE_NAME
    file.write_bytes(file.read_bytes().replace(b'"draw":', bytes(7)))


SPOILS = {
    "gone": lambda folder: (folder / FILE_NAME).unlink(),
    "emptied": lambda folder: os.truncate(folder / FILE_NAME, 0),
    "no rows": lambda folder: [sql(folder, f"DELETE FROM {t}") for t in ("rooms", "snapshots")],
    "cut short": lambda folder: os.truncate(folder / FILE_NAME, 70_000),
    "a letter": lambda folder: (folder / FILE_NAME).write_text("A letter. " * 99),
    "first page": lambda folder: damage(folder, 1),
    "an index": lambda folder: damage(folder, root_page(folder, "rooms")),
    "garbled": garble,
}


@pytest.mark.parametrize("spoil", SPOILS)
def test_every_room_comes_back_and_the_damaged_file_is_kept(race24, data, tmp_path, spoil):
    many_rooms(data, 0)
    asyncio.run(start_on(data))
    before = contents(race24, tmp_path)
    assert not asyncio.run(recovery.is_needed(data))
    SPOILS[spoil](data)
    spoilt = [file.read_bytes() for file in data.glob(FILE_NAME) if spoil != "no rows"]
    assert asyncio.run(recovery.is_needed(data))
    code, said = race24("doctor")
    assert (code, "race24 recover" in said, "a good copy" in said) == (1, True, True), said

    code, said = race24("recover")
    assert (code, contents(race24, tmp_path)) == (0, before), said
    assert [file.read_bytes() for file in data.glob(f"damaged/*/{FILE_NAME}")] == spoilt
    assert not asyncio.run(recovery.is_needed(data))
    assert race24("doctor")[0] == 0


async def a_store_that_is_ahead_of_its_copies(data, tmp_path):
    """One room has a match more than its copy, and another has no copy."""
    async with in_this_process(data) as (_, bots):
        ann, _ = await play_match(bots)
    shutil.copytree(data / "copies", tmp_path / "older")
    async with in_this_process(data) as (_, bots):
        host = await bots.resume(ann)
        await host.send("configure", settings={"title": "Newer"}, ref="title")
        await host.expect("done", ref="title")
        other, _ = await play_match(bots)
    shutil.rmtree(data / "copies")
    shutil.copytree(tmp_path / "older", data / "copies")
    return ann.room, other.room


def test_whichever_page_is_damaged_a_room_with_a_copy_loses_no_record(race24, data, tmp_path):
    copied, other = asyncio.run(a_store_that_is_ahead_of_its_copies(data, tmp_path))
    sound = (data / FILE_NAME).read_bytes()
    before = contents(race24, tmp_path)
    titles = []
    for page in pages(data):
        (data / FILE_NAME).write_bytes(sound)
        damage(data, page)
        code, said = race24("recover")
        after = contents(race24, tmp_path)
        assert after[copied][1] == before[copied][1], page
        assert after.get(other) == before[other] or (code, other in said) == (1, True), page
        titles.append(after[copied][0].settings.title)
    assert titles[0] == "Newer"
    assert 1 <= titles.count(None) <= 2  # where the newer moves themselves were


def test_a_room_without_its_snapshot_goes_on_from_its_copy(race24, data, tmp_path):
    copied, other = asyncio.run(a_store_that_is_ahead_of_its_copies(data, tmp_path))
    before = contents(race24, tmp_path)
    sql(data, "UPDATE snapshots SET room = x'00'")
    code, said = race24("recover")
    assert (code, f"which are lost: {other}" in said) == (1, True)
    assert contents(race24, tmp_path) == {copied: before[copied]}


async def test_a_lesson_that_was_only_in_a_lost_write_ahead_log_comes_back(race24, data, tmp_path):
    async with in_this_process(data) as (_, bots):
        ann = await bots.create("Ann")
    older = (data / FILE_NAME).read_bytes()
    async with in_this_process(data) as (_, bots):
        await bots.join((await bots.resume(ann)).room, "Zebedee")
    (data / FILE_NAME).write_bytes(older)
    assert await recovery.is_needed(data)
    assert "their latest moves" in (await asyncio.to_thread(race24, "doctor"))[1]
    assert (await recovery.recover(data)).from_copy.keys() == {ann.room}
    assert FILE_NAME in files_holding(data, "Zebedee")


async def test_a_deleted_pupil_leaves_the_damaged_file_too_and_never_comes_back(data):
    async with in_this_process(data) as (_, bots):
        ann = await bots.create("Ann")
        pupil = await bots.join(ann.room, "Zebedee")
    damage(data, 1)
    assert (await recovery.recover(data)).set_aside.is_relative_to(data)
    async with in_this_process(data) as (_, bots):
        passer_by = await bots.create("Cy")
        await passer_by.send("delete_room")
        await passer_by.closed()
        assert files_holding(data / "damaged", "Zebedee")
        host = await bots.resume(ann)
        await host.send("forget", seat=pupil.id, ref="forget")
        await host.expect("done", ref="forget")
        assert not files_holding(data, "Zebedee")
    (data / FILE_NAME).unlink()
    assert (await recovery.recover(data)).from_copy.keys() == {ann.room}
    assert not files_holding(data, "Zebedee")


def test_it_leaves_alone_a_sound_store_one_in_use_and_a_wrong_folder(race24, data, start_server):
    assert "no race24 data" in race24("recover")[1]
    assert not data.exists()
    many_rooms(data, 0)
    before = (data / FILE_NAME).read_bytes()
    assert race24("recover")[0] == 0
    assert ((data / FILE_NAME).read_bytes(), (data / "damaged").exists()) == (before, False)
    start_server()
    assert "Another race24 is using" in race24("recover")[1]


@pytest.mark.posix
@pytest.mark.parametrize("typed", [b"\n", b"n\n"])
@pytest.mark.processes
async def test_at_a_terminal_one_key_brings_back_a_laptop_that_was_killed(tmp_path, typed):
    with GameServer(tmp_path) as server:
        async with Bots(server.ws_url) as bots:
            _, bo = await play_match(bots)
        server.kill()
        copies = Copies(server.data_dir)
        server.start()
        wait_until(lambda: (copy := copies.latest(bo.room)) and copy.stored.records, "a copy")
        server.kill()
        for file in server.data_dir.glob(f"{FILE_NAME}*"):
            os.truncate(file, 0)
        unasked = subprocess.run(server.command, stdin=subprocess.DEVNULL, capture_output=True)
        assert (unasked.returncode, b"race24 recover --data-dir" in unasked.stderr) == (1, True)

        keyboard, terminal = os.openpty()
        env = server.env | {"SSH_CONNECTION": "so that no browser opens"}
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal)
        server.popen = subprocess.Popen(server.command, env=env, **streams)
        shown = b""
        os.close(terminal)
        with os.fdopen(keyboard, "r+b", buffering=0) as window:
            while b"Press Enter" not in shown:
                shown += window.read(1000)
            assert b"Rooms with a good copy: 1" in shown
            window.write(typed)
            if typed == b"n\n":
                assert server.popen.wait(30) == 1
                assert not (server.data_dir / FILE_NAME).stat().st_size
                return
            wait_until(server.is_ready)
            async with Bots(server.ws_url) as bots:
                assert (await bots.resume(bo)).welcome["score"] == 2
