"""When each call of a reply runs, and when it does not run at all."""

from collections.abc import Sequence

from lami_bt.behaviours.turn.call_node import CallNode
from lami_bt.planning.skills import Uses

IN_ORDER = (Uses.VOICE, Uses.ARMS)


def before(node: CallNode, reply: Sequence[CallNode], *uses: Uses) -> list[CallNode]:
    return [other for other in reply[: reply.index(node)] if other.uses in uses]


def is_due(node: CallNode, reply: Sequence[CallNode], *, ended: bool) -> bool:
    """For an arm call this is when its planning starts. See `may_move`."""
    if node.uses is Uses.FACE:
        partner = _partner(node, reply, ended=ended)
        return partner.under_way if partner else ended
    if node.uses is Uses.TURN:
        return ended and _all_done([other for other in reply if other.uses is not Uses.TURN])
    return _all_done(before(node, reply, *([Uses.ARMS] if node.uses is Uses.ARMS else IN_ORDER)))


def may_move(node: CallNode, reply: Sequence[CallNode]) -> bool:
    return _all_done(before(node, reply, *IN_ORDER))


def is_skipped(node: CallNode, reply: Sequence[CallNode], *, ended: bool) -> bool:
    """Nothing is said or done behind a failed arm call, and no expression outlives its call."""
    if node.uses is Uses.FACE:
        partner = _partner(node, reply, ended=ended)
        return partner is not None and _failed(partner) and not partner.under_way
    return node.uses in IN_ORDER and any(map(_failed, before(node, reply, Uses.ARMS)))


def is_void(node: CallNode, reply: Sequence[CallNode]) -> bool:
    """A stop does not count while the reply has a result that the planner must hear of."""
    return node.uses is Uses.TURN and any(
        other.uses is Uses.NOTHING or (other.uses in IN_ORDER and _failed(other)) for other in reply
    )


def _partner(node: CallNode, reply: Sequence[CallNode], *, ended: bool) -> CallNode | None:
    """The call that an expression goes with: the next one, or if none follows, the one before."""
    reply = [other for other in reply if not other.repeat]
    rest = reply[reply.index(node) + 1 :]
    following = [other for other in rest if other.uses in (Uses.NOTHING, *IN_ORDER)]
    if following:
        return following[0]
    nothing_follows = ended or any(other.uses is Uses.TURN for other in rest)
    preceding = before(node, reply, Uses.NOTHING, *IN_ORDER)
    return preceding[-1] if preceding and nothing_follows else None


def _all_done(nodes: Sequence[CallNode]) -> bool:
    return all(node.outcome is not None for node in nodes)


def _failed(node: CallNode) -> bool:
    return node.outcome is not None and not node.outcome.ok
