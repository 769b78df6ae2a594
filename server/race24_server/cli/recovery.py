"""Mending an SQLite store that is damaged or gone, from what can be read and from its copies."""

import time
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from ..backup import transfer
from ..backup.file import SavedRoom
from ..backup.salvage import KEPT_SECONDS, readable, to_saved_room
from ..store.contract import StoreDamaged, StoredRoom
from ..store.sqlite import faults, rescue
from ..store.sqlite.aside import Label, SetAside
from ..store.sqlite.copies import Copies, end_of
from ..store.sqlite.store import FILE_NAME, SqliteStore
from .stores import open_sqlite


@dataclass
class Recovery:
    """What became of each room, by its code."""

    whole: list[str] = field(default_factory=list)
    from_copy: dict[str, float] = field(default_factory=dict)  # the copy's date, in Unix seconds
    partial: list[str] = field(default_factory=list)  # damaged, and without a copy
    lost: list[str] = field(default_factory=list)
    set_aside: Path | None = None  # where the damaged file now is


async def is_needed(folder: Path) -> bool:
    """Whether the store is damaged, or has lost anything of which there is a copy."""
    try:
        if not (folder / FILE_NAME).exists():
            faults.check_before_opening(folder / FILE_NAME)
            return bool(Copies(folder).codes())
        with closing(faults.take_lock(folder)):
            async with open_sqlite(folder) as store:
                return not await store.looks_whole() or bool(
                    await store.rooms_behind_their_copies()
                )
    except StoreDamaged:
        return True


async def recover(folder: Path) -> Recovery:
    """Build a new store from the old one and the copies, and swap it in if it is better.

    The damaged file is only read, and stays in its place until the new one is whole.
    """
    set_aside = SetAside(folder)
    with closing(faults.take_lock(folder)):
        set_aside.finish_drops()
        work = set_aside.folder / "work"
        try:
            set_aside.folder.mkdir(mode=0o700, exist_ok=True)
            work.mkdir(mode=0o700)
            return await _recover(folder, work)
        finally:
            set_aside.finish_drops()
            rescue.give_files_to_owner(folder)


async def _recover(folder: Path, work: Path) -> Recovery:
    report = Recovery()
    copies = Copies(folder)
    is_sound = rescue.make_readable_copy(folder, work / "old")
    async with open_sqlite(work / "old") as old, open_sqlite(work / "new") as new:
        held = set(await old.codes())
        for code in sorted(held.union(copies.codes())):
            if saved := await _recover_room(code, old, copies, report):
                await transfer.restore(new, [saved], overwrite=False)
        is_sound = is_sound and not (report.partial or report.lost) and await old.looks_whole()
    if is_sound and not report.from_copy:
        return report
    aside = work  # A sound file holds nothing that the new one lacks.
    if not is_sound:
        codes = held.union(copies.codes(), rescue.codes_in(folder))
        label = Label(codes, int(time.time()) + KEPT_SECONDS)
        aside = report.set_aside = SetAside(folder).new_place(label)
        report.lost = sorted(codes.difference(report.whole, report.from_copy, report.partial))
    latest = filter(None, map(copies.latest, copies.codes()))
    version = max((end_of(copy.stored).version for copy in latest), default=0)
    rescue.raise_versions(work / "new", version)
    rescue.swap(folder, work / "new", aside)
    return report


async def _recover_room(
    code: str, old: SqliteStore, copies: Copies, report: Recovery
) -> SavedRoom | None:
    """Return the newest readable state of a room, and add its outcome to `report`.

    It has every record that either the store or the copy still has.
    """
    now = int(time.time() * 1000)
    found = await old.salvage(code)
    saved, is_whole = to_saved_room(found, now)
    if found.stored and is_whole and not copies.is_ahead_of(code, end_of(found.stored)):
        report.whole.append(code)
        return saved
    copy = copies.latest(code)
    copied = readable(copy.stored, now) if copy else None
    if not (copy and copied):
        damaged = report.partial if saved else report.lost
        damaged.append(code)
        return saved
    report.from_copy[code] = copy.made_at
    sources: list[StoredRoom | None] = [found.stored]
    carried_on = (await old.salvage_since(code, copy.stored)).stored
    if carried_on and carried_on.entries != copy.stored.entries:
        sources.append(carried_on)
    readings = [readable(stored, now) for stored in sources if stored]
    candidates = [read for read in readings if read]
    best = max([*candidates, copied], key=lambda read: read.version).saved
    best.records = copied.saved.records | best.records
    return best
