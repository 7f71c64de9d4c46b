"""`devices.camera.people` in lami.yaml, and the models that find people."""

from dataclasses import dataclass
from os.path import expanduser
from pathlib import Path

from pydantic import Field, field_validator

from lami_bt.errors import LamiError
from lami_bt.files.hub import fetch_file
from lami_bt.files.models import Section


class PeopleSettings(Section):
    models: Path | None = None  # a folder with the two ONNX files; by default from the hub
    confidence: float = Field(default=0.5, ge=0.1, le=0.95)  # that a skeleton is a person
    max_people: int = Field(default=6, ge=1, le=12)
    range_m: float = Field(default=1.5, ge=0.8, le=5.0)  # from the table's edge
    seat_m: float = Field(default=0.45, ge=0.1, le=1.5)  # how near its seat a torso gets the name
    remember_s: float = Field(default=3.0, ge=1.0, le=60.0)  # somebody who is out of sight

    @field_validator("models")
    @classmethod
    def _from_home(cls, path: Path | None) -> Path | None:
        return path and Path(expanduser(path))  # noqa: PTH111  # Path's raises on an unknown user


@dataclass(frozen=True)
class Model:
    """MediaPipe's person detector and pose model (BlazePose), from the OpenCV Zoo, in ONNX."""

    repository: str
    file: str
    side_px: int  # of its square input
    outputs: tuple[int, ...]  # the sizes of those that are used, which tell them apart


DETECTOR = Model(
    "opencv/person_detection_mediapipe",
    "person_detection_mediapipe_2023mar.onnx",
    224,
    (2254 * 12, 2254),
)
POSE = Model(
    "opencv/pose_estimation_mediapipe",
    "pose_estimation_mediapipe_2023mar.onnx",
    256,
    (1, 39 * 5, 39 * 3, 64 * 64 * 39),
)


def locate(model: Model, settings: PeopleSettings, folder: Path) -> Path:
    """Downloads it if no folder is named and it is not here yet."""
    if settings.models is None:
        return fetch_file(model.repository, model.file)
    path = folder / settings.models / model.file
    if not path.is_file():
        raise LamiError(
            f"There is no {path}.\n"
            f"Copy it there from {model.repository} on the hub, or remove camera.people.models."
        )
    return path
