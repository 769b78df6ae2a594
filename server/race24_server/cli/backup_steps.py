"""The work of `race24 backup` and `race24 restore`: opening their files, and reporting."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import IO

from .. import version
from ..backup import file, transfer
from ..config import Config
from ..store.sqlite import faults
from . import damage_report
from .failure import Failure
from .stores import check_exists, with_store

_CODES_SHOWN = 8
_OLDER_SUFFIX = ".before-damage"


def back_up(config: Config, name: str, *, overwrite: bool) -> None:
    try:
        check_exists(config)
        with _destination(name, overwrite) as output:
            now = datetime.now(UTC).isoformat(timespec="seconds")
            writer = file.Writer(output, now, f"race24 {version()}")
            source, damage = with_store(config, lambda store: transfer.save(store, writer.add))
            writer.finish()
            kept = _keep_older(name) if damage.lost or damage.partial else []
    except OSError as error:
        raise Failure(f"Cannot back up to {name}: {error.strerror}.") from None
    report = sys.stderr if name == "-" else sys.stdout
    print(f"Saved {_count_rooms(writer.rooms)} from {source}.", file=report)
    if damage.is_found:
        advice = "Restore this backup into a new store."
        if not config.redis:
            advice = faults.recovery_advice(config.data_dir)
        raise Failure(" ".join([*damage_report.sentences(damage), *kept, advice]))


def _keep_older(name: str) -> list[str]:
    """Rename the backup that is about to be replaced, and return any sentence that says so.

    It may be the last one to hold what is now damaged.
    """
    older = Path(name).expanduser().resolve()
    if name == "-" or not older.exists():
        return []
    kept = older.with_name(older.name + _OLDER_SUFFIX)
    if not kept.exists():
        older.rename(kept)
    return [f"An older backup is kept as {kept}."]


def restore(config: Config, name: str, *, overwrite: bool) -> None:
    try:
        with _source(name) as source:
            file.check(source)
            target, (written, left_alone) = with_store(
                config,
                lambda store: transfer.restore(store, file.read(source), overwrite=overwrite),
            )
    except OSError as error:
        raise Failure(f"Cannot read {name}: {error.strerror}.") from None
    except file.BadBackup as fault:
        subject = "The input" if name == "-" else name
        raise Failure(f"{subject} {fault}. Nothing was changed.") from None
    print(f"Restored {_count_rooms(len(written))} to {target}.", flush=True)
    if left_alone:
        raise Failure(
            f"Left {_count_rooms(len(left_alone))} alone, being there already: "
            f"{_list_codes(left_alone)}. "
            "Add --overwrite to replace what is there with the backup."
        )


@contextmanager
def _destination(name: str, overwrite: bool) -> Iterator[IO[bytes]]:
    """Open a file that only its owner can read, and that gets its name only once it is whole."""
    if name == "-":
        yield sys.stdout.buffer
        return
    path = Path(name).expanduser()
    if path.exists() and not path.is_file():
        raise Failure(f"{name} is a folder or a device. Name a file, or - for standard output.")
    if path.exists() and path.stat().st_size and not overwrite:
        raise Failure(f"{name} exists. Choose another name, or add --overwrite.")
    path = path.resolve()
    handle, draft = tempfile.mkstemp(".part", f"{path.name}.", path.parent)
    try:
        with os.fdopen(handle, "wb") as output:
            yield output
            os.fsync(handle)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)


@contextmanager
def _source(name: str) -> Iterator[IO[bytes]]:
    """Open the input so that it can be read twice. A pipe is first copied to a temporary file."""
    with sys.stdin.buffer if name == "-" else Path(name).expanduser().open("rb") as given:
        if name != "-" and given.seekable():  # On Windows a pipe claims to be seekable.
            yield given
        else:
            with tempfile.TemporaryFile() as copy:
                shutil.copyfileobj(given, copy)
                yield copy


def _count_rooms(count: int) -> str:
    return "1 room" if count == 1 else f"{count} rooms"


def _list_codes(codes: list[str]) -> str:
    shown = ", ".join(codes[:_CODES_SHOWN])
    more = len(codes) - _CODES_SHOWN
    return f"{shown} and {more} more" if more > 0 else shown
