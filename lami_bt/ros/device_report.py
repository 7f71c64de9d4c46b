"""A device's state in its node's log and in `diagnostics`."""

import math
import time

from diagnostic_msgs.msg import DiagnosticStatus

from lami_bt.hardware.device import Device, State
from lami_bt.ros import topics
from lami_bt.ros.health import DIAGNOSE_EVERY_S, diagnostics
from lami_bt.ros.host import Host

_LEVELS = {"ok": DiagnosticStatus.OK, "lost": DiagnosticStatus.ERROR}


class DeviceReport:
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
