"""One frame's depth in the table's frame: where the table is, where something is, where nothing."""

import math

import cv2
import numpy as np

from lami_bt.hardware.frame import Frame, transformed
from lami_bt.scene.objects import Array
from lami_bt.scene.scene import Scene

TABLE_STRIDE_PX = 10
INLIER_M = 0.012
MIN_POINTS, MIN_SHARE = 100, 0.4
MAX_SLOPE_RAD = math.radians(25)
SEARCHED_M = 0.25

NEAR_TABLE_M = 0.05
STRIDE_PX = 4
EDGE_SHARE = 0.04  # a step in depth of this share is an edge
LOWEST_M, HIGHEST_M = 0.02, 0.7
DEPTH_NOISE_M = 0.004  # of a stereo camera at 1 m; it grows with the square of the distance
SURFACE_M = 0.025  # a reading this close to a point is of that point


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
    depth_m = frame.depth_m[::TABLE_STRIDE_PX, ::TABLE_STRIDE_PX]
    rows, columns = np.nonzero(depth_m > 0)
    pixels = np.column_stack([columns, rows]) * float(TABLE_STRIDE_PX)
    points = transformed(table_from_camera, frame.lift(pixels, depth_m[rows, columns]))
    points = points[(np.abs(points) < (*np.divide(room.table_size, 2), within_m)).all(axis=1)]
    if len(points) < MIN_POINTS:
        return None
    import open3d as o3d  # A webcam has no points, and need not have the library.

    cloud = o3d.geometry.PointCloud(o3d.utility.Vector3dVector(points))
    plane, inliers = cloud.segment_plane(INLIER_M, 3, 100, 0.9999)
    if len(inliers) < MIN_SHARE * len(points) or abs(plane[2]) < math.cos(MAX_SLOPE_RAD):
        return None
    upwards: Array = plane * np.sign(plane[2])
    return upwards


class DepthView:
    """Depth is scaled so that the table lies where it was calibrated: sensors err by 1 or 2%."""

    def __init__(self, frame: Frame, table_from_camera: Array, room: Scene) -> None:
        self.frame, self._room = frame, room
        self.table_from_camera = table_from_camera
        self.camera_from_table = np.linalg.inv(table_from_camera)
        self.eye = table_from_camera[:3, 3]
        plane = table_plane(frame, table_from_camera, room, NEAR_TABLE_M)
        self._plane = np.array([0.0, 0.0, 1.0, 0.0]) if plane is None else plane
        self._scale = 1.0 if plane is None else 1 / (1 + plane[3] / (plane[:3] @ self.eye))

    def depth_at(self, pixels: Array) -> Array:
        """Metres at (n, 2) columns and rows; NaN where there is no reading."""
        height, width = self.frame.depth_m.shape
        inside = np.asarray(((pixels >= 0) & (pixels <= (width - 1, height - 1))).all(axis=1))
        columns, rows = np.rint(np.where(inside[:, None], pixels, 0)).astype(int).T
        depth_m = self.frame.depth_m[rows, columns].astype(float)
        return np.where(inside & (depth_m > 0), depth_m * self._scale, np.nan)

    def seen_through(self, points: Array, by_m: Array | float = SURFACE_M) -> tuple[float, float]:
        """The shares of the points that are seen to be gone, and seen to be there."""
        seen = transformed(self.camera_from_table, points)
        seen[seen[:, 2] < 0.01] = np.nan
        beyond_m = self.depth_at(self.frame.project(seen)) - seen[:, 2]
        gone = beyond_m > by_m
        return float(gone.mean()), float((~gone & (beyond_m > -SURFACE_M)).mean())

    def points_above_table(self) -> Array:
        """A thinned cloud, without the stray points that hang between an edge and its ground."""
        half = STRIDE_PX // 2
        readings = np.nan_to_num(self.frame.depth_m[::half, ::half], posinf=0.0)
        depth_m = cv2.medianBlur(readings.astype(np.float32, copy=False), 3)
        smooth = cv2.dilate(depth_m, None) - cv2.erode(depth_m, None) < EDGE_SHARE * depth_m
        rows, columns = np.nonzero(smooth[::2, ::2])
        pixels, depths_m = np.column_stack([columns, rows]), depth_m[rows * 2, columns * 2]
        seen = self.frame.lift(pixels * float(STRIDE_PX), depths_m)
        heights_m = seen @ (self._plane[:3] @ self.table_from_camera[:3, :3])
        heights_m += self._plane[:3] @ self.eye + self._plane[3]
        noise_m = DEPTH_NOISE_M * depths_m * self.eye[2]  # its upright part
        raised = (heights_m > np.maximum(LOWEST_M, 4 * noise_m)) & (heights_m < HIGHEST_M)
        points = transformed(self.table_from_camera, seen[raised] * self._scale)
        return points[(np.abs(points[:, :2]) < np.divide(self._room.table_size, 2)).all(axis=1)]
