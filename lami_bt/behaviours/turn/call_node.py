"""From a tool call to the subtree that carries it out, and to its one result."""

import logging
from collections.abc import Callable, Iterator
from dataclasses import replace

from py_trees.behaviour import Behaviour
from py_trees.common import Status
from py_trees.composites import Composite
from py_trees.decorators import Decorator

from lami_bt.behaviours.arms.execute import Execute
from lami_bt.diagnostics import in_words
from lami_bt.errors import LamiError, UnknownName
from lami_bt.phrases import Phrases
from lami_bt.planning.conversation import Call
from lami_bt.planning.guard import ArmCall
from lami_bt.planning.skills import Finding, Uses
from lami_bt.planning.toolbox import Invocation, Toolbox
from lami_bt.robot.jobs import Job
from lami_bt.robot.outcome import Outcome
from lami_bt.robot.robot import Robot
from lami_bt.scene.names import whole_words

_log = logging.getLogger(__name__)

MAX_NAME_LENGTH = 70

MAX_RESULT_LENGTH = 8000


def call_failure(phrases: Phrases, cause: str, key: str | None = None, **values: str) -> Outcome:
    """A failure in the words of `results.<key>`, which is the cause unless it is given."""
    why = phrases(f"results.{key or cause}.why", **values)
    return Outcome.failure(cause, why, phrases(f"results.{key or cause}.advice"), reason=why)


def raised(phrases: Phrases, error: Exception) -> Outcome:
    """A LamiError blames the call; anything else is a fault in the skill."""
    if isinstance(error, LamiError):
        return call_failure(phrases, "bad_call", error=str(error))
    _log.error("A skill has raised an exception.", exc_info=error)
    return call_failure(phrases, "error", error=in_words(error))


class CallNode(Decorator):
    def __init__(
        self,
        call: Call,
        uses: Uses,
        invocation: Invocation | None,
        child: Behaviour,
        phrases: Phrases,
        report: Callable[["CallNode"], None],
    ) -> None:
        """`invocation` is None for a call that cannot run. `report` is called with the result."""
        super().__init__(_title(call, invocation), child)
        self.call, self.uses, self.invocation = call, uses, invocation
        self.outcome: Outcome | None = None
        self.started = False  # it has been ticked
        self.under_way = False  # it can be seen or heard; planning a motion does not count
        self.repeat = False  # an arm call that the same reply already has
        self.job: Job | None = None  # of any other arm call that can run
        self._phrases, self._report = phrases, report

    @property
    def interrupted(self) -> bool:
        return self.outcome is not None and self.outcome.cause == "interrupted"

    @property
    def arm_call(self) -> ArmCall | None:
        return self.motion if self.uses is Uses.ARMS else None

    @property
    def motion(self) -> ArmCall | None:
        """Also of a skill that moves an arm without saying so."""
        actions = [part for part in self.iterate() if isinstance(part, Execute)]
        if self.invocation is None or not (actions or self.uses is Uses.ARMS):
            return None
        return ArmCall(self.invocation, [p for a in actions for p in a.progress.primitives])

    def tick(self) -> Iterator[Behaviour]:
        yield from self._run(self.decorated.tick())

    def plan_ahead(self) -> Iterator[Behaviour]:
        """In place of `tick`, while it may not move yet."""
        if isinstance(self.decorated, Execute):
            yield from self._run(self.decorated.plan_ahead())

    def _run(self, ticking: Iterator[Behaviour]) -> Iterator[Behaviour]:
        self.status, self.started = Status.RUNNING, True
        try:
            yield from ticking
        except Exception as error:  # A user's skill must not take the tree down.
            self._stop_child()
            self.settle(raised(self._phrases, error))
        else:
            if self.decorated.status is not Status.RUNNING:
                self.settle(self._outcome_of_child())
        yield self

    def update(self) -> Status:
        return self.status

    def settle(self, outcome: Outcome) -> None:
        """Give the call its result, unless it has one, and stop whatever still runs."""
        if self.outcome is not None:
            return
        if self.decorated.status is Status.RUNNING:
            self._stop_child()
        self.outcome, self.status = outcome, Status.SUCCESS if outcome.ok else Status.FAILURE
        self._report(self)
        self.feedback_message = self.outcome.text

    def interrupt(self) -> None:
        """The subtree knows best what had already happened."""
        if self.outcome is None and self.decorated.status is Status.RUNNING:
            self._stop_child()
            told = [o for o in self._outcomes() if o.cause == "interrupted"]
            self.settle(told[-1] if told else call_failure(self._phrases, "interrupted", "cut_off"))
        self.settle(call_failure(self._phrases, "interrupted"))

    def stop(self, new_status: Status) -> None:
        """Unlike a stock decorator, it never stops a finished subtree a second time."""
        self.interrupt()
        self.status = new_status

    def shut_down_subtree(self) -> None:
        for part in self.iterate():
            try:
                part.shutdown()
            except Exception:
                _log.exception("%s of %s did not shut down.", part.name, self.name)

    def _stop_child(self) -> None:
        """Node by node if need be, so that one that raises cannot keep an arm moving."""
        for part in (self.decorated, *self.decorated.iterate()):
            if part is self.decorated or part.status is Status.RUNNING:
                try:
                    part.stop(Status.INVALID)
                except Exception:
                    _log.exception("%s of %s did not stop cleanly.", part.name, self.name)
                part.status = Status.INVALID

    def _outcome_of_child(self) -> Outcome:
        ok = self.decorated.status is Status.SUCCESS
        told = [outcome for outcome in self._outcomes() if outcome.ok == ok]
        if told:
            return replace(told[-1], text=" ".join(o.text for o in told)) if ok else told[-1]
        message = (self.decorated.tip() or self.decorated).feedback_message
        if ok:
            return Outcome(True, message or self._phrases("results.done"))
        return call_failure(self._phrases, "error", error=message or self.call.name)

    def _outcomes(self) -> list[Outcome]:
        """Those of the subtree's behaviours, its root's last."""
        outcomes = (getattr(node, "outcome", None) for node in self.decorated.iterate())
        return [outcome for outcome in outcomes if isinstance(outcome, Outcome)]


