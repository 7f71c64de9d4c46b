"""`devices.objects.NAME` in lami.yaml, and where each tag sits on its object."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import BeforeValidator, Field, model_validator

from lami_bt.errors import LamiError
from lami_bt.files.models import Section
from lami_bt.files.values import list_of, metres
from lami_bt.scene.description import ObjectSection
from lami_bt.scene.kinds import Kind, Kinds, Vec3
from lami_bt.scene.objects import Array, Object

Face = Literal["top", "front", "back", "left", "right", "bottom"]

USUAL_SIZE_M, SMALL_SIZE_M = 0.05, 0.04
CARD = 4 / 3  # a tag with its white margin is this much wider than its black square
# Clockwise from the top left, as OpenCV lists them, for a tag of size 1.
CORNERS = np.array([[-0.5, 0.5, 0.0], [0.5, 0.5, 0.0], [0.5, -0.5, 0.0], [-0.5, -0.5, 0.0]])

_SIDES: tuple[Face, ...] = ("front", "back", "left", "right")
# Each face's outward direction and its up. At a yaw of zero, the front faces the robot.
_AXES: dict[Face, tuple[Vec3, Vec3]] = {
    "top": ((0, 0, 1), (1, 0, 0)),
    "bottom": ((0, 0, -1), (1, 0, 0)),
    "front": ((-1, 0, 0), (0, 0, 1)),
    "back": ((1, 0, 0), (0, 0, 1)),
    "left": ((0, 1, 0), (0, 0, 1)),
    "right": ((0, -1, 0), (0, 0, 1)),
}

DICTIONARY = "DICT_4X4_250"  # of OpenCV's ArUco module
MAX_TAG = 199  # the rest of the dictionary is left to the calibration board
MAX_TAGS_PER_OBJECT = 12

TagSize = Annotated[float, Field(ge=0.01), metres(0.5)]  # the black square's edge
Offset = Annotated[list[Annotated[float, metres(1.0)]], list_of("[right, up, out]", 2, 3)]


@dataclass(frozen=True, eq=False)
class Mount:
    """A tag's frame has its origin in the middle, x to the right, y up and z out of the paper."""

    id: int
    face: Face
    size_m: float  # of the black square
    object_from_tag: Array


def usual_faces(traits: Kind) -> tuple[Face, ...]:
    if traits.container or traits.takes == "in":  # their tops must stay open
        return _SIDES
    return ("top", "bottom") if traits.size[2] < SMALL_SIZE_M else ("top", *_SIDES)


def mount(
    thing: Object, number: int, face: Face, size_m: float | None, offset_m: Sequence[float]
) -> Mount:
    out, up = np.array(_AXES[face], dtype=float)
    pose = np.eye(4)
    pose[:3, :3] = np.column_stack([np.cross(up, out), up, out])
    pose[:3, 3] = (out + np.array([0, 0, 1])) * thing.size / 2
    pose[:3, 3] += pose[:3, : len(offset_m)] @ offset_m
    narrow = (np.abs(pose[:3, :2].T) @ thing.size).min() < USUAL_SIZE_M
    return Mount(number, face, size_m or (SMALL_SIZE_M if narrow else USUAL_SIZE_M), pose)


class Tag(Section):
    id: int = Field(ge=0, le=MAX_TAG)
    face: Face | None = None
    size: TagSize | None = None
    offset: Offset = Field(default=[0.0, 0.0])  # from the middle of the face


def _tags(given: Any) -> list[Any]:
    listed = given if isinstance(given, list | tuple) else [given]
    for tag in listed:
        if isinstance(tag, bool) or not isinstance(tag, int | str | dict | Tag):
            raise ValueError("Expected a tag's number, as in 3, [3, 4] or {id: 3, face: top}.")
    return [tag if isinstance(tag, dict | Tag) else {"id": tag} for tag in listed]


class TaggedObject(ObjectSection):
    tag: Annotated[
        list[Tag],
        Field(min_length=1, max_length=MAX_TAGS_PER_OBJECT),
        BeforeValidator(_tags, json_schema_input_type=int | Tag | list[int | Tag]),
    ]
    tag_size: TagSize | None = None

    @property
    def mounts(self) -> list[Mount]:
        """Tags that name no face take the kind's usual ones, in their order."""
        thing, faces = self.described(""), iter(self._free_faces())
        return [
            mount(thing, tag.id, tag.face or next(faces), tag.size or self.tag_size, tag.offset)
            for tag in self.tag
        ]

    def _free_faces(self) -> list[Face]:
        taken = {tag.face for tag in self.tag}
        return [face for face in usual_faces(self.traits) if face not in taken]

    @model_validator(mode="after")
    def _each_tag_once(self) -> "TaggedObject":
        if len({tag.id for tag in self.tag}) < len(self.tag):
            raise ValueError("A tag is listed twice. Each face needs a tag of its own.")
        return self

    def among(self, kinds: Kinds) -> "TaggedObject":
        entry = super().among(kinds)
        if sum(tag.face is None for tag in self.tag) > len(entry._free_faces()):
            raise LamiError(
                f"A {entry.kind} has usual places for {len(usual_faces(entry.traits))} tags. "
                "Say where the others are, as in {id: 7, face: front, offset: [0, 0.06]}."
            )
        return entry


def check_tags(objects: Mapping[str, TaggedObject], worn: Mapping[str, int | None]) -> None:
    """Refuses a tag that stands for two things. `worn` has the tags of persons."""
    owners: dict[int, str] = {}
    uses = [(name, tag.id) for name, entry in objects.items() for tag in entry.tag]
    for name, number in (*uses, *worn.items()):
        if number is not None and owners.setdefault(number, name) != name:
            raise LamiError(f"{owners[number]} and {name} both have tag {number}. Change one.")
