"""Calendar days in a time zone."""

import re
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import NamedTuple
from zoneinfo import ZoneInfo

_FIRST = date(1970, 1, 1)


class Day(NamedTuple):
    number: int  # since 1970
    ends_at: int  # in Unix milliseconds


def zone(name: str) -> tzinfo | None:
    """Return the time zone with this name or offset, or None if there is none."""
    try:
        if re.fullmatch(r"[+-](0\d|1[0-4]):(00|15|30|45)", name):
            return datetime.strptime(name, "%z").tzinfo
        return ZoneInfo(name)
    except (LookupError, ValueError, OSError):
        return None


def first_known(names: str) -> str:
    """Choose among time zones with commas between them, as a browser's own may be unknown here.

    >>> first_known("Etc/Unknown,+05:30")
    '+05:30'
    """
    return next(filter(zone, names.split(",", 2)), names)


def day_at(now: int, zone_name: str) -> Day:
    """Return the calendar day that the moment `now` falls on in a time zone.

    >>> day_at(0, "Asia/Tokyo")
    Day(number=0, ends_at=54000000)
    """
    where = zone(zone_name) or UTC
    today = datetime.fromtimestamp(now / 1000, where).date()
    midnight = datetime.combine(today + timedelta(1), time(), where)
    return Day((today - _FIRST).days, round(midnight.timestamp() * 1000))
