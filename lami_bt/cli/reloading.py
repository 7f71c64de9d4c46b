"""Takes edits to prompts and clips into a chat, between its turns."""

from lami_bt.app.edits import Edits
from lami_bt.app.session import Session
from lami_bt.cli.stage import Runner
from lami_bt.errors import LamiError
from lami_bt.stream import Line

LOOK_EVERY_S = 0.5


class Reloading:
    def __init__(self, runner: Runner, session: Session) -> None:
        self._runner, self._session, self._edits = runner, session, Edits(runner.profile.layers)
        self._due = 0.0
        session.stream.subscribe(self._read)

    def step(self, *, now: bool = False) -> None:
        """Before each tick. Reading the files takes several ticks' time, so the arms must rest."""
        robot = self._session.robot
        self._due = 0.0 if now else self._due
        if robot.clock.now < self._due or robot.cues.in_turn or not robot.arms.at_rest:
            return
        self._due = robot.clock.now + LOOK_EVERY_S
        if paths := self._edits.new():
            try:
                self._runner.take_edits(self._session)
                text = robot.phrases("notices.reloaded", files=", ".join(p.name for p in paths))
            except LamiError as error:
                text = robot.phrases("notices.not_reloaded", mistake=error)
            robot.stream.emit("notice", text=text)

    def _read(self, line: Line) -> None:
        if line["type"] == "turn":  # The next one may begin in the very next tick.
            self._due = 0.0
