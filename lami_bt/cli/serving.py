"""Where a command serves the console, and how the user gets to see it."""

import os
import subprocess
import sys
from dataclasses import dataclass

from lami_bt.console.address import TOKEN_VARIABLE, Address


def has_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()


def has_display() -> bool:
    if sys.platform == "darwin":
        return "SSH_CONNECTION" not in os.environ
    return any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))


@dataclass(frozen=True)
class ConsoleOptions:
    host: str | None
    port: int | None  # None is the default port if that is free, else any
    opens: bool = False  # a browser, if somebody is there to see it

    def announce(self, address: Address) -> str:
        """The line to print. No browser opens with a token: other users can read its arguments."""
        if self.opens and not address.token and has_terminal() and has_display():
            _open_browser(address.url())
        unshown = address.token and not address.token_is_new
        hint = f"  (add ?token=${TOKEN_VARIABLE})" if unshown else ""
        return f"Console: {address.url()}  Thought screen: {address.url('/screen')}{hint}"


def _open_browser(url: str) -> None:
    """In a session of its own, so that it neither writes to the terminal nor ends with Ctrl-C."""
    subprocess.Popen(
        [sys.executable, "-I", "-m", "webbrowser", "-t", url],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
