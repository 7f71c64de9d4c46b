"""Reads a servo's table, and says what is wrong with it. Nothing is written."""

from dataclasses import dataclass

from lami_bt.hardware.head import control_table as table
from lami_bt.hardware.head.axes import Axis
from lami_bt.hardware.head.bus import Bus, BusError

MAX_OUTSIDE_DEG = 30.0  # Further beyond a limit, it is more likely a wrong zero than a sagged head.
HOT_WITHIN_C = 10


@dataclass(frozen=True)
class Found:
    axis: Axis
    steps: int
    range_steps: tuple[int, int]  # The servo ignores a goal outside it.
    temperature_limit_c: int
    block: bytes  # from TORQUE to TEMPERATURE

    @property
    def trouble(self) -> str | None:
        return trouble(self.axis, self.block, self.temperature_limit_c)


def survey(bus: Bus, axis: Axis) -> Found:
    """Raises BusError unless the servo can be started safely from where it is."""
    block = bus.insist(table.MODEL, table.TEMPERATURE, axis.id)
    who = str(axis).capitalize()
    if block is None:
        raise BusError(f"{who} does not answer. Check its power and cable, its id, and the baud.")
    if (model := table.MODEL.decode(block, 0)) not in table.MODELS:
        raise BusError(f"{who} is of model {model}. Use one of the X series, or an MX (2.0).")
    if table.OPERATING_MODE.decode(block, 0) != table.POSITION_MODE:
        raise BusError(f"{who} is not in position mode. Set Operating Mode 3 in DYNAMIXEL Wizard.")
    steps = table.POSITION.decode(block, 0)
    angle_deg = axis.degrees(steps)
    # With the torque on, a servo counts within one turn, so from -10 it would go the long way.
    wraps = not 0 <= steps < table.STEPS_PER_TURN
    if wraps or abs(angle_deg - axis.joint.clamp(angle_deg)) > MAX_OUTSIDE_DEG:
        raise BusError(
            f"{who} stands at {angle_deg:.0f}° (position {steps}), and its range is "
            f"{axis.joint.min:g}° to {axis.joint.max:g}°. Turn it to the middle by hand, "
            "or mend its zero and direction."
        )
    low, high = (limit.decode(block, 0) for limit in (table.MIN_POSITION, table.MAX_POSITION))
    limit_c = table.TEMPERATURE_LIMIT.decode(block, 0)
    return Found(axis, steps, (low, high), limit_c, block[table.TORQUE.address :])


def trouble(axis: Axis, block: bytes, limit_c: int) -> str | None:
    """A servo that has shut down is not rebooted: a finger may be what overloaded it."""
    start, who = table.TORQUE.address, str(axis).capitalize()
    if bits := table.HARDWARE_ERROR.decode(block, start):
        causes = " and ".join(words for bit, words in table.ERRORS.items() if bits & bit)
        return f"{who} reports {causes or 'an error'}. Remove the cause, and switch it off and on."
    if table.TEMPERATURE.decode(block, start) >= limit_c - HOT_WITHIN_C:
        return (
            f"{who} is over {limit_c - HOT_WITHIN_C - 1} °C, and stops at {limit_c}. Let it cool."
        )
    return None
