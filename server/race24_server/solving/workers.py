"""Worker processes. One that crashes, hangs or is no longer wanted is ended, and harms no other."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager
from multiprocessing.connection import Connection
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from ..game.refusal import Refusal

T = TypeVar("T")


class WorkerLost(Exception):
    """A worker died, or took too long."""


class Lane:
    """A class of job. Each asker has one job in it at a time, so that none can fill it."""

    def __init__(
        self, width: int, seconds: float, *, nice: int, reuses_workers: bool = True
    ) -> None:
        """A job gets `seconds` to wait for its turn, and as long again to run."""
        self.width = width
        self.seconds = seconds
        self.nice = nice
        self.reuses_workers = reuses_workers
        self._free = asyncio.Semaphore(width)
        self._askers: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def turn(self, asker: str) -> AsyncIterator[None]:
        async with AsyncExitStack() as held:
            try:
                async with asyncio.timeout(self.seconds):
                    await held.enter_async_context(self._askers.setdefault(asker, asyncio.Lock()))
                    await held.enter_async_context(self._free)
            except TimeoutError:
                raise Refusal("busy", "The server is busy. Try again in a minute.") from None
            yield


class Workers:
    """Worker processes, started when needed. An idle one serves any lane of its priority."""

    def __init__(self, *lanes: Lane) -> None:
        self._threads = ThreadPoolExecutor(sum(lane.width for lane in lanes), "worker")
        self._idle: defaultdict[int, list[_Worker]] = defaultdict(list)
        self._all: set[_Worker] = set()

    async def run(self, lane: Lane, asker: str, job: Callable[..., T], *args: Any) -> T:
        idle = self._idle[lane.nice] if lane.reuses_workers else []
        async with lane.turn(asker):
            worker = idle.pop() if idle else _Worker(lane.nice)
            self._all.add(worker)
            try:
                async with asyncio.timeout(lane.seconds):
                    loop = asyncio.get_running_loop()
                    outcome: T | Exception = await loop.run_in_executor(
                        self._threads, worker.run, job, args
                    )
                if lane.reuses_workers:
                    idle.append(worker)
            except (TimeoutError, EOFError, OSError):
                raise WorkerLost from None
            finally:
                if worker not in idle:
                    self._all.discard(worker)
                    worker.kill()
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def close(self) -> None:
        for worker in self._all:
            worker.kill()
        self._threads.shutdown(wait=False, cancel_futures=True)


class _Worker:
    def __init__(self, nice: int) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(far_end, nice), daemon=True)
        with far_end:
            self._process.start()

    def run(self, job: Callable[..., Any], args: tuple[Any, ...]) -> Any:
        self._pipe.send((job, args))
        return self._pipe.recv()

    def kill(self) -> None:
        self._process.kill()
        threading.Thread(target=self._process.join, daemon=True).start()  # or it stays a zombie


def _serve(pipe: Connection, nice: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server, which stops us
    if hasattr(os, "nice"):
        os.nice(nice)
    threading.Thread(target=_die_with_parent, daemon=True).start()
    while True:
        try:
            job, args = pipe.recv()
        except EOFError:
            return
        try:
            outcome = job(*args)
        except Exception as error:
            outcome = error
        pipe.send(outcome)


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
