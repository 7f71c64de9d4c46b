"""Who is scored: each planner, with each model and each guidance that it can use."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

from lami_bt.app.profile import Profile
from lami_bt.errors import LamiError
from lami_bt.files.folders import builtin
from lami_bt.planning.llm.settings import find_address
from lami_bt.scene.scene import Scene

_FOLDERS = ("prompts", "skills", "trees", "animations", "planners")
_SOURCES = (".py", ".yaml", ".yml", ".md", ".jinja", ".onnx")
_PACKAGE = Path(__file__).parents[1]


@dataclass(frozen=True)
class Entrant:
    planner: str
    model: str | None = None
    guidance: str | None = None
    guard: bool | None = None
    guided: bool = False  # it gets the guidance

    @property
    def label(self) -> str:
        guidance = self.guidance if self.guided else None
        unguarded = "no guard" if self.guard is False else None
        return ", ".join(filter(None, (self.planner, self.model, guidance, unguarded)))


SILENT = Entrant("always silent")


def profiles(
    folder: Path | None,
    planners: Sequence[str],
    models: Sequence[str],
    guidances: Sequence[str],
    **options: Any,
) -> list[Profile]:
    """One for each combination that differs. Raises LamiError before anything has run."""
    found: dict[str, Profile] = {}
    choices: list[Sequence[str | None]] = [planners, models, guidances]
    for name, model, guidance in product(*(given or [None] for given in choices)):
        profile = Profile(folder, name=name, model=model, guidance=guidance, **options)
        kind = profile.settings.planner.kind
        name = kind.name
        if not kind.guided and len(guidances) > 1:
            guidance = None
        if kind.chat_model == "no":
            kept = {key: options.get(key) for key in ("seed", "guard", "initiative")}
            profile = Profile(folder, name=name, guidance=guidance, local=False, **kept)
        elif guidance is None:
            profile = Profile(folder, name=name, model=model, **options)
        _check(profile)
        found.setdefault(profile.settings.model_dump_json(), profile)
    return list(found.values())


def fingerprint(profile: Profile, entrant: Entrant, *more: object) -> str:
    """Changes with whatever could change a result: settings, endpoint, prompts or code."""
    settings = profile.settings.model_dump(mode="json", exclude={"planner": {"base_url"}})
    facts = [settings, _endpoint(profile), entrant.label, *more]
    digest = hashlib.sha256(json.dumps(facts, sort_keys=True).encode())
    own = profile.layers.profile
    folders = [_PACKAGE, *map(builtin, _FOLDERS), *(own / f for f in _FOLDERS if own)]
    for path in (path for folder in folders for path in sorted(folder.rglob("[!.]*"))):
        if path.suffix in _SOURCES and path.is_file():
            digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()[:16]


def _endpoint(profile: Profile) -> str | None:
    settings = profile.settings.planner
    return find_address(settings).url if settings.needs_endpoint else None


def _check(profile: Profile) -> None:
    settings = profile.settings.planner
    if settings.needs_operator:
        names = [name for name, kind in profile.planners.items() if not kind.operator]
        raise LamiError(
            "The bench runs without an operator. "
            f"Choose --planner {profile.phrases.join(names, 'or')}, and leave planner.approve off."
        )
    _endpoint(profile)
    least, size = Scene().table_size, profile.settings.robot.table.size
    if size[0] < least[0] or size[1] < least[1]:
        raise LamiError(
            f"The situations need a table of {least[0]} m by {least[1]} m or more. "
            "Remove robot.table.size from the profile for the bench."
        )
