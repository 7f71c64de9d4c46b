"""The motion primitives that an arm skill is put together from. They are plain data.

`phases` are the leaves that each one shows as in the tree.
"""

from dataclasses import dataclass
from typing import ClassVar


@dataclass(frozen=True)
class Pick:
    """Grasp an object and lift it. It becomes the load of the primitives that follow."""

    object: str
    phases: ClassVar[tuple[str, ...]] = ("Reach", "Grasp")


@dataclass(frozen=True)
class Carry:
    """Move the load from where it is by so many metres in the table's frame, keeping it level."""

    by: tuple[float, float, float]
    phases: ClassVar[tuple[str, ...]] = ("Carry",)


@dataclass(frozen=True)
class Place:
    """Set the load down: `on` (or in) an object or the table, `near` a person, or `away_from` one.

    Or `beside` an object, or `at` an x and y of the table, give or take a few centimetres if that
    spot is taken. With no argument, on the nearest free spot.
    """

    on: str | None = None
    near: str | None = None
    away_from: str | None = None
    beside: str | None = None
    at: tuple[float, float] | None = None
    phases: ClassVar[tuple[str, ...]] = ("Carry", "Release")


@dataclass(frozen=True)
class PutBack:
    """Set the load down where it was picked up, or next to that spot if it is taken."""

    phases: ClassVar[tuple[str, ...]] = ("Return", "Release")


@dataclass(frozen=True)
class Offer:
    """Hold the load out to a person, and let go once they have taken it."""

    to: str
    phases: ClassVar[tuple[str, ...]] = ("Carry", "Offer", "Release")


@dataclass(frozen=True)
class Hold:
    """Hold the load still within a person's reach. It is the last primitive of its action.

    The action ends once the load is there. The arm stays until they take it, say so or leave.
    """

    to: str
    phases: ClassVar[tuple[str, ...]] = ("Carry", "Hold")


@dataclass(frozen=True)
class Tilt:
    """Pour from the load into a container, and right it again."""

    over: str
    phases: ClassVar[tuple[str, ...]] = ("Carry", "Pour")


@dataclass(frozen=True)
class Point:
    """Point at an object or a person for a moment."""

    at: str
    phases: ClassVar[tuple[str, ...]] = ("Reach", "Point")


Primitive = Pick | Carry | Place | PutBack | Offer | Hold | Tilt | Point

RETREAT = "Retreat"  # the phase that ends every action: the arms go back to rest
