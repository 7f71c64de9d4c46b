"""The few shapes that the picture is made of. Faces that share vertices are shaded as one."""

from collections.abc import Sequence
from typing import cast

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.transform import Rotation
from trimesh import Trimesh, creation, util

from lami_bt.scene.objects import Array

Outline = Sequence[tuple[float, float]]  # radius and height, from the bottom up


def shaped(
    mesh: Trimesh, *, size: ArrayLike = 1.0, along: ArrayLike | None = None, at: ArrayLike = 0.0
) -> Trimesh:
    """A copy that is stretched, then turned so that its z axis points `along`, then moved."""
    vertices = mesh.vertices * np.asarray(size)
    vertices = vertices if along is None else vertices @ turn_to(along).T
    return Trimesh(vertices + np.asarray(at), mesh.faces, process=False)


def joined(meshes: Sequence[Trimesh]) -> Trimesh:
    return cast(Trimesh, util.concatenate(meshes))


def turn_to(direction: ArrayLike) -> Array:
    """The shortest rotation from the z axis to this direction."""
    if not np.any(direction):
        return np.eye(3)
    return np.asarray(Rotation.align_vectors(direction, (0, 0, 1))[0].as_matrix())


def lathe(outline: Outline, segments: int = 20) -> Trimesh:
    """Turns an outline about z. A point that is given twice makes a sharp edge."""
    return creation.revolve(outline, sections=segments, process=False)


def ball(radius: float, segments: int = 16, at: ArrayLike = 0.0) -> Trimesh:
    return shaped(creation.icosphere(subdivisions=min(segments // 8, 3)), size=radius, at=at)


def cylinder(radius: float, low: float, high: float, bevel: float = 0.0) -> Trimesh:
    inner = radius - bevel
    wall = [(radius, low + bevel), (radius, high - bevel)]
    return lathe([(0, low), (inner, low), *wall, (inner, high), (0, high)])


def capsule(start: ArrayLike, end: ArrayLike, radius: float, segments: int = 16) -> Trimesh:
    axis = np.subtract(end, start)
    upright = creation.capsule(float(np.linalg.norm(axis)), radius, (segments // 2, segments))
    return shaped(upright, along=axis, at=np.add(start, end) / 2)


def block(x: float, y: float, z: float, rounding: float = 0.003, at: ArrayLike = 0.0) -> Trimesh:
    """A box with rounded edges that stands on `at`: the hull of a ball in each corner."""
    rounding = min(rounding, x / 2, y / 2, z / 2)
    corners = creation.box(np.array([x, y, z]) - 2 * rounding + 1e-6).vertices + np.array(
        [0, 0, z / 2]
    )
    return shaped(joined([ball(rounding, 8, corner) for corner in corners]).convex_hull, at=at)


def on_ball(radius: float, left_deg: ArrayLike, up_deg: ArrayLike) -> Array:
    """Points on a ball that faces x. `up_deg` turns about y, as a lid does."""
    left, up = np.radians(left_deg), np.radians(up_deg)
    directions = [np.cos(left) * np.cos(up), np.sin(left), np.cos(left) * np.sin(up)]
    points: Array = radius * np.stack(directions, axis=-1)
    return points


def patch(
    radius: float, at_deg: tuple[float, float], half_deg: tuple[float, float], square: float = 2.0
) -> Trimesh:
    """An oval painted on a ball, at (left, up). A higher `square` makes it more of a rectangle."""
    rings = 2 + int(max(half_deg) / 9)
    disc = lathe([(r, 0.0) for r in np.linspace(1, 0, rings)], 16 if rings < 4 else 40)
    flat = np.asarray(disc.vertices)[:, :2]
    norm = (np.abs(flat) ** square).sum(axis=1) ** (1 / square)
    flat = flat * (np.linalg.norm(flat, axis=1) / np.maximum(norm, 1e-9))[:, None]
    return Trimesh(on_ball(radius, *(flat * half_deg + at_deg).T), disc.faces, process=False)


def smile(radius: float, up_deg: float, half_deg: float, thickness: float) -> Trimesh:
    across = np.linspace(-1, 1, 7)
    points = on_ball(radius, across * half_deg, up_deg + across**2 * half_deg * 0.4)
    return joined([capsule(points[i], points[i + 1], thickness, 8) for i in range(6)])