class CallParent(Composite):
    """A subtree that is pruned from it is stopped and shut down, and its call gets its result."""

    def update(self) -> Status:
        return Status.RUNNING

    def remove_child(self, child: Behaviour) -> int:
        if isinstance(child, CallNode):
            child.interrupt()
            child.shut_down_subtree()
        return super().remove_child(child)


def _title(call: Call, invocation: Invocation | None) -> str:
    name = invocation.skill.name if invocation else call.name
    values = (invocation.arguments if invocation else call.arguments).values()
    shown = [f'"{v}"' if " " in str(v) else str(v) for v in values if v not in (None, "")]
    title = " ".join(f"{name}({', '.join(shown)})".split())
    return (
        title if len(title) <= MAX_NAME_LENGTH else whole_words(title, MAX_NAME_LENGTH - 2) + "…)"
    )


class Query(Behaviour):
    """Works out a result when it is ticked, so that a query sees the scene of that moment."""

    def __init__(self, name: str, work_out: Callable[[], Outcome]) -> None:
        super().__init__(name)
        self._work_out = work_out
        self.outcome: Outcome | None = None

    def update(self) -> Status:
        self.outcome = self._work_out()
        return Status.SUCCESS if self.outcome.ok else Status.FAILURE


def build_call(
    robot: Robot, toolbox: Toolbox, call: Call, report: Callable[[CallNode], None]
) -> CallNode:
    """Never raises: a call that cannot run becomes a leaf that fails with the reason."""
    try:
        uses = toolbox.find(call.name).uses
    except UnknownName:
        uses = Uses.ARMS  # It may have been meant as one, so nothing behind it may claim success.
    invocation: Invocation | None
    try:
        invocation = toolbox.bind(call, robot.scene)
        if uses in (Uses.NOTHING, Uses.TURN):
            child: Behaviour = Query("Answer", lambda: _answer(robot, toolbox, call))
        else:
            child = _action(robot, invocation)
    except Exception as error:
        failure = raised(robot.phrases, error)
        invocation, child = None, Query("Reject", lambda: failure)
    return CallNode(call, uses, invocation, child, robot.phrases, report)


def _answer(robot: Robot, toolbox: Toolbox, call: Call) -> Outcome:
    invocation = toolbox.bind(call, robot.scene)  # What it names may have gone since.
    answer = invocation.skill(robot, **invocation.arguments)
    if isinstance(answer, Finding):
        return Outcome(True, whole_words(answer.text, MAX_RESULT_LENGTH), hindered=answer.hindered)
    if not isinstance(answer, str):
        raise TypeError("a query must return text. An action needs @skill(uses=ARMS), or the like")
    return Outcome(True, whole_words(answer, MAX_RESULT_LENGTH))


def _action(robot: Robot, invocation: Invocation) -> Behaviour:
    behaviour = invocation.skill(robot, **invocation.arguments)
    if not isinstance(behaviour, Behaviour):
        raise TypeError("an action must return a behaviour, such as perform(robot, …)")
    return behaviour
