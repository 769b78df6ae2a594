"""The stores that keep rooms. Only this package knows Redis or SQLite, and it knows no rules."""

from pathlib import Path

from .contract import Store


def choose_store(redis_url: str | None, data_dir: Path, *, serving: bool = True) -> Store:
    """Return a Redis store if there is a URL, and otherwise an SQLite store.

    Only a store that is `serving` locks the data folder.
    """
    # Each is imported only if chosen: redis-py alone is a good part of the time to start.
    if redis_url:
        from .redis.store import RedisStore

        return RedisStore(redis_url)
    from .sqlite.store import SqliteStore

    return SqliteStore(data_dir, lock=serving)
