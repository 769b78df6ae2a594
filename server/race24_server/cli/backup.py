"""`race24 backup` and `race24 restore`."""

import argparse
from typing import Any

from .options import add_options


def add_commands(subparsers: Any) -> None:
    _add(
        subparsers,
        "backup",
        about="save every room to a file",
        file_help="- is standard output",
        overwrite_help="replace FILE, if it exists",
    )
    _add(
        subparsers,
        "restore",
        about="bring rooms back from a file",
        file_help="- is standard input",
        overwrite_help="replace rooms that exist",
    )


def _add(subparsers: Any, name: str, *, about: str, file_help: str, overwrite_help: str) -> None:
    description = f"{about.capitalize()}. Servers may keep running."
    parser = subparsers.add_parser(name, help=about, description=description)
    parser.add_argument("file", metavar="FILE", help=file_help)
    add_options(parser, only=("redis", "data_dir"))
    parser.add_argument("--overwrite", action="store_true", help=overwrite_help)
    parser.set_defaults(run=_run, command=name)


def _run(arguments: argparse.Namespace) -> int:
    from . import backup_steps, stores  # only now, so that the other commands start quickly

    step = backup_steps.back_up if arguments.command == "backup" else backup_steps.restore
    step(stores.read_store_config(arguments), arguments.file, overwrite=arguments.overwrite)
    return 0
