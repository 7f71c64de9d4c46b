"""Makes keyframes that were written for the default head play on another one."""

from collections.abc import Mapping

from lami_bt.expression.head import EARS, LID, NECK, HeadJoint, HeadSettings

Keyframes = tuple[tuple[float, float], ...]  # seconds, degrees

DEFAULT = HeadSettings().joints


def span(name: str, joint: HeadJoint) -> tuple[float, float]:
    """What a keyframe may be. The neck's are offsets from the gaze."""
    centre = joint.rest if name in NECK else 0.0
    return joint.min - centre, joint.max - centre


def fits(name: str, frames: Keyframes, joints: Mapping[str, HeadJoint]) -> bool:
    if name not in joints:
        return False
    low, high = span(name, joints[name])
    return all(low <= angle <= high for _, angle in frames)


def refitted(name: str, frames: Keyframes, joint: HeadJoint) -> Keyframes:
    """The same swings about this joint's rest, made smaller where they would hit a limit."""
    low, high = span(name, joint)
    old = new = 0.0
    if name not in NECK:
        old = DEFAULT[name].rest
        # A rest at a limit leaves no room for a swing to that side.
        new = joint.rest if low < joint.rest < high else joint.clamp(old)
    swings = [angle - old for _, angle in frames]
    up = min(1.0, (high - new) / max(*swings, 1e-9))
    down = min(1.0, (low - new) / min(*swings, -1e-9))
    return tuple(
        (seconds, max(low, min(high, new + swing * (up if swing > 0 else down))))
        for (seconds, _), swing in zip(frames, swings, strict=True)
    )


def stand_ins(lost: Mapping[str, Keyframes], head: HeadSettings) -> dict[str, Keyframes]:
    """For a clip of which nothing else is left. The ears twitch where the lid would blink."""
    if LID not in lost:
        return {}
    twitch = {ear: tuple((s, DEFAULT[ear].rest - a) for s, a in lost[LID]) for ear in EARS}
    return {e: refitted(e, twitch[e], head.joints[e]) for e in EARS if e in head.joints}
