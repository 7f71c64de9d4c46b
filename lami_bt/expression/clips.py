"""Clips: keyframes per joint, joined by sine easing, and the catalogue that a model sees."""

import bisect
import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from pydantic import Field

from lami_bt.errors import LamiError, Mistakes
from lami_bt.expression.fitting import DEFAULT, Keyframes, fits, refitted, span, stand_ins
from lami_bt.expression.head import NECK, HeadSettings
from lami_bt.files.document import Document, read_document
from lami_bt.files.models import Format, Section, validate
from lami_bt.scene.names import resolve

MAX_CLIP_S = 30.0

MAX_CHAIN = 6


def ease(progress: float) -> float:
    """From 0 to 1 along half a cosine, so that a joint starts and ends at rest."""
    return (1 - math.cos(math.pi * max(0.0, min(1.0, progress)))) / 2


@dataclass(frozen=True)
class Clip:
    name: str
    description: str
    keyframes: Mapping[str, Keyframes]
    fitted: tuple[str, ...] = ()  # the joints that do not move as its file says

    @property
    def seconds(self) -> float:
        return max((frames[-1][0] for frames in self.keyframes.values()), default=0.0)

    @property
    def moves_neck(self) -> bool:
        return any(joint in self.keyframes for joint in NECK)

    def angle_deg(self, joint: str, seconds: float) -> float:
        frames = self.keyframes[joint]
        index = bisect.bisect(frames, (seconds, math.inf))
        if index in (0, len(frames)):
            return frames[max(index - 1, 0)][1]
        (start, low), (end, high) = frames[index - 1], frames[index]
        return low + (high - low) * ease((seconds - start) / (end - start))


class ClipFile(Section):
    """A clip: keyframes per joint, joined by sine easing."""

    format: Format
    description: str = Field(min_length=1, max_length=300)
    keyframes: dict[str, Keyframes] = Field(min_length=1)


def load_clip(
    path: Path, head: HeadSettings, *, adapt: bool = False, lenient: bool = False
) -> Clip:
    """With `adapt`, the clip was made for the default head, and is fitted to this one.

    With `lenient`, so is any joint of it that suits the default head and not this one.
    """
    document = read_document(path)
    file = validate(document, ClipFile)
    if not path.stem.replace("-", "_").isidentifier():
        raise document.error((), "Name the file with letters, digits and _ only.")
    any_case = {joint.lower(): joint for joint in (*DEFAULT, *head.joints)}
    mistakes, given, foreign = Mistakes(), dict[str, Keyframes](), []
    for name, frames in file.keyframes.items():
        joint = name if name in head.joints else any_case.get(name.lower(), name)
        if given.setdefault(joint, frames) is not frames:
            mistakes.append(document.error(("keyframes", name), f"{joint} is there twice."))
        with mistakes.noted():
            _check_times(document, joint, frames)
        if adapt or (
            lenient and fits(joint, frames, DEFAULT) and not fits(joint, frames, head.joints)
        ):
            foreign.append(joint)
        else:
            with mistakes.noted():
                _check_angles(document, joint, frames, head)
    mistakes.raise_any()
    keyframes = {
        j: refitted(j, frames, head.joints[j]) if j in foreign and j in DEFAULT else frames
        for j, frames in given.items()
        if j in head.joints
    } or stand_ins(given, head)
    fitted = tuple(joint for joint in foreign if keyframes.get(joint) != given[joint])
    return Clip(path.stem, " ".join(file.description.split()), keyframes, fitted)


def _check_times(document: Document, joint: str, frames: Keyframes) -> None:
    if not frames:
        raise document.error(("keyframes", joint), f"{joint} needs a keyframe: [seconds, degrees].")
    for index, (seconds, _) in enumerate(frames):
        place = ("keyframes", joint, index)
        if not 0 <= seconds <= MAX_CLIP_S:
            message = (
                f"{joint}: {seconds:g} is not between 0 and {MAX_CLIP_S:g}. Times are seconds."
            )
            raise document.error(place, message)
        if index and seconds <= frames[index - 1][0]:
            message = f"{joint}: {seconds:g} s follows {frames[index - 1][0]:g} s. Times must rise."
            raise document.error(place, message)


def _check_angles(document: Document, joint: str, frames: Keyframes, head: HeadSettings) -> None:
    if joint not in head.joints:
        message = f'The head has no joint "{joint}". Choose from: {", ".join(head.joints)}.'
        raise document.error(("keyframes", joint), message)
    low, high = span(joint, head.joints[joint])
    for index, (_, angle) in enumerate(frames):
        if not low <= angle <= high:
            message = f"{joint}: {angle:g}° is beyond the joint. Stay from {low:g} to {high:g}."
            raise document.error(("keyframes", joint, index), message)


class Catalogue:
    """The clips that the robot has, and how they are described to a model."""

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
