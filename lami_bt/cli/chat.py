"""Takes the user's lines into a running session, and their edits between its turns."""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager

from lami_bt.app.layers import Edits
from lami_bt.app.session import Session
from lami_bt.cli.directions import USAGE, describe_scene, direct
from lami_bt.cli.keyboard import Typed, piped_lines, prompted_lines
from lami_bt.cli.runner import Runner
from lami_bt.cli.running import has_terminal
from lami_bt.errors import LamiError
from lami_bt.files.text import harmless
from lami_bt.sim.lines import parse_line
from lami_bt.stream import Line

LOOK_EVERY_S = 0.5

# A piped line that was already waiting takes its turn. One that comes this much after the line
# before was taken is somebody's reaction, such as "stop", and goes in at once.
REACTION_S = 0.1


class Reloading:
    """Takes edits to prompts and clips into a chat, between its turns."""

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


class Chat:
    """Takes the user's lines into a running session."""

    def __init__(
        self, runner: Runner, session: Session, listening: Callable[[], bool] | None = None
    ) -> None:
        """`listening` tells whether more may come from elsewhere than the keyboard.

        Without it this is a rehearsal, which takes in edits to the profile.
        """
        self._listening = listening or (lambda: False)
        self._reloading = None if listening else Reloading(runner, session)
        self._runner, self._session, self._live = runner, session, has_terminal()
        self._taken_at = float("inf")
        self._quiet_ticks = self._number = 0
        self.bad_lines = self.failed_turns = 0

    def run(self) -> None:
        """Until the input has ended and the robot has finished, or the user quits.

        A console is an input that never ends.
        """
        session, terminal = self._session, self._runner.terminal
        session.stream.subscribe(self._count_failures)
        self._runner.run(lambda: None, lambda: session.clock.now > 0)
        speaker = next(iter(session.robot.scene.persons), "Felix")
        for line in describe_scene(session).splitlines():
            terminal.print(harmless(line), "dim")
        if self._live:
            example = harmless(f"{speaker} -> Robot: What is on the table?")
            terminal.print(f"\nType lines such as  {example}", "bold")
            terminal.print("/help lists what people can do. Ctrl-D leaves.\n", "dim")
        terminal.flush()
        with self._keyboard() as self._typed:
            self._runner.run(self._step, self._done, live=True)
            terminal.flush()

    def _keyboard(self) -> AbstractContextManager[Typed]:
        if not self._live:
            return piped_lines()
        robot = self._session.robot
        words = [*robot.scene.persons, "Robot:", *robot.scene.objects, *(f"/{v}" for v in USAGE)]
        return prompted_lines(lambda: self._runner.terminal.branch, robot.arms.halt, words)

    def _done(self) -> bool:
        typed, console = self._typed, self._runner.console
        more = typed.lines or (console and console.alive) or self._listening()
        # The count is from before the last tick, which may have brought the last sentence.
        quiet = self._quiet_ticks > 2 and self._session.waits_for_people
        return typed.quit or (typed.ended and not more and quiet)

    def _step(self) -> None:
        self._quiet_ticks = self._quiet_ticks + 1 if self._session.waits_for_people else 0
        lines = self._typed.lines
        due = bool(lines) and (
            self._live or self._quiet_ticks > 2 or self._is_reaction(lines[0][0])
        )
        if self._reloading:
            self._reloading.step(now=due)
        if due:
            self._number += 1
            line = lines.popleft()[1].strip()
            if line and not line.startswith("#"):
                self._taken_at, self._quiet_ticks = time.monotonic(), 0
                self._take(line)

    def _is_reaction(self, typed_at: float) -> bool:
        return typed_at > self._taken_at + REACTION_S

    def _take(self, line: str) -> None:
        terminal = self._runner.terminal
        try:
            if line.lower() in ("/quit", "quit", "exit"):
                self._typed.quit = True
            elif line.startswith("/"):
                for row in (direct(line, self._session) or "").splitlines():
                    terminal.print(f"  {harmless(row)}", "dim")
            else:
                self._session.hear(parse_line(line, self._session.scene))
        except LamiError as error:
            self.bad_lines += not self._live
            terminal.warn(str(error) if self._live else f"Line {self._number}: {error}")

    def _count_failures(self, line: Line) -> None:
        self.failed_turns += line["type"] == "turn" and bool(line.get("failed"))
