"""`race24 doctor`."""

import argparse
import textwrap
from typing import Any

from .options import add_options, read_config

_USUAL_TROUBLES = """\
If the game opens here and not on a phone, look at what cannot be checked from here:

Firewall. When the computer asks whether race24 or Python may accept connections, allow it. On \
Windows, allow the kind of network you are on: new Wi-Fi counts as Public. If the question was \
dismissed or needs an administrator, ask for incoming TCP port {port} to be opened.

Guest Wi-Fi. Guest, hotel and many school networks keep devices from reaching each other. Use \
another network, a router of your own, or a tunnel (see docs/hosting.md).

Another network. Phone and computer must be on the same Wi-Fi. Phones leave Wi-Fi that has \
no internet: choose "stay connected", or turn mobile data off.

VPN. One on the computer or the phone can hide the local network. Turn it off, or turn on its \
setting for local network access."""


def add_commands(subparsers: Any) -> None:
    parser = subparsers.add_parser(
        "doctor",
        help="check the port, the network and the store",
        description="Check what `race24 serve` would find with the same flags. It changes no room.",
    )
    add_options(parser)
    parser.set_defaults(run=_doctor)


def _doctor(arguments: argparse.Namespace) -> int:
    from .checks import examine  # only now, so that the other commands start quickly

    config = read_config(arguments)
    findings = examine(config)
    for level, text in findings:
        print(_wrap(text, f"{level:9}"))
    for paragraph in _USUAL_TROUBLES.format(port=config.port).split("\n\n"):
        print("\n" + _wrap(paragraph))
    has_problem = any(finding.level == "problem" for finding in findings)
    return 1 if has_problem else 0


def _wrap(text: str, label: str = "") -> str:
    return textwrap.fill(
        text,
        79,
        initial_indent=label,
        subsequent_indent=" " * len(label),
        break_long_words=False,
        break_on_hyphens=False,
    )
