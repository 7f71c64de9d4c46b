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

OUT_M = 0.12  # level, from the seat: a nearer hand shows nothing
ARM_M = 0.72  # from the eyes to a pointing hand, at most
POINTING_HEIGHT_M = 0.1
POINTING_ERROR_RAD, LOOKING_ERROR_RAD = math.radians(0.6), math.radians(1.5)
GRASPING_M, HOVERING_M, RECEIVING_M = 0.07, 0.1, 0.2  # from a hand to the thing that it is after
SAME_POSE_M = 0.12

STRAINING_SHARE, STRAINING_M = 0.85, 0.3  # of the reach, and at least
STRAINING_HEIGHT_M, LEANING_HEIGHT_M = 0.22, 0.35  # at most: short of the reach, and beyond it
ASTRAY_RAD, STRAINING_ERROR_RAD = math.radians(20), math.radians(4)
AVERTED_RAD = math.radians(50)
BARELY_M = 0.06  # a seat is known no better
RAD_PER_M = 0.1  # of things in line, the nearer is likelier, unless the gaze says otherwise

RAISED_M, LIFT_M, CLEAR_M = 0.22, 0.08, 0.1  # above the table, its lowest, and what is below it
BESIDE_M = 0.05
MOUTH_M = 0.25  # from the eyes: what is nearer is drunk from, eaten or listened to
UPRIGHT_RAD = math.radians(20)


def is_out(person: Person, hand: Vec3) -> bool:
    return hand[2] > 0 and math.dist(person.at, hand[:2]) >= OUT_M


def gaze_error(person: Person) -> float:
    return max(LOOKING_ERROR_RAD, person.gaze_error_rad)


def stretches(person: Person) -> bool:
    """Both arms are out alike."""
    left, right = ((math.dist(person.at, hand[:2]), hand[2]) for hand in person.hands)
    return math.dist(left, right) < SAME_POSE_M and min(left[1], right[1]) > POINTING_HEIGHT_M / 2


def pointed_at(scene: Scene, person: Person, ray: Ray) -> Referent | None:
    """People put their hand on the line from their eyes to what they mean."""
    hand = ray.through
    if hand[2] < POINTING_HEIGHT_M or math.dist(ray.origin, hand) > ARM_M:
        return None
    if any(_near(thing, hand, GRASPING_M) for thing in scene.standing()):
        return None
    guessed_rad = math.atan2(person.hand_error_m, math.dist(ray.origin, hand))
    meant = referent(scene, person, ray, POINTING_ERROR_RAD + guessed_rad)
    if guessed_rad:  # Between objects the robot can ask. A spot would only be wrong.
        meant = Referent(meant.names)
    return meant if meant.names or meant.spot else None


def strained_for(scene: Scene, person: Person, hand: Vec3) -> Referent | None:
    """The hand is low and as far out as it goes, in line with something that it cannot get."""
    out_m, heading = math.dist(person.at, hand[:2]), Ray(person.eyes, hand).heading
    highest_m = LEANING_HEIGHT_M if out_m >= max(person.reach, ARM_M) else STRAINING_HEIGHT_M
    if out_m < max(STRAINING_SHARE * person.reach, STRAINING_M) or hand[2] > highest_m:
        return None
    gaze = Ray(person.head, person.looks_at) if person.looks_at else None
    averted = gaze and abs(turn(gaze.heading, heading)) > AVERTED_RAD
    loose = [thing for thing in scene.standing() if not thing.fixed]
    if averted or any(_gets(person, hand, o) for o in loose):
        return None
    far, misses = [], []
    for thing in loose:
        astray = abs(turn(heading, Ray(person.eyes, thing.at).heading))
        gap_m = math.dist(person.at, thing.at[:2]) - out_m
        if not can_reach(person, thing) and astray <= ASTRAY_RAD and gap_m >= -HOVERING_M:
            far.append(thing)
            misses.append(math.hypot(astray, RAD_PER_M * gap_m))
    if not far:
        return None
    by_gaze = gaze.misses([o.centre for o in far]) / gaze_error(person) if gaze else 0.0
    errors = np.hypot(np.divide(misses, STRAINING_ERROR_RAD), by_gaze)
    return Referent(likeliest([o.name for o in far], errors, errors.min(), margin=0.5))


def _gets(person: Person, hand: Vec3, thing: Object) -> bool:
    """The hand hovers at what is within reach, or has just made it to what is barely beyond."""
    if can_reach(person, thing):
        return _near(thing, hand, HOVERING_M)
    barely = math.dist(person.at, thing.at[:2]) <= person.reach + BARELY_M
    return barely and _near(thing, hand, GRASPING_M)


def is_held_up(scene: Scene, person: Person, thing: Object, lowest_m: float) -> bool:
    """`lowest_m` is the least height that it has had in their hand: taking it high up is not it."""
    height_m = thing.at[2]
    if height_m < max(RAISED_M, lowest_m + LIFT_M) or person.pouring:
        return False
    tilted = thing.traits.container and thing.tilt > UPRIGHT_RAD
    if tilted or thing.distance_to(person.head) < MOUTH_M:
        return False
    return not any(
        other.top[2] + CLEAR_M > height_m
        and math.dist(other.at[:2], thing.at[:2]) < other.radius + thing.radius + BESIDE_M
        for other in scene.objects.values()
        if other.name != thing.name
    )


def receives(scene: Scene, person: Person, hand: Vec3) -> bool:
    """Something that is not theirs is in the air at this hand, whether or not its holder shows."""
    near = (o for o in scene.objects.values() if _near(o, hand, RECEIVING_M) and not o.fixed)
    return any(o.held_by != person.name and (o.held_by or not scene.support_of(o)) for o in near)


def _near(thing: Object, hand: Vec3, within_m: float) -> bool:
    roughly = math.dist(hand, thing.centre) <= within_m + math.hypot(*thing.size) / 2
    return roughly and thing.distance_to(hand) <= within_m
