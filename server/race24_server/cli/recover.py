"""`race24 recover`."""

import argparse
from typing import Any

from .options import add_options, read_config


def add_commands(subparsers: Any) -> None:
    about = "mend a damaged or lost SQLite store from its recent copies"
    description = (
        "Mend a damaged or lost SQLite store from its recent copies. "
        "Stop the server first. Rooms that are whole stay as they are."
    )
    parser = subparsers.add_parser("recover", help=about, description=description)
    add_options(parser, only=("data_dir",))
    parser.set_defaults(run=_run)


def _run(arguments: argparse.Namespace) -> int:
    from .recover_steps import recover  # only now, so that the other commands start quickly

    return 0 if recover(read_config(arguments).data_dir) else 1
