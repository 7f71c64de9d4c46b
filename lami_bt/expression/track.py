"""Plays a chain of clips, blending into each from wherever the joints are."""

from collections import deque
from collections.abc import Iterable

from lami_bt.expression.clip import Clip, ease

BLEND_S = 0.25


class ClipPlayer:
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
