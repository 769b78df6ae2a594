"""The network between a browser and the server, on loopback, with what can go wrong in it."""

import asyncio
import re
import time
from contextlib import suppress


class Relay:
    """A TCP proxy. A new connection costs one round trip, and all share the downlink's rate."""

    def __init__(self, port, *, round_trip=0.0, bits_per_second=None, upgrades=True, prefix="/"):
        self._port, self.round_trip, self._rate = port, round_trip, bits_per_second
        self.upgrades, self._prefix = upgrades, prefix
        self.bytes_down, self.paths = 0, []
        self._free_at, self._tasks, self._silent = 0.0, set(), set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}{self._prefix}"
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self.cut()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def go_silent(self):
        """The open connections lose everything from now on, and neither end is told."""
        self._silent |= self._tasks

    def cut(self):
        for task in self._tasks:
            task.cancel()

    async def _serve(self, near_reader, near_writer):
        self._tasks.add(task := asyncio.current_task())
        writers = [near_writer]
        with suppress(OSError, asyncio.CancelledError):
            await asyncio.sleep(self.round_trip)
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._port)
            writers.append(far_writer)
            await asyncio.gather(
                self._carry(task, near_reader, far_writer, down=False),
                self._carry(task, far_reader, near_writer, down=True),
            )
        for writer in writers:
            writer.close()

    async def _carry(self, connection, reader, writer, down):
        in_flight = asyncio.Queue()

        async def send():
            with suppress(OSError):
                while data := await reader.read(1460):
                    if connection not in self._silent:
                        sent_at = self._serialise(data) if down else time.monotonic()
                        data = data if down else self._rewrite(data)
                        in_flight.put_nowait((sent_at + self.round_trip / 2, data))
            in_flight.put_nowait(None)

        async def deliver():
            while packet := await in_flight.get():
                await asyncio.sleep(max(0, packet[0] - time.monotonic()))
                writer.write(packet[1])
            if connection not in self._silent:
                writer.close()

        await asyncio.gather(send(), deliver())

    def _serialise(self, data):
        self.bytes_down += len(data)
        busy = len(data) * 8 / self._rate if self._rate else 0
        self._free_at = max(self._free_at, time.monotonic()) + busy
        return self._free_at

    def _rewrite(self, data):
        if request := re.match(rb"GET (\S+) HTTP/", data):
            self.paths.append(request[1].decode())
            data = data.replace(b"GET " + self._prefix.encode(), b"GET /", 1)
            if not self.upgrades:
                data = re.sub(rb"(?i)(upgrade|connection): .*\r\n", b"", data)
        return data
