"""A TCP proxy on loopback that delays, cuts and swallows."""

import asyncio
from contextlib import contextmanager, suppress

from tests.faults.virtual_time import Wire


class _Link:
    def __init__(self):
        self.writers, self.subscribes, self.is_silent = [], False, False

    def cut(self):
        for writer in self.writers:
            writer.transport.abort()


class Proxy:
    """`delay()` gives the seconds that a chunk takes, in either direction."""

    def __init__(self, port, delay=None):
        self.upstream, self._delay, self._links = port, delay, {}
        self._refuses_subscribers = False
        self._replies_to_drop = self.replies_dropped = 0

    async def __aenter__(self):
        self._listener = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.port = self._listener.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_):
        self._listener.close()
        for link in self._links:
            link.cut()
        await asyncio.gather(*self._links.values())

    def go_silent(self):
        """The open connections lose everything from now on, and neither end is told."""
        for link in self._links:
            link.is_silent = True

    def drop_replies(self, count):
        """The next appends reach Redis, and the connection breaks before they are answered."""
        self._replies_to_drop += count

    @contextmanager
    def without_pub_sub(self):
        self._refuses_subscribers = True
        for link in self._links:
            if link.subscribes:
                link.cut()
        try:
            yield
        finally:
            self._refuses_subscribers = False

    async def _serve(self, client_reader, client_writer):
        link = _Link()
        link.writers.append(client_writer)
        self._links[link] = asyncio.current_task()
        with suppress(OSError):
            reader, writer = await asyncio.open_connection("127.0.0.1", self.upstream)
            link.writers.append(writer)
            await asyncio.gather(
                self._pump(link, client_reader, writer), self._pump(link, reader, client_writer)
            )
        link.cut()
        del self._links[link]

    async def _pump(self, link, reader, writer):
        def write(chunk):
            if not writer.is_closing():
                writer.write(chunk)

        wire = self._delay and Wire(self._delay)
        with suppress(OSError):
            while chunk := await reader.read(65536):
                link.subscribes |= b"SSUBSCRIBE" in chunk
                if link.subscribes and self._refuses_subscribers:
                    break
                if link.is_silent:
                    continue
                wire.send(write, chunk) if wire else write(chunk)
                if self._replies_to_drop and b"EVALSHA" in chunk and b'"batch"' in chunk:
                    self._replies_to_drop -= 1
                    self.replies_dropped += 1
                    link.is_silent = True
                    asyncio.get_running_loop().call_later(0.05, link.cut)
        if not link.is_silent:
            link.cut()
