"""Which objects the robot may move: those that were asked for, and those in their way."""

import math
from collections.abc import Collection, Iterable

from lami_bt.scene.names import name_words, plain_words
from lami_bt.scene.objects import Object
from lami_bt.scene.scene import Scene
from lami_bt.study.footprints import gap_m
from lami_bt.study.scenario_file import Expectation

GRIPPER_ROOM_M = 0.12  # a gripper needs this much room beside what it grasps
APPROACH_M, FOREARM_RADIUS_M = 0.3, 0.06  # and a lane this long and wide, towards the robot


def expected_objects(expect: Expectation, scene: Scene) -> set[str]:
    """Those that it names, and whatever holds a liquid that it names."""
    liquids = {name_words(liquid) for liquid in expect.fills.values()}
    sources = (o.name for o in scene.objects.values() if name_words(o.contains or "") in liquids)
    named = (*expect.hands_over, *expect.sets_down, *expect.delivers, *expect.fills, *expect.puts)
    return {*named, *sources, *expect.puts.values()}


def spoken_of(words: str, scene: Scene) -> set[str]:
    """The objects that the words fit best: "the cola bottle" is not about every bottle."""
    said = {form for word in plain_words(words) for form in (word, *_singulars(word))}
    fits = {o.name: said & _words_for(o) for o in scene.objects.values()}
    whole = {name for name in fits if said.issuperset(name_words(name))}

    def beaten(name: str, other: str) -> bool:
        tie = fits[name] == fits[other] and other in whole and name not in whole
        return tie or (fits[name] < fits[other] and name not in whole)

    return {name for name in fits if fits[name] and not any(beaten(name, o) for o in fits)}


def in_the_way(name: str, wanted: Collection[str], scene: Scene) -> bool:
    thing = scene.objects[name]
    others: Iterable[Object] = (o for o in scene.objects.values() if o.name in wanted)
    return any(
        gap_m(thing, other) <= GRIPPER_ROOM_M or _in_front(thing, other, scene) for other in others
    )


def _in_front(thing: Object, wanted: Object, scene: Scene) -> bool:
    """Whether it stands between the robot and the wanted object, too tall to reach over."""
    (x, y, _), robot = wanted.at, scene.robot_head
    bearing = math.atan2(robot[1] - y, robot[0] - x)
    dx, dy = thing.at[0] - x, thing.at[1] - y
    along = dx * math.cos(bearing) + dy * math.sin(bearing)
    aside = abs(dx * math.sin(bearing) - dy * math.cos(bearing))
    in_lane = 0 < along <= APPROACH_M + thing.radius and aside <= thing.radius + FOREARM_RADIUS_M
    return in_lane and thing.top[2] >= wanted.centre[2]


def _words_for(thing: Object) -> set[str]:
    labels = (thing.name, thing.kind, thing.color, thing.contains, *thing.aliases)
    return {word for label in labels if label for word in name_words(label)}


def _singulars(word: str) -> tuple[str, str]:
    return word.removesuffix("s"), word.removesuffix("es")
