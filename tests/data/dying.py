"""`race24`, killed outright at one point of an upgrade: python dying.py POINT serve ..."""

import os
import signal
import sys

from race24_server.cli import main
from race24_server.store import redis, sqlite, sqlite_tables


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

    setattr(owner, name, plain if owner is sqlite_tables else waiting)


POINTS = {
    "sqlite: while marking the store": (sqlite_tables, "upgrade"),
    "sqlite: before the first room": (sqlite.SqliteStore, "upgrade"),
    "sqlite: within a room": (sqlite_tables, "_write"),
    "sqlite: after one room": (sqlite.SqliteStore, "append"),
    "redis: before the first room": (redis.RedisStore, "upgrade"),
    "redis: after one room": (redis.RedisStore, "append"),
}

if __name__ == "__main__":
    after(*POINTS[sys.argv.pop(1)])
    sys.exit(main())
