"""Which points belong to an object or a body, and whether an object's place is empty."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lami_bt.hardware.frame import Capsule, transformed
from lami_bt.hardware.objects.settings import CARD, Mount
from lami_bt.hardware.objects.view import SURFACE_M, DepthView
from lami_bt.scene.objects import Array, Object

Mask = NDArray[np.bool_]

MEASURABLE_M = 0.008  # a surface nearer to its ground than this is lost in the noise

_GRID = np.mgrid[-0.35:0.35:6j, -0.35:0.35:6j].reshape(2, -1).T
_FACES = np.vstack([np.insert(_GRID, axis, s, axis=1) for axis in range(3) for s in (-0.5, 0.5)])
_NORMALS = np.sign(_FACES) * (np.abs(_FACES) == 0.5)


def in_object(points: Array, thing: Object, margin_m: float) -> Mask:
    local = (points - thing.centre) @ thing.pose[:3, :3]
    inside = _in_block(local, np.divide(thing.size, 2) + margin_m)
    if thing.traits.round:
        inside &= np.hypot(local[:, 0], local[:, 1]) < thing.radius + margin_m
    return inside


def on_card(points: Array, thing: Object, mount: Mount, margin_m: float) -> Mask:
    """A tag's card may be wider than its object."""
    pose, half_m = thing.pose @ mount.object_from_tag, mount.size_m * CARD / 2
    return _in_block((points - pose[:3, 3]) @ pose[:3, :3], np.add((half_m, half_m, 0), margin_m))


def distances_m(points: Array, bodies: Iterable[Capsule]) -> Array:
    """From each point to the nearest body's surface."""
    nearest = np.full(len(points), np.inf)
    for start, end, radius_m in bodies:
        axis, offsets = np.subtract(end, start), points - start
        offsets -= np.clip(offsets @ axis / max(axis @ axis, 1e-12), 0, 1)[:, None] * axis
        nearest = np.fmin(nearest, np.sqrt(np.einsum("ij,ij->i", offsets, offsets)) - radius_m)
    return nearest


def sides_shown(thing: Object, eye: Array) -> tuple[Array, Array]:
    """Points on the sides that it turns to the eye, and the direction from each to the eye."""
    faces, normals = _FACES.copy(), _NORMALS.copy()
    if thing.traits.round:
        side = normals[:, 2] == 0
        normals[side, :2] = faces[side, :2] / np.hypot(*faces[side, :2].T)[:, None]
        faces[side, :2] = normals[side, :2] / 2
    points = transformed(thing.pose, (faces + np.array([0, 0, 0.5])) * thing.size)
    to_eye = eye - points
    to_eye /= np.linalg.norm(to_eye, axis=1)[:, None]
    shown = np.einsum("ij,ij->i", normals @ thing.pose[:3, :3].T, to_eye) > 0.25
    if thing.traits.open or thing.traits.takes == "in":
        shown &= normals[:, 2] < 1
    return points[shown], to_eye[shown]


def is_vacant(thing: Object, view: DepthView) -> bool:
    """Whether the camera sees past the sides that the object would turn to it."""
    points, to_eye = sides_shown(thing, view.eye)
    to_ground_m = (points[:, 2] - lowest_m(thing)) / np.maximum(to_eye[:, 2], 0.01)
    if (measurable := to_ground_m > MEASURABLE_M).any():
        by_m = np.minimum(to_ground_m[measurable] / 2, SURFACE_M)
        return mostly_gone(*view.seen_through(points[measurable], by_m))
    # It is too flat for depth to show, so a clear view without its tag has to do.
    return len(points) > 0 and sum(view.seen_through(points)) > 0.9


def mostly_gone(gone: float, there: float) -> bool:
    return gone > 0.3 and gone > 2.5 * there


def lowest_m(thing: Object) -> float:
    """The height of its lowest point, however it is turned."""
    x, y, z = np.abs(thing.pose[2, :3]) * thing.size / 2
    return float(thing.centre[2] - z - (np.hypot(x, y) if thing.traits.round else x + y))


def _in_block(local: Array, half_m: Any) -> Mask:
    x, y, z = (np.abs(local) < half_m).T
    inside: Mask = x & y & z
    return inside
