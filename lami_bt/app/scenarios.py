"""Finds a scenario by its path or its name."""

from pathlib import Path

from lami_bt.app.layers import YAML
from lami_bt.app.profile import Profile
from lami_bt.errors import BadFile, UnknownName


def find_scenario_file(given: str, profile: Profile) -> Path:
    """A file, else the profile's or a built-in scenario of that name."""
    path = Path(given)
    if path.is_file() or len(path.parts) != 1:
        return path
    name = path.stem if path.suffix in YAML else given
    try:
        return profile.layers.named("scenario", name, "scenarios", *YAML)
    except UnknownName as error:
        raise BadFile(path, f"There is no such file. {error}") from None
