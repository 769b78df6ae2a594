"""`race24 serve` and `race24 share`."""

import argparse
from typing import Any

from .options import add_options, read_config


def add_commands(subparsers: Any) -> None:
    for name, about in (
        ("serve", "serve the game (the default)"),
        ("share", "serve the game, and put it online for friends through a tunnel"),
    ):
        variables = "Each flag is also a variable: --data-dir is RACE24_DATA_DIR."
        description = f"{about.removesuffix(' (the default)').capitalize()}. {variables}"
        parser = subparsers.add_parser(name, help=about, description=description)
        add_options(parser)
        parser.set_defaults(run=_serve, shared=name == "share")


def _serve(arguments: argparse.Namespace) -> int:
    from .process import serve_until_stopped  # only now, so that the other commands start quickly
    from .recover_steps import offer

    config = read_config(arguments)
    if not config.redis:
        offer(config.data_dir)
    serve_until_stopped(config, shared=arguments.shared)
    return 0
