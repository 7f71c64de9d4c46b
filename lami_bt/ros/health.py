"""Finds the nodes that have gone silent, and publishes that as diagnostics."""

from collections.abc import Sequence

from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus

from lami_bt.clock import Clock
from lami_bt.ros import topics
from lami_bt.ros.arms import RosArms
from lami_bt.ros.host import Host
from lami_bt.ros.pulse import Heartbeat

CHECK_EVERY_S = 0.06
DIAGNOSE_EVERY_S = 1.0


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
        self._check_at = self._diagnose_at = 0.0

    def check(self) -> list[str]:
        now = self._clock.now
        if now < self._check_at:
            return self.missing
        missing = [name for name, arm in self._arms.items() if not arm.connected]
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
                statuses[heartbeat.part] = DiagnosticStatus.ERROR, "silent: the arms hold"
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
