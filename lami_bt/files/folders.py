"""Where the built-in prompts, skills, animations, trees and scenarios are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent


def builtin(folder: str) -> Path:
    """A wheel carries the folder inside the package; a checkout has it beside the package."""
    packaged = _PACKAGE / folder
    return packaged if packaged.is_dir() else _PACKAGE.parent / folder
