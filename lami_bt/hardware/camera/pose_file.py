"""The calibration file: where the camera is in the table's frame, and a webcam's lens."""

import itertools
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import numpy as np
import yaml
from pydantic import Field, PositiveFloat, PositiveInt
from scipy.spatial.transform import Rotation

from lami_bt.errors import BadFile
from lami_bt.files.document import read_document
from lami_bt.files.models import Format, Section, validate
from lami_bt.scene.objects import Array

Metres = Annotated[float, Field(ge=-5, le=5)]
Degrees = Annotated[float, Field(ge=-360, le=360)]


class Lens(Section):
    """OpenCV's model, in pixels. It is that of the picture once any mirroring is undone."""

    size: tuple[PositiveInt, PositiveInt]
    focal: tuple[PositiveFloat, PositiveFloat]
    centre: tuple[float, float]
    distortion: tuple[float, float, float, float, float]  # k1, k2, p1, p2, k3
    mirrored: bool = False

    @property
    def matrix(self) -> Array:
        (fx, fy), (x, y) = self.focal, self.centre
        return np.array([[fx, 0, x], [0, fy, y], [0, 0, 1.0]])


class PoseFile(Section):
    format: Format = 1
    at: tuple[Metres, Metres, Annotated[Metres, Field(gt=0)]]
    roll_pitch_yaw: tuple[Degrees, Degrees, Degrees]  # about the table's x, y and z, as in URDF
    lens: Lens | None = None
    table_tags: dict[int, tuple[Metres, Metres]] = Field(default={})


def read_calibration(path: Path) -> PoseFile:
    if not path.exists():
        raise BadFile(path, "The camera is not calibrated. Run lami tags, then lami calibrate.")
    return validate(read_document(path), PoseFile)


def read_webcam(path: Path) -> tuple[Lens, dict[int, tuple[float, float]]]:
    """Its lens, and where the table's tags are."""
    file = read_calibration(path)
    if not (file.lens and file.table_tags):
        raise BadFile(path, "It is not a webcam's calibration. Run lami tags, then lami calibrate.")
    return file.lens, file.table_tags


def read_pose(path: Path) -> Array:
    """`table_from_camera`."""
    file = read_calibration(path)
    pose = np.eye(4)
    pose[:3, :3] = Rotation.from_euler("xyz", file.roll_pitch_yaw, degrees=True).as_matrix()
    pose[:3, 3] = file.at
    return pose


def write_pose(
    path: Path,
    table_from_camera: Array,
    lens: Lens | None = None,
    table_tags: Mapping[int, tuple[float, float]] | None = None,
) -> Path | None:
    """Returns where the earlier file is now, if there was one."""
    angles = Rotation.from_matrix(table_from_camera[:3, :3]).as_euler("xyz", degrees=True)
    text = (
        "# The colour camera in the table's frame, in metres and degrees.\n"
        "format: 1\n"
        f"at: {table_from_camera[:3, 3].round(4).tolist()}\n"
        f"roll_pitch_yaw: {angles.round(3).tolist()}\n"
    )
    if lens:
        places = {number: list(place) for number, place in (table_tags or {}).items()}
        more = {"lens": lens.model_dump(mode="json"), "table_tags": places}
        text += yaml.safe_dump(more, default_flow_style=None, sort_keys=False)
    draft = path.with_name(f".{path.name}.new")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_text(text, encoding="utf-8")
        earlier = _keep_a_copy(path) if path.exists() else None
        draft.replace(path)
    except OSError as error:
        raise BadFile(path, f"Cannot write it: {error.strerror}.") from None
    return earlier


def _keep_a_copy(path: Path) -> Path:
    names = (path.with_name(f"{path.stem}.{n}{path.suffix}") for n in itertools.count(1))
    copy = next(name for name in names if not name.exists())
    shutil.copy2(path, copy)
    return copy
