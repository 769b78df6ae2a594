"""The checks of `race24 doctor`. They contact nothing but this computer's port and the store."""

import asyncio
import errno
import http.client
import json
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from typing import Literal, NamedTuple

from ..backup import transfer
from ..config import Config
from ..net import addresses
from ..net.listening import bind
from ..store import choose_store
from ..store.contract import EMPTY_LOG, StoreDamaged, StoreError
from ..store.sqlite.copies import Copies
from ..store.sqlite.faults import about_lost_rooms, check_before_opening, recovery_advice
from ..store.sqlite.store import FILE_NAME
from . import damage_report
from .process import explain_listening
from .recover_steps import about_copies
from .stores import open_sqlite

_EVERYWHERE = ("", "0.0.0.0", "::")
_SYNCED = re.compile(r"onedrive|dropbox|google ?drive|icloud|mobile documents|^\\\\", re.IGNORECASE)
_LITTLE_SPACE = 100 * 2**20
_NO_SPACE = 2**20
_PATIENCE_SECONDS = 15


class Finding(NamedTuple):
    level: Literal["ok", "warning", "problem"]
    text: str


def examine(config: Config) -> list[Finding]:
    return [_check_port(config), *_check_network(config), *_check_store(config)]


def _check_port(config: Config) -> Finding:
    try:
        asyncio.run(_bind(config))
    except OSError as error:
        if error.errno == errno.EADDRINUSE and (running := _running_version(config)):
            return Finding("ok", f"race24 {running} is running on port {config.port}.")
        return Finding("problem", explain_listening(error, config))
    return Finding("ok", f"Port {config.port} is free.")


async def _bind(config: Config) -> None:
    """Bind the port as the server does, but do not listen, as the firewall would then ask."""
    for listener in await bind(config.host, config.port):
        listener.close()


def _running_version(config: Config) -> str | None:
    """Return the version of the race24 that answers on the port, if one does."""
    host = "localhost" if config.host in _EVERYWHERE else config.host
    connection = http.client.HTTPConnection(host, config.port, timeout=2)
    try:
        connection.request("GET", "/api/info")
        info = json.loads(connection.getresponse().read(65_536))
        return str(info["version"]) if "needs_create_key" in info else None
    except (OSError, http.client.HTTPException, ValueError, TypeError, KeyError):
        return None
    finally:
        connection.close()


def _check_network(config: Config) -> Iterator[Finding]:
    if config.public_url:
        yield Finding("ok", f"Invitations carry {config.public_url}")
        if not config.trusted_proxies:
            yield Finding(
                "warning",
                "Behind a proxy or tunnel, all players count as one address for the limits. "
                "Name the proxy with --trusted-proxies.",
            )
    elif config.host in _EVERYWHERE:
        yield from _check_adapters(config.port)
    elif urls := addresses.lan_urls(config.host, config.port):
        yield Finding("ok", f"Players open {urls[0]}")
    else:
        yield Finding(
            "warning",
            f"Only this computer can reach {config.host}. "
            "Leave out --host, or behind a proxy set --public-url.",
        )


def _check_adapters(port: int) -> Iterator[Finding]:
    found = [(name, ip) for name, ip in addresses.adapters() if not ip_address(ip).is_loopback]
    virtual = [(name, ip) for name, ip in found if addresses.is_virtual(name)]
    real = [
        (name, ip)
        for name, ip in found
        if (name, ip) not in virtual and not ip_address(ip).is_link_local
    ]
    if real:
        urls = [addresses.url_of(ip, port) for ip in addresses.likeliest_first(real)]
        yield Finding("ok", f"Players open {' or '.join(urls)}")
    else:
        yield Finding(
            "problem",
            "No router has given this computer an address, so no phone can reach it. "
            "Join the Wi-Fi that the players are on, or plug into its router.",
        )
    if virtual:
        listed = ", ".join(f"{name} ({ip})" for name, ip in virtual)
        yield Finding(
            "warning",
            f"These belong to a VPN, containers or virtual machines, where no phone is: {listed}. "
            "If phones cannot connect, turn the VPN off.",
        )


