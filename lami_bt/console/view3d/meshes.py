"""Light triangle meshes. Faces that share vertices are shaded as one smooth surface."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lami_bt.scene.objects import Array

SEGMENTS = 20
Profile = Sequence[tuple[float, float]]  # radius and height, from the bottom up


@dataclass(frozen=True)
class Mesh:
    vertices: Array
    faces: NDArray[np.int64]

    def __add__(self, other: "Mesh") -> "Mesh":
        faces = np.vstack([self.faces, other.faces + len(self.vertices)])
        return Mesh(np.vstack([self.vertices, other.vertices]), faces)

    def at(self, x: float, y: float, z: float) -> "Mesh":
        return Mesh(self.vertices + np.array([x, y, z]), self.faces)

    def scaled(self, x: float, y: float, z: float) -> "Mesh":
        return Mesh(self.vertices * (x, y, z), self.faces)

    def along(self, direction: ArrayLike) -> "Mesh":
        """Turned so that its z axis points this way."""
        return Mesh(self.vertices @ turn_to(direction).T, self.faces)


def joined(meshes: Sequence[Mesh]) -> Mesh:
    return sum(meshes[1:], meshes[0])


def turn_to(direction: ArrayLike) -> Array:
    """The shortest rotation from the z axis to this direction."""
    vector = np.asarray(direction, dtype=float)
    length = float(np.linalg.norm(vector))
    x, y, z = vector / length if length else (0.0, 0.0, 1.0)
    if z < -0.999999:
        return np.diag([1.0, -1.0, -1.0])
    k = 1 / (1 + z)
    return np.array([[1 - k * x * x, -k * x * y, x], [-k * x * y, 1 - k * y * y, y], [-x, -y, z]])


def lathe(profile: Profile, segments: int = SEGMENTS) -> Mesh:
    """Turns a profile about z. A point that is given twice makes a sharp edge."""
    radii, heights = np.array(profile, dtype=float).T
    angles = (np.arange(segments) + 0.5) * math.tau / segments
    x, y = np.outer(radii, np.cos(angles)), np.outer(radii, np.sin(angles))
    vertices = np.column_stack([x.ravel(), y.ravel(), np.repeat(heights, segments)])
    here = np.arange((len(profile) - 1) * segments)
    beside = here - here % segments + (here + 1) % segments
    corners = [(here, beside, beside + segments), (here, beside + segments, here + segments)]
    return Mesh(vertices, np.vstack([np.column_stack(triangle) for triangle in corners]))


def _arc(radius: float, first_deg: float, last_deg: float, z: float, count: int) -> Profile:
    angles = np.radians(np.linspace(first_deg, last_deg, count))
    return [(radius * math.cos(angle), z + radius * math.sin(angle)) for angle in angles]


def ball(radius: float, segments: int = 16) -> Mesh:
    return lathe(_arc(radius, -90, 90, 0.0, segments // 2 + 1), segments)


def cylinder(radius: float, low: float, high: float, bevel: float = 0.0) -> Mesh:
    inner = radius - bevel
    wall = [(radius, low + bevel), (radius, high - bevel)]
    return lathe([(0, low), (inner, low), *wall, (inner, high), (0, high)])


def capsule(start: ArrayLike, end: ArrayLike, radius: float, segments: int = 16) -> Mesh:
    axis, count = np.subtract(end, start), segments // 4 + 1
    top = _arc(radius, 0, 90, float(np.linalg.norm(axis)), count)
    upright = lathe([*_arc(radius, -90, 0, 0.0, count), *top], segments)
    return upright.along(axis).at(*np.asarray(start, dtype=float))


def block(x: float, y: float, z: float, rounding: float = 0.003) -> Mesh:
    """A box with rounded edges that stands on the origin: a ball whose eighths are pulled apart."""
    rounding = min(rounding, x / 2, y / 2, z / 2)
    corners = lathe([(0, -rounding), *_arc(rounding, -80, 80, 0.0, 6), (0, rounding)], 12)
    outwards = np.sign(corners.vertices) * (np.array([x, y, z]) / 2 - rounding)
    return Mesh(corners.vertices + outwards, corners.faces).at(0, 0, z / 2)


def on_ball(radius: float, left_deg: ArrayLike, up_deg: ArrayLike) -> Array:
    """Points on a ball that faces x. `up_deg` turns about y, as a lid does."""
    left, up = np.radians(left_deg), np.radians(up_deg)
    directions = [np.cos(left) * np.cos(up), np.sin(left), np.cos(left) * np.sin(up)]
    points: Array = radius * np.stack(directions, axis=-1)
    return points


def patch(
    radius: float, at_deg: tuple[float, float], half_deg: tuple[float, float], square: float = 2.0
) -> Mesh:
    """An oval painted on a ball, at (left, up). A higher `square` makes it more of a rectangle."""
    rings = 2 + int(max(half_deg) / 9)
    disc = lathe([(r, 0.0) for r in np.linspace(1, 0, rings)], 16 if rings < 4 else 40)
    flat = disc.vertices[:, :2]
    norm = (np.abs(flat) ** square).sum(axis=1) ** (1 / square)
    flat = flat * (np.linalg.norm(flat, axis=1) / np.maximum(norm, 1e-9))[:, None]
    return Mesh(on_ball(radius, *(flat * half_deg + at_deg).T), disc.faces)


def smile(radius: float, up_deg: float, half_deg: float, thickness: float) -> Mesh:
    across = np.linspace(-1, 1, 7)
    points = on_ball(radius, across * half_deg, up_deg + across**2 * half_deg * 0.4)
    return joined([capsule(points[i], points[i + 1], thickness, 8) for i in range(6)])
