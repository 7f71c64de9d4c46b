"""The two halves of Assist: waiting for speech, and the turn that it starts."""

from typing import Any

from py_trees.behaviour import Behaviour
from py_trees.common import ParallelPolicy, Status
from py_trees.composites import Parallel

from lami_bt.behaviours.turn.ask import AskPlanner
from lami_bt.behaviours.turn.calls import Calls
from lami_bt.expression.thoughts import plain
from lami_bt.planning import conversation
from lami_bt.planning.invitation import invites
from lami_bt.planning.mind import PlannerContext
from lami_bt.robot.robot import Robot
from lami_bt.scene.scene import ROBOT

ANSWER_S = 10.0  # at most, or a lively table would never get a turn


class WaitForSpeech(Behaviour):
    """Succeeds once something was said. Overheard speech first gets the planner's patience.

    An answer that has begun within that time is heard to its end. An arm call that fails after
    its turn has ended counts as speech.
    """

    def __init__(self, robot: Robot) -> None:
        super().__init__("Wait for speech")
        self._robot = robot

    def setup(self, **kwargs: Any) -> None:
        self._context: PlannerContext = kwargs["context"]

    def initialise(self) -> None:
        self._silent_until = self._robot.clock.now

    def update(self) -> Status:
        now = self._robot.clock.now
        addressees = [event.addressee for event in self._robot.inbox if event.kind == "says"]
        if self._context.conversation.resumed:
            return Status.SUCCESS
        if not addressees:
            self._silent_until = now
            return Status.RUNNING
        patience_s = self._context.patience_s
        waits = now - self._silent_until < patience_s + (ANSWER_S if self._answered() else 0.0)
        patient = ROBOT not in addressees and waits
        return Status.RUNNING if patient else Status.SUCCESS

    def _answered(self) -> bool:
        return self._context.patience_s > 0 and bool(self._robot.under_way)


class Turn(Parallel):
    """Takes everything in the inbox, and runs from the first request to the summary."""

    def __init__(self, robot: Robot) -> None:
        self._robot, self._number = robot, 0
        self._calls = Calls(robot)
        self._ask = AskPlanner(robot, self._calls)
        policy = ParallelPolicy.SuccessOnSelected([self._ask], synchronise=False)
        super().__init__("Turn", policy, [self._ask, self._calls])

    def setup(self, **kwargs: Any) -> None:
        super().setup(**kwargs)
        self._context: PlannerContext = kwargs["context"]

    def initialise(self) -> None:
        robot, context = self._robot, self._context
        self._number += 1
        resumed = context.conversation.resumed
        turn = resumed.popleft() if resumed else self._take_inbox()
        turn.number = self._number
        if context.brief:
            last = list(context.conversation.turns)[-1:]
            earlier = [e.words for t in last for e in t.speech] + [
                s for t in last for _, s in t.said
            ]
            turn.brief = context.brief.write(turn.speech, earlier)
        context.conversation.turns.append(turn)
        if turn.resumes is None:
            talk, now = context.conversation, robot.clock.now
            turn.invitations = [e for e in turn.speech if invites(e, talk, now, robot.phrases)]
        robot.cues.in_turn, robot.stream.turn = True, turn.number
        heard = [] if turn.resumes else [event.text for event in turn.speech]
        resumes = {"resumes": turn.resumes} if turn.resumes else {}
        robot.stream.emit("turn", state="start", heard=heard, brief=turn.brief, **resumes)

    def _take_inbox(self) -> conversation.DialogueTurn:
        """The planner is also told what the arms are doing."""
        robot = self._robot
        events = [*robot.inbox]
        robot.inbox.clear()
        for job in robot.jobs:
            robot.note("arms.state.job", call=job.call, person=job.asker)
        if robot.jobs and robot.arms.halted:
            robot.note("arms.state.halted")
        turn = conversation.DialogueTurn(self._number, (*robot.inbox, *events))
        robot.inbox.clear()
        return turn

    def terminate(self, new_status: Status) -> None:
        robot = self._robot
        if not robot.cues.in_turn:
            return
        turn, error = self._context.conversation.current, self._ask.error
        turn.ended_at = robot.clock.now
        summary = turn.summary or robot.interruption or robot.phrases("notices.no_reason")
        robot.stream.emit(
            "summary", text=summary, thought=plain(summary, robot.scene, robot.phrases.article)
        )
        robot.stream.emit(
            "turn",
            state="end",
            failed=bool(error),
            error=error,
            interrupted=bool(robot.interruption),
        )
        robot.cues.in_turn, robot.stream.turn, robot.interruption = False, None, None
