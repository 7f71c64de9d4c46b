"""`devices.seats`: who sits where. The camera and the microphones name people by it."""

from typing import Annotated

from pydantic import Field

from lami_bt.files.models import Section
from lami_bt.files.values import metres
from lami_bt.scene.persons import REACH_M, Person

Length = Annotated[float, metres(4.0)]

WORN_TAG_M = 0.06


class Seat(Section):
    at: tuple[Length, Length]  # metres, in the table's frame
    reach: Annotated[Length, Field(ge=0)] = REACH_M
    tag: int | None = Field(default=None, ge=0)  # worn; it names the person wherever they sit

    def person(self, name: str) -> Person:
        return Person(name, self.at, self.reach)
