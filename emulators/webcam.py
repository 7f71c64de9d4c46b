"""A webcam beyond the real OpenCV: rendered scenes through a bending lens, as an MJPEG video."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import yaml
from matplotlib.backends.backend_agg import FigureCanvasAgg
from scipy.interpolate import RectBivariateSpline
from scipy.spatial.transform import Rotation

from emulators.rendering import Renderer, Sheet, look_at
from lami_bt.app.profile import Profile
from lami_bt.files.folders import builtin
from lami_bt.hardware.camera import printing, table_tags
from lami_bt.hardware.camera.capture import Picture
from lami_bt.hardware.camera.pose_file import Lens, write_pose
from lami_bt.hardware.frame import Capsule
from lami_bt.hardware.objects.settings import CARD, TaggedObject
from lami_bt.hardware.objects.tags import tag_image
from lami_bt.scenario.scenario import load_scenario
from lami_bt.scene.objects import Array
from lami_bt.scene.scene import Scene

POSE = look_at((-0.8, 0.0, 0.85), (0.1, 0.0, 0.05))
LENS = Lens(
    size=(1280, 720),
    focal=(900, 900),
    centre=(648, 352),
    distortion=(-0.16, 0.06, 0.001, -0.001, 0),
)
GAMMA = 2.2  # Blur mixes light, and not grey values, so that white eats into black.
BLUR_PX, SHARPENING, NOISE = 0.6, 0.5, 3.0
JPEG_QUALITY = 75
PAGE_M = (0.210, 0.297)
# Where a user holds the board, as shares of half the picture, and how it is turned, in degrees.
HELD = [((0.0, 0.0), turn) for turn in ((0, 0), (0, -32), (0, 32), (-32, 0), (32, 0))]
HELD += [((0.62 * x, 0.4 * y), (0, 0)) for x, y in ((1, -1), (-1, -1), (-1, 1), (1, 1))]


@cache
def board_image() -> Picture:
    """The page that `lami tags` prints."""
    page = printing._board_page()
    page.figure.set_dpi(200)
    canvas: Any = FigureCanvasAgg(page.figure)
    canvas.draw()
    return np.array(canvas.buffer_rgba())[..., 0]


class RenderedWebcam:
    """`printed` is the scale at which the board and the table's tags came out of the printer."""

    def __init__(
        self, pose: Array = POSE, lens: Lens = LENS, seed: int = 0, printed: float = 1.0
    ) -> None:
        self.pose, self.lens, self._printed = pose, lens, printed
        self._random = np.random.default_rng(seed)
        pixels = np.dstack(np.meshgrid(*map(np.arange, lens.size))).astype(np.float32)
        coarse = pixels[::8, ::8]
        coarse = np.pad(coarse, ((0, 1), (0, 1), (0, 0)), "reflect", reflect_type="odd")
        rays = _straightened(coarse.reshape(-1, 1, 2), lens).reshape(coarse.shape)
        rays = np.dstack([_between(rays[..., axis], lens.size) for axis in (0, 1)])
        focal = lens.focal[0]
        width, height = (2 * np.abs(rays).max(axis=(0, 1)) * focal + 4).astype(int).tolist()
        self._renderer = Renderer(pose, width, height, focal_px=focal)
        self._map = (rays * focal + self._renderer.intrinsics[:2, 2]).astype(np.float32)
        corners = [(x * 0.33, y * 0.52) for x, y in ((1, 1), (1, -1), (-0.7, 0.8), (-0.7, -0.8))]
        size = table_tags.SIZE_M * CARD * printed
        self.table_tags = dict(zip(table_tags.NUMBERS, corners, strict=True))
        self.sheets = [
            Sheet.lying(tag_image(number), at, (size, size), self._random.uniform(-0.3, 0.3))
            for number, at in self.table_tags.items()
        ]

    def film(
        self,
        scene: Scene,
        tagged: Mapping[str, TaggedObject],
        frames: int,
        capsules: Sequence[Capsule] = (),
        sheets: Sequence[Sheet] = (),
    ) -> list[Picture]:
        """The noise is new in each."""
        straight = self._renderer.picture(scene, tagged, capsules, [*self.sheets, *sheets])
        light = cv2.pow(cv2.remap(straight, self._map, None, cv2.INTER_LINEAR) / 255, GAMMA)
        soft = cv2.pow(cv2.GaussianBlur(light, (0, 0), BLUR_PX), 1 / GAMMA) * 255
        sharp = soft + SHARPENING * (soft - cv2.GaussianBlur(soft, (0, 0), 1.5))
        sharp = sharp[:, ::-1] if self.lens.mirrored else sharp
        shape = (*sharp.shape[:2], 1)
        grains = (self._random.standard_normal(shape, np.float32) * NOISE for _ in range(frames))
        return [np.clip(sharp + grain, 0, 255).astype(np.uint8) for grain in grains]

    def board_held(self, held: Iterable[Any] = HELD) -> Iterator[Picture]:
        """By a hand that is never quite where it was asked to be."""
        (width, height), focal = self.lens.size, self.lens.focal[0]
        for (right, down), turn_deg in held:
            distance_m = 0.42 * focal / height * self._random.uniform(0.95, 1.05)
            turn = np.array([*turn_deg, 0]) + self._random.uniform(-4, 4, 3)
            pose = np.eye(4)
            pose[:3, :3] = Rotation.from_euler("xyz", turn, degrees=True).as_matrix() * (1, -1, -1)
            pose[:3, 3] = (
                np.array([right * width / 2, down * height / 2, focal]) * distance_m / focal
            )
            sheet = Sheet(board_image(), self.pose @ pose, self._page_m)
            yield from self.film(Scene(), {}, 3, sheets=[sheet])

    def board_lying(self, at: tuple[float, float] = (0.0, 0.0)) -> list[Picture]:
        sheet = Sheet.lying(board_image(), at, self._page_m, -math.pi / 2)
        return self.film(Scene(), {}, 5, sheets=[sheet])

    @property
    def _page_m(self) -> tuple[float, float]:
        return PAGE_M[0] * self._printed, PAGE_M[1] * self._printed


