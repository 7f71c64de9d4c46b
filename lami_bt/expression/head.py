"""The head's joints and limits: the `robot.head` section of lami.yaml. Degrees."""

from pydantic import Field, model_validator

from lami_bt.files.models import Section

PAN, TILT = "pan", "tilt"  # positive to the robot's left, and up
NECK = (PAN, TILT)
EARS, LID = ("left_ear", "right_ear"), "lid"


class HeadJoint(Section):
    min: float
    max: float
    rest: float = 0.0
    speed: float = Field(default=180.0, gt=0)  # degrees per second

    @model_validator(mode="after")
    def _rest_within_limits(self) -> "HeadJoint":
        if not self.min <= self.rest <= self.max:
            raise ValueError(f"rest ({self.rest:g}) must lie between min and max.")
        return self

    def clamp(self, angle_deg: float) -> float:
        return max(self.min, min(self.max, angle_deg))


_JOINTS = {
    PAN: HeadJoint(min=-120, max=120, speed=200),
    TILT: HeadJoint(min=-70, max=40, speed=160),
    **dict.fromkeys(EARS, HeadJoint(min=0, max=170, rest=90, speed=450)),
    LID: HeadJoint(min=0, max=15, speed=220),
}


class HeadSettings(Section):
    # Given joints replace the default ones: pan, tilt, left_ear, right_ear and lid.
    joints: dict[str, HeadJoint] = Field(default=_JOINTS, min_length=1, max_length=32)
