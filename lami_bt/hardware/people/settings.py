"""`devices.camera.people` in lami.yaml."""

from os.path import expanduser
from pathlib import Path

from pydantic import Field, field_validator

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
