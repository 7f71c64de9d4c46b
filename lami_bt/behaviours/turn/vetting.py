"""Puts a reply's arm calls to the guard and the operator, before anything is announced."""

from collections.abc import Sequence

from lami_bt.behaviours.arms.action import Action
from lami_bt.behaviours.turn.call_node import CallNode, call_failure
from lami_bt.behaviours.turn.order import IN_ORDER, before
from lami_bt.phrases import Phrases
from lami_bt.planning.guard import ArmCall
from lami_bt.planning.mind import Mind
from lami_bt.planning.skills import Uses


def arm_call(node: CallNode) -> ArmCall | None:
    if node.uses is not Uses.ARMS or node.invocation is None or node.repeat:
        return None
    actions = (part for part in node.iterate() if isinstance(part, Action))
    return ArmCall(node.invocation, [p for action in actions for p in action.job.primitives])


def passes_guard(node: CallNode, reply: Sequence[CallNode], mind: Mind) -> bool:
    """If not, the call has its refusal as its result."""
    call = arm_call(node)
    if call is None or mind.guard is None:
        return True
    will_speak = any(n.outcome is None and n.invocation for n in before(node, reply, Uses.VOICE))
    refusal = mind.guard.check(
        call,
        explained=bool(mind.conversation.current.said) or will_speak,
        next_in_line=all(n.outcome is not None for n in before(node, reply, Uses.ARMS)),
    )
    if refusal:
        node.settle(refusal)
    return refusal is None


class Vetting:
    """Holds one reply's speech and arm calls back while its help could still be refused.

    The help then passes as a whole or not at all, since the speech announces all of it.
    """

    def __init__(self, mind: Mind, phrases: Phrases) -> None:
        self._mind, self._phrases = mind, phrases
        self._uninvited = mind.guard is not None and not mind.guard.invited
        self.holding = self._uninvited or mind.approvals.required

    def advance(self, reply: Sequence[CallNode]) -> None:
        """Call it in each tick once the reply has ended, for as long as it is `holding`."""
        arm_calls = [node for node in reply if node.uses is Uses.ARMS and not node.repeat]
        decisions: list[bool | None] = [False]
        if all(node.invocation and not node.outcome for node in arm_calls) and all(
            passes_guard(node, reply, self._mind) for node in arm_calls
        ):
            decisions = [self._approved(node) for node in arm_calls]
        self.holding = None in decisions and False not in decisions
        if False in decisions:
            for node in reply:
                if node.uses in IN_ORDER and node.invocation:
                    node.settle(call_failure(self._phrases, "skipped", "withheld"))

    def _approved(self, node: CallNode) -> bool | None:
        decision = self._mind.approvals.ask(node.call.id)
        if decision is False:
            node.settle(call_failure(self._phrases, "refused", "rejected"))
        return decision
