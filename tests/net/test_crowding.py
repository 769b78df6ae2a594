"""One pupil who fills the school's address with connections keeps nobody out."""

import asyncio
import socket
import sys
from contextlib import ExitStack

import pytest
from websockets.exceptions import InvalidStatus

from race24_server.net import uploads
from tests.net.serving import UPGRADE, in_this_process
from tests.support.bots import QUICK, Bots
from tests.support.processes import fetch
from tests.support.waiting import until


async def test_sockets_without_a_seat_make_way_and_those_with_one_stay(start_server):
    async with Bots(start_server("--sockets-per-address", 6).ws_url) as bots:
        teacher = await bots.create(None, **QUICK)
        projector = await bots.watch(teacher.room, token=teacher.welcome["projector"])
        ann = await bots.join(teacher.room, "Ann")
        hoard = [await bots.connect(), await bots.watch(teacher.room)]
        hoard.append(await bots.create(mode="solo"))

        late = [await bots.join(teacher.room, name) for name in ("Bo", "Cy", "Di")]
        assert [await one.closed() for one in hoard] == [1012] * 3
        await teacher.send("start")
        for stayer in (teacher, projector, ann, *late):
            await stayer.expect("deal")
        with pytest.raises(InvalidStatus, match="429"):
            await bots.connect()


def hold(stack, server, count, first_bytes=b""):
    held = []
    for _ in range(count):
        held.append(stack.enter_context(socket.create_connection(("127.0.0.1", server.port), 30)))
        held[-1].sendall(first_bytes)
    return held


async def test_idle_connections_make_way_for_the_page_and_the_socket(start_server):
    server = start_server("--sockets-per-address", 2)
    with ExitStack() as stack:
        oldest, *_ = hold(stack, server, 2 * 6)
        assert server.get("").status == 200
        assert oldest.recv(1) == b""
        hold(stack, server, 2 * 6)
        async with Bots(server.ws_url) as bots:
            await bots.join((await bots.create(None)).room, "Ann")


async def test_unfinished_uploads_share_one_allowance_and_the_oldest_makes_way(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(uploads, "MOST_BYTES", 300)
    unfinished = b"POST /api/qr.svg HTTP/1.1\r\nHost: x\r\nContent-Length: 200\r\n\r\n" + b"x" * 150
    async with in_this_process(tmp_path) as (server, _):
        held, url = server.connections.uploads, f"http://127.0.0.1:{server.site.port}/api/qr.svg"
        with ExitStack() as stack:
            (oldest,) = hold(stack, server.site, 1, unfinished)
            await until(lambda: held._bytes == 150)
            hold(stack, server.site, 1, unfinished)
            await until(lambda: held._bytes == 300)
            assert (await asyncio.to_thread(fetch, url, None, "POST", b"y" * 100)).status == 200
            assert b'"busy"' in oldest.recv(1000)
        await until(lambda: held._bytes == 0, "every body to be released")


@pytest.mark.posix
async def test_one_address_cannot_use_up_the_systems_open_files(start_server):
    limited = [
        "sh",
        "-c",
        'ulimit -n 256 && exec "$@"',
        "sh",
        sys.executable,
        "-m",
        "race24_server",
    ]
    server = start_server(program=limited)
    with ExitStack() as stack:
        hold(stack, server, 300, UPGRADE)
        hold(stack, server, 300)
        async with Bots(server.ws_url) as bots:
            await bots.join((await bots.create(None)).room, "Ann")
    assert "cannot connect" not in server.log
