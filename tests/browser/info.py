"""Prints what a default server says of itself, for the client's tests that have no server."""

import msgspec

from race24_server.config import Config
from race24_server.views import info


def default_info():
    return msgspec.json.encode(info.server(Config(), "", [], [])).decode()


if __name__ == "__main__":
    print(default_info())
