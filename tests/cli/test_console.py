"""A console that takes no more, as on Windows while text in it is selected."""

import json
import os
import re
import subprocess
import sys
from contextlib import contextmanager, suppress

import pytest

from race24_server.cli.console import MOST_WAITING
from tests.deploy.playing import play_match
from tests.support.bots import Bots
from tests.support.processes import GameServer, fetch
from tests.support.waiting import PATIENCE, wait_until

pytestmark = [pytest.mark.posix, pytest.mark.processes]


@contextmanager
def on_a_full_pipe(command, **options):
    reader, writer = os.pipe()
    os.set_blocking(writer, False)
    with suppress(BlockingIOError):
        while True:
            os.write(writer, b"\n")
    os.set_blocking(writer, True)
    with (
        os.fdopen(reader) as console,
        subprocess.Popen(command, stdout=writer, stderr=writer, **options) as process,
    ):
        os.close(writer)
        try:
            yield process, console
        finally:
            process.kill()


async def test_games_go_on_and_the_server_stops(tmp_path):
    """The banner, the log and the tunnel's news all wait, and a worker's process is started."""
    server = GameServer(tmp_path, "--tunnel-command", "true {port}")
    with on_a_full_pipe(server.command, env=server.env) as (process, _):
        wait_until(server.is_ready, "the port")
        async with Bots(server.ws_url) as bots:
            await play_match(bots)
        fetch(server.url + "api/share", server.owner, "POST", b"on")

        def has_failed():
            sharing = json.loads(server.get("api/info", server.owner).body)["sharing"]
            return sharing["state"] == "failed"

        wait_until(has_failed)
        process.terminate()
        assert process.wait(PATIENCE) == 0


FLOOD = """
import logging, pathlib, sys
from race24_server.cli.console import never_blocking
with never_blocking():
    logging.basicConfig()
    for number in range(5000):
        logging.warning("%d %s", number, "x" * 1000)
    pathlib.Path("flooded").touch()
    sys.stdin.read()
    print("The end")
"""


def test_what_waits_is_bounded_and_the_rest_is_counted(tmp_path):
    command = [sys.executable, "-c", FLOOD]
    with on_a_full_pipe(command, cwd=tmp_path, stdin=subprocess.PIPE) as (process, console):
        wait_until((tmp_path / "flooded").exists, "the flood")
        shown = []
        for line in filter(str.strip, console):
            if left_out := re.search(r"(\d+) lines were left out", line):
                break
            shown.append(line)
        process.stdin.close()
        assert console.read() == "The end\n"
    assert MOST_WAITING <= len("".join(shown)) < MOST_WAITING + 2000
    assert [int(re.search(r"\d+", line)[0]) for line in shown] == list(range(len(shown)))
    assert len(shown) + int(left_out[1]) == 5000
