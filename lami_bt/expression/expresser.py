"""The one writer of the head. It turns the neck to the gaze, and plays clips on top of that."""

import math
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from lami_bt.clock import Clock
from lami_bt.expression.clips import Catalogue, Clip, ease
from lami_bt.expression.head import NECK, PAN, TILT, HeadSettings
from lami_bt.scene.kinds import Vec3
from lami_bt.scene.scene import Scene
from lami_bt.stream import Stream

BLEND_S = 0.25

GAZE_LAG_S = 0.07  # of each of two filters in a row, which make the neck start and stop softly
ARRIVED_DEG = 3.0
MAX_GESTURE_WAIT_S = 1.2  # a moving target is never quite reached
MIN_EXPRESSION_S = 0.6


class ClipPlayer:
    """Plays a chain of clips, blending into each from wherever the joints are."""

    def __init__(self, clips: Iterable[Clip] = ()) -> None:
        self._clips = deque(clips)
        self._seconds = 0.0
        self._gaps_deg: dict[str, float] | None = None

    @property
    def finished(self) -> bool:
        return not self._clips

    def advance(self, seconds: float, pose_deg: dict[str, float]) -> Iterable[str]:
        """Write the joints that the playing clip moves into `pose_deg`, and name them."""
        if not self._clips:
            return ()
        clip = self._clips[0]
        if self._gaps_deg is None:
            self._gaps_deg = {j: pose_deg[j] - clip.angle_deg(j, 0.0) for j in clip.keyframes}
        self._seconds += seconds
        remaining = 1 - ease(self._seconds / BLEND_S)
        for joint, gap in self._gaps_deg.items():
            pose_deg[joint] = clip.angle_deg(joint, self._seconds) + gap * remaining
        if self._seconds >= max(clip.seconds, BLEND_S):
            self._clips.popleft()
            self._seconds, self._gaps_deg = 0.0, None
        return clip.keyframes


@dataclass(frozen=True)
class Expression:
    """Two chains of clips that play side by side. Without `gaze`, the neck stays where it is."""

    head: tuple[str, ...] = ()
    face: tuple[str, ...] = ()
    gaze: str | None = None
    source: Literal["rule", "planner"] = "rule"

    def __post_init__(self) -> None:
        if isinstance(self.head, str) or isinstance(self.face, str):
            raise TypeError('head and face are tuples of clips, such as face=("observe",).')


def bearing_deg(eye: Vec3, target: Vec3) -> dict[str, float]:
    x, y, z = (there - here for there, here in zip(target, eye, strict=True))
    return {
        PAN: math.degrees(math.atan2(y, x)),
        TILT: math.degrees(math.atan2(z, math.hypot(x, y))),
    }


class Expresser:
    def __init__(
        self, head: HeadSettings, catalogue: Catalogue, clock: Clock, stream: Stream
    ) -> None:
        self.head, self.catalogue = head, catalogue
        self.current: Expression | None = None
        self.angles_deg = {name: joint.rest for name, joint in head.joints.items()}
        self._clock, self._stream = clock, stream
        self._stepped_at = self._shown_at = clock.now
        neck = {name: angle for name, angle in self.angles_deg.items() if name in NECK}
        self._aim, self._leading, self._gaze = dict(neck), dict(neck), dict(neck)
        self._pose = self.angles_deg | dict.fromkeys(neck, 0.0)  # the neck's are offsets
        self._gesture, self._face = ClipPlayer(), ClipPlayer()
        self._gesturing = False

    @property
    def finished(self) -> bool:
        """The clips have played. The gaze goes on following its target."""
        played = self._gesture.finished and self._face.finished
        return played and self._clock.now - self._shown_at >= MIN_EXPRESSION_S

    def show(self, expression: Expression) -> None:
        """Replace whatever is playing."""
        self.current, self._shown_at = expression, self._clock.now
        self._gesture = ClipPlayer(map(self.catalogue.clip, expression.head))
        self._face = ClipPlayer(map(self.catalogue.clip, expression.face))
        self._gesturing = False
        clips = [*expression.head, *expression.face]
        self._stream.emit("expression", source=expression.source, clips=clips, gaze=expression.gaze)

    def step(self, scene: Scene) -> dict[str, float]:
        """The next angles, in radians, within the joints' limits and speeds."""
        seconds, self._stepped_at = self._clock.now - self._stepped_at, self._clock.now
        closing = 1 - math.exp(-seconds / GAZE_LAG_S)
        self._turn_neck(scene, seconds, closing)
        arrived = all(abs(self._aim[j] - self._gaze[j]) <= ARRIVED_DEG for j in self._aim)
        self._gesturing |= arrived or self._clock.now - self._shown_at >= MAX_GESTURE_WAIT_S
        moved = set(self._face.advance(seconds, self._pose))
        if self._gesturing:
            moved.update(self._gesture.advance(seconds, self._pose))
        for name, joint in self.head.joints.items():
            if name in NECK and name not in moved:
                self._pose[name] *= 1 - closing
            wanted = joint.clamp(self._pose[name] + self._gaze.get(name, 0.0))
            self.angles_deg[name] += _at_most(wanted - self.angles_deg[name], joint.speed * seconds)
        return {name: math.radians(angle) for name, angle in self.angles_deg.items()}

    def _turn_neck(self, scene: Scene, seconds: float, closing: float) -> None:
        target = scene.locate(self.current.gaze) if self.current and self.current.gaze else None
        bearing = bearing_deg(scene.robot_head, target) if target else self._aim
        for name in self._aim:
            joint = self.head.joints[name]
            self._aim[name] = joint.clamp(bearing[name])
            step = (self._aim[name] - self._leading[name]) * closing
            self._leading[name] += _at_most(step, joint.speed * seconds)
            self._gaze[name] += (self._leading[name] - self._gaze[name]) * closing


def _at_most(change: float, limit: float) -> float:
    return max(-limit, min(limit, change))