def write_video(path: Path, pictures: Iterable[Picture]) -> Path:
    """One JPEG after another, as a webcam sends them over USB."""
    quality = [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY]
    with path.open("wb") as video:
        for picture in pictures:
            video.write(cv2.imencode(".jpg", picture[..., ::-1], quality)[1].tobytes())
    return path


def film_profile(folder: Path, webcam: RenderedWebcam) -> Scene:
    """Writes the example profile, calibrated and on a video of its scenario's table."""
    example = Profile(builtin("profiles") / "webcam")
    table = load_scenario(builtin("profiles") / "webcam/scenarios/juice.yaml").scene
    folder.mkdir(parents=True, exist_ok=True)
    write_video(folder / "table.mjpeg", webcam.film(table, example.settings.devices.objects, 8))
    write_pose(folder / "calibration.yaml", webcam.pose, webcam.lens, webcam.table_tags)
    settings = yaml.safe_load((builtin("profiles") / "webcam/lami.yaml").read_text())
    settings["devices"]["camera"] = {"webcam": "table.mjpeg", "loop": True, "people": None}
    (folder / "lami.yaml").write_text(yaml.safe_dump(settings))
    return table


def _straightened(pixels: Any, lens: Lens) -> Any:
    """Each pixel's ray, as x and y at a depth of 1. OpenCV's own inverse stops too early."""
    bent = (pixels - lens.centre) / lens.focal
    (k1, k2, p1, p2, k3), rays = lens.distortion, bent
    for _ in range(30):
        x, y = rays[..., 0], rays[..., 1]
        r2 = x * x + y * y
        shear = np.stack(
            [2 * p1 * x * y + p2 * (r2 + 2 * x * x), p1 * (r2 + 2 * y * y) + 2 * p2 * x * y], -1
        )
        rays = (bent - shear) / (1 + r2 * (k1 + r2 * (k2 + r2 * k3)))[..., None]
    return rays


def _between(knots: Any, size: tuple[int, int]) -> Any:
    """From every eighth pixel to all of them."""
    rows, columns = (np.arange(count) * 8.0 for count in knots.shape)
    return RectBivariateSpline(rows, columns, knots)(np.arange(size[1]), np.arange(size[0]))
