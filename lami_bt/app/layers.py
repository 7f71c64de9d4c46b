"""A profile's files on top of the built-in ones: each adds to them or replaces its namesake."""

from pathlib import Path

from lami_bt.errors import LamiError
from lami_bt.files.folders import builtin
from lami_bt.scene.names import resolve

YAML = (".yaml", ".yml")
# What a profile's folders may hold.
CONTENTS = {
    "prompts": YAML,
    "prompts/guidance": (".md",),
    "prompts/examples": YAML,
    "animations": YAML,
    "skills": (".py",),
    "trees": (".py",),
    "scenarios": YAML,
}


class Layers:
    """Letter case does not count in the names of files and folders."""

    def __init__(self, profile: Path | None) -> None:
        if profile is not None and not profile.is_dir():
            raise LamiError(f"--profile: {profile} is not a folder. Give the one with lami.yaml.")
        self.profile = profile

    @property
    def folder(self) -> Path:
        """Where a setting's relative path begins."""
        return self.profile or Path()

    @property
    def settings_file(self) -> Path | None:
        return _folded(self.own("", *YAML)).get("lami")

    def examples(self, first: str) -> list[Path]:
        """The prompt file of that name, then the profile's own."""
        return [self.prompt(first), *self.own("prompts/examples", *YAML).values()]

    def own(self, folder: str, *suffixes: str) -> dict[str, Path]:
        """The profile's files, by name."""
        return {p.stem: p for p in self.entries(folder) if p.suffix.lower() in suffixes}

    def entries(self, folder: str) -> list[Path]:
        """All that the profile has in the folder."""
        entries = _listing(self.profile) if self.profile else []
        for part in filter(None, folder.split("/")):
            entries = [inner for p in entries if p.name.lower() == part for inner in _listing(p)]
        return entries

    def all(self, folder: str, *suffixes: str) -> dict[str, Path]:
        """The built-in files that are not replaced, then the profile's."""
        top, _, rest = folder.partition("/")
        shipped = {p.stem: p for p in _listing(builtin(top) / rest) if p.suffix in suffixes}
        own = self.own(folder, *suffixes).items()
        own_files = {name.lower() if name.lower() in shipped else name: path for name, path in own}
        return {name: path for name, path in shipped.items() if name not in own_files} | own_files

    def named(self, what: str, name: str, folder: str, *suffixes: str) -> Path:
        """Raises UnknownName with the names that there are."""
        files = self.all(folder, *suffixes)
        return files[resolve(name, files, what)]

    def prompt(self, file_name: str) -> Path:
        own = _folded(self.own("prompts", *YAML)).get(Path(file_name).stem)
        return own or builtin("prompts") / file_name


def _folded(files: dict[str, Path]) -> dict[str, Path]:
    return {name.lower(): path for name, path in files.items()}


def _listing(folder: Path) -> list[Path]:
    """Hidden files, such as editors and macOS leave behind, and `_private` ones do not count."""
    try:
        return [path for path in sorted(folder.iterdir()) if path.name[0] not in "._"]
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise LamiError(f"{folder}: Cannot read it: {error.strerror}.") from None
