"""Objects and persons as plain JSON for a `poses` line, and back again."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Generic, TypeVar

from lami_bt.scene.kinds import Kind
from lami_bt.scene.objects import Object, vec3
from lami_bt.scene.persons import Person

Entry = dict[str, Any]
Source = TypeVar("Source")
Result = TypeVar("Result")


class Converted(Generic[Source, Result]):
    """Converts a mapping again and again. What has not changed stays the same Python object."""

    def __init__(self, convert: Callable[[str, Source], Result]) -> None:
        self._convert = convert
        self._sources: Mapping[str, Source] = {}
        self._results: dict[str, Result] = {}

    def __call__(self, sources: Mapping[str, Source]) -> dict[str, Result]:
        if sources is not self._sources:
            before, results = self._sources.get, self._results
            self._results = {
                name: results[name]
                if (old := before(name)) is source or old == source
                else self._convert(name, source)
                for name, source in sources.items()
            }
            self._sources = sources
        return self._results


def rounded(values: Iterable[float], digits: int) -> list[float]:
    return [round(float(value), digits) for value in values]


def object_entry(_: str, thing: Object, digits: int = 4) -> Entry:
    """Without the keys that have no value."""
    details = {
        "color": thing.color,
        "contains": thing.contains,
        "level": round(thing.level, 3),
        "held_by": thing.held_by,
        "aliases": list(thing.aliases),
        "activity": thing.activity,
        "fixed": thing.fixed,
        "text": thing.text,
        "traits": thing.declared and thing.declared.declaration(),
    }
    return {
        "kind": thing.kind,
        "at": rounded(thing.at, digits),
        "size": rounded(thing.size, digits),
        "rotation": rounded(thing.rotation, digits),
        **{key: value for key, value in details.items() if value},
    }


def object_from(name: str, entry: Entry) -> Object:
    x, y, z, w = entry["rotation"]
    return Object(
        name,
        entry["kind"],
        vec3(entry["at"]),
        vec3(entry["size"]),
        (x, y, z, w),
        color=entry.get("color"),
        contains=entry.get("contains"),
        level=entry.get("level", 0.0),
        held_by=entry.get("held_by"),
        aliases=tuple(entry.get("aliases", ())),
        activity=entry.get("activity"),
        fixed=entry.get("fixed", False),
        text=entry.get("text"),
        declared=Kind.model_validate(entry["traits"]) if "traits" in entry else None,
    )


def person_entry(_: str, person: Person, digits: int = 4) -> Entry:
    return {
        "at": rounded(person.at, digits),
        "reach": person.reach,
        "hands": [rounded(hand, digits) for hand in person.hands],
        "looks_at": rounded(person.looks_at, digits) if person.looks_at else None,
        **({"head": rounded(person.tracked_head, digits)} if person.tracked_head else {}),
    }


def person_from(name: str, entry: Entry) -> Person:
    (x, y), (left, right) = entry["at"], entry["hands"]
    gaze, head = (vec3(at) if at else None for at in (entry["looks_at"], entry.get("head")))
    return Person(name, (x, y), entry["reach"], (vec3(left), vec3(right)), gaze, tracked_head=head)
