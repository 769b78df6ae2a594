"""The app's entry: the `race24` command, made fit for a double-click."""

import multiprocessing
import os
import shutil
import sys
import traceback
import webbrowser
from contextlib import suppress

import certifi

_TERMINALS = {
    "x-terminal-emulator": "-e",
    "gnome-terminal": "--",
    "ptyxis": "--",
    "konsole": "-e",
    "xfce4-terminal": "-x",
    "xterm": "-e",
}


def launch() -> int:
    is_double_click = len(sys.argv) == 1
    # The app's Python looks for certificates where they were on the computer that built it.
    os.environ.setdefault("SSL_CERT_FILE", certifi.where())
    if sys.platform == "linux":
        if is_double_click:
            _move_into_a_window()
        _use_the_desktops_browser()
    try:
        from race24_server.cli import main

        code = main()
    except Exception:
        traceback.print_exc()
        code = 1
    if code == 1 and is_double_click and sys.stdin.isatty():
        with suppress(EOFError, KeyboardInterrupt):  # The window would take the error with it.
            input("Press Enter to close this window.")
    return code


def _system_libraries() -> str:
    """The search path from before PyInstaller's, whose libraries can break other programs."""
    return os.environ.get("LD_LIBRARY_PATH_ORIG", "")


def _move_into_a_window() -> None:
    """Windows and macOS give a program a window to read and to close. Linux desktops do not."""
    has_screen = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if not has_screen or sys.stdin.isatty() or sys.stdout.isatty():
        return
    fresh = {"LD_LIBRARY_PATH": _system_libraries(), "PYINSTALLER_RESET_ENVIRONMENT": "1"}
    for name, flag in _TERMINALS.items():
        if terminal := shutil.which(name):
            os.execve(terminal, [terminal, flag, sys.executable], os.environ | fresh)


class _Opener(webbrowser.BackgroundBrowser):
    def open(self, url: str, new: int = 0, autoraise: bool = True) -> bool:
        """Python takes an opener that has finished already for one that failed, and tries more."""
        super().open(url, new, autoraise)
        return True


def _use_the_desktops_browser() -> None:
    if opener := shutil.which("xdg-open"):
        command = ["/usr/bin/env", f"LD_LIBRARY_PATH={_system_libraries()}", opener, "%s"]
        webbrowser.register("desktop", None, _Opener(command), preferred=True)


if __name__ == "__main__":
    multiprocessing.freeze_support()  # The solver's workers are this same program, started again.
    sys.exit(launch())
