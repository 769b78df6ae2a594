"""Probing Redis's primaries, to learn the time and which take writes. One Redis is one shard."""

import asyncio
import logging
from time import monotonic

from ..contract import StoreError
from .client import Client
from .errors import FAILURES, explain
from .scripts import PROBE

log = logging.getLogger(__name__)

_LAG_SECONDS = 0.5
"""A shard that is this far behind another is taken for away. That is long enough for the wait to
count as a stall of the store, and too short to fail a health check."""


class Shards:
    def __init__(self, client: Client) -> None:
        self._client = client
        self.away: dict[str, StoreError] = {}  # by node
        self._has_warned = False
        self._last_away: dict[str, float] = {}
        self._probes: set[asyncio.Task[float | None]] = set()

    async def time(self) -> float:
        """Return the time of the first shard that is up.

        Shards that are away are asked too, but are not waited for.
        """
        probes = {
            node: self._start_probe(node, key) for node, key in self._client.keys_by_node().items()
        }
        self.away = {node: error for node, error in self.away.items() if node in probes}
        awaited = {probe for node, probe in probes.items() if node not in self.away}
        pending = set(probes.values())
        while pending and not any(probe.done() and probe.result() for probe in probes.values()):
            _, pending = await asyncio.wait(pending, return_when=asyncio.FIRST_COMPLETED)
        if pending & awaited:
            await asyncio.wait(pending & awaited, timeout=_LAG_SECONDS)
        for node, probe in probes.items():
            if probe in awaited and not probe.done():
                self._mark_away(node, TimeoutError())
        for probe in probes.values():
            time = probe.result() if probe.done() else None
            if time:
                self._report_away()
                return time
        raise self.away.get(next(iter(probes))) or StoreError("Redis does not answer.")

    def was_away(self, node: str, *, within: float) -> bool:
        """Whether this shard was away while others were up, in the last `within` seconds."""
        return node in self._last_away and monotonic() - self._last_away[node] < within

    async def close(self) -> None:
        for probe in self._probes:
            probe.cancel()
        await asyncio.gather(*self._probes, return_exceptions=True)

    def _start_probe(self, node: str, key: str) -> asyncio.Task[float | None]:
        probe = asyncio.create_task(self._probe(node, key))
        self._probes.add(probe)
        probe.add_done_callback(self._probes.remove)
        return probe

    async def _probe(self, node: str, key: str) -> float | None:
        try:
            seconds, microseconds = await self._client.run(PROBE, [key])
        except FAILURES as error:
            self._mark_away(node, error)
            return None
        self.away.pop(node, None)
        return int(seconds) * 1000 + int(microseconds) / 1000

    def _mark_away(self, node: str, error: BaseException) -> None:
        self.away[node] = explain(error, node)

    def _report_away(self) -> None:
        """Record and log which shards are away.

        This is called only while some shard is up. When none is, the caller gets an error to
        report.
        """
        for node, error in self.away.items():
            self._last_away[node] = monotonic()
            self._client.recheck_primary(node)
            if not self._has_warned:
                log.warning("%s Its rooms wait, and the others play on.", error)
        if self._has_warned and not self.away:
            log.info("Every shard of Redis answers again.")
        self._has_warned = bool(self.away)
