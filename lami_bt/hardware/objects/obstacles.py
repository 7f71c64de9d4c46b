"""Follows the things that have no tag: groups of points that nothing known explains."""

import itertools
import math
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np
import open3d as o3d

from lami_bt.hardware.objects.view import DepthView
from lami_bt.hardware.objects.volumes import Mask, in_object, mostly_gone
from lami_bt.scene.names import name_words
from lami_bt.scene.objects import Array, Object, yawed

VOXEL_M, NEIGHBOUR_M = 0.012, 0.027
MIN_NEIGHBOURS, MIN_POINTS = 5, 10
MIN_WIDTH_M = 0.02

NAME = "unknown_object_{}"
MAX_OBSTACLES = 30
BIRTH_FRAMES, CHANGE_FRAMES, VACANT_FRAMES = 3, 2, 3
MARGIN_M = 0.012
STRAY_POINTS = 6  # this many outside its box are no longer noise
GONE_SHARE = 0.2


def thinned(points: Array) -> Array:
    cloud = o3d.geometry.PointCloud(o3d.utility.Vector3dVector(np.ascontiguousarray(points)))
    return np.array(cloud.voxel_down_sample(VOXEL_M).points)


def clusters(points: Array) -> list[Array]:
    """The largest first."""
    if len(points) < MIN_POINTS:
        return []
    cloud = o3d.geometry.PointCloud(o3d.utility.Vector3dVector(points))
    labels = np.asarray(cloud.cluster_dbscan(NEIGHBOUR_M, MIN_NEIGHBOURS))
    groups = (points[labels == label] for label in range(labels.max() + 1))
    return sorted((group for group in groups if len(group) >= MIN_POINTS), key=len, reverse=True)


def box_around(name: str, points: Array, supports: Iterable[Object]) -> Object:
    """It is `fixed`, and reaches down to the table or a support: what is below may be hidden."""
    (x, y), (length, width), yaw_deg = cv2.minAreaRect(points[:, :2].astype(np.float32))
    underside_m, top_m = points[:, 2].min(), float(np.quantile(points[:, 2], 0.98))
    tops = (s.top[2] for s in supports if s.covers((x, y, s.top[2])) and s.top[2] < underside_m)
    z = max(tops, default=0.0)
    size = (max(length, MIN_WIDTH_M), max(width, MIN_WIDTH_M), top_m - z)
    return Object(name, "box", (x, y, z), size, yawed(math.radians(yaw_deg)), fixed=True)


@dataclass
class _Obstacle:
    thing: Object
    points: Array
    changed_frames: int = 0
    vacant_frames: int = 0


class Obstacles:
    """A box changes only on evidence: points outside it, or a clear view through its own."""

    def __init__(self, taken_names: Collection[str]) -> None:
        self._taken = {name_words(name) for name in taken_names}
        self._known: dict[str, _Obstacle] = {}
        self._candidates: list[tuple[Object, int]] = []  # each with its number of frames

    @property
    def things(self) -> list[Object]:
        return [obstacle.thing for obstacle in self._known.values()]

    def see(self, view: DepthView, groups: Sequence[Array], tagged: Sequence[Object]) -> None:
        parts: dict[str, list[Array]] = {name: [] for name in self._known}
        new = []
        for group in groups:
            inside = {t.name: in_object(group, t, MARGIN_M) for t in self.things}
            owner = max(inside, key=lambda name: inside[name].sum(), default=None)
            if owner is None or not inside.pop(owner).any():
                new.append(group)
            else:
                parts[owner].append(group[~np.any([np.zeros(len(group)), *inside.values()], 0)])
        for name, own in parts.items():
            self._follow(self._known[name], view, [part for part in own if len(part)], tagged)
        self._admit(new, tagged)

    def give_way(self, claims: Callable[[Array], Mask]) -> None:
        """Drops what has turned out to be a tagged object."""
        self._known = {n: o for n, o in self._known.items() if claims(o.points).mean() < 0.7}

    def _follow(
        self, obstacle: _Obstacle, view: DepthView, parts: list[Array], tagged: Sequence[Object]
    ) -> None:
        name = obstacle.thing.name
        gone, there = view.seen_through(obstacle.points)
        if not parts:
            obstacle.changed_frames = 0
            obstacle.vacant_frames = obstacle.vacant_frames + 1 if mostly_gone(gone, there) else 0
            if obstacle.vacant_frames >= VACANT_FRAMES:
                del self._known[name]
            return
        points = np.vstack(parts)
        grown = (~in_object(points, obstacle.thing, MARGIN_M)).sum() >= STRAY_POINTS
        obstacle.vacant_frames = 0
        obstacle.changed_frames = obstacle.changed_frames + 1 if grown or gone > GONE_SHARE else 0
        if obstacle.changed_frames >= CHANGE_FRAMES:
            # What is hidden stays part of it, unless it has moved.
            moved = gone > GONE_SHARE / 4
            obstacle.points = parts[0] if moved else thinned(np.vstack([points, obstacle.points]))
            obstacle.thing = box_around(name, obstacle.points, tagged)

    def _admit(self, groups: list[Array], tagged: Sequence[Object]) -> None:
        """A group becomes an obstacle once it has been in one place for some frames on end."""
        earlier, self._candidates = self._candidates, []
        for group in groups[: MAX_OBSTACLES - len(self._known)]:
            ages = (n for box, n in earlier if in_object(group, box, MARGIN_M).mean() > 0.5)
            frames = 1 + max(ages, default=0)
            box = box_around(self._free_name(), group, tagged)
            if frames >= BIRTH_FRAMES:
                self._known[box.name] = _Obstacle(box, group)
            else:
                self._candidates.append((box, frames))

    def _free_name(self) -> str:
        names = (NAME.format(number) for number in itertools.count(1))
        return next(n for n in names if n not in self._known and name_words(n) not in self._taken)
