"""MediaPipe's person detector and pose model (BlazePose), as the OpenCV Zoo has them in ONNX."""

from dataclasses import dataclass
from pathlib import Path

from lami_bt.errors import LamiError
from lami_bt.extras import require
from lami_bt.files.hub import fetch_file
from lami_bt.hardware.people.settings import PeopleSettings


@dataclass(frozen=True)
class Model:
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


def require_libraries() -> None:
    require("Finding people", "camera", "cv2", "onnxruntime", "huggingface_hub")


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
