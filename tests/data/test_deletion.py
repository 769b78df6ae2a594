"""What is left on disk after a deletion, as docs/data.md tells it."""

from contextlib import suppress

import pytest

from tests.deploy.playing import play_match
from tests.store.damaging import another_reader, files_holding
from tests.support.bots import Bots
from tests.support.waiting import until

NAME = "Zebedee Quince"


async def play_and_delete(server, folder, how):
    async with Bots(server.ws_url) as bots:
        host, pupil = await play_match(bots)
        await host.send("rename", seat=pupil.id, name=NAME)
        await pupil.shown("me", name=NAME)
        assert holds_the_name(folder)
        await host.send(how, seat=pupil.id)
        await pupil.closed()


def holds_the_name(folder):
    for file in folder.rglob("*"):
        with suppress(FileNotFoundError):  # Redis removes old files in the background.
            if file.is_file() and file.suffix != ".lock" and NAME.encode() in file.read_bytes():
                return True
    return False


@pytest.mark.posix
@pytest.mark.parametrize("how", ["forget", "delete_room"])
async def test_sqlite_keeps_no_trace(start_server, how):
    server = start_server()
    await play_and_delete(server, server.data_dir, how)
    assert not holds_the_name(server.data_dir)


@pytest.mark.posix
async def test_sqlite_finishes_a_deletion_that_a_reader_held_up_and_a_crash_cut_off(start_server):
    server = start_server()
    folder = server.data_dir
    async with Bots(server.ws_url) as bots:
        host = await bots.create("Ann")
        pupil = await bots.join(host.room, NAME)
        server.restart()
        assert holds_the_name(folder / "copies")
        host = await bots.resume(host)
        with another_reader(folder):
            await host.send("forget", seat=pupil.id, ref="forget")
            await host.expect("done", ref="forget")
            server.kill()
            assert not holds_the_name(folder / "copies")
            assert files_holding(folder, NAME)
            server.start()
        await until(lambda: not holds_the_name(folder), "the name to go")


@pytest.mark.redis
@pytest.mark.parametrize("how", ["forget", "delete_room"])
async def test_redis_is_made_to_rewrite_its_file(start_server, start_redis, how):
    redis = start_redis("--rdbcompression", "no")
    folder = redis.log_path.parent
    await play_and_delete(start_server(redis_url=redis.url), folder, how)
    await until(lambda: not holds_the_name(folder), "the name to go", seconds=10)
