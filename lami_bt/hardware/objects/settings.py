"""`devices.objects.NAME` in lami.yaml."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, model_validator

from lami_bt.errors import LamiError
from lami_bt.files.models import Section
from lami_bt.hardware.objects.mounts import Face, Mount, mount, usual_faces
from lami_bt.scene.description import ObjectSection, list_of, metres

DICTIONARY = "DICT_4X4_250"  # of OpenCV's ArUco module
MAX_TAG = 199  # the rest of the dictionary is left to the calibration board
MAX_TAGS_PER_OBJECT = 12

TagSize = Annotated[float, Field(ge=0.01), metres(0.5)]  # the black square's edge
Offset = Annotated[list[Annotated[float, metres(1.0)]], list_of("[right, up, out]", 2, 3)]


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
        return [face for face in usual_faces(self.kind) if face not in taken]

    @model_validator(mode="after")
    def _each_tag_has_a_place(self) -> "TaggedObject":
        if len({tag.id for tag in self.tag}) < len(self.tag):
            raise ValueError("A tag is listed twice. Each face needs a tag of its own.")
        if sum(tag.face is None for tag in self.tag) > len(self._free_faces()):
            raise ValueError(
                f"A {self.kind} has usual places for {len(usual_faces(self.kind))} tags. "
                "Say where the others are, as in {id: 7, face: front, offset: [0, 0.06]}."
            )
        return self


def check_tags(objects: Mapping[str, TaggedObject], worn: Mapping[str, int | None]) -> None:
    """Refuses a tag that stands for two things. `worn` has the tags of persons."""
    owners: dict[int, str] = {}
    uses = [(name, tag.id) for name, entry in objects.items() for tag in entry.tag]
    for name, number in (*uses, *worn.items()):
        if number is not None and owners.setdefault(number, name) != name:
            raise LamiError(f"{owners[number]} and {name} both have tag {number}. Change one.")
