"""Where an object is: whether a statement about that holds, and how to say it."""

import math

from lami_bt.phrases import Phrases
from lami_bt.scene.hindrance import sight
from lami_bt.scene.names import spoken
from lami_bt.scene.objects import Object
from lami_bt.scene.persons import Person
from lami_bt.scene.scene import ROBOT, TABLE, Scene

NEXT_TO_M = 0.15  # between two outlines, for the robot's own words
ABOUT_NEXT_TO_M = 0.25  # and for other people's, which get the benefit of the doubt


def leftness(person: Person, thing: Object) -> float:
    """Radians to the left of where the person's body faces."""
    x, y = person.at
    bearing = math.atan2(thing.at[1] - y, thing.at[0] - x)
    return math.remainder(bearing - math.atan2(-y, -x), math.tau)


def gap_m(thing: Object, other: Object) -> float:
    return math.dist(thing.at[:2], other.at[:2]) - thing.radius - other.radius


def stands(
    scene: Scene, thing: Object, relation: str | None, mark: Object, viewer: Person | None
) -> bool:
    """Whether it is fair to say that the thing is on, in, behind or near the mark."""
    if relation in ("on", "in"):
        return mark.covers(thing.at) and scene.support_of(thing) == mark.name
    if relation == "from" and mark.traits.takes:
        return scene.support_of(thing) == mark.name
    if relation == "under":
        return scene.support_of(mark) == thing.name or gap_m(thing, mark) < 0
    if relation in ("leftof", "rightof") and viewer:
        return (leftness(viewer, thing) > leftness(viewer, mark)) == (relation == "leftof")
    if gap_m(thing, mark) <= ABOUT_NEXT_TO_M:
        return True
    return is_in_line(thing, relation, mark, viewer)


def is_in_line(thing: Object, relation: str | None, mark: Object, viewer: Person | None) -> bool:
    """Whether the viewer sees it straight behind or in front of the mark."""
    if relation in ("behind", "before") and viewer:
        farther = math.dist(viewer.at, thing.at[:2]) > math.dist(viewer.at, mark.at[:2])
        in_line = abs(leftness(viewer, thing) - leftness(viewer, mark)) < math.radians(15)
        return in_line and farther == (relation == "behind")
    return False


def whereabouts(phrases: Phrases, scene: Scene, thing: Object, viewers: list[str]) -> str:
    """Such as "behind the box". The first viewer is the one who is told."""
    if thing.held_by:
        holder = {ROBOT: "robot", viewers[0]: "yours"}.get(thing.held_by, "held")
        return phrases(f"rules.place.{holder}", person=thing.held_by)
    support = scene.support_of(thing)
    if support and support != TABLE:
        key = "in" if scene.objects[support].traits.takes == "in" else "on"
        return phrases(f"rules.place.{key}", mark=spoken(support))
    for name in viewers:
        if name in scene.persons and (cover := sight(scene, scene.persons[name], thing).hidden_by):
            key = "behind" if name == viewers[0] else "behind_for"
            return phrases(f"rules.place.{key}", mark=spoken(cover), person=name)
    others = [other for other in scene.standing() if other.name != thing.name]
    mark = min(others, key=lambda other: gap_m(thing, other), default=None)
    if mark and gap_m(thing, mark) <= NEXT_TO_M:
        return phrases("rules.place.next_to", mark=spoken(mark.name))
    seats = [p for p in scene.persons.values() if math.dist(p.at, thing.at[:2]) <= p.reach]
    if person := min(seats, key=lambda p: math.dist(p.at, thing.at[:2]), default=None):
        key = "near_you" if person.name == viewers[0] else "near_person"
        return phrases(f"rules.place.{key}", person=person.name)
    if mark:
        return phrases("rules.place.near", mark=spoken(mark.name))
    return phrases("rules.place.table")
