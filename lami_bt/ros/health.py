"""Holds the arms while another node is silent, and says what is wrong."""

from collections import deque

from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus
from py_trees.common import Status

from lami_bt.behaviours.speak import Speak
from lami_bt.clock import Clock
from lami_bt.robot.robot import Robot
from lami_bt.ros import topics
from lami_bt.ros.arms import RosArms
from lami_bt.ros.face import RosHead, RosVoice
from lami_bt.ros.host import Host
from lami_bt.ros.senses import RosSenses
from lami_bt.scene.scene import ALL

CHECK_EVERY_S = 0.06
TELL_AFTER_S = 0.7  # a hiccup is not worth a sentence
DIAGNOSE_EVERY_S = 1.0


class Health:
    """The scene and the arms must be there. The head and the voice count once they have been."""

    def __init__(
        self,
        host: Host,
        clock: Clock,
        senses: RosSenses,
        arms: RosArms,
        head: RosHead,
        voice: RosVoice,
    ) -> None:
        self._host, self._clock, self._arms = host, clock, arms.arms
        self._scene, self._optional = senses.pulse, (head.pulse, voice.pulse)
        self._diagnostics = topics.DIAGNOSTICS.publisher(host.node)
        self.missing: list[str] = []
        self._told: list[str] = []
        self._speeches: deque[Speak] = deque()
        self._changed_at = self._check_at = self._diagnose_at = 0.0

    def check(self) -> None:
        now = self._clock.now
        if now < self._check_at:
            return
        missing = [name for name, arm in self._arms.items() if not arm.connected]
        missing += ["scene"] if self._scene.last_at is None or self._scene.lost else []
        missing += [pulse.part for pulse in self._optional if pulse.lost]
        if missing != self.missing:
            self.missing, self._changed_at, self._diagnose_at = missing, now, now
        if now >= self._diagnose_at:
            self._diagnose()
        self._check_at = now + CHECK_EVERY_S

    def step(self, robot: Robot) -> None:
        """Once before each tick."""
        self.check()
        robot.arms.silent = [name for name in self.missing if name in self._arms]
        robot.arms.unwell = bool(self.missing)
        if self.missing != self._told and self._clock.now - self._changed_at >= TELL_AFTER_S:
            self._told = self.missing
            self.tell(robot, self._in_words(robot), error=bool(self.missing))
        if self._speeches:
            self._speeches[0].tick_once()
            if self._speeches[0].status is not Status.RUNNING:
                self._speeches.popleft()

    def tell(self, robot: Robot, text: str, *, error: bool) -> None:
        robot.stream.emit("notice", text=text, error=error)
        while len(self._speeches) > 1:  # Only the latest news is worth waiting for.
            self._speeches.pop()
        self._speeches.append(Speak(robot, ALL, text))

    def _in_words(self, robot: Robot) -> str:
        phrases = robot.phrases
        if not self.missing:
            return phrases("contact.back")
        parts = [
            phrases("contact.arm", arm=name) if name in self._arms else phrases(f"contact.{name}")
            for name in self.missing
        ]
        return phrases("contact.lost", parts=phrases.join(parts))

    def _diagnose(self) -> None:
        self._diagnose_at = self._clock.now + DIAGNOSE_EVERY_S
        node, statuses = self._host.node, []
        for pulse in (self._scene, *(arm.pulse for arm in self._arms.values()), *self._optional):
            level, message = DiagnosticStatus.OK, "in contact"
            if pulse.part in self.missing:
                level, message = DiagnosticStatus.ERROR, "silent: the arms hold"
            elif pulse.last_at is None:
                level, message = DiagnosticStatus.WARN, "not started"
            name = f"{node.get_fully_qualified_name()}: {pulse.part}"
            statuses.append(DiagnosticStatus(level=level, name=name, message=message))
        array = DiagnosticArray(status=statuses)
        array.header.stamp = node.get_clock().now().to_msg()
        self._diagnostics.publish(array)
