"""Views, as a client puts them together and as the server draws them."""

from race24_server.protocol.outgoing import NEWS
from race24_server.views.view import OWN, SHARED

_NOT_OF_THE_PART = ("type", "view", "now", "ends_in_ms")


class Told(dict):
    """A message. Its `view` is the whole view as the message left it."""

    view: dict


def told(message, view):
    """`view` is the one from before the message."""
    message, kind = Told(message), message["type"]
    parts = {} if kind == "welcome" else view
    if "view" in message:
        news = {name: value for name, value in message.items() if name not in _NOT_OF_THE_PART}
        parts = parts | ({kind: news} if kind in NEWS else {}) | message["view"]
        parts = {name: part for name, part in parts.items() if part is not None}
    message.view = parts
    return message


def whole_view(scene, sight, seat):
    shared = {name: draw(scene, sight) for name, draw in SHARED.items()}
    own = {name: draw(scene, sight, seat) for name, draw in OWN.items()}
    return {
        name: part for parts in (shared, own) for name, part in parts.items() if part is not None
    }
