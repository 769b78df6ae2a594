"""Deleting rooms that nobody has used, without taking a jump of the clock for time that passed.

Each sweep notes the date. Readings that follow each other closely make a stretch, and only the
time within stretches counts towards a room's age.
"""

import logging
import secrets
from contextlib import suppress
from datetime import UTC, datetime
from itertools import pairwise

import msgspec

from ..store.contract import AppendResult, Change, Store, StoreDamaged
from . import changes, codec, upgrade
from .changes import DAY, KEPT_DAYS

log = logging.getLogger(__name__)

LONGEST_GAP = 35 * DAY
"""A longer gap between two readings is a jump. It may be a holiday, but nothing can prove that."""

GRACE = 7 * DAY
_STRETCHES_KEPT = 100


class _Calendar(msgspec.Struct):
    """The dates that this store has seen, in Unix seconds."""

    reading: int  # the latest date that a sweep has read
    since: int = 0  # when the latest stretch began
    earlier: list[tuple[int, int]] = []  # the stretches before it, in the order that they were seen
    swept_at: int = 0

    def note(self, now: int) -> None:
        """Add a reading of the date. After a jump, it begins a new stretch."""
        gap = now - self.reading
        if -DAY <= gap <= LONGEST_GAP:
            self.reading = max(now, self.reading)
            return
        log.warning(
            "The date is %d days %s than it last was. That does not count towards any room's age.",
            abs(gap) // DAY,
            "later" if gap > 0 else "earlier",
        )
        self.earlier = [*self.earlier, (self.since, self.reading)][-_STRETCHES_KEPT:]
        self.since = self.reading = now

    @property
    def sure_date(self) -> int:
        """The date with every jump taken out of it, unless the clock says that it is earlier."""
        stretches = [*self.earlier, (self.since, self.reading)]
        jumped = sum(later[0] - earlier[1] for earlier, later in pairwise(stretches))
        return self.reading - max(jumped, 0)

    def time_since(self, moment: int) -> int | None:
        """Return the time known to have passed since a date, or None if no sweep saw that date."""
        passed = 0
        for first, last in reversed([*self.earlier, (self.since, self.reading)]):
            if first - DAY <= moment <= last + 2 * DAY:
                return passed + max(last - moment, 0)
            # A stretch that an older race24 began has no known start.
            if first:
                passed += last - first
        return None


async def sweep(store: Store) -> None:
    """Note the date, and once a day delete the rooms that have gone unused for their time."""
    now = int(await store.time()) // 1000
    noted = await store.sweep_note()
    calendar = msgspec.json.decode(noted, type=_Calendar) if noted else _Calendar(now, now)
    calendar.note(now)
    await store.keep_sweep_note(msgspec.json.encode(calendar))
    if abs(now - calendar.swept_at) < DAY:
        return
    for code in await _candidates(store, calendar, now):
        with suppress(StoreDamaged, msgspec.DecodeError):  # A damaged room is left for a backup.
            await _delete_or_renew(store, code, calendar, now)
    await store.expire_copies(calendar.sure_date - GRACE)
    calendar.swept_at = now
    await store.keep_sweep_note(msgspec.json.encode(calendar))


async def _candidates(store: Store, calendar: _Calendar, now: int) -> set[str]:
    """Return the codes of rooms that seem to have expired, or to have been used in the future."""
    found = set(await store.codes(expired_by=now))
    if any(last > now for _, last in calendar.earlier):
        plausible = await store.codes(expired_by=now + (KEPT_DAYS + 1) * DAY)
        found |= set(await store.codes()).difference(plausible)
    return found


async def _delete_or_renew(store: Store, code: str, calendar: _Calendar, now: int) -> None:
    """Delete a room that is known to be old enough, or renew one whose age cannot be known."""
    if (stored := await store.load(code)) is None:
        return
    room, end = codec.replay(upgrade.upgraded_room(stored))
    kept = changes.kept_days(room) * DAY
    used_at = stored.expires_at - kept  # the end of that day
    age = calendar.time_since(used_at)
    batch = secrets.token_hex(6)
    if age is None and stored.expires_at <= now:
        # It came from a backup, or was used under a date that no sweep saw.
        # It counts as used today.
        await store.append(code, end, Change(batch, b"[]", changes.expiry_of(room, now * 1000)))
    elif age is not None and age >= kept + GRACE:
        # A conflict means that it is in use again.
        outcome = await store.append(code, end, Change(batch, b"[]", expires_at=0, shred=True))
        if outcome == AppendResult.STORED:
            day = datetime.fromtimestamp(max(used_at - DAY, 0), UTC).date()
            log.info("The room %s has expired, and is deleted. It was last used on %s.", code, day)
