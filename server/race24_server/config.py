"""What an operator can choose. Each field is a flag of `race24 serve` and a RACE24_ variable."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from platformdirs import user_data_path

T = TypeVar("T")

MOST_FILE_BYTES = 1024 * 1024
"""The size of the largest list that a host may upload."""

SECRET_FORM = re.compile(r"[\w-]{16,100}", re.ASCII)
"""The owner's secret must be too long to guess, and must fit in a link and a header."""

try:
    _DATA_DIR = user_data_path("race24", appauthor=False)
except RuntimeError:  # an account with no home, as in some containers
    _DATA_DIR = Path("race24-data")


def _option(default: T, about: str, metavar: str = "N") -> T:
    return field(default=default, metadata={"help": about, "metavar": metavar})


@dataclass(frozen=True)
class Config:
    host: str = _option("", "the address to listen on (default: every interface)", "H")
    port: int = _option(2424, "the port to listen on; 0 takes a free one", "P")
    redis: str = _option("", "keep rooms in this Redis, Sentinel or cluster, not in SQLite", "URL")
    accept_data_loss: bool = _option(False, "start on a Redis that does not persist, or may evict")
    data_dir: Path = _option(_DATA_DIR, "where SQLite keeps rooms", "DIR")  # noqa: RUF009
    public_url: str = _option("", "the address that invitations and QR codes carry", "URL")
    create_key: str = _option("", "a password that creating a room takes", "KEY")
    owner_secret: str = _option(
        "", "gives the owner's powers from any computer (default: one for this computer)", "SECRET"
    )
    trusted_proxies: str = _option(
        "", "addresses or networks, with commas, that may name the visitor", "LIST"
    )
    visitor_header: str = _option("X-Forwarded-For", "where those proxies name the visitor", "NAME")
    metrics_from: str = _option("", "addresses or networks that may read /metrics", "LIST")
    tunnel_command: str = _option(
        "", "shares the game in place of cloudflared; it must forward to {port}", "COMMAND"
    )
    who_creates: str = _option("machine", "who makes rooms while shared: machine or anyone", "WHO")
    log_format: str = _option("text", "text or json", "FORMAT")

    max_frame_bytes: int = _option(16 * 1024, "the largest message from a client")
    max_list_bytes: int = _option(512 * 1024, "the same, for a list of names or hands")
    max_unsent_bytes: int = _option(1024 * 1024, "a socket this far behind is cut")
    messages_per_second: int = _option(30, "from one socket, after its burst")
    message_burst: int = _option(60, "messages that one socket may send at once")
    max_seats: int = _option(2000, "players in a room")
    seats_per_device: int = _option(6, "that one browser may hold in a room at once")
    max_name_length: int = _option(24, "characters in a name")
    search_seconds: int = _option(15, "the longest search for hands under house rules")
    tunnel_seconds: int = _option(40, "the wait for a tunnel to connect, and for it to answer")
    sockets_per_address: int = _option(5000, "open at once")
    rooms_per_address: int = _option(5000, "created in an hour, solo rooms included")
    wrong_codes_per_address: int = _option(3000, "room codes and keys that miss, in an hour")
    searches_per_address: int = _option(1200, "solver, worksheet and list requests in a minute")

    @property
    def listens_everywhere(self) -> bool:
        return self.host in ("", "0.0.0.0", "::")

    @property
    def longest_list(self) -> int:
        return max(self.max_frame_bytes, self.max_list_bytes)
