"""Adds a scenario's persons and objects to a scene. Each mistake is a LamiError."""

import math
import re
from dataclasses import replace

from lami_bt.errors import LamiError
from lami_bt.scenario.file import MAX_PERSONS, ObjectEntry
from lami_bt.scene.kinds import BIN_WALL_M
from lami_bt.scene.names import name_words, resolve
from lami_bt.scene.objects import Object, yawed
from lami_bt.scene.persons import Person
from lami_bt.scene.scene import ALL, ROBOT, TABLE, Scene
from lami_bt.sim.handling import check_lifting
from lami_bt.sim.hands import holding_spot

TOLERANCE_M = 0.005  # positions are typed in round figures

MAX_NAME_CHARACTERS = 60
SEAT_M = 0.2  # nobody sits closer than this to somebody else


def gap_m(a: Object, b: Object) -> float:
    """Between their footprints, along the direction that parts them best. Negative if none does."""
    dx, dy = b.at[0] - a.at[0], b.at[1] - a.at[1]
    bearings = [math.atan2(dy, dx), a.yaw, a.yaw + math.pi / 2, b.yaw, b.yaw + math.pi / 2]
    for box, disc in ((a, b), (b, a)):
        if disc.traits.round and not box.traits.round:
            bearings += [math.atan2(y - disc.at[1], x - disc.at[0]) for x, y in _corners(box)]
    return max(_apart(a, b, to) - _half_width(a, to) - _half_width(b, to) for to in bearings)


def stood(scene: Scene, thing: Object) -> Object:
    """The object, on the floor of a bin if it is in one. Raises LamiError if it has no room."""
    if scene.over_table(thing.at) and thing.at[2] < -TOLERANCE_M < thing.top[2] - 2 * TOLERANCE_M:
        raise LamiError(f"{thing.name} is sunk into the table. Its z is its underside: make it 0.")
    for other in scene.objects.values():
        if other.name == thing.name or not _meet(thing, other) or _fits_in(other, thing):
            continue
        if not _fits_in(thing, other):
            raise LamiError(
                f"{thing.name} overlaps {other.name}. Move one of them, or give {thing.name} "
                f"a z of {other.top[2]:.3g} to stand it on top."
            )
        x, y, z = thing.at
        thing = replace(thing, at=(x, y, max(z, other.at[2] + BIN_WALL_M)))
    return thing


def _meet(a: Object, b: Object) -> bool:
    if math.dist(a.at[:2], b.at[:2]) > a.radius + b.radius:
        return False
    shared_height = min(a.top[2], b.top[2]) - max(a.at[2], b.at[2])
    thinnest = min(a.size[2], b.size[2], TOLERANCE_M * 2) / 2
    return shared_height > thinnest and gap_m(a, b) < -TOLERANCE_M


def _fits_in(thing: Object, bin_: Object) -> bool:
    sides = (bin_.yaw, bin_.yaw + math.pi / 2)
    return (
        bin_.traits.takes == "in"
        and thing.at[2] >= bin_.at[2]
        and all(
            _apart(thing, bin_, to) + _half_width(thing, to) < _half_width(bin_, to) for to in sides
        )
    )


def _apart(a: Object, b: Object, bearing: float) -> float:
    return abs((b.at[0] - a.at[0]) * math.cos(bearing) + (b.at[1] - a.at[1]) * math.sin(bearing))


def _half_width(thing: Object, bearing: float) -> float:
    if thing.traits.round:
        return thing.radius
    turn = bearing - thing.yaw
    return (thing.size[0] * abs(math.cos(turn)) + thing.size[1] * abs(math.sin(turn))) / 2


def _corners(box: Object) -> list[tuple[float, float]]:
    x, y = box.size[0] / 2, box.size[1] / 2
    points = (box.pose @ (i * x, j * y, 0.0, 1.0) for i in (-1, 1) for j in (-1, 1))
    return [(float(point[0]), float(point[1])) for point in points]


def with_person(scene: Scene, person: Person) -> Scene:
    check_name(scene, person.name)
    if re.search(r"[:>→]", person.name):
        raise LamiError(f'"{person.name}" could not be told from what is said. Leave out : and >.')
    if len(scene.persons) >= MAX_PERSONS:
        raise LamiError(f"More than {MAX_PERSONS} persons at once. Have somebody leave first.")
    for other in scene.persons.values():
        if math.dist(other.at, person.at) < SEAT_M:
            raise LamiError(f"{person.name} sits where {other.name} does. Move one of them.")
    return scene.with_(person)


def with_object(scene: Scene, name: str, entry: ObjectEntry) -> Scene:
    check_name(scene, name)
    return scene.with_(object_from(name, entry))


def with_held(scene: Scene, name: str, entry: ObjectEntry) -> Scene:
    """It goes into a free hand of its holder, clear of what stands on the table."""
    check_name(scene, name)
    holder = scene.persons[resolve(entry.held_by or "", scene.persons, "person")]
    thing, hands_in_use = object_from(name, entry), len(scene.held_by(holder.name))
    if hands_in_use == 2:
        raise LamiError(f"{holder.name} has both hands full. Put {name} on the table, with `at`.")
    check_lifting(thing)
    spot = holding_spot(scene, holder, 1 - hands_in_use, thing)
    return scene.with_(replace(thing, at=spot, held_by=holder.name))


def object_from(name: str, entry: ObjectEntry) -> Object:
    at = tuple(entry.at or (0.0, 0.0))
    return entry.described(name, at, rotation=yawed(math.radians(entry.yaw)))


def settled(scene: Scene, name: str) -> Scene:
    """Checks that the object has room among the others."""
    return scene.with_(stood(scene, scene.objects[name]))


def check_name(scene: Scene, name: str) -> None:
    letters = "".join(name_words(name))
    if not letters or not name.isprintable() or len(name) > MAX_NAME_CHARACTERS:
        raise LamiError(
            f"{name[:MAX_NAME_CHARACTERS]!r} is no name. Use letters and digits, "
            f"{MAX_NAME_CHARACTERS} at most."
        )
    for taken in (*scene.persons, *scene.objects, ROBOT, TABLE, ALL):
        if "".join(name_words(taken)) == letters:
            raise LamiError(f'The name "{name}" is taken, by {taken}. Choose another.')
