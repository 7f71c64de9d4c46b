"""Adds a scenario's persons and objects to a scene. Each mistake is a LamiError."""

import math
import re

from lami_bt.errors import LamiError
from lami_bt.scene.names import name_words
from lami_bt.scene.objects import Object, yawed
from lami_bt.scene.persons import Person
from lami_bt.scene.scene import ALL, ROBOT, TABLE, Scene
from lami_bt.study.footprints import stood
from lami_bt.study.scenario_file import MAX_PERSONS, ObjectEntry

MAX_NAME_CHARACTERS = 60
SEAT_M = 0.2  # nobody sits closer than this to somebody else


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


def object_from(name: str, entry: ObjectEntry) -> Object:
    return entry.described(name, tuple(entry.at), rotation=yawed(math.radians(entry.yaw)))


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
