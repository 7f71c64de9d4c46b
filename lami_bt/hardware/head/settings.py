"""`devices.head` in lami.yaml. Degrees."""

from pydantic import Field, field_validator, model_validator

from lami_bt.files.models import Section

BAUDS = (1_000_000, 57_600, 115_200, 2_000_000, 3_000_000, 4_000_000, 9_600)  # likeliest first


class Servo(Section):
    """The servo's own angle, from 0 to 360, is `zero + direction * the joint's angle`."""

    id: int | None = Field(default=None, ge=0, le=252)  # by default the joint's place, from 1
    zero: float | None = Field(default=None, ge=-360, le=720)  # by default, rest is at 180
    direction: int = 1
    min: float | None = None  # these two narrow the joint's limits
    max: float | None = None

    @field_validator("direction")
    @classmethod
    def _a_sign(cls, direction: int) -> int:
        if abs(direction) != 1:
            raise ValueError("Expected 1 or -1.")
        return direction

    @model_validator(mode="after")
    def _limits_in_order(self) -> "Servo":
        if self.min is not None and self.max is not None and self.min > self.max:
            raise ValueError(f"min ({self.min:g}) must not exceed max ({self.max:g}).")
        return self


class ServoSettings(Section):
    port: str = Field(default="/dev/ttyUSB0", min_length=1, max_length=300)
    baud: int = BAUDS[0]
    release: bool = True  # switch the torque off at the end; false for a head that would drop
    # A joint that is left out has a servo with the defaults. One that is null has none.
    joints: dict[str, Servo | None] = Field(default={}, max_length=32)

    @field_validator("baud")
    @classmethod
    def _known_baud(cls, baud: int) -> int:
        if baud not in BAUDS:
            choices = ", ".join(map(str, sorted(BAUDS)))
            raise ValueError(f"The servos do not talk at {baud} baud. Choose from: {choices}.")
        return baud
