"""Which servo turns which joint, and how its steps are that joint's degrees."""

from dataclasses import dataclass

from lami_bt.errors import LamiError
from lami_bt.expression.head import HeadJoint, HeadSettings
from lami_bt.hardware.head.control_table import STEPS_PER_TURN
from lami_bt.hardware.head.settings import Servo, ServoSettings

STEP_DEG = 360 / STEPS_PER_TURN


@dataclass(frozen=True)
class Axis:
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
