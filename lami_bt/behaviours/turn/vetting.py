"""Puts a reply's arm calls to the guard, before anything is announced and again before moving."""

from collections.abc import Sequence

from lami_bt.behaviours.turn.call_node import CallNode, call_failure
from lami_bt.behaviours.turn.order import IN_ORDER, before
from lami_bt.phrases import Phrases
from lami_bt.planning.conversation import Turn
from lami_bt.planning.guard import ArmCall, Guard
from lami_bt.planning.skills import Uses


def arm_call(node: CallNode) -> ArmCall | None:
    if node.uses is not Uses.ARMS or node.invocation is None or node.repeat:
        return None
    primitives = [p for part in node.iterate() for p in getattr(part, "primitives", ())]
    return ArmCall(node.invocation, primitives)


def passes(node: CallNode, reply: Sequence[CallNode], turn: Turn, guard: Guard) -> bool:
    """If not, the call has its refusal as its result."""
    call = arm_call(node)
    if call is None:
        return True
    will_speak = any(n.outcome is None and n.invocation for n in before(node, reply, Uses.VOICE))
    next_in_line = all(n.outcome is not None for n in before(node, reply, Uses.ARMS))
    refusal = guard.check(call, explained=bool(turn.said) or will_speak, next_in_line=next_in_line)
    if refusal:
        node.settle(refusal)
    return refusal is None


def vet(reply: Sequence[CallNode], turn: Turn, guard: Guard, phrases: Phrases) -> None:
    """Uninvited help passes as a whole or not at all, since the speech announces all of it."""
    waiting = [node for node in reply if node.outcome is None and not node.started]
    arm_calls = [node for node in reply if node.uses is Uses.ARMS]
    if any(node.invocation is None for node in arm_calls) or not all(
        passes(node, reply, turn, guard) for node in arm_calls if node in waiting
    ):
        for node in waiting:
            if node.uses in IN_ORDER and node.invocation:
                node.settle(call_failure(phrases, "skipped", "withheld"))
