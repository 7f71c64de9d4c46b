"""Runs a profile's Python file by its path, and words its mistakes like any other bad file's."""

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
    except SyntaxError as error:
        raise BadFile(path, f"Not valid Python: {error.msg}.", error.lineno) from None
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        line = next((f.lineno for f in reversed(frames) if f.filename == str(path)), None)
        kind = "" if isinstance(error, LamiError) else f"{type(error).__name__}: "
        raise BadFile(path, f"{kind}{error}", line) from error
