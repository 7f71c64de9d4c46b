"""A profile's files on top of the built-in ones: each adds to them or replaces its namesake."""

from pathlib import Path

from lami_bt.errors import LamiError
from lami_bt.files.folders import builtin
from lami_bt.scene.names import resolve

YAML = (".yaml", ".yml")


class Layers:
    def __init__(self, profile: Path | None) -> None:
        if profile is not None and not profile.is_dir():
            raise LamiError(f"--profile: {profile} is not a folder. Give the one with lami.yaml.")
        self.profile = profile

    def own(self, folder: str, *suffixes: str) -> dict[str, Path]:
        """The profile's files, by name."""
        return _listing(self.profile / folder, suffixes) if self.profile else {}

    def all(self, folder: str, *suffixes: str) -> dict[str, Path]:
        """The built-in files that are not replaced, then the profile's."""
        top, _, rest = folder.partition("/")
        own, shipped = self.own(folder, *suffixes), _listing(builtin(top) / rest, suffixes)
        return {name: path for name, path in shipped.items() if name not in own} | own

    def named(self, what: str, name: str, folder: str, *suffixes: str) -> Path:
        """Raises UnknownName with the names that there are."""
        files = self.all(folder, *suffixes)
        return files[resolve(name, files, what)]

    def prompt(self, file_name: str) -> Path:
        own = self.profile / "prompts" / file_name if self.profile else None
        return own if own and own.is_file() else builtin("prompts") / file_name


def _listing(folder: Path, suffixes: tuple[str, ...]) -> dict[str, Path]:
    """Hidden files, such as editors and macOS leave behind, and `_private` ones do not count."""
    paths = sorted(folder.iterdir()) if folder.is_dir() else []
    return {p.stem: p for p in paths if p.suffix.lower() in suffixes and p.name[0] not in "._"}
