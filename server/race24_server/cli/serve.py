"""`race24 serve`."""

import argparse
from typing import Any

from .options import add_options, read_config


def add_commands(subparsers: Any) -> None:
    parser = subparsers.add_parser(
        "serve",
        help="serve the game (the default)",
        description="Serve the game. Each flag is also a variable: --data-dir is RACE24_DATA_DIR.",
    )
    add_options(parser)
    parser.set_defaults(run=_serve)


def _serve(arguments: argparse.Namespace) -> int:
    from .process import serve_until_stopped  # only now, so that the other commands start quickly

    serve_until_stopped(read_config(arguments))
    return 0
