"""Takes the operator's picks to the wizard planner, and opens and closes turns for them."""

from lami_bt.app.controller import Controller
from lami_bt.console.commands import Act
from lami_bt.planning.conversation import Call
from lami_bt.planning.skills import Uses
from lami_bt.planning.wizard import WizardPlanner
from lami_bt.stream import Line


class WizardHandlers:
    def __init__(self, session: Controller, planner: WizardPlanner) -> None:
        self._session, self.planner = session, planner
        session.stream.subscribe(self._notice_failure)

    def act(self, picked: Act) -> None:
        """Raises LamiError for a call that could not run, and then takes none of them."""
        robot, toolbox = self._session.robot, self._session.context.toolbox
        calls = [Call(call.name, call.arguments) for call in picked.calls]
        uses = [toolbox.bind(call, robot.scene).skill.uses for call in calls]
        if calls and picked.end_turn and Uses.NOTHING not in uses:  # A query keeps the turn open.
            calls += [Call(s.name) for s in toolbox.skills.values() if s.uses is Uses.TURN][:1]
        if calls or robot.cues.in_turn:
            self.planner.answer(calls, picked.reason)

    def step(self) -> None:
        robot, planner = self._session.robot, self.planner
        speech_waits = any(event.kind == "says" for event in robot.inbox)
        if planner.waiting and speech_waits:
            planner.answer([])  # The operator should always be answering the latest speech.
        elif planner.queued and not (robot.cues.in_turn or speech_waits):
            self._session.cue()

    def _notice_failure(self, line: Line) -> None:
        """What was picked in advance counted on the action before it."""
        failed = line["type"] == "result" and line["uses"] == Uses.ARMS.value and not line["ok"]
        if self.planner.queued and (failed or line.get("interrupted")):
            self.planner.drop_queued()
            self._session.stream.emit("notice", text=self._session.robot.phrases("wizard.dropped"))
