"""Tools for speaking, for the face, and for ending a turn."""

from typing import Annotated

from pydantic import StringConstraints

from lami_bt import (
    FACE,
    TURN,
    VOICE,
    Behaviour,
    Express,
    FaceClips,
    HeadClips,
    ListenerName,
    Robot,
    Speak,
    TargetName,
    skill,
)

Sentences = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=1000)]


@skill(uses=VOICE, role="speak")
def speak(robot: Robot, person_name: ListenerName, text: Sentences) -> Behaviour:
    """Say something aloud. Nobody hears any other text.

    Args:
        text: Short, in everyday words.
    """
    return Speak(robot, person_name, text)


@skill(uses=FACE, role="express")
def robot_facial_expression(
    robot: Robot,
    head_motion: HeadClips | None = None,
    ears_lid_motion: FaceClips | None = None,
    gazed_target: TargetName | None = None,
) -> Behaviour:
    """Look and play clips. It goes with the next call. Use it before you speak or act."""
    return Express(robot, head_motion, ears_lid_motion, gazed_target)


@skill(uses=TURN, role="stop")
def stop(robot: Robot, reason: str = "") -> str:
    """End your turn. Make it the last call of every reply that has no query.

    Args:
        reason: Why you helped or stayed out of it.
    """
    return robot.phrases("results.stopped")
