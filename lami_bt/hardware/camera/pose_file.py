"""The calibration file: where the camera is, in the table's frame."""

import itertools
import shutil
from pathlib import Path
from typing import Annotated

import numpy as np
from pydantic import Field
from scipy.spatial.transform import Rotation

from lami_bt.errors import BadFile
from lami_bt.files.document import read_document
from lami_bt.files.models import Format, Section, validate
from lami_bt.scene.objects import Array

Metres = Annotated[float, Field(ge=-5, le=5)]
Degrees = Annotated[float, Field(ge=-360, le=360)]


class PoseFile(Section):
    format: Format = 1
    at: tuple[Metres, Metres, Annotated[Metres, Field(gt=0)]]
    roll_pitch_yaw: tuple[Degrees, Degrees, Degrees]  # about the table's x, y and z, as in URDF


def read_pose(path: Path) -> Array:
    """`table_from_camera`."""
    if not path.exists():
        raise BadFile(path, "The camera is not calibrated. Run lami tags, then lami calibrate.")
    file = validate(read_document(path), PoseFile)
    pose = np.eye(4)
    pose[:3, :3] = Rotation.from_euler("xyz", file.roll_pitch_yaw, degrees=True).as_matrix()
    pose[:3, 3] = file.at
    return pose


def write_pose(path: Path, table_from_camera: Array) -> Path | None:
    """Returns where the earlier file is now, if there was one."""
    angles = Rotation.from_matrix(table_from_camera[:3, :3]).as_euler("xyz", degrees=True)
    text = (
        "# The colour camera in the table's frame, in metres and degrees.\n"
        "format: 1\n"
        f"at: {table_from_camera[:3, 3].round(4).tolist()}\n"
        f"roll_pitch_yaw: {angles.round(3).tolist()}\n"
    )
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
