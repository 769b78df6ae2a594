"""What `/metrics` reports. No label ever holds a room code, a name or a token."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate

from prometheus_client import CollectorRegistry, Counter, Gauge, ProcessCollector
from prometheus_client.core import HistogramMetricFamily
from prometheus_client.registry import Collector

REGISTRY = CollectorRegistry()
ProcessCollector(registry=REGISTRY)

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 10.0)


class _Timing(Collector):
    """A histogram for the event loop's thread alone. The library's takes two locks each time."""

    def __init__(self, name: str, about: str) -> None:
        self._name, self._about = f"race24_{name}_seconds", about
        self._counts, self._sum = [0] * (len(_SECONDS) + 1), 0.0
        REGISTRY.register(self)

    def observe(self, seconds: float) -> None:
        self._counts[bisect_left(_SECONDS, seconds)] += 1
        self._sum += seconds

    def collect(self) -> Iterator[HistogramMetricFamily]:
        buckets = list(zip([*map(str, _SECONDS), "+Inf"], accumulate(self._counts), strict=True))
        yield HistogramMetricFamily(self._name, self._about, buckets, self._sum)


SOCKETS = Gauge("race24_sockets", "Open WebSockets", registry=REGISTRY)
ROOMS = Gauge("race24_rooms", "Rooms that this server has loaded", registry=REGISTRY)
ROUNDS = Counter("race24_rounds", "Rounds that this server closed", registry=REGISTRY)
REFUSALS = Counter("race24_refusals", "Errors sent and sockets cut", ["code"], registry=REGISTRY)
STORE_ERRORS = Counter("race24_store_errors", "Calls to the store that failed", registry=REGISTRY)
STORE_CONFLICTS = Counter(
    "race24_store_conflicts", "Appends that another server's got ahead of", registry=REGISTRY
)
STORE_TIME = _Timing("store", "Time for one call by a room to the store")
ANSWER_TO_RESULT = _Timing("answer_to_result", "From the answer that ends a round to its result")
LOOP_LAG = _Timing("event_loop_lag", "How late a timer fires")
