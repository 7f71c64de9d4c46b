"""What a depth camera would see of a scene: ray casting, then a sensor's faults."""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
import open3d as o3d
from numpy.typing import NDArray
from scipy.spatial.transform import Rotation

from lami_bt.hardware.frame import Capsule, Frame, transformed
from lami_bt.hardware.objects.settings import CARD, CORNERS, TaggedObject
from lami_bt.hardware.objects.tags import tag_image
from lami_bt.scene.kinds import BIN_WALL_M, Vec3
from lami_bt.scene.objects import Array, Object
from lami_bt.scene.scene import Scene

Image = NDArray[np.float32]
Solid = tuple[Any, Vec3]  # an Open3D mesh, and its colour

FOCAL_PER_ROW = 1.27  # a RealSense D435's colour camera: 43 degrees from top to bottom
DEPTH_NOISE_M = 0.004  # at 1 m; it grows with the square of the distance
DEPTH_SCALE_ERROR = 0.01  # at most; it is the same in all frames of one camera
COLOUR_NOISE, BLUR_PX = 3.0, 0.6
PAPER_M = 0.0005
SUPERSAMPLING = 4
WOOD, FLOOR, SKIN, STEEL = (190, 155, 115), (95, 95, 100), (205, 160, 135), (200, 205, 210)


@dataclass(frozen=True, eq=False)
class Sheet:
    """A printed image. Its frame has the origin in the middle, x to the right and y up."""

    image: NDArray[np.uint8]  # grey or RGB
    table_from_sheet: Array
    size_m: tuple[float, float]  # width and height

    @classmethod
    def lying(
        cls,
        image: NDArray[np.uint8],
        at: tuple[float, float],
        size_m: tuple[float, float],
        yaw_rad: float = 0.0,
    ) -> "Sheet":
        """On the table. At a yaw of zero, its right is the table's x and its top the table's y."""
        pose = np.eye(4)
        pose[:3, :3], pose[:2, 3] = Rotation.from_rotvec([0, 0, yaw_rad]).as_matrix(), at
        return cls(image, pose, size_m)

    @property
    def corners(self) -> Array:
        return transformed(self.table_from_sheet, CORNERS * (*self.size_m, 0) + (0, 0, PAPER_M))


def look_at(eye: Sequence[float], target: Sequence[float]) -> Array:
    """`table_from_camera` for a level camera. Seen from straight above, x is up."""
    ahead = np.subtract(target, eye, dtype=float)
    right = np.cross(ahead, (0, 0, 1)) if ahead[:2].any() else np.array([0.0, -1.0, 0.0])
    axes = np.column_stack([right, np.cross(ahead, right), ahead])
    pose = np.eye(4)
    pose[:3, :3], pose[:3, 3] = axes / np.linalg.norm(axes, axis=0), eye
    return pose


