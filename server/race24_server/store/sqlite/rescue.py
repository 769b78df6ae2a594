"""The file operations of a recovery: copying the damaged store, and swapping in a new one."""

import mmap
import os
import re
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from ... import FORMAT
from . import faults, tables
from .copies import flush_folder
from .store import FILE_NAME

_WAL_NAME = f"{FILE_NAME}-wal"
_DATA_FILES = (FILE_NAME, _WAL_NAME)
_ALL_FILES = (*_DATA_FILES, f"{FILE_NAME}-shm")
_PAGE_COUNT = slice(28, 32)  # in the header. With a count of 0, SQLite goes by the file's size.
_CODE_IN_A_SNAPSHOT = re.compile(rb'"code":"([A-Z]+)"')


def make_readable_copy(folder: Path, into: Path) -> bool:
    """Copy the store, and mend the copy just enough to open. Return whether it needed no mending.

    The first page holds only the names of the tables and where each begins. That is the same in
    every store, so a new store's first page can stand in for it.
    """
    into.mkdir(mode=0o700)
    for name in _DATA_FILES:
        if (folder / name).exists():
            shutil.copyfile(folder / name, into / name)
    if not any(into.iterdir()) or _opens(into / FILE_NAME):
        return True
    if (folder / _WAL_NAME).exists():  # The attempt to open the copy may have used up its log.
        shutil.copyfile(folder / _WAL_NAME, into / _WAL_NAME)
    first_page, size = _new_store(into / "new")
    (into / FILE_NAME).touch()
    with (into / FILE_NAME).open("r+b") as file:
        file.write(first_page)
        file.truncate(max(file.seek(0, os.SEEK_END), size))
    return False


def _opens(file: Path) -> bool:
    if not (file.exists() and file.stat().st_size):
        return False
    try:
        with closing(sqlite3.connect(file)) as db:
            names = {name for (name,) in db.execute("SELECT name FROM sqlite_schema")}
    except sqlite3.Error as error:
        if not faults.is_damage(error):
            raise
        return False
    return {"rooms", "snapshots", "log", "records"} <= names


def _new_store(file: Path) -> tuple[bytearray, int]:
    """Create an empty store, and return its first page and its size."""
    with closing(sqlite3.connect(file)) as db:
        db.executescript(f"{tables.SCHEMA} PRAGMA user_version = {FORMAT};")
        (page_size,) = db.execute("PRAGMA page_size").fetchone()
    content = bytearray(file.read_bytes())
    content[_PAGE_COUNT] = bytes(4)
    return content[:page_size], len(content)


def codes_in(folder: Path) -> set[str]:
    """Search the files' bytes for rooms' codes, including those that no table leads to."""
    codes: set[str] = set()
    for path in (folder / name for name in _DATA_FILES):
        if path.exists() and path.stat().st_size:
            with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as m:
                codes.update(code.decode() for code in _CODE_IN_A_SNAPSHOT.findall(m))
    return codes


def has_files(folder: Path) -> bool:
    return any((folder / name).exists() for name in _DATA_FILES)


def raise_versions(folder: Path, version: int) -> None:
    """Raise every room's version in a new store, or its copies would seem to be ahead of it."""
    with closing(sqlite3.connect(folder / FILE_NAME)) as db, db:
        for table in ("rooms", "snapshots", "log"):
            db.execute(f"UPDATE {table} SET version = version + ?", (version,))


def swap(folder: Path, new: Path, aside: Path) -> None:
    """Move the store's files to `aside`, and put the one in `new` in their place."""
    for name in _ALL_FILES:
        if (folder / name).exists():
            (folder / name).rename(aside / name)
    flush_folder(folder)  # The old log must never meet the new file.
    (new / FILE_NAME).rename(folder / FILE_NAME)
    flush_folder(folder)


def give_files_to_owner(folder: Path) -> None:
    """When run as root, give the new files to the folder's owner, or the server cannot use them."""
    if sys.platform != "win32" and os.geteuid() == 0:
        owner = folder.stat()
        ours = (FILE_NAME, faults.LOCK_NAME, "damaged", "damaged/**/*")
        for path in (path for pattern in ours for path in folder.glob(pattern)):
            os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)
