"""`race24 rooms` and `race24 host-link`."""

import argparse
import sys
from datetime import datetime
from typing import TYPE_CHECKING, Any

from .failure import Failure
from .options import add_options

if TYPE_CHECKING:
    from ..game.state import Room
    from ..store.contract import Store

_ROW = "{:<8}{:>8}{:>9}{:>11}  {:<12}{}"


def add_commands(subparsers: Any) -> None:
    about = "list the rooms, without those of solo play"
    rooms = subparsers.add_parser("rooms", help=about, description=f"{about.capitalize()}.")
    add_options(rooms, only=("redis", "data_dir"))
    rooms.set_defaults(run=_list_rooms)

    about = "issue a new host link for a room"
    description = f"{about.capitalize()}. The old one stops working. Servers may keep running."
    link = subparsers.add_parser("host-link", help=about, description=description)
    link.add_argument("code", metavar="CODE", nargs="+", help="the room's code")
    add_options(link, only=("redis", "data_dir", "public_url", "port"))
    link.set_defaults(run=_issue_host_link)


def _list_rooms(arguments: argparse.Namespace) -> int:
    from ..backup.rooms import shared_rooms  # only now, so that the other commands start quickly
    from . import stores

    async def rows(store: "Store") -> list[str]:
        return [_row(code, room) async for code, room in shared_rooms(store)]

    config = stores.read_store_config(arguments)
    stores.check_exists(config)
    where, found = stores.with_store(config, rows)
    header = _ROW.format("Code", "Players", "Matches", "Open sets", "Last match", "Name")
    print("\n".join([header, *found]) if found else f"There are no rooms in {where}.")
    return 0


def _row(code: str, room: "Room | None") -> str:
    if room is None:
        return f"{code:<8}(damaged)"
    match = room.match
    players = sum(seat.is_pupil for seat in room.seats.values())
    day = f"{datetime.fromtimestamp(match.started_at / 1000):%Y-%m-%d}" if match else "-"
    number = match.number if match else 0
    title = room.settings.title or ""
    return _ROW.format(code, players, number, len(room.sets), day, title).rstrip()


def _issue_host_link(arguments: argparse.Namespace) -> int:
    from .. import tokens
    from ..backup.rooms import new_host_token
    from ..game.refusal import Refusal
    from . import stores

    config = stores.read_store_config(arguments)
    typed = " ".join(arguments.code)
    stores.check_exists(config)
    missing = Failure(f"No room has the code {typed!r}. `race24 rooms` lists them.")
    try:
        code = tokens.read_code(typed)
    except Refusal:
        raise missing from None
    _, token = stores.with_store(config, lambda store: new_host_token(store, code))
    if token is None:
        raise missing
    address = config.public_url or f"http://localhost:{config.port}/"
    print(f"{address}#{code}/host/{token}")
    print("Keep this link private. The old host link no longer works.", file=sys.stderr)
    return 0
