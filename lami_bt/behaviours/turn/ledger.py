"""Writes each call and its result into the conversation and the stream, and cues the face."""

import itertools
from dataclasses import replace

from lami_bt.behaviours.speak import Speak
from lami_bt.behaviours.turn.call_node import CallNode
from lami_bt.behaviours.turn.vetting import arm_call
from lami_bt.expression.thoughts import call_in_words, plain
from lami_bt.planning.conversation import Call
from lami_bt.planning.mind import Mind
from lami_bt.planning.skills import Named, Uses
from lami_bt.robot.cues import Mood, Reaction
from lami_bt.robot.outcome import NEVER_TRIED, Outcome
from lami_bt.robot.robot import Robot
from lami_bt.scene.scene import TABLE


class Ledger:
    def __init__(self, robot: Robot, mind: Mind) -> None:
        self._robot, self._mind = robot, mind
        self._fresh_ids = (f"c{number:08d}" for number in itertools.count(1))

    def with_own_id(self, call: Call) -> Call:
        turns = self._mind.conversation.turns
        taken = {c.id for turn in turns for exchange in turn.exchanges for c in exchange.calls}
        while not call.id or call.id in taken:
            call = replace(call, id=next(self._fresh_ids))
        return call

    def note_call(self, node: CallNode) -> None:
        robot, call = self._robot, node.call
        self._mind.conversation.current.exchanges[-1].calls.append(call)
        arguments = node.invocation.arguments if node.invocation else call.arguments
        robot.stream.emit(
            "call",
            id=call.id,
            name=_name(node),
            arguments=dict(call.arguments),
            uses=node.uses.value,
            thought=call_in_words(_name(node), arguments, robot.scene, robot.phrases),
        )

    def note_result(self, node: CallNode) -> None:
        robot, turn, outcome = self._robot, self._mind.conversation.current, node.outcome
        assert outcome is not None
        turn.exchanges[-1].results[node.call.id] = outcome
        self._mind.approvals.forget(node.call.id)
        if node.uses is Uses.VOICE and outcome.ok:
            turn.said += [(n.to, n.text) for n in node.iterate() if isinstance(n, Speak)]
        tried = outcome.cause not in NEVER_TRIED
        if self._mind.guard and tried and not outcome.ok and (call := arm_call(node)):
            self._mind.guard.failed(call, outcome)
        if tried and node.uses in (Uses.NOTHING, Uses.ARMS) and not node.repeat:
            robot.cues.react(Reaction(_mood(node, outcome), _gaze(node), robot.clock.now))
        robot.stream.emit(
            "result",
            id=node.call.id,
            name=_name(node),
            ok=outcome.ok,
            text=outcome.text,
            cause=outcome.cause,
            uses=node.uses.value,
            thought=plain(outcome.reason or outcome.text, robot.scene, robot.phrases.article),
        )


def _name(node: CallNode) -> str:
    return node.invocation.skill.name if node.invocation else node.call.name


def _mood(node: CallNode, outcome: Outcome) -> Mood:
    if outcome.hindered or not outcome.ok:
        return "bad"
    return "looked_up" if node.uses is Uses.NOTHING and outcome.hindered is None else "good"


def _gaze(node: CallNode) -> str | None:
    """The person that the call is about, else its object. A query about neither scans the table."""
    if node.invocation is None:
        return None
    people = node.invocation.names(Named.PERSON, Named.LISTENER)
    things = node.invocation.names(Named.OBJECT, Named.PLACE, Named.TARGET)
    return people[0] if people else things[-1] if things else TABLE
