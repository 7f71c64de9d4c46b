"""The names that `lami_bt` exports. They keep working in every later release."""

from py_trees.behaviour import Behaviour

from lami_bt.behaviours import reflexes
from lami_bt.behaviours.arms.branch import Arms
from lami_bt.behaviours.arms.execute import perform
from lami_bt.behaviours.halt import Halt
from lami_bt.behaviours.sense import Sense
from lami_bt.behaviours.social import Express, Speak
from lami_bt.behaviours.turn.turn import Turn, WaitForSpeech
from lami_bt.errors import LamiError
from lami_bt.expression.expresser import Expression
from lami_bt.motion.primitives import Carry, Hold, Offer, Pick, Place, Point, PutBack, Tilt
from lami_bt.planning import facts
from lami_bt.planning.conversation import Call
from lami_bt.planning.kind import planner
from lami_bt.planning.own.request import PlannerRequest
from lami_bt.planning.skills import (
    ARMS,
    FACE,
    TURN,
    VOICE,
    FaceClips,
    Finding,
    HeadClips,
    ListenerName,
    ObjectName,
    PersonName,
    PlaceName,
    TargetName,
    skill,
)
from lami_bt.robot.outcome import Outcome
from lami_bt.robot.robot import Robot
from lami_bt.scene.objects import Object
from lami_bt.scene.persons import Person
from lami_bt.scene.scene import Scene

__all__ = [
    "ARMS",
    "FACE",
    "TURN",
    "VOICE",
    "Arms",
    "Behaviour",
    "Call",
    "Carry",
    "Express",
    "Expression",
    "FaceClips",
    "Finding",
    "Halt",
    "HeadClips",
    "Hold",
    "LamiError",
    "ListenerName",
    "Object",
    "ObjectName",
    "Offer",
    "Outcome",
    "Person",
    "PersonName",
    "Pick",
    "Place",
    "PlaceName",
    "PlannerRequest",
    "Point",
    "PutBack",
    "Robot",
    "Scene",
    "Sense",
    "Speak",
    "TargetName",
    "Tilt",
    "Turn",
    "WaitForSpeech",
    "facts",
    "perform",
    "planner",
    "reflexes",
    "skill",
]
