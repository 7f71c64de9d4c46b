"""One robot in one simulated room, with its tree."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import datetime, timezone
from typing import Any

from py_trees.common import Status
from py_trees.trees import BehaviourTree

from lami_bt.app.profile import Profile
from lami_bt.app.reporting import SceneReporter, TreeReporter
from lami_bt.behaviours.turn.calls import Calls
from lami_bt.clock import Clock
from lami_bt.expression.expresser import Expresser
from lami_bt.motion.worker import MotionService
from lami_bt.planning.approvals import Approvals
from lami_bt.planning.guard import Guard
from lami_bt.planning.mind import Mind
from lami_bt.planning.protocol import Planner
from lami_bt.robot.arm_control import ArmControl
from lami_bt.robot.robot import Robot
from lami_bt.scene.scene import Scene
from lami_bt.sim.room import Room
from lami_bt.stream import Reader, Stream
from lami_bt.version import VERSION

RECORD_FORMAT = 1


class _Tree(BehaviourTree):
    def tick(self, *arguments: Any, **options: Any) -> None:
        """The stock tick walks every node for its visitors, even if it has none."""
        if self.visitors or self.post_tick_handlers or arguments or options:
            super().tick(*arguments, **options)
            return
        for handler in self.pre_tick_handlers:
            handler(self)
        self.root.tick_once()
        self.count += 1


class Session:
    """Owns the planner, and closes it. The motion service is only borrowed."""

    def __init__(
        self,
        profile: Profile,
        scene: Scene,
        planner: Planner,
        motion: MotionService,
        *,
        name: str | None = None,
        readers: Iterable[Reader] = (),
    ) -> None:
        settings, body = profile.settings, profile.settings.robot
        seed = settings.planner.seed or 0
        self.clock = clock = Clock()
        self.stream = stream = Stream(clock)
        scene = replace(scene, table_size=body.table.size, robot_head=body.column.head_at)
        self.room = room = Room(scene, profile.kinematics, clock, stream, seed)
        expresser = Expresser(body.head, profile.catalogue, clock, stream)
        arms = ArmControl(
            room.arms, profile.kinematics, motion, settings.safety, clock, stream, seed
        )
        self.robot = robot = Robot(
            clock, stream, profile.phrases, room.senses, room.voice, room.head, expresser, arms
        )
        self.mind = Mind(
            planner,
            profile.toolbox,
            Guard(robot) if settings.planner.guarded else None,
            Approvals(stream, required=settings.planner.approve),
            briefed=settings.planner.briefed and planner.name == "llm",
            max_requests=settings.planner.max_requests,
            patience_s=settings.planner.patience_s,
        )
        self.tree = _Tree(profile.create_root(robot))
        self.tree.setup(mind=self.mind)
        for node in self.tree.root.iterate():
            if isinstance(node, Calls):
                self.tree.add_pre_tick_handler(node.graft)
        self._scene_reporter = SceneReporter(robot)
        self._tree_reporter = TreeReporter(self.tree, stream)
        for reader in readers:
            stream.subscribe(reader)
        stream.emit(
            "start",
            format=RECORD_FORMAT,
            version=VERSION,
            utc=datetime.now(timezone.utc).isoformat(timespec="seconds"),
            planner=planner.name,
            model=planner.model,
            guidance=settings.planner.guidance,
            guard=settings.planner.guarded,
            seed=settings.planner.seed,
            scenario=name,
        )

    @property
    def idle(self) -> bool:
        """No turn is running or waiting, the voice is silent and the arms are at rest."""
        robot = self.robot
        waiting = any(event.kind == "says" for event in robot.inbox)
        busy = robot.cues.in_turn or waiting or robot.voice.is_speaking()
        return not busy and robot.arms.at_rest

    @property
    def waits_for_people(self) -> bool:
        """Nothing more will happen by itself: the robot is idle, or halted and standing still."""
        robot = self.robot
        occupied = self.mind.asking or robot.voice.is_speaking() or not robot.arms.at_rest
        return self.room.settled and (self.idle or (robot.arms.halted and not occupied))

    def tick(self, instead_of_tree: Callable[[], None] | None = None) -> None:
        self.room.step()
        (instead_of_tree or self.tree.tick)()
        self.robot.actuate()
        self._tree_reporter.report()
        self._scene_reporter.report(at_rest=self.idle and self.room.settled)
        self.clock.advance()

    def close(self) -> None:
        """Open calls get their results. `shutdown` alone would not stop a running leaf."""
        unfinished = not self.idle
        self.robot.interrupt(self.robot.phrases("notices.run_ended"))
        self.tree.root.stop(Status.INVALID)
        self.robot.arms.lines.ends()
        if unfinished:
            self._scene_reporter.write()
        self.tree.shutdown()
        self.mind.planner.close()
