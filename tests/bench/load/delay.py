"""A loopback relay that makes a server seem far away: `delay.py PORT TARGET_PORT MS_EACH_WAY`."""

import asyncio
import sys
from contextlib import suppress
from time import monotonic


async def _carry(reader, writer, seconds):
    on_the_way = asyncio.Queue()

    async def deliver():
        while (chunk := await on_the_way.get())[1]:
            await asyncio.sleep(chunk[0] - monotonic())
            writer.write(chunk[1])
        writer.close()

    delivering = asyncio.create_task(deliver())
    with suppress(ConnectionError):
        while data := await reader.read(1 << 20):
            on_the_way.put_nowait((monotonic() + seconds, data))
    on_the_way.put_nowait((0, b""))
    await delivering


async def _relay(port, target, ms):
    async def connect(reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", target)
        await asyncio.gather(
            _carry(reader, far_writer, ms / 1000), _carry(far_reader, writer, ms / 1000)
        )

    server = await asyncio.start_server(connect, "127.0.0.1", port)
    await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(_relay(*map(int, sys.argv[1:])))
