"""The owner's secret: where it is kept, and the link that carries it to a browser."""

import http.client
import json
import logging
import os
import sys
from contextlib import closing, suppress

from .. import tokens
from ..config import SECRET_FORM, Config
from ..net import addresses

log = logging.getLogger(__name__)

FILE_NAME = "owner-secret"


def lasting_secret(config: Config) -> str:
    """Return the operator's secret, or else the data folder's, which is made if it is missing.

    Keeping it lets open tabs work after a restart. A server on Redis has no folder, so there a
    secret that race24 makes lasts for one run.
    """
    if known := _known_secret(config):
        return known
    secret = tokens.new_key()
    file = config.data_dir / FILE_NAME
    if not config.redis:
        try:
            file.unlink(missing_ok=True)
            file.touch(mode=0o600, exist_ok=False)
            file.write_text(secret + "\n", "ascii")
        except OSError as error:
            log.warning("The owner's link lasts for this run only: %s: %s.", file, error.strerror)
    return secret


def _known_secret(config: Config) -> str:
    if config.owner_secret or config.redis:
        return config.owner_secret
    with suppress(OSError, UnicodeError):
        kept = (config.data_dir / FILE_NAME).read_text("ascii").strip()
        if SECRET_FORM.fullmatch(kept):
            return kept
    return ""


class Links:
    """This server's addresses for its owner's browser."""

    def __init__(self, config: Config, port: int, secret: str) -> None:
        self.plain = addresses.url_of(_own_host(config), port)
        self._with_secret = f"{self.plain}#/own/{secret}"
        # An operator's secret works from anywhere, so no screen may show it.
        # No secret may go into a log either, as logs are shipped to other machines.
        goes_to_the_journal = "JOURNAL_STREAM" in os.environ and not sys.stdout.isatty()
        is_logged = config.log_format == "json" or goes_to_the_journal
        self._may_print = not (config.owner_secret or is_logged)

    def to_open(self, page: str = "") -> str:
        return self._with_secret + page

    def to_print(self, page: str = "") -> str:
        if self._may_print:
            return self.to_open(page)
        return f"{self.plain}#{page}" if page else self.plain


def _own_host(config: Config) -> str:
    return "localhost" if config.listens_everywhere else config.host


def links_of_running_server(config: Config) -> Links | None:
    """Return the links of the race24 already on this port, if it takes this folder's secret."""
    secret = _known_secret(config)
    if not (secret and config.port):
        return None
    server = http.client.HTTPConnection(_own_host(config), config.port, timeout=5)
    with closing(server), suppress(OSError, http.client.HTTPException, ValueError, TypeError):
        server.request("GET", "/api/info", headers={"X-Race24-Owner": secret})
        if dict(json.load(server.getresponse())).get("owner"):
            return Links(config, config.port, secret)
    return None
