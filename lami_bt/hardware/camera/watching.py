"""Frames in, scenes out, until the parent has gone or the frames stop."""

import math
from contextlib import closing
from dataclasses import replace
from typing import TYPE_CHECKING, Protocol

from lami_bt.child import Parent
from lami_bt.errors import LamiError
from lami_bt.hardware.camera import table_tags
from lami_bt.hardware.camera.capture import Capture
from lami_bt.hardware.camera.device import OPENING, ArmShapes, RecordingOver, Setup
from lami_bt.hardware.camera.webcam import Webcam
from lami_bt.hardware.device import State
from lami_bt.hardware.frame import Frame
from lami_bt.hardware.objects.monocular import MonocularTracker
from lami_bt.hardware.objects.tags import find_aligned_tags, find_tags
from lami_bt.hardware.objects.view import table_error
from lami_bt.hardware.people.tracker import PeopleTracker
from lami_bt.robot.ports import Observation
from lami_bt.scene.objects import Object
from lami_bt.scene.scene import Scene

if TYPE_CHECKING:
    from lami_bt.hardware.objects.tracker import ObjectTracker

MAX_ERROR_M = 0.04  # Depth alone may err by 2%.
LOOK_EVERY, DOUBTS = 5, 3  # frames
NO_TABLE = "The camera does not see the table. Clear its view, or run lami calibrate."
MOVED = "The camera or the table has moved. Run lami calibrate, and start again."

RETRY_S = 1.0
FIRST_LOOK = 10  # frames. Before that, people and obstacles may not have been found yet.


class Source(Protocol):
    def next(self) -> Frame: ...

    def close(self) -> None: ...


def _source(setup: Setup) -> Source:
    if setup.lens:
        return Webcam(Capture(setup.settings), setup.lens)
    from lami_bt.hardware.camera import source  # Only a RealSense has its library.

    return source.Source(setup.settings)


def _object_tracker(setup: Setup) -> "MonocularTracker | ObjectTracker":
    if setup.lens:
        return MonocularTracker(setup.objects, setup.room, setup.table_from_camera)
    from lami_bt.hardware.objects.tracker import ObjectTracker  # It needs Open3D.

    return ObjectTracker(setup.objects, setup.room, setup.table_from_camera)


def misplaced(frame: Frame, setup: Setup) -> str | None:
    if not frame.has_depth:
        return table_tags.misplaced(frame, setup.table_from_camera, setup.table_tags)
    error_m = table_error(frame, setup.table_from_camera, setup.room)
    return NO_TABLE if math.isinf(error_m) else MOVED if error_m > MAX_ERROR_M else None


class BumpGuard:
    """Notices a camera that has been bumped or covered: the table is not where it should be."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._frames = self._doubts = 0
        self.state = State("starting")

    def trusts(self, frame: Frame) -> bool:
        if self._doubts or self._frames % LOOK_EVERY == 0:
            cause = misplaced(frame, self._setup)
            self._doubts = self._doubts + 1 if cause else 0
            if not cause or self._doubts >= DOUBTS:
                self.state = State("lost", cause) if cause else State("ok")
        self._frames += 1
        return not self._doubts


class Vision:
    """One frame to one scene: tags first, then people, then whatever else is on the table."""

    def __init__(self, setup: Setup) -> None:
        self._room, pose = setup.room, setup.table_from_camera
        self._objects = _object_tracker(setup)
        self._lifted: list[Object] = []
        self._seated = {name: seat.person(name) for name, seat in setup.seats.items()}
        people = setup.settings.people
        self._people = (
            PeopleTracker(people, setup.seats, setup.room, pose, setup.folder) if people else None
        )

    def see(self, frame: Frame, arms: ArmShapes) -> Scene:
        tags = find_tags(frame) if frame.has_depth else find_aligned_tags(frame)
        if self._people:
            persons, bodies = self._people.see(frame, tags, self._lifted), self._people.bodies()
        else:
            persons = self._seated
            bodies = [(p.start, p.end, p.radius) for one in persons.values() for p in one.body]
        objects = self._objects.see(frame, tags, [*bodies, *arms.capsules], arms.gripped)
        scene = replace(self._room, objects=objects, persons=persons)
        if not frame.has_depth:
            loose = (thing for name, thing in objects.items() if name not in arms.gripped)
            self._lifted = [thing for thing in loose if not scene.support_of(thing)]
        return scene


def watch(parent: Parent, setup: Setup) -> None:
    """Raises when frames stop: only a new process is sure to be rid of a stuck pipeline."""
    vision = Vision(setup)
    parent.send(OPENING)
    if source := _open(parent, setup):
        with closing(source):
            try:
                _stream(parent, source, vision, BumpGuard(setup))
            except RecordingOver as over:
                while _lost(parent, over):
                    pass


def _open(parent: Parent, setup: Setup) -> Source | None:
    while True:
        try:
            return _source(setup)
        except LamiError as error:
            if not _lost(parent, error):
                return None


def _lost(parent: Parent, error: LamiError) -> bool:
    """Says so and pauses. False once the parent has gone."""
    parent.send(State("lost", str(error)))
    return not parent.gone.wait(RETRY_S)


def _stream(parent: Parent, source: Source, vision: Vision, guard: BumpGuard) -> None:
    arms, seen = [ArmShapes()], 0
    while not parent.gone.is_set():
        frame = source.next()
        arms += parent.take()
        while len(arms) > 1 and arms[1].since <= frame.stamp:  # where they were in this frame
            del arms[0]
        if guard.trusts(frame):
            scene, seen = vision.see(frame, arms[0]), seen + 1
            if seen >= FIRST_LOOK:
                parent.send(Observation(scene, frame.stamp))
        parent.send(OPENING if seen < FIRST_LOOK and guard.state.works else guard.state)
