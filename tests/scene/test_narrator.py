import math
from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from lami_bt.scene.events import Utterance
from lami_bt.scene.narrator import Narrator
from lami_bt.scene.objects import Object, vec3
from lami_bt.scene.persons import Person
from lami_bt.scene.scene import ALL, ROBOT, Scene
from tests.sim.gantry import TABLE_FOR_TWO, Bench


@pytest.fixture(scope="module")
def afternoon():
    """The poses of people at work, and the events in them."""
    bench = Bench()
    room, poses = bench.room, []
    for verb, *arguments in [
        ("reaches", "Daniel", (0.25, 0.06, 0.05)),
        ("gives", "Daniel", "glass", "Felix"),
        ("pours", "Daniel", "cola", "glass"),
        ("holds", "Daniel", "phone"),
        ("puts_down", "Felix", "glass"),
        ("leaves", "Daniel"),
    ]:
        getattr(room, verb)(*arguments)
        while not room.settled:
            bench.tick()
            poses.append(room.senses.observe().poses)
    return poses[::2], [event.text for event in bench.events]


def shaken(poses, random, sigma_m):
    def near(point):
        return vec3(random.normal(point, sigma_m))

    def turned(rotation):
        wobble = Rotation.from_rotvec(random.normal(0, math.radians(2), 3))
        return tuple((wobble * Rotation.from_quat(rotation)).as_quat())

    return poses.with_(
        *(replace(o, at=near(o.at), rotation=turned(o.rotation)) for o in poses.objects.values()),
        *(replace(p, tracked_hands=tuple(map(near, p.hands))) for p in poses.persons.values()),
    )


def test_every_event_is_derived_from_poses_once(afternoon):
    assert afternoon[1] == [
        "Daniel picked up glass.",
        "Felix took glass from Daniel.",
        "Daniel picked up cola.",
        "Daniel is pouring cola into glass.",
        "Daniel put cola down on the_table.",
        "Daniel picked up phone.",
        "Felix put glass down on the_table.",
        "Daniel put phone down on the_table.",
        "Daniel left.",
    ]


@pytest.mark.parametrize("seed", range(2))
def test_noisy_poses_give_the_same_events(afternoon, phrases, seed):
    narrator, random = Narrator(phrases), np.random.default_rng(seed)
    events = [e for poses in afternoon[0] for e in narrator.watch(shaken(poses, random, 0.007))]
    assert [event.text for event in events] == afternoon[1]


def test_the_first_look_reports_nothing(phrases):
    narrator = Narrator(phrases)
    assert narrator.watch(TABLE_FOR_TWO) == []
    assert narrator.scene == TABLE_FOR_TWO


def test_what_the_robot_grips_is_not_held_by_a_hand_that_touches_it(phrases):
    can = Object.of_kind("can", "can", (0.0, -0.4, 0.2))
    felix = Person("Felix", (0.0, -0.8), tracked_hands=((0.0, -0.46, 0.25), (0.2, -0.7, 0.0)))
    narrator, poses = Narrator(phrases), Scene.of(can, felix)
    narrator.watch(poses, gripped=["can"])
    assert narrator.scene.objects["can"].held_by == ROBOT
    [event] = narrator.watch(poses)
    assert (event.kind, event.person, event.target) == ("takes", "Felix", ROBOT)


@pytest.mark.parametrize(
    ("words", "looks_at", "addressee"),
    [
        ("Daniel, pass the salt.", None, "Daniel"),
        ("Hey robot pass the salt", None, ROBOT),
        ("Pass the salt, DANIEL!", ROBOT, "Daniel"),
        ("Robot, give it to Daniel.", "Daniel", ROBOT),
        ("Give it to Daniel.", ROBOT, ROBOT),
        ("Daniel is thirsty.", ROBOT, ROBOT),
        ("Daniel's glass is empty.", None, ALL),
        ("The robot is slow today.", "Daniel", "Daniel"),
        ("The robot brought me this.", "Daniel", "Daniel"),
        ("Daniel and I want some cola.", ROBOT, ROBOT),
        ("Pass the salt, robot please.", "Daniel", ROBOT),
        ("Pass the salt.", "Daniel", "Daniel"),
        ("Pass the salt.", "cola", ALL),
        ("", None, ALL),
    ],
)
def test_the_addressee_is_who_is_called_else_faced_else_everyone(
    phrases, words, looks_at, addressee
):
    felix = replace(TABLE_FOR_TWO.persons["Felix"], looks_at=TABLE_FOR_TWO.locate(looks_at))
    narrator = Narrator(phrases)
    narrator.watch(TABLE_FOR_TWO.with_(felix))
    assert narrator.hear(Utterance("Felix", words)).addressee == addressee