def _check_store(config: Config) -> Iterator[Finding]:
    folder = config.data_dir.absolute()
    try:
        if config.redis or (folder / FILE_NAME).exists():
            with suppress(StoreDamaged):  # Reading every room says more about that.
                yield from asyncio.run(asyncio.wait_for(_try_store(config), _PATIENCE_SECONDS))
        else:
            yield from _check_missing_store(folder)
        if not config.redis:
            yield from asyncio.run(_read_every_room(folder))
            yield from _check_folder(folder)
    except StoreError as error:
        yield Finding("problem", str(error))
    except TimeoutError:
        yield Finding("problem", f"The store gave no answer in {_PATIENCE_SECONDS} s.")
    except OSError as error:
        reason = f"Cannot use the data folder {folder}: {error.strerror}."
        yield Finding("problem", f"{reason} Choose another with --data-dir.")
    if not config.redis and Copies(folder).codes():
        yield Finding("ok", about_copies(folder))


def _check_missing_store(folder: Path) -> Iterator[Finding]:
    """Check that an SQLite store can be made here, and that none has been lost."""
    for warning in check_before_opening(folder / FILE_NAME):
        yield Finding("warning", warning)
    tempfile.TemporaryFile(dir=_nearest_existing(folder)).close()
    problems = about_lost_rooms(folder, [])
    for problem in problems:
        yield Finding("problem", problem)
    if not problems:
        yield Finding("ok", f"There are no rooms yet. SQLite will keep them in {folder}.")


async def _try_store(config: Config) -> list[Finding]:
    store = choose_store(config.redis, config.data_dir, serving=False)
    try:
        warnings = await store.open()
        if not config.accept_data_loss:
            await store.check_durable()
        # An append with no change needs permission to write, and writes nothing.
        await store.append("DOCTOR", EMPTY_LOG, None)
        rooms = len(await store.codes())
    finally:
        await store.close()
    findings = [Finding("ok", f"{store.description} takes writes. Rooms in it: {rooms}.")]
    findings += [Finding("warning", warning) for warning in warnings]
    if not warnings:
        findings.append(Finding("ok", "A point that has been announced survives a crash."))
    return findings


async def _read_every_room(folder: Path) -> list[Finding]:
    """Read every room as a backup does, since SQLite's own check does not look inside a row."""
    if not (folder / FILE_NAME).exists():
        return []
    async with open_sqlite(folder) as store:
        damage = await transfer.save(store, lambda _: None)
        behind = [] if damage.is_found else await store.rooms_behind_their_copies()
    if behind:
        lost = f"The store has lost rooms, or their latest moves: {', '.join(behind)}."
        return [Finding("problem", f"{lost} {recovery_advice(folder)}")]
    if not damage.is_found:
        return [Finding("ok", "Every room can be read.")]
    return [
        Finding("problem", " ".join([*damage_report.sentences(damage), recovery_advice(folder)]))
    ]


def _check_folder(folder: Path) -> Iterator[Finding]:
    if _SYNCED.search(str(folder)):
        yield Finding(
            "warning",
            "The data folder looks like a synced or network folder, where SQLite files can be "
            "damaged. Choose one on this computer's own disk with --data-dir.",
        )
    if folder.resolve().is_relative_to(Path(tempfile.gettempdir()).resolve()):
        yield Finding(
            "warning",
            "The data folder is among temporary files, which the system deletes. "
            "Choose another with --data-dir.",
        )
    free = shutil.disk_usage(_nearest_existing(folder)).free
    if free < _NO_SPACE:
        yield Finding("problem", "The disk is full. Games wait until it has room.")
    elif free < _LITTLE_SPACE:
        yield Finding(
            "warning", f"The disk has {free // 2**20} MiB left. When it is full, games stop."
        )


def _nearest_existing(folder: Path) -> Path:
    return next((path for path in (folder, *folder.parents) if path.exists()), folder)
