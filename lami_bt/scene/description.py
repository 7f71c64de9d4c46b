"""The keys that describe an object, in a scenario as in a profile."""

from typing import Any, TypeVar

from pydantic import Field, PrivateAttr

from lami_bt.errors import LamiError, UnknownName
from lami_bt.files.models import Section
from lami_bt.files.values import OneOrMore, Size, Words
from lami_bt.scene.kinds import KINDS, Kind, Kinds
from lami_bt.scene.names import resolve
from lami_bt.scene.objects import Object

MAX_TEXT_CHARACTERS = 2000

Entry = TypeVar("Entry", bound="ObjectSection")


class ObjectSection(Section):
    kind: str = Field(max_length=200, examples=[*KINDS])  # built in, or declared under `kinds`
    size: Size | None = None
    color: Words | None = None
    aliases: OneOrMore[Words] = Field([])
    contains: Words | None = None
    level: float | None = Field(None, ge=0, le=1)
    activity: Words | None = None
    fixed: bool = False
    text: str | None = Field(None, max_length=MAX_TEXT_CHARACTERS)  # what is written on or in it

    _declared: Kind | None = PrivateAttr(None)

    def among(self: Entry, kinds: Kinds) -> Entry:
        """A copy that knows the traits of its kind. Raises LamiError if they do not fit it."""
        try:
            kind = resolve(self.kind, kinds, "kind")
        except UnknownName as error:
            raise UnknownName(f"{error} Or declare it under `kinds`.") from None
        if self.level and not (self.contains and kinds[kind].container):
            raise LamiError("A level needs a container that `contains` a liquid.")
        entry = self.model_copy(update={"kind": kind})
        entry._declared = None if kinds[kind] is KINDS.get(kind) else kinds[kind]
        return entry

    @property
    def traits(self) -> Kind:
        return self._declared or KINDS[self.kind]

    def described(self, name: str, at: tuple[float, ...] = (0.0, 0.0), **details: Any) -> Object:
        details |= self.model_dump(
            include={"size", "color", "contains", "level", "activity", "fixed", "text"},
            exclude_none=True,
        )
        if not self.traits.container:
            details["level"] = 0.0
        elif self.level == 0:
            details["contains"] = None
        aliases = tuple(self.aliases)
        return Object.of_kind(
            name, self.kind, at, aliases=aliases, declared=self._declared, **details
        )
