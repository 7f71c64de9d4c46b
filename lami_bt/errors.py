"""Errors that a user can mend. The command line prints them without a traceback."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path


class LamiError(Exception):
    """Bad input. The message names the cause and the fix. `others` were found with it."""

    others: tuple["LamiError", ...] = ()


class BadFile(LamiError):
    """A mistake in a file, with its line where that is known."""

    def __init__(self, path: Path, message: str, line: int | None = None) -> None:
        super().__init__(f"{path}:{line}: {message}" if line else f"{path}: {message}")
        self.path, self.message, self.line = path, message, line

    def __reduce__(self) -> tuple[type, tuple[Path, str, int | None]]:
        return type(self), (self.path, self.message, self.line)


class UnknownName(LamiError):
    """A name that fits no person, object, clip or tool, or more than one."""


class Mistakes(list[LamiError]):
    """Lets a reader go on after a mistake, so that `lami check` can list them all."""

    @contextmanager
    def noted(self) -> Iterator[None]:
        try:
            yield
        except LamiError as error:
            self.extend([error, *error.others])

    def as_one(self) -> LamiError:
        self[0].others = tuple(self[1:])
        return self[0]

    def raise_any(self) -> None:
        if self:
            raise self.as_one()


def require(what: str, extra: str, *modules: str) -> None:
    """Says what to install when an optional part is missing.

    Imports nothing, so the tree's process can ask on behalf of another.
    """
    if missing := [module for module in modules if not find_spec(module)]:
        raise LamiError(
            f"{what} needs {', '.join(missing)}. "
            f'In the checkout of lami_bt, run: pip install ".[{extra}]"'
        )
