"""Where the built-in prompts, skills, animations, trees and scenarios are, and new files' names."""

import re
from pathlib import Path

from lami_bt.errors import LamiError

_PACKAGE = Path(__file__).resolve().parent.parent


def builtin(folder: str) -> Path:
    """A wheel carries the folder inside the package; a checkout has it beside the package."""
    packaged = _PACKAGE / folder
    return packaged if packaged.is_dir() else _PACKAGE.parent / folder


def refuse_reserved_name(stem: str) -> None:
    """On every system, so that a profile can be copied to Windows."""
    if re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", stem, re.IGNORECASE):
        raise LamiError(f'Windows allows no file named "{stem}". Choose another name.')
