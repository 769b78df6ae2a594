"""A way to stop a search that takes too long, without a signal or a second thread."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from math import inf
from time import monotonic

from ._errors import OutOfTime

_deadline = ContextVar("deadline", default=inf)


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Make searches in this thread or task raise `OutOfTime` once `seconds` have passed.

    An inner limit can shorten an outer one, and never lengthens it.
    """
    token = _deadline.set(min(_deadline.get(), monotonic() + seconds))
    try:
        yield
    finally:
        _deadline.reset(token)


def check_time() -> None:
    if monotonic() >= _deadline.get():
        raise OutOfTime("the search ran out of time")
