"""The `Head` port on servos. A thread of its own has the bus, and opens it again when it fails."""

import math
import threading
import time
from collections.abc import Mapping
from contextlib import closing
from typing import TYPE_CHECKING

from lami_bt.clock import TICK_S
from lami_bt.errors import LamiError, require
from lami_bt.expression.head import HeadSettings
from lami_bt.hardware.device import Check, State
from lami_bt.hardware.head import servos as table
from lami_bt.hardware.head.servos import BAUDS, STEP_DEG, Axis, ServoSettings, axes_of

if TYPE_CHECKING:
    from lami_bt.hardware.head.drive import Drive


RETRY_S = 0.5
LONGEST_WAIT_S = 1.5 * TICK_S
CLOSE_S = 6.0

SLOWEST_BAUD = 1_000_000


def require_sdk() -> None:
    require("The head", "head", "dynamixel_sdk", "serial")


class ServoHead:
    """Each `move` sets off a cycle. A loop on a clock of its own would skip and repeat goals."""

    def __init__(self, settings: ServoSettings, head: HeadSettings) -> None:
        require_sdk()
        self._settings, self._axes = settings, axes_of(settings, head)
        self._rest_deg = {axis.name: axis.joint.rest for axis in self._axes}
        self._goals_deg = self._angles_deg = self._rest_deg
        self.state = State("starting")
        self._moved, self._closing = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._run, name="servos", daemon=True)
        self._thread.start()

    @property
    def angles_rad(self) -> dict[str, float]:
        """As last read."""
        return {name: math.radians(angle) for name, angle in self._angles_deg.items()}

    def move(self, angles_rad: Mapping[str, float]) -> None:
        given = {name: math.degrees(a) for name, a in angles_rad.items() if math.isfinite(a)}
        self._goals_deg = self._goals_deg | given
        self._moved.set()

    def close(self) -> None:
        """The head goes to rest first."""
        self._closing.set()
        self._thread.join(CLOSE_S)

    def _run(self) -> None:
        from lami_bt.hardware.head.bus import Bus
        from lami_bt.hardware.head.drive import Drive

        while not self._closing.is_set():
            try:
                with closing(Bus(self._settings.port, self._settings.baud)) as bus:
                    drive = Drive(bus, self._axes)
                    self._follow(drive)
                    self._park(drive)
            except Exception as error:  # Whatever it is, this thread must not end in silence.
                text = str(error) if isinstance(error, LamiError) else repr(error)
                self.state = State("lost", text[:1].upper() + text[1:])
                self._closing.wait(RETRY_S)

    def _follow(self, drive: "Drive") -> None:
        while not self._closing.is_set():
            self._moved.clear()
            drive.cycle(self._goals_deg, time.monotonic())
            self._angles_deg = dict(drive.angles_deg)
            self.state = State("warning" if drive.warning else "ok", drive.warning)
            self._moved.wait(LONGEST_WAIT_S)

    def _park(self, drive: "Drive") -> None:
        until = time.monotonic() + drive.glide(self._rest_deg, time.monotonic()) + 5 * TICK_S
        while (now := time.monotonic()) < until:
            drive.cycle(self._rest_deg, now)
            time.sleep(max(now + TICK_S - time.monotonic(), 0.0))
        drive.let_go(release=self._settings.release)


def check(settings: ServoSettings, head: HeadSettings) -> list[Check]:
    """`lami check` for the head. It only reads, so nothing moves.

    One line per servo. Raises LamiError if the port does not open.
    """
    require_sdk()
    from lami_bt.hardware.head.bus import Bus, BusError
    from lami_bt.hardware.head.drive import survey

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
