"""Frames in, scenes out, until the parent has gone or the frames stop."""

from contextlib import closing

from lami_bt.child import Parent
from lami_bt.errors import LamiError
from lami_bt.hardware.camera.bump import BumpGuard
from lami_bt.hardware.camera.messages import OPENING, ArmShapes, Setup
from lami_bt.hardware.camera.source import RecordingOver, Source
from lami_bt.hardware.camera.vision import Vision
from lami_bt.hardware.device import State
from lami_bt.robot.ports import Observation

RETRY_S = 1.0
FIRST_LOOK = 10  # frames. Before that, people and obstacles may not have been found yet.


def watch(parent: Parent, setup: Setup) -> None:
    """Raises when frames stop: only a new process is sure to be rid of a stuck pipeline."""
    vision = Vision(setup)
    parent.send(OPENING)
    if source := _open(parent, setup):
        with closing(source):
            try:
                _stream(parent, source, vision, BumpGuard(setup.table_from_camera, setup.room))
            except RecordingOver as over:
                while _lost(parent, over):
                    pass


def _open(parent: Parent, setup: Setup) -> Source | None:
    while True:
        try:
            return Source(setup.settings)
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
