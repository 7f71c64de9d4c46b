"""Errors that a user can mend. The command line prints them without a traceback."""

from pathlib import Path


class LamiError(Exception):
    """Bad input. The message names the cause and the cure."""


class BadFile(LamiError):
    """A mistake in a file, with its line where that is known."""

    def __init__(self, path: Path, message: str, line: int | None = None) -> None:
        super().__init__(f"{path}:{line}: {message}" if line else f"{path}: {message}")
        self.path, self.message, self.line = path, message, line

    def __reduce__(self) -> tuple[type, tuple[Path, str, int | None]]:
        return type(self), (self.path, self.message, self.line)


class UnknownName(LamiError):
    """A name that fits no person, object, clip or tool, or more than one."""
