"""Clearing what a deletion leaves in SQLite's files.

`secure_delete` overwrites a row where it is, and misses two places where it has been. One is the
write-ahead log. The other is the gap in the middle of a page, which keeps the bytes of rows that
have since moved. `VACUUM` clears both, but holds up every game while it rewrites the whole file.

SQLite never reads a gap, so zeroing it changes no data, even if the power fails meanwhile.
SQLite's description of its file format calls it the unallocated region of a b-tree page.
"""

import os
import sqlite3
import struct
from collections.abc import Iterator
from pathlib import Path

STEP_BYTES = 4 * 2**20
"""How much of the file is cleared between two writes of the games."""

_LOCK_PAGE_AT = 2**30  # This page holds no data, and Windows lets nobody read it.
_HEADER_BYTES = {2: 12, 5: 12, 10: 8, 13: 8}
"""The size of a page's header, by the page's first byte.

Pages without a gap begin with 0 or 1, in any file under 128 GB.
"""


class Scrubber:
    """Zeroes the gaps in steps. It runs in the thread of `db`, between its transactions."""

    def __init__(self, db: sqlite3.Connection, file: Path) -> None:
        self._db = db
        self._wal = Path(f"{file}-wal")
        try:
            self._file = file.open("r+b", buffering=0)
        except OSError:  # A store that is read-only can still be backed up.
            self._file = file.open("rb", buffering=0)
        self._next_offset: int | None = None

    @property
    def is_done(self) -> bool:
        return self._next_offset is None

    def start_over(self) -> None:
        self._next_offset = 0

    def step(self) -> bool:
        """Clear the next part, and say whether that worked. It never waits for another program."""
        if self._next_offset is None:
            return True
        db = self._db
        (busy_timeout,) = db.execute("PRAGMA busy_timeout").fetchone()
        db.execute("PRAGMA busy_timeout = 0")
        try:
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            db.execute("BEGIN IMMEDIATE")
            # With an empty log and the lock for writing, nothing else can change the file.
            if self._wal.stat().st_size:
                return False
            self._next_offset = self._clear_from(self._next_offset)
        except (sqlite3.Error, OSError):
            return False
        finally:
            db.rollback()
            db.execute(f"PRAGMA busy_timeout = {busy_timeout}")
        db.execute("PRAGMA shrink_memory")  # A cached page would bring its old gap back.
        return True

    def _clear_from(self, start: int) -> int | None:
        """Clear one step from this offset. Return the next offset, or None at the file's end."""
        if self._db.execute("PRAGMA auto_vacuum").fetchone() != (0,):
            # Another program turned it on, and its maps of pages could pass for pages with a gap.
            self._db.rollback()
            self._db.execute("VACUUM")
            is_blocked, _, _ = self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
            return start if is_blocked else None
        (size,) = self._db.execute("PRAGMA page_size").fetchone()
        end = start + STEP_BYTES
        if start == _LOCK_PAGE_AT:
            start += size
        self._file.seek(start)
        pages = self._file.read(end - start)
        gaps = list(_used_gaps(pages, size))
        for gap in gaps:
            self._file.seek(start + gap.start)
            self._file.write(bytes(len(gap)))
        if gaps:
            os.fsync(self._file.fileno())
        return end if len(pages) == end - start else None

    def close(self) -> None:
        """Close the file. Call this only after every connection to it has closed.

        On POSIX, closing a file drops all the process's locks on it.
        """
        self._file.close()


def _used_gaps(pages: bytes, size: int) -> Iterator[range]:
    """Yield the gaps that hold anything but zeros. A page that makes no sense is skipped."""
    for page in range(0, len(pages) - size + 1, size):
        header = _HEADER_BYTES.get(pages[page])
        if not header:
            continue
        # The gap lies between the pointers to the cells, which follow the header, and the cells.
        cell_count, gap_end = struct.unpack_from(">HH", pages, page + 3)
        gap_start = header + 2 * cell_count
        if not gap_start < gap_end <= size:
            continue
        if pages[page + gap_start : page + gap_end] == bytes(gap_end - gap_start):
            continue
        cell_offsets = struct.unpack_from(f">{cell_count}H", pages, page + header)
        if min(cell_offsets, default=size) >= gap_end:
            yield range(page + gap_start, page + gap_end)
