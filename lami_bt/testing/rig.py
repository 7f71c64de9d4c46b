"""A whole simulated robot whose clock a test steps by hand."""

import math
import time
from collections.abc import Callable
from contextlib import ExitStack
from copy import deepcopy
from pathlib import Path
from typing import Any

from py_trees.behaviour import Behaviour
from py_trees.common import Status

from lami_bt.app.controller import brief_for
from lami_bt.app.planners import planner_source
from lami_bt.app.profile import Profile, find_scenario_file
from lami_bt.app.session import Session
from lami_bt.behaviours.sense import Sense
from lami_bt.clock import TICK_S
from lami_bt.expression.expresser import bearing_deg
from lami_bt.motion.worker import InlineMotion
from lami_bt.planning.conversation import Call
from lami_bt.planning.kind import PlannerKind
from lami_bt.planning.own.planner import FunctionPlanner
from lami_bt.planning.own.request import PlannerRequest, held_still, in_full
from lami_bt.planning.protocol import Planner, Request
from lami_bt.planning.registry import find_planner
from lami_bt.robot.outcome import Outcome
from lami_bt.robot.robot import Robot
from lami_bt.scenario.scenario import load_scenario
from lami_bt.scene.events import Cue
from lami_bt.scene.objects import Object
from lami_bt.scene.persons import Person
from lami_bt.scene.scene import ROBOT, Scene
from lami_bt.sim.gestures import GESTURE_S
from lami_bt.sim.lines import parse_line
from lami_bt.stream import Line
from lami_bt.testing.scripted_planner import ScriptedPlanner, ScriptedReply


def default_scene() -> Scene:
    """Daniel can reach the salt and the glass, but not the cola. Felix only the glass."""
    return Scene.of(
        Person("Felix", (0.0, -0.8)),
        Person("Daniel", (0.65, 0.15)),
        Object.of_kind("the_cola_bottle", "bottle", (-0.2, 0.35), contains="cola"),
        Object.of_kind("the_salt_shaker", "shaker", (0.15, 0.25)),
        Object.of_kind("the_glass", "glass", (0.15, -0.25)),
    )


class HeadProbe:
    def __init__(self, robot: Robot) -> None:
        self._robot = robot

    @property
    def angles_deg(self) -> dict[str, float]:
        return dict(self._robot.expresser.angles_deg)

    def looks_at(self, name: str, within_deg: float = 12.0) -> bool:
        scene = self._robot.scene
        target = scene.locate(name)
        if target is None:
            return False
        wanted, angles = bearing_deg(scene.robot_head, target), self.angles_deg
        return all(abs(angles[j] - wanted[j]) <= within_deg for j in wanted if j in angles)


class _Listener(ScriptedPlanner):
    def ask(self, request: Request) -> ScriptedReply:
        return super().ask(held_still(request))


