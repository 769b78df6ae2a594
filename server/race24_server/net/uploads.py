"""The memory that requests' bodies take, over all of a server's connections."""

from typing import Protocol

MOST_BYTES = 128 * 1024 * 1024


class Sender(Protocol):
    def give_up_body(self) -> None:
        """Refuse the request whose body is still arriving."""


class Uploads:
    """One allowance of memory for all request bodies.

    It is shared because a body is read before any route can ask who sends it. When it is used up,
    the oldest unfinished body is refused, so somebody who holds all of it keeps nobody out.
    """

    def __init__(self) -> None:
        self._arriving: dict[Sender, int] = {}  # the oldest first
        self._bytes = 0

    def add(self, sender: Sender, size: int) -> None:
        self._arriving[sender] = self._arriving.get(sender, 0) + size
        self._bytes += size
        while self._bytes > MOST_BYTES and self._arriving:
            oldest = next(iter(self._arriving))
            self.release(self.finish(oldest))
            oldest.give_up_body()

    def finish(self, sender: Sender) -> int:
        """Note that a body has ended, and return its size, which counts until it is released."""
        return self._arriving.pop(sender, 0)

    def release(self, size: int) -> None:
        self._bytes -= size
