"""`race24`, killed outright at one point of an upgrade: python dying.py POINT serve ..."""

import os
import signal
import sys

from race24_server.cli import main
from race24_server.store.redis.store import RedisStore
from race24_server.store.sqlite import tables
from race24_server.store.sqlite.store import SqliteStore


def die():
    os.kill(os.getpid(), signal.SIGKILL)


def after(owner, name):
    original = getattr(owner, name)

    def plain(*arguments):
        original(*arguments)
        # A start tries a write to no room, and takes it back.
        if name != "_write" or arguments[1] == "BCDFGH":
            die()

    async def waiting(*arguments):
        await original(*arguments)
        die()

    setattr(owner, name, plain if owner is tables else waiting)


POINTS = {
    "sqlite: while marking the store": (tables, "upgrade"),
    "sqlite: before the first room": (SqliteStore, "upgrade"),
    "sqlite: within a room": (tables, "_write"),
    "sqlite: after one room": (SqliteStore, "append"),
    "redis: before the first room": (RedisStore, "upgrade"),
    "redis: after one room": (RedisStore, "append"),
}

if __name__ == "__main__":
    after(*POINTS[sys.argv.pop(1)])
    sys.exit(main())
