"""An event loop on which waiting takes no time."""

import asyncio
import logging
import random
import selectors


class _Skipper(selectors.SelectSelector):
    now = 0.0

    def select(self, timeout=None):
        assert timeout is not None, "Everything waits, and no timer is set."
        self.now += timeout
        return []


class _Loop(asyncio.SelectorEventLoop):
    def __init__(self):
        self._skipper = _Skipper()
        super().__init__(self._skipper)

    def time(self):
        return self._skipper.now


class _Crashes(logging.Handler):
    def __init__(self):
        super().__init__()
        self.errors = []

    def emit(self, record):
        if record.exc_info:
            self.errors.append(record.exc_info[1])


def run(work, seed=0):
    """The coroutine's result. An exception that was only logged on the way is raised too."""
    random.seed(seed)  # for the server's pauses between tries
    crashes = _Crashes()
    logging.root.addHandler(crashes)
    try:
        with asyncio.Runner(loop_factory=_Loop) as runner:
            return runner.run(work)
    finally:
        logging.root.removeHandler(crashes)
        if crashes.errors:
            raise crashes.errors[0]


def now():
    return asyncio.get_running_loop().time()


def later(seconds, action, *arguments):
    return asyncio.get_running_loop().call_later(seconds, action, *arguments)


class Wire:
    """Delivers in the order of sending, as TCP does, however each delay falls."""

    def __init__(self, delay):
        self._delay, self._busy_until = delay, 0

    def send(self, deliver, *arguments):
        self._busy_until = max(self._busy_until + 1e-7, now() + self._delay())
        asyncio.get_running_loop().call_at(self._busy_until, deliver, *arguments)
