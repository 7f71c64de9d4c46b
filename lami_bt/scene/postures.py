"""What a hand that is held still shows, if anything: pointing, straining or holding up."""

import math

import numpy as np

from lami_bt.scene.events import Referent
from lami_bt.scene.hindrance import can_reach
from lami_bt.scene.kinds import Vec3
from lami_bt.scene.objects import Object
from lami_bt.scene.persons import Person
from lami_bt.scene.rays import Ray, likeliest, referent, turn
from lami_bt.scene.scene import Scene

OUT_M = 0.2  # level, from the seat: a nearer hand shows nothing
ARM_M = 0.72  # from the eyes to a pointing hand, at most
POINTING_HEIGHT_M = 0.1
POINTING_ERROR_RAD = math.radians(0.6)
GRASPING_M, HOVERING_M, RECEIVING_M = 0.06, 0.1, 0.2  # from a hand to the thing that it is after
SAME_POSE_M = 0.12

STRAINING_SHARE, STRAINING_M = 0.85, 0.3  # of the reach, and at least
STRAINING_HEIGHT_M, LEANING_HEIGHT_M = 0.22, 0.35  # at most: short of the reach, and beyond it
ASTRAY_RAD, STRAINING_ERROR_RAD = math.radians(20), math.radians(2)
AVERTED_RAD = math.radians(50)
GAZE_WEIGHT, RAD_PER_M = 0.4, 0.1  # of things in line, the one looked at and the nearer are meant

RAISED_M, LIFT_M, CLEAR_M = 0.22, 0.08, 0.1  # above the table, its lowest, and what is below it
MOUTH_M = 0.27  # level, from the seat: what is nearer is drunk from, eaten or listened to
UPRIGHT_RAD = math.radians(35)


def is_out(person: Person, hand: Vec3) -> bool:
    return hand[2] > 0 and math.dist(person.at, hand[:2]) >= OUT_M


def stretches(person: Person) -> bool:
    """Both arms are out alike."""
    left, right = ((math.dist(person.at, hand[:2]), hand[2]) for hand in person.hands)
    return math.dist(left, right) < SAME_POSE_M and min(left[1], right[1]) > POINTING_HEIGHT_M / 2


def pointed_at(scene: Scene, person: Person, ray: Ray) -> Referent | None:
    """People put their hand on the line from their eyes to what they mean."""
    hand = ray.through
    if hand[2] < POINTING_HEIGHT_M or math.dist(ray.origin, hand) > ARM_M:
        return None
    if _receives(scene, person, hand) or any(_near(o, hand, GRASPING_M) for o in scene.standing()):
        return None
    meant = referent(scene, person, ray, POINTING_ERROR_RAD)
    return meant if meant.names or meant.spot else None


def strained_for(scene: Scene, person: Person, hand: Vec3) -> Referent | None:
    """The hand is low and as far out as it goes, in line with something that it cannot get."""
    out_m, arm = math.dist(person.at, hand[:2]), Ray(person.eyes, hand)
    highest_m = LEANING_HEIGHT_M if out_m >= max(person.reach, ARM_M) else STRAINING_HEIGHT_M
    if out_m < max(STRAINING_SHARE * person.reach, STRAINING_M) or hand[2] > highest_m:
        return None
    gaze = person.looks_at and Ray(person.head, person.looks_at)
    if (gaze and abs(turn(gaze.heading, arm.heading)) > AVERTED_RAD) or _receives(
        scene, person, hand
    ):
        return None
    loose = [thing for thing in scene.standing() if not thing.fixed]
    if any(can_reach(person, thing) and _near(thing, hand, HOVERING_M) for thing in loose):
        return None
    far = [
        (thing, astray, abs(gap_m))
        for thing in loose
        if not can_reach(person, thing)
        and (astray := abs(turn(arm.heading, Ray(person.eyes, thing.at).heading))) <= ASTRAY_RAD
        and (gap_m := math.dist(person.at, thing.at[:2]) - out_m) >= -HOVERING_M
    ]
    if not far:
        return None
    misses = np.array([astray + RAD_PER_M * gap_m for _, astray, gap_m in far])
    if gaze:
        misses += GAZE_WEIGHT * gaze.misses([thing.centre for thing, *_ in far])
    misses -= misses.min()
    return Referent(likeliest([thing.name for thing, *_ in far], misses, 0, STRAINING_ERROR_RAD))


def is_held_up(scene: Scene, person: Person, thing: Object, lowest_m: float) -> bool:
    """`lowest_m` is the least height that it has had in their hand: taking it high up is not it."""
    height_m = thing.at[2]
    if height_m < max(RAISED_M, lowest_m + LIFT_M) or person.pouring:
        return False
    if math.dist(person.at, thing.at[:2]) < MOUTH_M or (
        thing.traits.container and thing.tilt > UPRIGHT_RAD
    ):
        return False
    return not any(
        other.top[2] + CLEAR_M > height_m
        and math.dist(other.at[:2], thing.at[:2]) < other.radius + thing.radius + GRASPING_M
        for other in scene.objects.values()
        if other.name != thing.name
    )


def _receives(scene: Scene, person: Person, hand: Vec3) -> bool:
    """Somebody else, or the robot, holds something out to this hand."""
    held = (o for o in scene.objects.values() if o.held_by not in (None, person.name))
    return any(_near(thing, hand, RECEIVING_M) for thing in held)


def _near(thing: Object, hand: Vec3, within_m: float) -> bool:
    roughly = math.dist(hand, thing.centre) <= within_m + math.hypot(*thing.size) / 2
    return roughly and thing.distance_to(hand) <= within_m
