"""Waiting for a condition, never for a length of time."""

import asyncio
import inspect
import time

PATIENCE = 30


def wait_until(condition, what="the condition", seconds=PATIENCE):
    """Return the first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        time.sleep(0.01)
    return value


async def until(condition, what="the condition", seconds=PATIENCE):
    """The same without blocking the event loop. `condition` may be async."""
    deadline = time.monotonic() + seconds
    while True:
        value = condition()
        if value := await value if inspect.isawaitable(value) else value:
            return value
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        await asyncio.sleep(0.01)
