"""A WebSocket client cut down to what a load generator needs, so that it outruns the servers."""

import asyncio
from time import perf_counter

TEXT, BINARY, CLOSE, PING, PONG = 1, 2, 8, 9, 10

_HANDSHAKE = (
    "GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Key: cmFjZTI0IGJlbmNobWFyaw==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)
# A mask of zeros would let `ws`, under both baselines, skip unmasking. No browser sends one.
_MASK = b"\x18\x18\x18\x18"
_MASKED = bytes(byte ^ _MASK[0] for byte in range(256))


def frame(opcode, payload):
    size = len(payload)
    length = bytes([0x80 | size]) if size < 126 else b"\xfe" + size.to_bytes(2)
    return bytes([0x80 | opcode]) + length + _MASK + payload.translate(_MASKED)


class Socket(asyncio.Protocol):
    """Answers pings, and passes each message to `heard` with the time at which it was read."""

    _unparsed = None  # of all sockets, during `only_stamp`

    @staticmethod
    async def only_stamp(seconds):
        """Leave all but pings to be parsed afterwards, to keep up with a server's longest burst."""
        Socket._unparsed = unparsed = []
        try:
            await asyncio.sleep(seconds)
        finally:
            Socket._unparsed = None
        for socket, data, at in unparsed:
            socket._parse(data, at)

    def __init__(self):
        self.bytes_read = 0
        self.transport = None
        self._rest = b""
        self._opening = None

    def heard(self, payload, at):
        raise NotImplementedError

    async def open(self, port, path):
        loop = asyncio.get_running_loop()
        self._rest = b""
        self.transport, _ = await loop.create_connection(lambda: self, "127.0.0.1", port)
        self._opening = opening = loop.create_future()
        self.transport.write(_HANDSHAKE.format(path=path, port=port).encode())
        await opening

    def close(self):
        transport, self.transport = self.transport, None
        if transport:
            transport.abort()

    def connection_lost(self, error):
        if self._opening and not self._opening.done():
            self._opening.set_exception(ConnectionError("The handshake was cut."))
        self._opening = None

    def data_received(self, data):
        if Socket._unparsed is None or data[0] == 0x80 | PING:
            self._parse(data, perf_counter())
        else:
            Socket._unparsed.append((self, data, perf_counter()))

    def _parse(self, data, at):
        self.bytes_read += len(data)
        if self._rest:
            data = self._rest + data
        start, size = self._finish_opening(data) if self._opening else 0, len(data)
        while not self._opening and size - start >= 2:
            length, body = data[start + 1], start + 2
            if length >= 126:
                body += 2 if length == 126 else 8
                length = int.from_bytes(data[start + 2 : body])
            if body + length > size:
                break
            opcode, start = data[start] & 0x0F, body + length
            if opcode < CLOSE:
                self.heard(data[body:start], at)
            elif opcode == PING:
                self.transport.write(frame(PONG, data[body:start]))
            elif opcode == CLOSE:
                self.transport.close()
        self._rest = data[start:]

    def _finish_opening(self, data):
        """Where the frames begin."""
        head, blank_line, _ = data.partition(b"\r\n\r\n")
        if not blank_line:
            return 0
        opening, self._opening = self._opening, None
        if opening.cancelled():
            return len(data)
        if head.startswith(b"HTTP/1.1 101"):
            opening.set_result(None)
            return len(head) + 4
        opening.set_exception(RuntimeError(f"The handshake was refused: {data.decode()}"))
        return len(data)
