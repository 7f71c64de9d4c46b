"""The skills on offer: their schemas for the model, and the check of each call against them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from lami_bt.errors import LamiError, UnknownName
from lami_bt.expression.clips import Catalogue
from lami_bt.files.models import explain
from lami_bt.phrases import Phrases
from lami_bt.planning.conversation import Call
from lami_bt.planning.skills import Named, Skill, Uses
from lami_bt.scene.names import SimilarName, resolve
from lami_bt.scene.scene import ALL, ALSO_CALLED, TABLE, Scene

_NOTHING = ("", "null", "none", "nil", "n/a")
_WHAT = {
    Named.OBJECT: "object",
    Named.PERSON: "person",
    Named.LISTENER: "person",
    Named.PLACE: "object",
    Named.TARGET: "person or object",
}


@dataclass(frozen=True)
class Invocation:
    """A call whose tool exists and whose arguments are valid, with every name exact."""

    skill: Skill
    arguments: Mapping[str, Any]

    def names(self, *kinds: Named) -> list[str]:
        """The arguments that name one of these kinds of thing, in the skill's order."""
        values = (
            self.arguments[field] for field, kind in self.skill.named.items() if kind in kinds
        )
        return [value for value in values if value]


class Toolbox:
    def __init__(
        self,
        skills: Iterable[Skill],
        catalogue: Catalogue,
        phrases: Phrases,
        known: Iterable[str] = (),
    ) -> None:
        self.skills = {skill.name: skill for skill in skills}
        self.withheld = set(known) - self.skills.keys()  # They exist, but are not on offer.
        self._catalogue, self._phrases = catalogue, phrases
        self.describe_skills()

    def describe_skills(self) -> None:
        """Call it again when the catalogue has changed."""
        # Scene names are left out, so that the prompt's prefix stays the same and can be cached.
        self.schemas = [self._schema(skill) for skill in self.skills.values()]

    def find(self, name: str) -> Skill:
        return self.skills[resolve(name, self.skills, "tool", partial=True)]

    def bind(self, call: Call, scene: Scene | None) -> Invocation:
        """Raises LamiError with a text that tells the model what to mend.

        Without a scene, any name of a person or an object will do.
        """
        skill = self.find(call.name)
        if call.problem:
            raise LamiError(call.problem)
        fields = skill.parameters.model_fields
        optional = [field for field in skill.named if not fields[field].is_required()]
        given = {
            f: _cleaned(value) if f in optional else value for f, value in call.arguments.items()
        }
        given = {f: value for f, value in given.items() if value is not None or f not in fields}
        try:
            arguments = dict(skill.parameters.model_validate(given))
        except ValidationError as error:
            raise LamiError(_mistake(self._phrases, skill, error)) from None
        for field, kind in skill.named.items():
            if arguments[field] is not None:
                arguments[field] = self._exact(arguments[field], kind, skill, scene)
        return Invocation(skill, arguments)

    def choices(self, kind: Named, scene: Scene) -> list[str]:
        """The names that an argument of this kind may have."""
        return {
            Named.OBJECT: [*scene.objects],
            Named.PERSON: [*scene.persons],
            Named.LISTENER: [*scene.persons, ALL],
            Named.PLACE: [*scene.objects, TABLE],
            Named.TARGET: [*scene.persons, *scene.objects, TABLE, ALL],
            Named.HEAD_CLIPS: [clip.name for clip in self._catalogue.moving(neck=True)],
            Named.FACE_CLIPS: [clip.name for clip in self._catalogue.moving(neck=False)],
        }[kind]

    def _exact(self, name: str, kind: Named, skill: Skill, scene: Scene | None) -> str:
        if kind in (Named.HEAD_CLIPS, Named.FACE_CLIPS):
            return ", ".join(self._catalogue.chain(name))
        if scene is None:
            return name
        valid, what = self.choices(kind, scene), _WHAT[kind]
        aliases = {o.name: o.aliases for o in scene.objects.values()} | ALSO_CALLED
        nouns = [thing for thing in valid if thing in scene.objects]
        # Half a name is a guess, and a guess must never move an arm.
        harmless = skill.uses is not Uses.ARMS
        try:
            return resolve(name, valid, what, aliases=aliases, partial=harmless, nouns=nouns)
        except SimilarName as error:
            advice = "" if harmless else " " + self._phrases("model.problems.ask_first")
            similar = self._phrases("model.problems.similar", name=error.likely)
            raise UnknownName(f"{error} {similar}{advice}") from None

    def _schema(self, skill: Skill) -> dict[str, Any]:
        function = {"name": skill.name, "description": skill.description}
        return {"type": "function", "function": function | {"parameters": self.parameters(skill)}}

    def parameters(self, skill: Skill) -> dict[str, Any]:
        """Their JSON schema."""
        schema = skill.parameters.model_json_schema()
        schema.pop("title")
        for field, entry in schema["properties"].items():
            entry.pop("title", None)
            entry.pop("default", None)
            # Not every server takes a union. An optional argument can be left out instead.
            options = [option for option in entry.get("anyOf", ()) if option.get("type") != "null"]
            if len(options) == 1:
                del entry["anyOf"]
                entry.update(options[0])
            notes = (skill.notes.get(field), self._describe(field, skill.named.get(field)))
            if any(notes):
                entry["description"] = " ".join(filter(None, notes))
        return schema

    def _describe(self, field: str, kind: Named | None) -> str | None:
        text = kind and self._phrases(f"model.parameters.{kind.value}")
        if kind in (Named.HEAD_CLIPS, Named.FACE_CLIPS):
            return f"{text} {self._catalogue.describe(neck=kind is Named.HEAD_CLIPS)}"
        obvious = kind in (Named.OBJECT, Named.PERSON) and field.endswith("_name")
        return None if obvious else text


def _cleaned(value: Any) -> Any:
    """For an optional name, models write "null" for none, and a list for a chain of clips."""
    items = value if isinstance(value, list) else [value]
    if not all(item is None or isinstance(item, str) for item in items):
        return value
    return ", ".join(i for i in items if i and i.strip().lower() not in _NOTHING) or None


def _mistake(phrases: Phrases, skill: Skill, error: ValidationError) -> str:
    findings = [
        f"{str(details['loc'][0])[:40]}: "
        + (
            phrases("model.problems.no_argument")
            if details["type"] == "extra_forbidden"
            else explain(details)
        )
        for details in error.errors()[:3]
    ]
    takes = ", ".join(skill.parameters.model_fields) or phrases("model.problems.nothing")
    return " ".join([*findings, phrases("model.problems.takes", tool=skill.name, parameters=takes)])
