"""Finds the table top among a frame's points."""

import math

import numpy as np
import open3d as o3d

from lami_bt.hardware.frame import Frame, transformed
from lami_bt.scene.objects import Array
from lami_bt.scene.scene import Scene

STRIDE_PX = 10
INLIER_M = 0.012
MIN_POINTS, MIN_SHARE = 100, 0.4
MAX_SLOPE_RAD = math.radians(25)
SEARCHED_M = 0.25


def table_error(frame: Frame, table_from_camera: Array, room: Scene) -> float:
    """Metres between the table as seen and as calibrated, at its worst corner.

    Infinite if no table shows. A camera that moved parallel to the table goes unnoticed.
    """
    plane = table_plane(frame, table_from_camera, room, SEARCHED_M)
    if plane is None:
        return math.inf
    return float(np.abs(plane[:2]) @ room.table_size / 2 + abs(plane[3]))


def table_plane(
    frame: Frame, table_from_camera: Array, room: Scene, within_m: float
) -> Array | None:
    """(a, b, c, d), such that ax + by + cz + d is a point's height above the table as seen."""
    depth_m = frame.depth_m[::STRIDE_PX, ::STRIDE_PX]
    rows, columns = np.nonzero(depth_m > 0)
    pixels = np.column_stack([columns, rows]) * float(STRIDE_PX)
    points = transformed(table_from_camera, frame.lift(pixels, depth_m[rows, columns]))
    points = points[(np.abs(points) < (*np.divide(room.table_size, 2), within_m)).all(axis=1)]
    if len(points) < MIN_POINTS:
        return None
    cloud = o3d.geometry.PointCloud(o3d.utility.Vector3dVector(points))
    plane, inliers = cloud.segment_plane(INLIER_M, 3, 100, 0.9999)
    if len(inliers) < MIN_SHARE * len(points) or abs(plane[2]) < math.cos(MAX_SLOPE_RAD):
        return None
    upwards: Array = plane * np.sign(plane[2])
    return upwards
