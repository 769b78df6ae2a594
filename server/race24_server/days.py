"""Calendar days in a time zone."""

from datetime import date, datetime, time, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

_FIRST = date(1970, 1, 1)


class Day(NamedTuple):
    number: int  # since 1970
    ends_at: int  # in Unix milliseconds


def zone(name: str) -> ZoneInfo | None:
    """Return the time zone with this name, or None if there is none."""
    try:
        return ZoneInfo(name)
    except (LookupError, ValueError, OSError):
        return None


def day_at(now: int, zone_name: str) -> Day:
    """Return the calendar day that the moment `now` falls on in a time zone.

    >>> day_at(0, "Asia/Tokyo")
    Day(number=0, ends_at=54000000)
    """
    where = ZoneInfo(zone_name)
    today = datetime.fromtimestamp(now / 1000, where).date()
    midnight = datetime.combine(today + timedelta(1), time(), where)
    return Day((today - _FIRST).days, round(midnight.timestamp() * 1000))
