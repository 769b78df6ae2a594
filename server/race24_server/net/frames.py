"""The bytes of the commonest WebSocket frames, which are nearly all of a race's traffic."""

from struct import pack

from websockets.frames import apply_mask  # type: ignore[attr-defined]

TEXT = 0x81
PING = 0x89
PONG = 0x8A
"""The first byte of such a frame, when it is not split into fragments."""

_MASKED = 0x80
_LENGTH_IN_TWO_BYTES = 126
_LENGTH_IN_EIGHT_BYTES = 127


def framed(kind: int, payload: bytes) -> bytes:
    """Build a server's frame. It is not masked, so the same bytes serve every receiver.

    >>> framed(TEXT, b"{}")
    b'\\x81\\x02{}'
    """
    size = len(payload)
    if size < _LENGTH_IN_TWO_BYTES:
        return pack("!BB", kind, size) + payload
    if size < 1 << 16:
        return pack("!BBH", kind, _LENGTH_IN_TWO_BYTES, size) + payload
    return pack("!BBQ", kind, _LENGTH_IN_EIGHT_BYTES, size) + payload


def first_plain_frame(data: bytes) -> tuple[bytes, bytes] | None:
    """Return the payload of the client's first frame, and the bytes after that frame.

    The result is None unless that frame is a whole text of under 64 KiB, or a whole pong.

    >>> first_plain_frame(b"\\x81\\x82\\0\\0\\0\\0{}rest")
    (b'{}', b'rest')
    """
    if len(data) < 6 or data[0] not in (TEXT, PONG) or data[1] < _MASKED:
        return None
    size = data[1] - _MASKED
    start = 6
    if size >= _LENGTH_IN_TWO_BYTES:
        if size == _LENGTH_IN_EIGHT_BYTES or data[0] == PONG:
            return None
        size = int.from_bytes(data[2:4])
        start = 8
    end = start + size
    if len(data) < end:
        return None
    return apply_mask(data[start:end], data[start - 4 : start]), data[end:]