class Rig:
    """`robot` is for the code under test, `room` moves the people, and `lines` is the record.

    `scene` is a Scene or a scenario, by its path or name. `planner` is a name such as "rules",
    or a function under `@planner`, which then runs in a thread of the test. Without one, whatever
    the profile says, `script` holds the planner's replies.
    """

    def __init__(
        self,
        scene: Scene | Path | str | None = None,
        planner: Planner | PlannerKind | str | None = None,
        profile: Profile | Path | str | None = None,
        **planner_settings: Any,
    ) -> None:
        if isinstance(planner, str):
            planner_settings["name"] = planner
        if not isinstance(profile, Profile):
            profile = Profile(None if profile is None else Path(profile), **planner_settings)
        if isinstance(scene, Path | str):
            scene = load_scenario(find_scenario_file(str(scene), profile), profile.kinds).scene
        self._started = ExitStack()
        if isinstance(planner, str):
            planner = find_planner(planner, profile.planners)
        if isinstance(planner, PlannerKind):
            profile = profile.with_planner(planner)
            planner = self._started.enter_context(planner_source(profile))()
        self._profile = profile
        self.lines: list[Line] = []
        self.script = ScriptedPlanner()
        self.session = Session(
            profile,
            scene or default_scene(),
            planner or self.script,
            InlineMotion(profile.settings.robot),
            readers=[self.lines.append],
        )
        self.robot, self.room = self.session.robot, self.session.room
        self.head = HeadProbe(self.robot)
        self._sense = next(n for n in self.session.tree.root.iterate() if isinstance(n, Sense))
        self._set_up: list[Behaviour] = []
        self.session.tick(self._sense.tick_once)

    def __enter__(self) -> "Rig":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with self._started:
            self.session.close()

    def hears(self, line: str) -> None:
        """Such as `Felix -> Daniel: Pass the salt.` The next tick takes it in."""
        utterance = parse_line(line, self.room.scene)
        self.room.says(utterance.speaker, utterance.addressee, utterance.words)

    def sees(self, cue: Cue, person: str, *target: Any, seconds: float = GESTURE_S) -> None:
        """Such as `sees("points", "Felix", "the_glass")`. The next ticks act it out."""
        self.room.act(cue, person, *target, seconds)

    def tick(self, leaf: Behaviour | None = None, *, seconds: float = TICK_S) -> Status:
        """Tick the whole tree, or only Sense and this leaf. A leaf that succeeds ends it early."""
        for _ in range(max(1, round(seconds / TICK_S))):
            self._tick(leaf)
            if leaf and leaf.status is Status.SUCCESS:
                break
        return (leaf or self.session.tree.root).status

    def tick_until(
        self, holds: Callable[[], object], leaf: Behaviour | None = None, *, seconds: float = 120
    ) -> None:
        """Raises AssertionError if it has not come to hold after so many simulated seconds."""
        for _ in range(math.ceil(seconds / TICK_S)):
            self._tick(leaf)
            if holds():
                return
        raise AssertionError(f"It did not come to hold within {seconds:g} s.")

    def finish(self, leaf: Behaviour) -> Status:
        """Tick a leaf until it succeeds or fails, and then until the arms are back at rest."""
        self.tick_until(lambda: leaf.status is not Status.RUNNING, leaf)
        robot = self.robot
        if robot.arms.progress and not robot.arms.taken:
            branch = self.session.arms_branch
            self.tick_until(lambda: robot.arms.at_rest and not robot.remarks, branch)
        return leaf.status

    def settle(self) -> None:
        """Tick the whole tree until the robot and the people have finished, or it is halted."""
        self.tick_until(lambda: self.session.waits_for_people)
        self.tick()

    def call(self, skill: str, /, **arguments: Any) -> Outcome:
        """Run one skill through the tree, as if somebody had asked the robot for it."""
        self.script.reply(Call(skill, arguments))
        self.room.says(next(iter(self.room.scene.persons)), ROBOT, "If you would.")
        self.settle()
        return next(iter(self.session.context.conversation.current.exchanges[0].results.values()))

    def next_request(self, *calls: Call) -> PlannerRequest:
        """Tick until a planner is asked, and give what its function would get, to call it with.

        With `calls`, those are the first reply, and the request is the one with their results.
        """
        context, listener = self.session.context, _Listener(*[calls] * bool(calls))
        before = context.planner, context.brief
        context.planner, context.brief = listener, brief_for(self._profile, self.robot)
        try:
            self.tick_until(lambda: len(listener.requests) > bool(calls))
            self.tick_until(lambda: not self.robot.cues.in_turn)
        finally:
            context.planner, context.brief = before
        return deepcopy(in_full(listener.requests[-1], self._profile))

    def recorded(self, type_: str, /, **fields: Any) -> list[Line]:
        """The lines of this type that have these values."""
        wanted = {"type": type_, **fields}.items()
        return [line for line in self.lines if all(line.get(k) == v for k, v in wanted)]

    def _tick(self, leaf: Behaviour | None) -> None:
        planner = self.session.context.planner
        if self.session.context.asking and (planner.model or isinstance(planner, FunctionPlanner)):
            time.sleep(TICK_S)  # As with --fast: a server answers in real time.
        if leaf is None:
            self.session.tick()
            return
        if leaf not in self._set_up:
            self._set_up.append(leaf)
            for node in leaf.iterate():
                node.setup(context=self.session.context)

        def sense_and_leaf() -> None:
            self._sense.tick_once()
            leaf.tick_once()

        self.session.tick(sense_and_leaf)
