"""The head's servos: `devices.head` in lami.yaml, their registers, and their steps in degrees."""

from dataclasses import dataclass

from pydantic import Field, field_validator, model_validator

from lami_bt.errors import LamiError
from lami_bt.expression.head import HeadJoint, HeadSettings
from lami_bt.files.models import Section

BAUDS = (1_000_000, 57_600, 115_200, 2_000_000, 3_000_000, 4_000_000, 9_600)  # likeliest first

STEPS_PER_TURN = 4096
MODELS = frozenset({30, 311, 321, *range(1000, 1400)})  # XL-320 and the P series differ
POSITION_MODE = 3
WATCHDOG_UNIT_S = 0.02
WATCHDOG_TRIPPED = -1  # Goals are read-only then, until 0 is written.
ERRORS = {
    0x01: "a supply voltage out of range",
    0x04: "overheating",
    0x08: "an encoder fault",
    0x10: "an electrical fault",
    0x20: "an overload",
}

STEP_DEG = 360 / STEPS_PER_TURN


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
    release: bool = True  # torque off at the end, for which a Reachy Mini first goes to sleep
    # A joint that is left out has a servo with the defaults. One that is null has none.
    joints: dict[str, Servo | None] = Field(default={}, max_length=32)

    @field_validator("baud")
    @classmethod
    def _known_baud(cls, baud: int) -> int:
        if baud not in BAUDS:
            choices = ", ".join(map(str, sorted(BAUDS)))
            raise ValueError(f"The servos do not talk at {baud} baud. Choose from: {choices}.")
        return baud


@dataclass(frozen=True)
class Register:
    """The registers of the X series and the MX (2.0), from the ROBOTIS e-Manual."""

    address: int
    size: int
    signed: bool = False

    def decode(self, block: bytes, start: int) -> int:
        """From a block of the table that begins at the address `start`."""
        data = block[self.address - start :][: self.size]
        return int.from_bytes(data, "little", signed=self.signed)

    def encode(self, value: int) -> bytes:
        return value.to_bytes(self.size, "little", signed=self.signed)


MODEL = Register(0, 2)
OPERATING_MODE = Register(11, 1)
TEMPERATURE_LIMIT = Register(31, 1)
MAX_POSITION = Register(48, 4, signed=True)
MIN_POSITION = Register(52, 4, signed=True)
TORQUE = Register(64, 1)
HARDWARE_ERROR = Register(70, 1)
WATCHDOG = Register(98, 1, signed=True)
PROFILE_ACCELERATION = Register(108, 4)
PROFILE_VELOCITY = Register(112, 4)
GOAL = Register(116, 4, signed=True)
POSITION = Register(132, 4, signed=True)
TEMPERATURE = Register(146, 1)


@dataclass(frozen=True)
class Axis:
    """Which servo turns which joint, and how its steps are that joint's degrees."""

    name: str
    id: int
    zero_deg: float
    direction: int
    joint: HeadJoint  # with the narrower limits

    def __str__(self) -> str:
        return f"servo {self.id} ({self.name})"

    def steps(self, angle_deg: float) -> int:
        return round((self.zero_deg + self.direction * angle_deg) / STEP_DEG)

    def degrees(self, steps: int) -> float:
        return (steps * STEP_DEG - self.zero_deg) * self.direction


def axes_of(settings: ServoSettings, head: HeadSettings) -> list[Axis]:
    """Raises LamiError if the servos do not fit the head."""
    for name in settings.joints:
        if name not in head.joints:
            raise LamiError(f'The head has no joint "{name}". It has: {", ".join(head.joints)}.')
    axes: dict[int, Axis] = {}
    for place, (name, joint) in enumerate(head.joints.items(), 1):
        if servo := settings.joints.get(name, Servo()):
            axis = _axis(name, place, servo, joint)
            if (other := axes.setdefault(axis.id, axis)) is not axis:
                raise LamiError(f"{other.name} and {name} both have the id {axis.id}. Change one.")
    if not axes:
        raise LamiError("No joint has a servo. Give one an id, or remove devices.head.")
    return list(axes.values())


def _axis(name: str, place: int, servo: Servo, joint: HeadJoint) -> Axis:
    low = joint.min if servo.min is None else joint.clamp(servo.min)
    high = joint.max if servo.max is None else joint.clamp(servo.max)
    rest = max(low, min(high, joint.rest))
    zero = 180 - servo.direction * joint.rest if servo.zero is None else servo.zero
    ends = sorted(zero + servo.direction * angle for angle in (low, high))
    if ends[0] < 0 or ends[1] > 360:
        raise LamiError(
            f"{name} would turn its servo from {ends[0]:g}° to {ends[1]:g}°, but a servo goes from "
            "0° to 360°. Change its zero or direction, or narrow it with min and max."
        )
    narrowed = HeadJoint(min=low, max=high, rest=rest, speed=joint.speed)
    return Axis(name, place if servo.id is None else servo.id, zero, servo.direction, narrowed)
