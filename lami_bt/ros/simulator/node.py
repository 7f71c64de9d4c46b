"""The simulator's node. With `play`, it also plays the scenario's script and judges it."""

import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path

from rclpy.serialization import serialize_message
from std_msgs.msg import String

from lami_bt.app.profile import Profile, find_scenario_file
from lami_bt.app.session import build_room
from lami_bt.clock import TICK_S, Clock
from lami_bt.records.recording import RecordFile
from lami_bt.ros import scene_message, topics
from lami_bt.ros.host import Host
from lami_bt.ros.simulator.hardware import Hardware
from lami_bt.ros.simulator.remote import RemoteRobot
from lami_bt.scenario.player import Player
from lami_bt.scenario.scenario import Scenario, load_scenario
from lami_bt.scene.scene import Scene
from lami_bt.stream import Line, Stream

SCENE_EVERY_S = 0.035  # every second step
OUTDATED_S = 0.1  # Joint states count as fresh when they arrive, so older ones are not sent.


class Simulator:
    def __init__(
        self,
        host: Host,
        profile: Profile,
        scenario: Scenario,
        timer: Callable[[], float] = time.monotonic,
    ) -> None:
        self._host, self._timer = host, timer
        self._clock, self._began = Clock(), timer()
        self.stream = Stream(self._clock)
        self.room = build_room(profile, scenario.scene, self._clock, self.stream)
        self.hardware = Hardware(host, profile, self.room.arms, self._now)
        self._robot = RemoteRobot(host, self.room, self._clock, self.stream, self._now)
        self._scene, self._speech = (
            topics.SCENE.publisher(host.node),
            topics.SPEECH.publisher(host.node),
        )
        self._encoded: tuple[Scene, bytes] | None = None
        self._scene_due = 0.0
        self._to_play = scenario if host.parameter("play", False) else None
        self._ends = host.parameter("exit_after_script", False)
        self.player: Player | None = None
        self.stream.subscribe(self._log)

    def step(self) -> None:
        self._now()
        if self._to_play and self._robot.idle and self._speech.get_subscription_count():
            self.player, self._to_play = Player(self._to_play, self._robot), None
        if self.player:
            self.player.step()
            if self.player.done and self._ends:
                self._host.stop()
        self.room.step()
        self.hardware.step()
        if self._timer() - self._began - self._clock.now < OUTDATED_S:
            self.hardware.publish()
        self._publish_scene()
        for said in self.room.senses.heard():
            to = f" -> {said.addressee}" if said.addressee else ""
            self._speech.publish(String(data=f"{said.speaker}{to}: {said.words}"))
            self._robot.was_told()

    def _now(self) -> float:
        self._clock.now = self._timer() - self._began
        return self._clock.now

    def _publish_scene(self) -> None:
        if self._clock.now >= self._scene_due:
            self._scene_due = self._clock.now + SCENE_EVERY_S
            poses = self.room.senses.observe().poses
            if self._encoded is None or self._encoded[0] is not poses:
                self._encoded = poses, serialize_message(scene_message.encode(poses))
            self._scene.publish(self._encoded[1])

    def _log(self, line: Line) -> None:
        if line["type"] == "verdict":
            verdict = "passed" if line["passed"] else "FAILED"
            self._host.log.info(f"Step {line['step']} {verdict}: {ascii(line['reason'])[1:-1]}")


def run(host: Host) -> int:
    profile = host.profile()
    file = find_scenario_file(host.parameter("scenario", "pouring"), profile)
    simulator = Simulator(host, profile, load_scenario(file, profile.kinds))
    with ExitStack() as stack:
        if path := host.parameter("record", ""):
            record = RecordFile(Path(path), host.log.warning)
            simulator.stream.subscribe(stack.enter_context(closing(record)).write)
        host.every(TICK_S, simulator.step)
    return 1 if simulator.player and simulator.player.done and not simulator.player.passed else 0
