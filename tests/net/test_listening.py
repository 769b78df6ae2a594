"""The port stays open, and the log says when it cannot let anybody in."""

import asyncio
import errno
import json
import socket
import sys
from contextlib import ExitStack
from logging import INFO

import pytest

from race24_server.cli.process import _fastest_loop
from race24_server.net.listening import listening
from tests.net.serving import in_this_process
from tests.support.bots import QUICK, Bots
from tests.support.processes import fetch
from tests.support.waiting import until


@pytest.mark.parametrize("step", ["sock_accept", "connect_accepted_socket"])
async def test_a_visitor_who_resets_too_early_closes_the_port_for_nobody(
    tmp_path, monkeypatch, step
):
    loop, faults = asyncio.get_running_loop(), [ConnectionResetError()]
    real = getattr(loop, step)

    async def fails_once(*arguments):
        if faults:
            raise faults.pop()
        return await real(*arguments)

    monkeypatch.setattr(loop, step, fails_once)
    async with in_this_process(tmp_path) as (server, bots):
        socket.create_connection(("127.0.0.1", server.site.port)).close()
        await until(lambda: not faults, "the reset")
        assert (await bots.create("Ann")).room


async def test_a_reset_as_windows_reports_it_is_no_fault_of_the_servers(
    tmp_path, monkeypatch, caplog
):
    loop, reset = asyncio.get_running_loop(), OSError(errno.EINVAL, "The network name is gone")
    reset.winerror = 64
    real, faults = loop.sock_accept, [reset]

    async def fails_once(listener):
        if faults:
            loop.call_exception_handler({"message": "Never retrieved", "exception": reset})
            raise faults.pop()
        return await real(listener)

    monkeypatch.setattr(loop, "sock_accept", fails_once)
    async with in_this_process(tmp_path) as (_, bots):
        assert (await bots.create("Ann")).room
        loop.call_exception_handler({"message": "Another fault", "exception": OSError()})
    assert [each.message for each in caplog.records if each.levelno > INFO] == ["Another fault"]


def test_a_small_message_is_not_held_back_for_the_next(monkeypatch):
    async def as_on_windows(host, port):
        """Its sockets, like those that Windows's loop accepts, do not say that they are TCP."""
        return [socket.create_server((host, port))]

    monkeypatch.setattr("race24_server.net.listening.bind", as_on_windows)

    async def no_delay():
        made = asyncio.get_running_loop().create_future()

        class Noting(asyncio.Protocol):
            def connection_made(self, transport):
                accepted = transport.get_extra_info("socket")
                made.set_result(accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY))
                transport.close()

        async with listening("127.0.0.1", 0, Noting) as port:
            with socket.create_connection(("127.0.0.1", port)):
                return await made

    for loop in (_fastest_loop(), asyncio.new_event_loop):
        with asyncio.Runner(loop_factory=loop) as runner:
            assert runner.run(no_delay())


@pytest.mark.posix
async def test_a_server_out_of_files_says_so_and_lets_players_in_when_it_can(start_server):
    limited = ["sh", "-c", 'ulimit -n 64 && exec "$@"', "sh", sys.executable, "-m", "race24_server"]
    server = start_server(program=limited)
    async with Bots(server.ws_url) as bots:
        ann = await bots.create("Ann", **QUICK)
        with ExitStack() as crowd:
            for number in range(64):
                source = f"127.0.1.{number + 1}", 0
                crowd.enter_context(
                    socket.create_connection(("127.0.0.1", server.port), 30, source)
                )
            await until(lambda: "ulimit -n" in server.log, "the warning")
            late = asyncio.create_task(bots.join(ann.room, "Bo"))
            await ann.send("start")
            assert (await ann.submit(await ann.expect("deal")))["status"] == "accepted"
        assert (await late).room == ann.room
    assert server.log.count("New players cannot connect: Too many open files") == 1


@pytest.mark.parametrize("host", ["::", "[::0]"])
def test_the_ipv6_wildcard_serves_the_ipv4_addresses_that_it_advertises(start_server, host):
    server = start_server("--host", host)
    for url in [server.url, *json.loads(server.get("api/info").body)["lan_urls"]]:
        assert fetch(url + "healthz").status == 200
