"""Loads and checks everything that a researcher can edit, before anything runs."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import reduce
from pathlib import Path
from typing import Any

from py_trees.behaviour import Behaviour
from pydantic import ValidationError

from lami_bt.app.layers import YAML, Layers
from lami_bt.app.scripts import blaming, run_script
from lami_bt.app.settings import MAX_REQUESTS, PlannerSettings, Settings
from lami_bt.errors import BadFile, LamiError, UnknownName
from lami_bt.expression.catalogue import Catalogue
from lami_bt.expression.clip import load_clip
from lami_bt.files.document import Document, read_document
from lami_bt.files.models import explain, validate
from lami_bt.motion.kinematics import Kinematics
from lami_bt.phrases import Phrases
from lami_bt.planning.guidance import system_prompt
from lami_bt.planning.skills import Skill
from lami_bt.planning.toolbox import Toolbox
from lami_bt.robot.robot import Robot
from lami_bt.scene.names import resolve


class Profile:
    def __init__(
        self,
        folder: Path | None = None,
        *,
        overrides: Mapping[str, Any] | None = None,
        **options: Any,
    ) -> None:
        """`overrides` have dotted keys, `options` those of `planner`. Both win over the file."""
        self.layers = layers = Layers(folder)
        path = layers.own("", *YAML).get("lami")
        self._document = read_document(path) if path else Document(Path("lami.yaml"))
        self._options = {key: value for key, value in options.items() if value is not None}
        self._overrides = overrides or {}
        self.settings = settings = self._read_settings(folder or Path())
        self.phrases = self._read_phrases()
        self.kinematics = Kinematics(settings.robot)
        own_clips = layers.own("animations", *YAML)
        self.catalogue = Catalogue(
            load_clip(path, settings.robot.head, adapt=name not in own_clips)
            for name, path in layers.all("animations", *YAML).items()
        )
        skills = self._read_skills()
        with self._setting("planner", "tools"):
            offered = [resolve(name, skills, "tool") for name in settings.planner.tools or skills]
        self.toolbox = Toolbox((skills[name] for name in offered), self.catalogue)
        with self._setting("planner", "guidance"):
            guidance = layers.named(
                "guidance", settings.planner.guidance, "prompts/guidance", ".md"
            )
        planner = settings.planner.model_copy(update={"guidance": guidance.stem})
        self.settings = settings.model_copy(update={"planner": planner})
        examples = layers.prompt("examples.yaml")
        self.system_prompt = system_prompt(guidance, examples, skills, set(offered))
        with self._setting("tree"):
            self._tree_path = layers.named("tree", settings.tree, "trees", ".py")
        self._tree = run_script(self._tree_path)

    def create_root(self, robot: Robot) -> Behaviour:
        with blaming(self._tree_path):
            root = self._tree.get("create_root", lambda _: None)(robot)
        if not isinstance(root, Behaviour):
            raise BadFile(self._tree_path, "Define create_root(robot), and return the tree's root.")
        return root

    def _read_settings(self, folder: Path) -> Settings:
        settings = validate(self._document, Settings)
        for key, value in self._overrides.items():
            settings = _overridden(settings, key, value)
        try:
            given = settings.planner.model_dump(exclude_unset=True)
            planner = PlannerSettings.model_validate(given | self._options)
        except ValidationError as error:
            details = error.errors()[0]
            raise LamiError(f"{_flag(str(details['loc'][0]))}: {explain(details)}") from None
        if planner.name == "wizard" and "max_requests" not in given:  # each click is a request
            planner = planner.model_copy(update={"max_requests": MAX_REQUESTS})
        robot = settings.robot.resolved(folder)
        return settings.model_copy(update={"planner": planner, "robot": robot})

    def _read_phrases(self) -> Phrases:
        with self._setting("language"):
            resolve(self.settings.language, ["en"], "language")
        own = self.layers.own("prompts", *YAML).get("en")
        return Phrases.english(own) if own else Phrases.english()

    def _read_skills(self) -> Mapping[str, Skill]:
        """A profile's skill also replaces a built-in one of its name from another file."""
        scripts = map(run_script, self.layers.all("skills", ".py").values())
        return {s.name: s for script in scripts for s in script.values() if isinstance(s, Skill)}

    @contextmanager
    def _setting(self, *place: str) -> Iterator[None]:
        """Blames an unknown name on the option or the line that gave it."""
        try:
            yield
        except UnknownName as error:
            if ".".join(place) in self._overrides:
                raise LamiError(f"The parameter {'.'.join(place)}: {error}") from None
            if place[-1] in self._options:
                raise LamiError(f"{_flag(place[-1])}: {error}") from None
            raise self._document.error(place, f"{'.'.join(place)}: {error}") from None


def _overridden(settings: Settings, key: str, value: Any) -> Settings:
    # All of `robot`, or setting one joint or arm would drop the default others.
    data = settings.model_dump(exclude_unset=True) | {"robot": settings.robot.model_dump()}
    *sections, last = key.split(".")
    try:
        reduce(lambda section, name: section.setdefault(name, {}), sections, data)[last] = value
        return Settings.model_validate(data)
    except ValidationError as error:
        raise LamiError(f"The parameter {key}: {explain(error.errors()[0])}") from None
    except (AttributeError, TypeError):
        raise LamiError(f"The parameter {key}: There is no such setting.") from None


def _flag(key: str) -> str:
    return "--planner" if key == "name" else f"--{key.replace('_', '-')}"