class Renderer:
    def __init__(
        self,
        table_from_camera: Array,
        width: int = 848,
        height: int = 480,
        seed: int = 0,
        focal_px: float | None = None,
    ) -> None:
        self.table_from_camera = table_from_camera
        focal = focal_px or FOCAL_PER_ROW * height
        self.intrinsics = np.array(
            [[focal, 0, (width - 1) / 2], [0, focal, (height - 1) / 2], [0, 0, 1]]
        )
        columns, rows = np.meshgrid(np.arange(width), np.arange(height))
        pixels = np.dstack([columns, rows, np.ones_like(rows)])
        directions = pixels @ (table_from_camera[:3, :3] @ np.linalg.inv(self.intrinsics)).T
        origins = np.broadcast_to(table_from_camera[:3, 3], directions.shape)
        self._rays = np.dstack([origins, directions]).astype(np.float32)
        self._random = np.random.default_rng(seed)
        self._depth_scale = 1 + self._random.uniform(-1, 1) * DEPTH_SCALE_ERROR
        self._last: tuple[object, tuple[Image, Image]] | None = None

    def render(
        self,
        scene: Scene,
        tagged: Mapping[str, TaggedObject],
        capsules: Sequence[Capsule] = (),
        sheets: Sequence[Sheet] = (),
        stamp: float = 0.0,
    ) -> Frame:
        """The noise is new in each frame."""
        subject = (scene, dict(tagged), list(capsules), list(sheets))
        if self._last is None or self._last[0] != subject:
            printed = [*sheets, *_cards(scene, tagged)]
            self._last = subject, self._cast(list(_solids(scene, capsules)), printed)
        colour, depth_m = self._last[1]
        grain = self._random.standard_normal(depth_m.shape, np.float32) * COLOUR_NOISE
        noisy = np.clip(colour + grain[..., None], 0, 255).astype(np.uint8)
        return Frame(noisy, self._measured(depth_m), self.intrinsics, stamp)

    def picture(
        self,
        scene: Scene,
        tagged: Mapping[str, TaggedObject],
        capsules: Sequence[Capsule] = (),
        sheets: Sequence[Sheet] = (),
    ) -> Image:
        """The colour alone, before any noise."""
        return self._cast(list(_solids(scene, capsules)), [*sheets, *_cards(scene, tagged)])[0]

    def _cast(self, solids: list[Solid], sheets: list[Sheet]) -> tuple[Image, Image]:
        world = o3d.t.geometry.RaycastingScene()
        for mesh, _ in solids:
            world.add_triangles(o3d.t.geometry.TriangleMesh.from_legacy(mesh))
        for sheet in sheets:
            triangles = np.array([[0, 2, 1], [0, 3, 2]], np.uint32)
            world.add_triangles(sheet.corners.astype(np.float32), triangles)
        hits = {key: value.numpy() for key, value in world.cast_rays(self._rays).items()}
        colours = np.array([c for _, c in solids] + [STEEL] * len(sheets) + [FLOOR], np.float32)
        index, normals = np.minimum(hits["geometry_ids"], len(colours) - 1), "primitive_normals"
        light = 0.65 + 0.35 * np.abs(hits[normals] @ np.array([-0.4, 0.3, 0.86], np.float32))
        colour = colours[index]
        for number, sheet in enumerate(sheets, len(solids)):
            self._print(sheet, colour, index == number)
        colour = cv2.GaussianBlur(colour * light[..., None], (5, 5), BLUR_PX)
        directions = self._rays[..., 3:]
        facing = np.einsum("ijk,ijk->ij", hits[normals], directions)
        grazing = facing**2 < 0.15**2 * np.einsum("ijk,ijk->ij", directions, directions)
        return colour, np.where(grazing | (hits["t_hit"] > 6), np.float32(0), hits["t_hit"])

    def _print(self, sheet: Sheet, colour: Image, shows: NDArray[np.bool_]) -> None:
        """Warped at a finer grain than the rays', so that edges lie between pixels."""
        corners = transformed(np.linalg.inv(self.table_from_camera), sheet.corners)
        backwards = np.cross(corners[1] - corners[0], corners[3] - corners[0]) @ corners[0] < 0
        if backwards or not shows.any() or corners[:, 2].min() <= 0:
            return
        x, y, width, height = cv2.boundingRect(shows.astype(np.uint8))
        pixels = (corners / corners[:, 2:] @ self.intrinsics.T)[:, :2]
        fine = (pixels - (x, y) + 0.5) * SUPERSAMPLING - 0.5
        edges = (CORNERS[:, :2] * (1, -1) + 0.5) * sheet.image.shape[1::-1] - 0.5
        warp = cv2.getPerspectiveTransform(edges.astype(np.float32), fine.astype(np.float32))
        size = (width * SUPERSAMPLING, height * SUPERSAMPLING)
        image = cv2.warpPerspective(sheet.image, warp, size, borderMode=cv2.BORDER_REPLICATE)
        image = cv2.resize(image, (width, height), interpolation=cv2.INTER_AREA)
        window = np.s_[y : y + height, x : x + width]
        np.copyto(colour[window], 25 + 0.85 * np.atleast_3d(image), where=shows[window][..., None])

    def _measured(self, depth_m: Image) -> Image:
        """As stereo matching gives it: in blotches, with holes and stray points along edges."""
        height, width = depth_m.shape
        coarse = self._random.standard_normal((height // 8, width // 8), np.float32)
        noise = cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)
        noise += 0.5 * self._random.standard_normal(depth_m.shape, np.float32)
        near, far = cv2.erode(depth_m, None), cv2.dilate(depth_m, None)
        edge, luck = far - near > 0.04 * far, self._random.random(depth_m.shape, np.float32)
        stray = edge & (near > 0) & (luck > 0.7)
        depth_m = np.where(stray, near + (far - near) * (luck - 0.7) / 0.3, depth_m)
        depth_m = depth_m * self._depth_scale + noise * DEPTH_NOISE_M * depth_m**2
        depth_m[(luck < 0.01) | (edge & (luck < 0.4)) | (depth_m < 0.2)] = 0
        return np.round(depth_m, 3).astype(np.float32)


def _cards(scene: Scene, tagged: Mapping[str, TaggedObject]) -> Iterator[Sheet]:
    for name in (name for name in tagged if name in scene.objects):
        for mount in tagged[name].mounts:
            pose = scene.objects[name].pose @ mount.object_from_tag
            yield Sheet(tag_image(mount.id), pose, (mount.size_m * CARD, mount.size_m * CARD))


def _solids(scene: Scene, capsules: Sequence[Capsule]) -> Iterator[Solid]:
    yield _block((*scene.table_size, 0.03), (0, 0, -0.03)), WOOD
    yield _block((12, 12, 0.01), (0, 0, -0.75)), FLOOR
    for thing in scene.objects.values():
        red, green, blue, _ = (
            40 + b * 0.7 for b in zlib.crc32(thing.name.encode()).to_bytes(4, "big")
        )
        yield _shape(thing).transform(thing.pose), (red, green, blue)
    for person in scene.persons.values():
        yield from ((_capsule(part.start, part.end, part.radius), SKIN) for part in person.body)
    yield from ((_capsule(*capsule), STEEL) for capsule in capsules)


def _shape(thing: Object) -> Any:
    x, y, z = thing.size
    if thing.traits.round:
        cylinder = o3d.geometry.TriangleMesh.create_cylinder(thing.radius, z, 32, 1)
        return cylinder.translate((0, 0, z / 2))
    if thing.traits.takes != "in":
        return _block(thing.size, (0, 0, 0))
    walls = _block((x, y, BIN_WALL_M), (0, 0, 0))
    for side in (-0.5, 0.5):
        walls += _block((BIN_WALL_M, y, z), (side * (x - BIN_WALL_M), 0, 0))
        walls += _block((x, BIN_WALL_M, z), (0, side * (y - BIN_WALL_M), 0))
    return walls


def _block(size: Vec3, at: Vec3) -> Any:
    corner = (at[0] - size[0] / 2, at[1] - size[1] / 2, at[2])
    return o3d.geometry.TriangleMesh.create_box(*size).translate(corner)


def _capsule(start: Vec3, end: Vec3, radius: float) -> Any:
    ball = np.asarray(o3d.geometry.TriangleMesh.create_sphere(radius, 10).vertices)
    ends = np.unique(np.vstack([ball + start, ball + end]), axis=0)
    return o3d.geometry.PointCloud(o3d.utility.Vector3dVector(ends)).compute_convex_hull()[0]
