"""Putting this server on the internet, for as long as the host wants it there."""

import asyncio
import shutil
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from ..config import Config
from ..protocol.bodies import SharingProblem, SharingState, TunnelStatus
from .guardian import lines_of
from .listening import listening
from .tunnel_probe import Outcome, Probe
from .tunnel_programs import Program, program_for

SETTLING_SECONDS = 2
"""The wait before a new name is first looked up. A resolver remembers a miss for half an hour."""

CHECK_SECONDS = 5  # between the probes of a tunnel that is up
RETRY_SECONDS = 1  # after a probe that failed
_LONGEST_PAUSE = 30
_MOST_ADDRESSES = 8


class _Output:
    """What one run of the tunnel's program has said about its tunnel."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._addresses: deque[str] = deque(maxlen=_MOST_ADDRESSES)
        self._is_connected = program.connected is None
        self.is_ready = asyncio.Event()  # There is an address that is safe to look up.
        self.said_disconnected = asyncio.Event()

    def read(self, line: str) -> None:
        program = self._program
        for address in program.addresses_in(line):
            if address not in self._addresses:
                self._addresses.appendleft(address)
        if program.connected and program.connected.search(line):
            self._is_connected = True
        if program.disconnected and program.disconnected.search(line):
            self.said_disconnected.set()
        if self._addresses and self._is_connected:
            self.is_ready.set()

    @property
    def likeliest_first(self) -> list[str]:
        """The addresses printed so far, with HTTPS and the latest first.

        Programs print links to their docs and dashboards first, and may offer plain HTTP too.
        """
        return sorted(self._addresses, key=lambda address: not address.startswith("https:"))

    @property
    def why_not_up(self) -> SharingProblem:
        if not self._addresses:
            return "silent"
        return "unanswered" if self._is_connected else "blocked"


class Tunnel:
    """Runs the tunnel's program, and keeps track of whether the tunnel works.

    The tunnel is up only while a request to its address comes through to this server.

    One that has been up is restarted without limit. One that never comes up is given up on.
    """

    def __init__(self, config: Config) -> None:
        self._config = config
        self._task: asyncio.Task[None] | None = None
        self._said: deque[str] = deque(maxlen=3)
        self._state: SharingState = "off"
        self._problem: SharingProblem | None = None
        self._times_up = 0
        self.port = 0  # on loopback, and for the tunnel alone
        self.probe = Probe()
        self.address: str | None = None
        self.on_change: Callable[[TunnelStatus], None] = lambda status: None
        self.new_connection: Callable[[], asyncio.Protocol] = asyncio.Protocol

    @property
    def is_on(self) -> bool:
        return self._task is not None and not self._task.done()

    @property
    def status(self) -> TunnelStatus:
        program = program_for(self._config, self.port)
        return TunnelStatus(
            state=self._state,
            service=program.service,
            address=self.address,
            problem=self._problem,
            install=program.install if self._problem == "missing" else None,
            output=[] if self._problem in (None, "missing", "lost") else list(self._said),
        )

    def start(self) -> None:
        if not self.is_on:
            self._task = asyncio.create_task(self._share())
            self._set_state("starting")

    async def stop(self) -> None:
        if self._task and self.is_on:
            self._task.cancel()
            await asyncio.wait([self._task])
            self._set_state("off")

    def _set_state(
        self, state: SharingState, address: str | None = None, problem: SharingProblem | None = None
    ) -> None:
        self._state = state
        self.address = address
        self._problem = problem
        self.on_change(self.status)

    async def _share(self) -> None:
        try:
            async with listening("127.0.0.1", 0, self.new_connection) as self.port:
                problem = await self._keep_up()
        except OSError as error:  # The system has no port, process or file to spare.
            self._said.append(str(error))
            problem = "stopped"
        self._set_state("failed", problem=problem)

    async def _keep_up(self) -> SharingProblem:
        """Keep restarting the program. This returns only if the tunnel never came up."""
        pause = 0
        while True:
            times_up = self._times_up
            problem = await self._run(program_for(self._config, self.port))
            if self._times_up > times_up:
                pause = 1
            elif not pause:
                return problem
            self._set_state("starting", problem=problem)
            await asyncio.sleep(pause)
            pause = min(pause * 2, _LONGEST_PAUSE)

    async def _run(self, program: Program) -> SharingProblem:
        """Run the program until it ends or its tunnel is given up on, and return why."""
        if not shutil.which(program.command[0]):
            return "missing"
        self._said.clear()
        output = _Output(program)
        async with lines_of(program.command, program.environment) as lines:
            reading = asyncio.create_task(self._read(lines, output))
            watching = asyncio.create_task(self._watch(output))
            try:
                ended, _ = await asyncio.wait(
                    [reading, watching], return_when=asyncio.FIRST_COMPLETED
                )
            finally:
                reading.cancel()
                watching.cancel()
        return ended.pop().result()

    async def _read(self, lines: asyncio.Queue[str | None], output: _Output) -> SharingProblem:
        while (line := await lines.get()) is not None:
            self._said.append("".join(filter(str.isprintable, line))[:300])
            output.read(line)
        return "stopped"

    async def _watch(self, output: _Output) -> SharingProblem:
        """Follow the tunnel's state until it stays down for too long, and return why.

        A tunnel that is lost gets time to come back by itself, as it then keeps its address.
        """
        with suppress(TimeoutError):
            async with asyncio.timeout(self._config.tunnel_seconds):
                await output.is_ready.wait()
            await asyncio.sleep(SETTLING_SECONDS)
            while True:
                async with asyncio.timeout(self._config.tunnel_seconds):
                    address = await self._find_address(output)
                self._times_up += 1
                self._set_state("up", address)
                await self._until_lost(address, output)
                self._set_state("starting", problem="lost")
        return output.why_not_up

    async def _find_address(self, output: _Output) -> str:
        while True:
            for address in output.likeliest_first:
                if await self.probe.send(address) is Outcome.ARRIVED:
                    return address
            await asyncio.sleep(RETRY_SECONDS)

    async def _until_lost(self, address: str, output: _Output) -> None:
        """Return once two probes in a row have failed. A tunnel that is only busy is alive."""
        failures = 0
        while failures < 2:
            with suppress(TimeoutError):
                async with asyncio.timeout(RETRY_SECONDS if failures else CHECK_SECONDS):
                    await output.said_disconnected.wait()
            output.said_disconnected.clear()
            has_failed = await self.probe.send(address) is Outcome.FAILED
            failures = failures + 1 if has_failed else 0
