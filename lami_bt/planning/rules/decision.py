"""What the policy makes of one wish, and the tool calls that carry it out."""

from collections.abc import Sequence
from dataclasses import dataclass

from lami_bt.planning.conversation import Call
from lami_bt.planning.protocol import Request

HAND_OVER = "hand_object_over_to_person"
SET_DOWN = "move_object_to_person"
PUT = "put_object_on_object"
POUR = "pour_into"
MOVE_AWAY = "move_object_away_from_person"
POINT = "point_at"
SPEAK = "speak"
EXPRESS = "robot_facial_expression"
STOP = "stop"

ARM_TOOLS = {
    HAND_OVER: ("object_name", "person_name"),
    SET_DOWN: ("object_name", "person_name"),
    PUT: ("object_name", "target_name"),
    POUR: ("source_container_name", "target_container_name"),
    MOVE_AWAY: ("object_name", "person_name"),
    POINT: ("target_name",),
}

Face = tuple[str | None, str]  # a clip for the head, and one for the ears and lid
AGREEING: Face = ("nod", "confirm")
DECLINING: Face = ("shake_head", "deny")
ASKING: Face = ("thinking", "listen_to_person")
TELLING: Face = (None, "observe")
WORKING: Face = (None, "focus")


@dataclass(frozen=True)
class Decision:
    """With neither speech nor actions, the robot stays out of it."""

    reason: str
    speech: str = ""
    to: str = ""
    face: Face = TELLING
    actions: tuple[Call, ...] = ()


def arm_call(tool: str, *names: str) -> Call:
    return Call(tool, dict(zip(ARM_TOOLS[tool], names, strict=True)))


def offered_tools(request: Request) -> frozenset[str]:
    return frozenset(tool["function"]["name"] for tool in request.tools)


def as_calls(decisions: Sequence[Decision], tools: frozenset[str]) -> tuple[list[Call], str]:
    """Each decision is explained, then carried out. The text is the summary that `stop` carries."""
    calls: list[Call] = []
    for decision in decisions:
        if decision.speech:
            calls.append(_expression(decision.face, decision.to))
            calls.append(Call(SPEAK, {"person_name": decision.to, "text": decision.speech}))
        for action in decision.actions:
            calls += [_expression(WORKING, action.arguments[ARM_TOOLS[action.name][0]]), action]
    summary = " ".join(dict.fromkeys(decision.reason for decision in decisions))
    calls.append(Call(STOP, {"reason": summary}))
    return [call for call in calls if call.name in tools], summary


def _expression(face: Face, gaze: str) -> Call:
    return Call(EXPRESS, {"head_motion": face[0], "ears_lid_motion": face[1], "gazed_target": gaze})
