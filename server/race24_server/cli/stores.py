"""Opening the store for a command that may run beside a server."""

import argparse
import asyncio
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TypeVar

from ..config import Config
from ..store import choose_store
from ..store.contract import Store, StoreError
from ..store.sqlite.store import FILE_NAME, SqliteStore
from .failure import Failure, Misuse
from .options import read_config

T = TypeVar("T")


def read_store_config(arguments: argparse.Namespace) -> Config:
    if arguments.redis and arguments.data_dir:
        raise Misuse("Give --redis or --data-dir, not both.")
    return read_config(arguments)


def check_exists(config: Config) -> None:
    """Refuse a folder with no store in it.

    Opening a mistyped folder would make an empty store, and give an answer that looks good.
    """
    if not (config.redis or (config.data_dir / FILE_NAME).exists()):
        raise Failure(f"There is no race24 data in {config.data_dir}. Check --data-dir.")


@asynccontextmanager
async def open_sqlite(folder: Path) -> AsyncIterator[SqliteStore]:
    """Open the SQLite store in a folder without locking it, and close it afterwards."""
    store = SqliteStore(folder, lock=False)
    try:
        await store.open()
        yield store
    finally:
        await store.close()


def with_store(config: Config, work: Callable[[Store], Awaitable[T]]) -> tuple[str, T]:
    """Open the store, do the work and close it. Return the store's description and the result."""

    async def run() -> tuple[str, T]:
        store = choose_store(config.redis, config.data_dir, serving=False)
        try:
            for warning in await store.open():
                print(f"race24: {warning}", file=sys.stderr)
            return store.description, await work(store)
        finally:
            await store.close()

    try:
        return asyncio.run(run())
    except StoreError as error:
        raise Failure(error) from None
