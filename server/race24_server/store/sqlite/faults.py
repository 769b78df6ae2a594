"""What can go wrong with the SQLite file, in words that say what to do."""

import os
import sqlite3
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from ..contract import StoreDamaged, StoreError, StoreFull
from .copies import Copies

LOCK_NAME = "server.lock"


def _error_name(error: sqlite3.Error) -> str:
    return str(getattr(error, "sqlite_errorname", ""))


def is_damage(error: sqlite3.Error) -> bool:
    # Text that is not UTF-8 is found by Python, and has no code of SQLite's.
    return _error_name(error).startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")) or "UTF-8" in str(
        error
    )


def damaged(file: Path) -> StoreDamaged:
    return StoreDamaged(f"{file} is damaged. {recovery_advice(file.parent)}")


def recovery_advice(folder: Path) -> str:
    """Return the advice that follows any report of damage."""
    return (
        f'Stop any server, and run `race24 recover --data-dir "{folder}"`. '
        "It keeps all that can be read, and takes the rest from the latest copies."
    )


def explain(error: sqlite3.Error, file: Path) -> StoreError:
    """Turn one of SQLite's errors into a `StoreError` that says what to do."""
    kind = _error_name(error)
    folder = file.parent
    if is_damage(error):
        return damaged(file)
    if kind in ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE"):
        return StoreFull(f"Cannot write to {folder}: the disk is full or failing.")
    if kind.startswith("SQLITE_BUSY"):
        return StoreError(f"Another program has locked {file}. Close that program.")
    if kind.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN")):
        return StoreError(
            f"Cannot use the data folder {folder}: it or a file in it is read-only, "
            "or belongs to another account."
        )
    return StoreError(f"SQLite in {folder} failed: {error}.")


@contextmanager
def explained(file: Path) -> Iterator[None]:
    """Turn SQLite's errors into the store's."""
    try:
        yield
    except sqlite3.Error as error:
        raise explain(error, file) from None


def unusable(file: Path, fault: str) -> StoreDamaged:
    return StoreDamaged(
        f"Cannot use the data folder {file.parent}: {file.name} {fault}. "
        f"{recovery_advice(file.parent)}"
    )


def check_before_opening(file: Path) -> list[str]:
    """Refuse a file that was emptied or parted from its log, and warn of one that has vanished.

    SQLite would take an empty or missing file for a new one, and delete its write-ahead log.
    """
    if file.exists():
        if not file.stat().st_size:
            raise unusable(file, "has been emptied")
    elif Path(f"{file}-wal").exists():
        raise unusable(file, "has been deleted or moved without its write-ahead log")
    elif file.with_name(LOCK_NAME).exists() and not Copies(file.parent).codes():
        return [
            f"A server has used {file.parent}, but {file.name} is gone, with any rooms in it. "
            "`race24 restore` brings back those in a backup."
        ]
    return []


def about_lost_rooms(folder: Path, codes: Collection[str]) -> list[str]:
    """Return a warning if any room that has a copy is not among `codes`.

    Such a room was lost, because a room that was deleted has no copies.
    """
    lost = len(set(Copies(folder).codes()).difference(codes))
    if not lost:
        return []
    return [f"The store has lost rooms, and there are copies of {lost}. {recovery_advice(folder)}"]


def take_lock(folder: Path) -> sqlite3.Connection:
    """Lock the data folder against other servers, until the returned connection is closed.

    SQLite's own lock on an empty file works on every system, and dies with the process.
    """
    lock = sqlite3.connect(folder / LOCK_NAME, timeout=0, isolation_level=None)
    try:
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        lock.close()
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        raise StoreError(f"Another race24 is using the data folder {folder}.") from None
    return lock


def check_in_place(file: Path, opened: os.stat_result) -> None:
    """Raise `StoreError` if the file is no longer the one that was opened.

    SQLite would go on writing to a file that the next start cannot find.
    """
    try:
        found = file.stat()
    except OSError as error:
        raise StoreError(f"{file} has been deleted or moved: {error.strerror}.") from None
    if not (found.st_size and os.path.samestat(found, opened)):
        raise StoreError(f"{file} has been emptied or replaced while in use.")
