"""Runs a profile's Python files by their paths, and words their mistakes like any bad file's."""

import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import Any

from lami_bt.errors import BadFile, LamiError
from lami_bt.files.text import read_text


def run_script(path: Path) -> dict[str, Any]:
    """The names that the file defines."""
    source = read_text(path)
    module = ModuleType(f"lami_bt_script:{path}".replace(".", "_"))
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # dataclasses look their module up
    with blaming(path):
        exec(compile(source, path, "exec"), vars(module))
    return vars(module)


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Turns an exception into a BadFile at the last line of `path` that it passed through."""
    try:
        yield
    except (Exception, SystemExit) as error:
        if isinstance(error, SyntaxError) and error.filename in (None, str(path)):
            raise BadFile(path, f"Not valid Python: {error.msg}.", error.lineno) from None
        raise blame(path, error) from error


def blame(path: Path, error: BaseException) -> BadFile:
    kind = "" if isinstance(error, LamiError) else f"{type(error).__name__}: "
    return BadFile(path, f"{kind}{error}".removesuffix(": "), last_line(path, error))


def last_line(path: Path, error: BaseException) -> int | None:
    frames = traceback.extract_tb(error.__traceback__)
    return next((f.lineno for f in reversed(frames) if f.filename == str(path)), None)
