"""Where rooms are kept. Only this package knows Redis or SQLite, and it knows no rules."""

from pathlib import Path

from .contract import Store


def choose_store(redis_url: str | None, data_dir: Path, *, serving: bool = True) -> Store:
    """Redis if there is a URL, else SQLite. Only a server locks the data folder."""
    # Each is imported only if chosen: redis-py alone is a good part of the time to start.
    if redis_url:
        from .redis.store import RedisStore

        return RedisStore(redis_url)
    from .sqlite.store import SqliteStore

    return SqliteStore(data_dir, lock=serving)
