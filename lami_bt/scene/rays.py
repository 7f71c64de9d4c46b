"""What a direction from a person means: the line from the eyes through a hand, or their gaze."""

import math
from dataclasses import dataclass

import numpy as np

from lami_bt.scene.events import Referent
from lami_bt.scene.kinds import Vec3
from lami_bt.scene.objects import Array
from lami_bt.scene.persons import Person
from lami_bt.scene.scene import ROBOT, Scene

BODY_M = 0.2  # how far from the eyes a ray may pass, and still mean that person
EDGE_M = 0.05  # a ray that misses the table by less means its edge
MOST_NAMES = 4
SLACK_RAD = math.radians(2)  # around an object, beyond what the error explains
RIVAL = 1.25  # what the ray misses by less than this many times the least miss may be meant too


@dataclass(frozen=True)
class Ray:
    origin: Vec3
    through: Vec3

    @property
    def heading(self) -> float:
        return math.atan2(self.through[1] - self.origin[1], self.through[0] - self.origin[0])

    @property
    def pitch(self) -> float:
        """Radians above the level."""
        level = math.dist(self.origin[:2], self.through[:2])
        return math.atan2(self.through[2] - self.origin[2], level)

    def misses(self, points: list[Vec3]) -> Array:
        """The angle to each of the points, in radians."""
        ahead, offsets = np.subtract(self.through, self.origin), np.subtract(points, self.origin)
        lengths = np.maximum(np.linalg.norm(offsets, axis=1) * np.linalg.norm(ahead), 1e-9)
        angles: Array = np.arccos(np.clip(offsets @ ahead / lengths, -1.0, 1.0))
        return angles

    def spot(self, scene: Scene) -> tuple[float, float] | None:
        """Where it meets the table."""
        (x, y, z), (to_x, to_y, to_z) = self.origin, self.through
        if to_z >= z:
            return None
        share = z / (z - to_z)
        x, y = x + (to_x - x) * share, y + (to_y - y) * share
        if not scene.over_table((x, y), -EDGE_M):
            return None
        half_x, half_y = (size / 2 for size in scene.table_size)
        return round(min(max(x, -half_x), half_x), 3), round(min(max(y, -half_y), half_y), 3)


def referent(scene: Scene, person: Person, ray: Ray, error_rad: float) -> Referent:
    """`error_rad` is how far off such a ray usually is. What the person holds is never meant."""
    targets = [
        (thing.name, thing.centre, max(thing.size) / 2)
        for thing in scene.objects.values()
        if thing.held_by != person.name
    ]
    targets += [(p.name, p.head, BODY_M) for p in scene.persons.values() if p.name != person.name]
    names, centres, radii = zip(*targets, (ROBOT, scene.robot_head, BODY_M), strict=True)
    misses = ray.misses(list(centres))
    widths = np.arctan2(radii, np.linalg.norm(np.subtract(centres, ray.origin), axis=1))
    hit = misses <= widths + SLACK_RAD + 2 * error_rad
    if not hit.any():
        return Referent(spot=ray.spot(scene))
    return Referent(likeliest(list(names), misses, misses[hit].min(), error_rad), ray.spot(scene))


def likeliest(names: list[str], misses: Array, least: float, margin: float) -> tuple[str, ...]:
    """The name that is missed least, and those that it does not clearly beat."""
    order = np.argsort(misses)[:MOST_NAMES]
    return tuple(names[index] for index in order if misses[index] <= RIVAL * least + margin)


def turn(from_rad: float, to_rad: float) -> float:
    """The shorter way from one heading to another; to the left is positive."""
    return math.remainder(to_rad - from_rad, math.tau)
