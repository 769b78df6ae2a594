"""A process that runs a tunnel's program, and ends it when race24 goes, however that happens."""

import asyncio
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from multiprocessing.connection import Connection

_LONGEST_LINE = 2000


@asynccontextmanager
async def lines_of(
    command: list[str], environment: dict[str, str]
) -> AsyncIterator[asyncio.Queue[str | None]]:
    """Run the command for the length of the block, and queue its lines, followed by None."""
    loop = asyncio.get_running_loop()
    context = multiprocessing.get_context("spawn")
    lines: asyncio.Queue[str | None] = asyncio.Queue()
    own_end, guardian_end = context.Pipe()
    guardian = context.Process(target=_guard, args=(command, environment, guardian_end))
    guardian.start()
    guardian_end.close()

    def relay() -> None:
        with suppress(RuntimeError):  # The loop has closed.
            with suppress(EOFError, OSError):
                while True:
                    loop.call_soon_threadsafe(lines.put_nowait, own_end.recv())
            loop.call_soon_threadsafe(lines.put_nowait, None)

    threading.Thread(target=relay, daemon=True).start()
    try:
        yield lines
    finally:
        with suppress(OSError):
            own_end.send("stop")
        await asyncio.to_thread(guardian.join, 5)


def _guard(command: list[str], environment: dict[str, str], pipe: Connection) -> None:
    """Run the program and relay its lines, until it ends or the server sends or hangs up."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server, which stops us
    if sys.platform != "win32":
        os.setsid()  # A group of our own, so that what a wrapper script starts goes too.
    try:
        program = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=environment,
        )
    except OSError as error:
        return pipe.send(error.strerror)
    signal.signal(signal.SIGTERM, lambda *_: _end(program))
    threading.Thread(target=_relay, args=(program, pipe), daemon=True).start()
    with suppress(EOFError, OSError):
        pipe.recv()
    return _end(program)


def _relay(program: "subprocess.Popen[bytes]", pipe: Connection) -> None:
    assert program.stdout
    with suppress(OSError):
        while line := program.stdout.readline(_LONGEST_LINE):
            pipe.send(line.decode(errors="replace"))
    _end(program)


def _end(program: "subprocess.Popen[bytes]") -> None:
    program.terminate()
    with suppress(subprocess.TimeoutExpired):
        program.wait(2)
    if sys.platform != "win32":
        os.killpg(0, signal.SIGKILL)
    os._exit(0)
