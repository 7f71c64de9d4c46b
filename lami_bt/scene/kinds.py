"""The kinds of object and their traits. Built in or not, each is declared under `kinds`."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

import yaml
from pydantic import AfterValidator, BeforeValidator, Field, TypeAdapter, model_validator

from lami_bt.errors import LamiError
from lami_bt.files.document import Document, Place
from lami_bt.files.folders import builtin
from lami_bt.files.meshes import read_mesh
from lami_bt.files.models import Section, any_case
from lami_bt.files.values import ONE_OR_MORE, Size, Words, list_of
from lami_bt.scene.names import name_words

Vec3 = tuple[float, float, float]

MAX_KINDS, MAX_NAME_CHARACTERS = 200, 60
BIN_WALL_M = 0.005  # the thickness of a bin's walls and floor

Looks = Literal["bottle", "glass", "can", "shaker", "fruit", "knife", "phone", "box", "bin", "tray"]


def _rising(shares: tuple[float, float]) -> tuple[float, float]:
    if not 0 <= shares[0] < shares[1] <= 1:
        raise ValueError("Give two shares of the size from 0 to 1, the smaller first: [0, 0.5].")
    return shares


Stretch = Annotated[tuple[float, float], list_of("[from, to]", 2), AfterValidator(_rising)]


class Grip(Section):
    """The part that the fingers may hold, as shares of the size: from 0 to 1 is all of it."""

    length: Stretch = (0.0, 1.0)  # along x, from its -x end
    height: Stretch = (0.0, 1.0)  # from its underside


class Kind(Section):
    size: Size  # x, y and z in metres, as it lies or stands on the table
    round: bool = False  # an upright cylinder; otherwise a box
    container: bool = False  # holds liquid; by default if it is `open`
    open: bool = False  # can be poured into
    sharp: bool = False  # set down, never handed over; the blade is its +x half
    takes: Annotated[Literal["on", "in"], BeforeValidator(any_case)] | None = None  # other things
    activity: Words | None = None  # what whoever holds it is busy with
    upright: bool = False  # never carried at a tilt; by default if it holds liquid or takes things
    grip: Grip = Grip()  # by default anywhere, and the -x half if it is sharp
    aliases: Annotated[tuple[Words, ...], ONE_OR_MORE] = Field((), max_length=20)  # other words
    color: Words | None = None  # in the 3D view, for an object that has none
    looks: Annotated[Looks, BeforeValidator(any_case)] | None = None  # a drawing of the 3D view
    mesh: str | None = None  # an STL, OBJ, PLY or GLB file to draw instead, from this file's folder

    @model_validator(mode="wrap")
    @classmethod
    def _with_what_follows(cls, data: Any, check: Any) -> "Kind":
        kind: Kind = check(data)
        given = kind.model_fields_set
        if kind.open and "container" in given and not kind.container:
            raise ValueError("Only a container can be `open`. For things, write `takes: in`.")
        if kind.takes == "in" and min(kind.size) <= 2 * BIN_WALL_M:
            raise ValueError(
                f"Nothing fits in it: its walls are {BIN_WALL_M:g} m thick. Write `takes: on`."
            )
        follows = {
            "container": kind.open,
            "upright": kind.open or kind.container or bool(kind.takes),
            "grip": kind.sharp and Grip(length=(0.0, 0.5)),
        }
        return kind.model_copy(update={k: v for k, v in follows.items() if v and k not in given})

    def declaration(self) -> dict[str, Any]:
        """Plain data that declares it again."""
        return self.model_dump(mode="json", exclude_unset=True)


def _named(declared: dict[str, Kind]) -> dict[str, Kind]:
    seen: dict[str, str] = {}
    for name in declared:
        letters = "".join(name_words(name))
        if not letters or not name.isprintable() or len(name) > MAX_NAME_CHARACTERS:
            raise ValueError(
                f"{name[:MAX_NAME_CHARACTERS]!r} is no name. Use letters and digits, "
                f"{MAX_NAME_CHARACTERS} at most."
            )
        if seen.setdefault(letters, name) != name:
            raise ValueError(f'"{seen[letters]}" and "{name}" are one name. Remove one.')
    return declared


Declarations = Annotated[dict[str, Kind], Field(max_length=MAX_KINDS), AfterValidator(_named)]
Kinds = Mapping[str, Kind]

KINDS: Kinds = TypeAdapter(Declarations).validate_python(
    yaml.safe_load((builtin("prompts") / "kinds.yaml").read_bytes())["kinds"]
)


def declare(declared: Kinds, document: Document, place: Place, known: Kinds = KINDS) -> Kinds:
    """All kinds: each declared one adds to the known ones, or replaces its namesake."""
    kinds = dict(known)
    names = {name_words(name): name for name in known}
    for name, kind in declared.items():
        if kind.mesh:
            path = (document.path.parent / Path(kind.mesh.replace("\\", "/"))).resolve()
            try:
                read_mesh(path)
            except LamiError as error:
                raise document.error((*place, name, "mesh"), str(error)) from None
            kind = kind.model_copy(update={"mesh": str(path)})
        kinds[names.get(name_words(name), name)] = kind
    return kinds
