"""The clips that the robot has, and how they are described to a model."""

import re
from collections.abc import Iterable

from lami_bt.errors import LamiError
from lami_bt.expression.clip import Clip
from lami_bt.scene.names import resolve

MAX_CHAIN = 6


class Catalogue:
    def __init__(self, clips: Iterable[Clip]) -> None:
        self.clips = {clip.name: clip for clip in sorted(clips, key=lambda clip: clip.name)}

    def clip(self, name: str) -> Clip:
        return self.clips[resolve(name, self.clips, "clip")]

    def chain(self, text: str) -> tuple[str, ...]:
        """The exact names in `"observe, blink"`."""
        names = [name.strip() for name in re.split(r"[,;+]", text) if name.strip()]
        if len(names) > MAX_CHAIN:
            raise LamiError(f"Chain at most {MAX_CHAIN} clips.")
        return tuple(resolve(name, self.clips, "clip", partial=True) for name in names)

    def moving(self, *, neck: bool) -> list[Clip]:
        """The clips that move the neck, or those that move only the other joints."""
        return [c for c in self.clips.values() if c.keyframes and c.moves_neck == neck]

    def describe(self, *, neck: bool) -> str:
        return " ".join(f"{clip.name}: {clip.description}" for clip in self.moving(neck=neck))
