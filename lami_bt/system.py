"""All that the core does in one way on Windows, and in another on Linux and macOS."""

import glob
import os
import shlex
import signal
import socket
import subprocess
import sys
import threading
from typing import Any

if sys.platform == "win32":

    def start_python(
        arguments: list[str], env: dict[str, str], listener: socket.socket | None, **streams: Any
    ) -> "subprocess.Popen[bytes]":
        # A virtual environment's python.exe only launches the real one, whose id `shared` needs.
        real = getattr(sys, "_base_executable", sys.executable)
        return subprocess.Popen(
            [real, *arguments],
            env=env | {"__PYVENV_LAUNCHER__": sys.executable},
            creationflags=subprocess.CREATE_NEW_PROCESS_GROUP
            | subprocess.BELOW_NORMAL_PRIORITY_CLASS,
            **streams,
        )

    def enter_background() -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)

    def shared(listener: socket.socket, pid: int) -> Any:
        return listener.share(pid)

    def adopted(shared: Any) -> socket.socket:
        return socket.fromshare(shared)

    def interrupt_main_thread() -> None:
        signal.raise_signal(signal.SIGINT)

    def quoted(word: str) -> str:
        return f'"{word}"' if set(word) & set(" &'(),;=^{}#@") else word

    def expanded(arguments: list[str]) -> list[str]:
        return [match for given in arguments for match in _matches(given) or [given]]

    def _matches(pattern: str) -> list[str]:
        return sorted(glob.glob(pattern)) if set(pattern) & set("*?") else []  # noqa: PTH207

else:

    def start_python(
        arguments: list[str], env: dict[str, str], listener: socket.socket | None, **streams: Any
    ) -> "subprocess.Popen[bytes]":
        """Starts a process that Ctrl-C does not reach. It must call `enter_background` first."""
        # It inherits the mask. In a session of its own, Linux would ignore its lower priority.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            kept = [listener.fileno()] if listener else []
            return subprocess.Popen([sys.executable, *arguments], env=env, pass_fds=kept, **streams)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)

    def enter_background() -> None:
        """From now on this process ignores Ctrl-C, and has a lower priority."""
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
        os.nice(5)

    def shared(listener: socket.socket, pid: int) -> Any:
        """What the process that was started with this listener gives to `adopted`."""
        return listener.fileno()

    def adopted(shared: Any) -> socket.socket:
        return socket.socket(fileno=shared)

    def interrupt_main_thread() -> None:
        """Has it run the handler of SIGINT, even if it is asleep."""
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)

    def quoted(word: str) -> str:
        """For pasting into the user's shell."""
        return shlex.quote(word)

    def expanded(arguments: list[str]) -> list[str]:
        """With the files in place of a wildcard. Here the shell has done that."""
        return arguments


def usable_cores() -> int:
    usable = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else ()
    return len(usable) or os.cpu_count() or 1
