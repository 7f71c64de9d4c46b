"""`devices.camera` in lami.yaml."""

from pathlib import Path
from typing import Annotated

from pydantic import Field, model_validator

from lami_bt.files.models import Section
from lami_bt.hardware.people.settings import PeopleSettings

Pixels = Annotated[int, Field(ge=120, le=1920)]


class CameraSettings(Section):
    """A recording plays at its own sizes and rate."""

    serial: str | None = Field(default=None, min_length=1, max_length=40)  # of one among several
    recording: Path | None = None  # a .db3 file, in place of a camera
    loop: bool = False  # repeats the recording
    size: tuple[Pixels, Pixels] = (1280, 720)  # of the colour image
    depth_size: tuple[Pixels, Pixels] = (848, 480)
    fps: int = Field(default=30, ge=5, le=90)
    calibration: Path = Path("calibration.yaml")
    people: PeopleSettings | None = PeopleSettings()  # None: the seats count as taken

    @model_validator(mode="after")
    def _one_source(self) -> "CameraSettings":
        if self.serial and self.recording:
            raise ValueError("Give a serial or a recording, not both.")
        return self

    def resolved(self, folder: Path) -> "CameraSettings":
        """With its files' paths made absolute."""
        paths = {key: getattr(self, key) for key in ("recording", "calibration")}
        found = {key: (folder / p.expanduser()).absolute() for key, p in paths.items() if p}
        return self.model_copy(update=found)
