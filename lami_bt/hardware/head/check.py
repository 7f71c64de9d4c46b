"""`lami check` for the head. It only reads, so nothing moves."""

from contextlib import closing

from lami_bt.expression.head import HeadSettings
from lami_bt.hardware.device import Check
from lami_bt.hardware.head import control_table as table
from lami_bt.hardware.head.axes import STEP_DEG, Axis, axes_of
from lami_bt.hardware.head.device import require_sdk
from lami_bt.hardware.head.settings import BAUDS, ServoSettings

SLOWEST_BAUD = 1_000_000


def check(settings: ServoSettings, head: HeadSettings) -> list[Check]:
    """One line per servo. Raises LamiError if the port does not open."""
    require_sdk()
    from lami_bt.hardware.head.bus import Bus, BusError
    from lami_bt.hardware.head.survey import survey

    axes, checks = axes_of(settings, head), []
    with closing(Bus(settings.port, settings.baud)) as bus:
        for axis in axes:
            try:
                found = survey(bus, axis)
            except BusError as error:
                checks.append(Check("failed", str(error)))
                continue
            degrees_c = table.TEMPERATURE.decode(found.block, table.TORQUE.address)
            place = f"{axis.degrees(found.steps):.0f}° (its own {found.steps * STEP_DEG:.1f}°)"
            fine = f"{str(axis).capitalize()} stands at {place}, and has {degrees_c} °C."
            checks.append(Check("warning" if found.trouble else "ok", found.trouble or fine))
    if all("does not answer" in line.text for line in checks):
        return [Check("failed", _nobody_answers(settings, axes))]
    if settings.baud < SLOWEST_BAUD:
        fix = f"Set the servos and devices.head.baud to {SLOWEST_BAUD}."
        checks.append(Check("warning", f"At {settings.baud} baud the head will jerk. {fix}"))
    return checks


def _nobody_answers(settings: ServoSettings, axes: list[Axis]) -> str:
    """A new servo has the id 1, and talks at 57600 baud."""
    from lami_bt.hardware.head.bus import Bus

    for baud in BAUDS:
        with closing(Bus(settings.port, baud)) as bus:
            for id_ in {1, axes[0].id}:
                if bus.insist(table.MODEL, table.MODEL, id_, tries=2):
                    return (
                        f"None of the profile's servos answers, but servo {id_} does at {baud} "
                        "baud. Make the ids and the baud agree, here or in DYNAMIXEL Wizard."
                    )
    return f"No servo answers on {settings.port}. Switch their power on, and check the cable."
