"""Groups the points that nothing known explains, and puts a box around each group."""

import math
from collections.abc import Iterable

import cv2
import numpy as np
import open3d as o3d

from lami_bt.scene.objects import Array, Object, yawed

VOXEL_M, NEIGHBOUR_M = 0.012, 0.027
MIN_NEIGHBOURS, MIN_POINTS = 5, 10
MIN_WIDTH_M = 0.02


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
