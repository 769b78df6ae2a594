"""The `race24` command. Each module here adds its own subcommands."""

import argparse
import io
import sys
from collections.abc import Sequence

from .. import version
from . import backup, doctor, hands, recover, rooms, serve
from .failure import Failure

_MODULES = (serve, hands, rooms, backup, recover, doctor)


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # for consoles that predate Unicode
    words = list(sys.argv[1:] if argv is None else argv)
    if "--version" in words:
        print(f"race24 {version()}")
        return 0
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help")):
        words.insert(0, "serve")
    arguments = _parser().parse_args(words)
    try:
        return int(arguments.run(arguments))
    except Failure as failure:
        print(f"race24: {failure}", file=sys.stderr)
        return failure.exit_code
    except KeyboardInterrupt:
        return 130


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="race24",
        description="A race for the card game 24. With no command, it serves the game.",
    )
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in _MODULES:
        module.add_commands(subparsers)
    return parser
