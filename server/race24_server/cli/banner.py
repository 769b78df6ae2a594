"""What the host sees when the server starts."""

import io
import os
import sys
import threading
import webbrowser

import segno

from ..protocol.bodies import TunnelStatus

_TRY_ELSEWHERE = "This network may block it. Try another, such as a phone's hotspot."


def print_banner(own_url: str, shared_urls: list[str], store: str) -> None:
    lines = ["", f"race24 is running. On this computer, open {own_url}"]
    if shared_urls:
        first, *others = shared_urls
        lines += [f"Players open {first} or scan this:", "", _qr(first, sys.stdout.encoding)]
        if others:
            lines.append(f"If that does not load, try {' or '.join(others)}")
    lines += [f"Rooms are kept by {store}. Press Ctrl+C to stop.", ""]
    print("\n".join(lines), flush=True)


def about_sharing(status: TunnelStatus, create_url: str) -> str:
    """Return what to tell the host about the tunnel's state."""
    if status.state == "off":
        return "The game is no longer online."
    if status.address:
        lines = [
            "",
            f"The game is online at {status.address}",
            "",
            _qr(status.address, sys.stdout.encoding),
            f"To make a room and copy its invitation, open {create_url}",
            f"The traffic goes through {status.service}, which can read it. Press Ctrl+C to stop.",
        ]
        return "\n".join(lines)
    if status.problem is None:
        return f"Opening a tunnel through {status.service}..."
    if status.problem == "lost":
        return "The game is offline: the tunnel has stopped answering. Waiting for it to come back."
    if status.install:
        missing = f"cloudflared is not installed. This installs it:\n  {status.install}"
    else:
        missing = f"There is no program {status.service}. Check --tunnel-command."
    cause = {
        "missing": missing,
        "silent": "The tunnel gave no address. Is this computer online?",
        "blocked": f"The tunnel cannot connect to {status.service}. {_TRY_ELSEWHERE}",
        "unanswered": f"The tunnel's address does not lead to the game. {_TRY_ELSEWHERE}",
        "stopped": "The tunnel stopped.",
    }[status.problem]
    lines = [cause, *(f"  {line}" for line in status.output)]
    if status.state == "starting":
        lines.append("Starting it again. Its address may change.")
    return "\n".join(lines)


def _qr(url: str, encoding: str | None) -> str:
    """Draw a QR code, in plain ASCII if the console's encoding has no block characters."""
    code = segno.make(url, micro=False)
    drawing = io.StringIO()
    code.terminal(drawing, border=2, compact=True)
    try:
        drawing.getvalue().encode(encoding or "ascii")
    except UnicodeEncodeError:
        rows = code.matrix_iter(border=2)
        return "".join("".join("  " if dark else "##" for dark in row) + "\n" for row in rows)
    return drawing.getvalue()


def is_on_a_desktop() -> bool:
    has_screen = sys.platform in ("win32", "darwin") or any(
        os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY")
    )
    return has_screen and sys.stdout.isatty() and "SSH_CONNECTION" not in os.environ


def open_browser_on_a_desktop(url: str) -> None:
    if is_on_a_desktop():
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
