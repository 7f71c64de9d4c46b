"""Wraps a link's collision shapes in a few capsules."""

import itertools
import math
from typing import Any

import mujoco
import numpy as np

from lami_bt.scene.objects import Array

_CORNERS = np.array(list(itertools.product((-1.0, 1.0), repeat=3)))
_ALONG = np.linspace(0.0, 1.0, 9)[:, None, None]
_WORTH_A_SPLIT = 0.85  # of the volume


def surface_points(model: Any, data: Any, geom: int) -> Array:
    """Points along the edges of a shape, or of a hull just around it, in the model's frame."""
    kind, size = model.geom_type[geom], model.geom_size[geom]
    if kind == mujoco.mjtGeom.mjGEOM_MESH:
        mesh = model.geom_dataid[geom]
        corners = model.mesh_vert[model.mesh_vertadr[mesh] :][: model.mesh_vertnum[mesh]]
        faces = model.mesh_face[model.mesh_faceadr[mesh] :][: model.mesh_facenum[mesh]]
        start, end = corners[faces.ravel()], corners[np.roll(faces, 1, axis=1).ravel()]
    else:
        corners = _CORNERS * model.geom_aabb[geom, 3:]
        if kind in (mujoco.mjtGeom.mjGEOM_CYLINDER, mujoco.mjtGeom.mjGEOM_CAPSULE):
            angles = np.arange(16) * math.tau / 16
            ring = np.column_stack([np.cos(angles), np.sin(angles)]) * size[0] * 1.02
            corners = np.array(
                [(*xy, z * model.geom_aabb[geom, 5]) for xy in ring for z in (-1, 1)]
            )
        start, end = np.repeat(corners, len(corners), axis=0), np.tile(corners, (len(corners), 1))
    points = (start + _ALONG * (end - start)).reshape(-1, 3)
    # One point in each 4 mm cube keeps a fine mesh quick to fit.
    cubes = np.round(points / 0.004).astype(np.int64) @ (1 << 40, 1 << 20, 1)
    points = points[np.unique(cubes, return_index=True)[1]]
    placed: Array = points @ data.geom_xmat[geom].reshape(3, 3).T + data.geom_xpos[geom]
    return placed


def enclosing_capsules(points: Array, splits: int = 2) -> Array:
    """One capsule, or up to four where that is much tighter."""
    whole = _capsule(points)
    if not splits or len(points) < 20:
        return whole[None]
    along = points @ _axes(points)[-1]
    cuts = along.min() + np.ptp(along) * np.array([0.25, 0.5, 0.75])
    halves = [(points[along <= cut], points[along >= cut]) for cut in cuts]
    best = min(halves, key=lambda pair: sum(_volume(_capsule(half)) for half in pair))
    parts = np.vstack([enclosing_capsules(half, splits - 1) for half in best])
    return parts if sum(map(_volume, parts)) < _WORTH_A_SPLIT * _volume(whole) else whole[None]


def _capsule(points: Array) -> Array:
    axes = _axes(points)
    local = points @ axes.T
    middle = (local.min(axis=0) + local.max(axis=0)) / 2
    local = local - middle
    options = []
    for index, slack in itertools.product(range(3), (1.02, 1.12)):
        along = local[:, index]
        aside = np.maximum((local**2).sum(axis=1) - along**2, 0.0)
        radius = math.sqrt(aside.max()) * slack + 1e-3
        cap = np.sqrt(radius**2 - aside)
        ends = [
            middle @ axes + axes[index] * at for at in ((along + cap).min(), (along - cap).max())
        ]
        options.append(np.array([*ends[0], *ends[1], radius]))
    return min(options, key=_volume)


def _axes(points: Array) -> Array:
    """Rows, the longest last."""
    centred = points - points.mean(axis=0)
    axes: Array = np.linalg.eigh(centred.T @ centred)[1].T
    return axes


def _volume(capsule: Array) -> float:
    radius = float(capsule[6])
    return math.pi * radius**2 * (math.dist(capsule[:3], capsule[3:6]) + 4 / 3 * radius)
