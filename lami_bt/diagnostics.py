"""Where the log goes, and how an exception is put into words."""

import logging
import os
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from sysconfig import get_path

from lami_bt.errors import LamiError

_LIBRARIES = (str(Path(__file__).parent), get_path("stdlib"), get_path("purelib"))


class _Formatter(logging.Formatter):
    """A message may quote what a person or a model said, or what a server was sent."""

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        for name, value in os.environ.items():
            if name.endswith(("_KEY", "_TOKEN")) and len(value) >= 8:
                text = text.replace(value, "***")
        return "".join(c if c.isprintable() or c == "\n" else " " for c in text)


def log_to_stderr(*, verbose: bool) -> None:
    """Only our own log: the HTTP libraries' would have headers in it."""
    handler, logger = logging.StreamHandler(), logging.getLogger("lami_bt")
    layout = "%(asctime)s %(levelname)s %(name)s: %(message)s" if verbose else "%(message)s"
    handler.setFormatter(_Formatter(layout))
    logger.handlers, logger.propagate = [handler], False
    logger.setLevel(logging.DEBUG if verbose else logging.WARNING)


@contextmanager
def tolerated(*kinds: type[Exception]) -> Iterator[None]:
    """Goes on after these errors, and `--verbose` shows them."""
    try:
        yield
    except kinds:
        logging.getLogger(__name__).debug("Going on after an error.", exc_info=True)


def in_words(error: Exception) -> str:
    """With the last line of the user's own code that it passed through, if any."""
    if isinstance(error, LamiError):
        return str(error)
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if not frame.filename.startswith((*_LIBRARIES, "<"))]
    place = f", in {Path(own[-1].filename).name}, line {own[-1].lineno}" if own else ""
    return f"{type(error).__name__}: {error}{place}"
