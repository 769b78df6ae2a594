"""The race24 server. All of it is private: the command and the protocol are what it offers."""

from functools import cache

FORMAT = 3
"""The version of everything that is stored. `log.upgrade` reads older ones, and none a newer."""


@cache
def version() -> str:
    from importlib import metadata  # slow to import, and seldom needed

    return metadata.version("race24")
