"""What to do once an arm call has failed. It needs no memory: the turn has it all."""

from collections.abc import Iterator
from typing import get_args

from lami_bt.phrases import Phrases
from lami_bt.planning.conversation import Call, ReplyRound
from lami_bt.planning.protocol import Request
from lami_bt.planning.rules.carrying import delivery
from lami_bt.planning.rules.case import DECLINING, TELLING, Decision
from lami_bt.robot.outcome import Outcome
from lami_bt.robot.roles import ArmRole, Roles
from lami_bt.scene.names import spoken
from lami_bt.scene.scene import ALL, ROBOT

MAX_REPLIES = 5  # in one turn
_INSTEAD: dict[str | None, str] = {
    "put": "clear_first",
    "set_down": "set_down_instead",
    "hand_over": "hand_instead",
}


def recover(phrases: Phrases, request: Request, asker: str, drinker: str) -> list[Decision]:
    """Follows a suggestion once, or says why not. Then come the calls that were skipped."""
    turn, roles = request.conversation.current, request.roles
    last = turn.exchanges[-1]
    failure = next(((c, o) for c, o in _arm_results(roles, last) if not o.ok), None)
    if failure is None:
        return [Decision(phrases("rules.why.finished"))]
    call, outcome = failure
    reason = outcome.reason or phrases("rules.cannot.failed")
    asker = asker if asker in request.scene.persons else ALL
    remedy = _remedy(request, call, outcome, drinker)
    unasked = all(event.addressee != ROBOT for event in turn.speech) and not _spoke(
        roles, turn.exchanges
    )
    if outcome.cause in ("interrupted", "skipped") or (
        outcome.cause == "refused" and unasked and remedy is None
    ):
        return [Decision(phrases("rules.why.gave_up", obstacle=reason))]
    rest = tuple(c for c, result in _arm_results(roles, last) if result.cause == "skipped")
    if len(turn.exchanges) >= MAX_REPLIES - 1:
        remedy, rest = None, ()
    if remedy is None:
        summary = phrases("rules.why.gave_up", obstacle=reason)
        speech = phrases("rules.cannot.sorry", obstacle=reason)
        # What was to follow a step that cleared the way would fail as it did before.
        rest = tuple(Call(c.name, c.arguments) for c in rest if not _tried(turn.exchanges, c))
        return [Decision(summary, speech, asker, DECLINING, rest)]
    role = roles.of(remedy.name)
    key, thing = _INSTEAD[role], next(iter(remedy.arguments.values()))
    speech = f"{reason} {phrases(f'rules.will.{key}', things=spoken(thing))}"
    again = (call,) if role == "put" else ()
    calls = tuple(Call(c.name, c.arguments) for c in (remedy, *again, *rest))
    return [Decision(speech, speech, asker, TELLING, calls)]


def _remedy(request: Request, call: Call, outcome: Outcome, drinker: str) -> Call | None:
    scene, roles = request.scene, request.roles
    remedy = None
    if outcome.suggestion and roles.of(outcome.suggestion.name) in _INSTEAD:
        remedy = Call(outcome.suggestion.name, dict(outcome.suggestion.arguments))
    elif roles.of(call.name) == "pour" and outcome.cause in ("out_of_reach", "no_path"):
        source = scene.objects.get(next(iter(call.arguments.values())))
        if source and drinker in scene.persons:
            remedy = delivery(scene, roles, source, drinker)
    exchanges = request.conversation.current.exchanges
    return (
        remedy
        if remedy and remedy.name in roles.offered and not _tried(exchanges, remedy)
        else None
    )


def _arm_results(roles: Roles, exchange: ReplyRound) -> Iterator[tuple[Call, Outcome]]:
    for call in exchange.calls:
        if roles.of(call.name) in get_args(ArmRole) and call.id in exchange.results:
            yield call, exchange.results[call.id]


def _tried(exchanges: list[ReplyRound], call: Call) -> bool:
    return any(
        (earlier.name, earlier.arguments) == (call.name, call.arguments)
        and outcome.cause != "skipped"
        for exchange in exchanges
        for earlier in exchange.calls
        if (outcome := exchange.results.get(earlier.id))
    )


def _spoke(roles: Roles, exchanges: list[ReplyRound]) -> bool:
    return any(
        roles.of(call.name) == "speak"
        and call.id in exchange.results
        and exchange.results[call.id].ok
        for exchange in exchanges
        for call in exchange.calls
    )
