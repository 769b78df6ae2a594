"""What the host sees when the server starts."""

import io
import os
import sys
import threading
import webbrowser

import segno


def print_banner(own_url: str, shared_urls: list[str], store: str) -> None:
    lines = ["", f"race24 is running. On this computer, open {own_url}"]
    if shared_urls:
        first, *others = shared_urls
        lines += [f"Players open {first} or scan this:", "", _qr(first, sys.stdout.encoding)]
        if others:
            lines.append(f"If that does not load, try {' or '.join(others)}")
    lines += [f"Rooms are kept by {store}. Press Ctrl+C to stop.", ""]
    print("\n".join(lines), flush=True)


def _qr(url: str, encoding: str | None) -> str:
    code, drawing = segno.make(url, micro=False), io.StringIO()
    code.terminal(drawing, border=2, compact=True)
    try:
        drawing.getvalue().encode(encoding or "ascii")
    except UnicodeEncodeError:
        rows = code.matrix_iter(border=2)
        return "".join("".join("  " if dark else "##" for dark in row) + "\n" for row in rows)
    return drawing.getvalue()


def open_browser_on_a_desktop(url: str) -> None:
    has_screen = sys.platform in ("win32", "darwin") or any(
        os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY")
    )
    if has_screen and sys.stdout.isatty() and "SSH_CONNECTION" not in os.environ:
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
