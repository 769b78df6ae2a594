"""What `race24 recover` prints, and the offer to recover when a server starts."""

import asyncio
import sys
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

from ..store.contract import StoreError
from ..store.sqlite import faults, rescue
from ..store.sqlite.copies import Copies
from ..store.sqlite.store import FILE_NAME
from . import recovery
from .failure import Failure

_KEPT_UNTIL = "until a pupil or a room in it is deleted or expires"


def offer(folder: Path) -> None:
    """If the store needs it, ask whoever is at the terminal whether to recover.

    Where there is no terminal, the server's log names the command.
    """
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout)):
        return
    try:
        with faults.explained(folder / FILE_NAME):
            if not asyncio.run(recovery.is_needed(folder)):
                return
    except (StoreError, OSError):
        return  # The server is about to meet the same fault, and explains it.
    print(f"Rooms in {folder} are damaged or missing. {about_copies(folder)}")
    print("Recovering keeps all that can still be read, and takes the rest from the copies.")
    print(f"A damaged file is kept, {_KEPT_UNTIL}.")
    try:
        answer = input("Press Enter to recover, or type n and Enter to change nothing: ")
    except EOFError:
        return
    if not answer.strip().lower().startswith("n"):
        recover(folder)


def about_copies(folder: Path) -> str:
    copies = Copies(folder)
    moments = [copy.made_at for code in copies.codes() if (copy := copies.latest(code))]
    if not moments:
        return "There are no copies yet."
    return f"Rooms with a good copy: {len(moments)}. The latest is from {_when(max(moments))}."


def recover(folder: Path) -> bool:
    """Recover the store and print a report. Return whether every room was whole or had a copy."""
    if not (rescue.has_files(folder) or Copies(folder).codes()):
        raise Failure(f"There is no race24 data in {folder}. Check --data-dir.")
    try:
        with faults.explained(folder / FILE_NAME):
            report = asyncio.run(recovery.recover(folder))
    except StoreError as error:
        raise Failure(error) from None
    except OSError as error:
        raise Failure(f"Cannot recover {folder}: {error.strerror}. Nothing was deleted.") from None
    print("\n".join(_sentences(report)), flush=True)
    return not (report.partial or report.lost)


def _sentences(report: recovery.Recovery) -> Iterator[str]:
    yield f"Rooms that were whole, and stay as they are: {len(report.whole)}."
    for code, made_at in report.from_copy.items():
        yield f"{code} is back, with its copy of {_when(made_at)} and all that could be read since."
    if report.partial:
        yield f"Rooms with no copy, which lack some of their history: {', '.join(report.partial)}."
    if report.lost:
        yield f"Rooms with no copy, which are lost: {', '.join(report.lost)}."
        yield "`race24 restore` brings them back from a backup or a class's file."
    if report.set_aside:
        yield f"The damaged file is kept in {report.set_aside}, {_KEPT_UNTIL}."


def _when(moment: float) -> str:
    return f"{datetime.fromtimestamp(moment):%Y-%m-%d %H:%M}"
