"""How long something that is being read may have waited for this server."""

import asyncio
from time import thread_time


class ReadDelay:
    """An upper bound on how long the data that is being read has waited for this server.

    What is read in this turn of the event loop was not there at the last turn that read. So it has
    waited no longer than the server has worked since then. Sleep does not count, as anything that
    arrives ends it.
    """

    def __init__(self) -> None:
        self._last_turn = self._this_turn = thread_time()
        self._is_reading = False

    def note_read(self) -> None:
        if not self._is_reading:
            self._is_reading = True
            self._last_turn = self._this_turn
            self._this_turn = thread_time()
            asyncio.get_running_loop().call_soon(self._end_turn)

    def _end_turn(self) -> None:
        self._is_reading = False

    def seconds(self) -> float:
        return thread_time() - self._last_turn
