"""Output that never makes the games wait.

A console blocks its writer while text in it is selected, on Windows, and so does a full pipe.
"""

import io
import logging
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from itertools import groupby
from operator import itemgetter
from queue import SimpleQueue
from typing import TextIO

MOST_WAITING = 2**20
"""At most this many characters wait for the console. Anything more is left out."""

_FINISH_SECONDS = 2


class _Writer(threading.Thread):
    """One thread writes both streams, so that their lines keep their order."""

    def __init__(self) -> None:
        super().__init__(name="console", daemon=True)
        self._queue: SimpleQueue[tuple[TextIO | None, str]] = SimpleQueue()
        self._characters_queued = 0
        self._characters_written = 0
        self._lines_left_out = 0

    def take(self, stream: TextIO, text: str) -> None:
        if self._characters_queued - self._characters_written < MOST_WAITING:
            self._characters_queued += len(text)
            self._queue.put((stream, text))
        else:
            self._lines_left_out += text.count("\n")

    def finish(self) -> None:
        self._queue.put((None, ""))
        self.join(_FINISH_SECONDS)

    def run(self) -> None:
        while True:
            waiting = [self._queue.get() for _ in range(self._queue.qsize() or 1)]
            for stream, writes in groupby(waiting, itemgetter(0)):
                if stream is None:
                    return
                text = "".join(text for _, text in writes)
                _write(stream, text)
                self._characters_written += len(text)
            if self._queue.empty() and self._lines_left_out:
                count = self._lines_left_out
                self._lines_left_out -= count
                logging.getLogger(__name__).warning(
                    "The console was blocked, and %d lines were left out.", count
                )


def _write(stream: TextIO, text: str) -> None:
    """Write to the stream's file descriptor.

    The stream itself is avoided, as Python takes its lock to start a process and to exit.
    """
    with (
        suppress(OSError),  # Nobody reads it any more.
        open(
            stream.fileno(), "w", encoding=stream.encoding, errors="replace", closefd=False
        ) as own,
    ):
        own.write(text)


class _Queued(io.TextIOBase):
    def __init__(self, stream: TextIO, writer: _Writer) -> None:
        self._stream = stream
        self._writer = writer

    @property
    def encoding(self) -> str:  # type: ignore[override]
        return self._stream.encoding

    def fileno(self) -> int:
        return self._stream.fileno()

    def isatty(self) -> bool:
        return self._stream.isatty()

    def write(self, text: str) -> int:
        self._writer.take(self._stream, text)
        return len(text)


@contextmanager
def never_blocking() -> Iterator[None]:
    """Queue all that goes to `sys.stdout` and `sys.stderr`: logs, prints and Python's warnings."""
    writer = _Writer()
    writer.start()
    try:
        with (
            redirect_stdout(sys.stdout and _Queued(sys.stdout, writer)),
            redirect_stderr(sys.stderr and _Queued(sys.stderr, writer)),
        ):
            yield
    finally:
        writer.finish()
