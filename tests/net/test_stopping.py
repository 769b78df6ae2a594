"""A server that stops while visitors arrive stops cleanly, whichever turn of the loop it is in."""

import asyncio
import socket
from contextlib import ExitStack

import pytest

from race24_server.cli.process import _fastest_loop
from tests.net.serving import UPGRADE, in_this_process


@pytest.mark.parametrize("loop", [_fastest_loop(), None], ids=["fastest", "standard"])
def test_a_stop_at_any_step_of_accepting_a_socket_is_clean(tmp_path, caplog, loop):
    async def stop_after(turns):
        with ExitStack() as visitors:
            async with in_this_process(tmp_path) as (server, _):
                await asyncio.sleep(0)
                for _ in range(3):
                    visitor = socket.create_connection(("127.0.0.1", server.site.port))
                    visitors.enter_context(visitor).sendall(UPGRADE)
                for _ in range(turns):
                    await asyncio.sleep(0)
                # They hang up soon, or the server would wait a second for each goodbye.
                asyncio.get_running_loop().call_later(0.05, visitors.close)
        return len(server.sockets.open) + len(server.connections.open)

    for turns in range(6):
        with asyncio.Runner(loop_factory=loop) as runner:
            assert runner.run(stop_after(turns)) == 0
    assert [record.message for record in caplog.records if record.levelname != "INFO"] == []
