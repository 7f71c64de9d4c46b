"""The state of nodes and devices as diagnostics, and which nodes have gone silent."""

import math
import time
from collections.abc import Sequence

from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus

from lami_bt.clock import Clock
from lami_bt.hardware.device import Device, State
from lami_bt.ros import topics
from lami_bt.ros.arms import RosArms
from lami_bt.ros.heartbeat import Heartbeat
from lami_bt.ros.host import Host

CHECK_EVERY_S = 0.06
DIAGNOSE_EVERY_S = 1.0

_LEVELS = {"ok": DiagnosticStatus.OK, "lost": DiagnosticStatus.ERROR}


class Health:
    """The arms and the `required` parts must be there. The others count once they have been."""

    def __init__(
        self,
        host: Host,
        clock: Clock,
        arms: RosArms,
        required: Sequence[Heartbeat],
        optional: Sequence[Heartbeat],
    ) -> None:
        self._host, self._clock, self._arms = host, clock, arms.arms
        self._required, self._optional = required, optional
        self._diagnostics = topics.DIAGNOSTICS.publisher(host.node)
        self.missing: list[str] = []
        self.troubles: dict[str, str] = {}  # of the arms among them, with the fix
        self._check_at = self._diagnose_at = 0.0

    def check(self) -> list[str]:
        now = self._clock.now
        if now < self._check_at:
            return self.missing
        self.troubles = {name: text for name, arm in self._arms.items() if (text := arm.trouble())}
        missing = [*self.troubles]
        missing += [
            heartbeat.part
            for heartbeat in self._required
            if heartbeat.last_at is None or heartbeat.lost
        ]
        missing += [heartbeat.part for heartbeat in self._optional if heartbeat.lost]
        if missing != self.missing or now >= self._diagnose_at:
            self.missing = missing
            self._diagnose()
        self._check_at = now + CHECK_EVERY_S
        return missing

    def _diagnose(self) -> None:
        self._diagnose_at = self._clock.now + DIAGNOSE_EVERY_S
        statuses = {}
        for heartbeat in (
            *self._required,
            *(a.heartbeat for a in self._arms.values()),
            *self._optional,
        ):
            statuses[heartbeat.part] = DiagnosticStatus.OK, "in contact"
            if heartbeat.part in self.missing:
                text = f"silent: the arms hold. {self.troubles.get(heartbeat.part, '')}"
                statuses[heartbeat.part] = DiagnosticStatus.ERROR, text.rstrip(". ")
            elif heartbeat.last_at is None:
                statuses[heartbeat.part] = DiagnosticStatus.WARN, "not started"
        self._diagnostics.publish(diagnostics(self._host, statuses))


def diagnostics(host: Host, statuses: dict[str, tuple[bytes, str]]) -> DiagnosticArray:
    """`statuses` has a level and a message for each part."""
    name = host.node.get_fully_qualified_name()
    array = DiagnosticArray(
        status=[
            DiagnosticStatus(level=level, name=f"{name}: {part}", message=message)
            for part, (level, message) in statuses.items()
        ]
    )
    array.header.stamp = host.node.get_clock().now().to_msg()
    return array


class DeviceReport:
    """A device's state in its node's log and in `diagnostics`."""

    def __init__(self, host: Host, part: str, device: Device) -> None:
        self._host, self._part, self._device = host, part, device
        self._publisher = topics.DIAGNOSTICS.publisher(host.node)
        self._state: State | None = None
        self._due = -math.inf

    def works(self) -> bool:
        """Call it regularly. While it is false the node keeps silent, and so the arms hold."""
        state = self._device.state
        text = state.text or state.level
        if state != self._state and state.level in ("starting", "ok"):
            self._host.log.info(f"The {self._part}: {text}")
        elif state != self._state:
            self._host.log.warning(f"The {self._part}: {text}")
        if state != self._state or time.monotonic() >= self._due:
            self._state, self._due = state, time.monotonic() + DIAGNOSE_EVERY_S
            level = _LEVELS.get(state.level, DiagnosticStatus.WARN)
            self._publisher.publish(diagnostics(self._host, {self._part: (level, text)}))
        return state.works
