"""What `demo`, `run` and `chat` share: the processes, the outputs, and a clean end on Ctrl-C."""

import signal
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from lami_bt.app.layers import YAML
from lami_bt.app.planners import planner_source
from lami_bt.app.profile import Profile
from lami_bt.app.session import Session
from lami_bt.app.ticker import Ticker
from lami_bt.cli.terminal import Terminal
from lami_bt.cli.transcript import harmless
from lami_bt.errors import BadFile, UnknownName
from lami_bt.motion.worker import MotionWorker
from lami_bt.planning.protocol import Planner
from lami_bt.study.player import Player
from lami_bt.study.record import RecordFile
from lami_bt.study.scenario import Scenario, load_scenario


def find_scenario(given: str, profile: Profile) -> Scenario:
    """A file, else the profile's or a built-in scenario of that name."""
    path = Path(given)
    if not path.is_file() and len(path.parts) == 1:
        name = path.stem if path.suffix in YAML else given
        try:
            path = profile.layers.named("scenario", name, "scenarios", *YAML)
        except UnknownName as error:
            raise BadFile(path, f"There is no such file. {error}") from None
    return load_scenario(path)


def announcement(planner: Planner, profile: Profile) -> str:
    """The first line: which planner decides, and how to change that."""
    if planner.name == "rules":
        return "Planner: rules, no model. For --planner llm, set OPENAI_API_KEY or --base-url."
    guidance = f", guidance {profile.settings.planner.guidance}" if planner.name == "llm" else ""
    model = harmless(planner.model or "as the server chooses")
    return (
        f"Planner: {planner.name} (model {model}{guidance}). Change it with --planner or --model."
    )


class Stage(ExitStack):
    def __init__(self, profile: Profile, *, fast: bool, record: Path | None) -> None:
        super().__init__()
        self._profile, self._fast, self._record = profile, fast, record
        self.terminal = Terminal()
        self.interrupted = self._announced = False

    def __enter__(self) -> "Stage":
        with ExitStack() as started:
            started.callback(self.terminal.flush)
            self._readers = [self.terminal.read]
            if self._record:
                file = started.enter_context(closing(RecordFile(self._record, self.terminal.warn)))
                self._readers.append(file.write)
            self._motion = started.enter_context(
                closing(MotionWorker(self._profile.settings.robot))
            )
            self._make_planner = started.enter_context(planner_source(self._profile))
            for number in (signal.SIGINT, signal.SIGTERM):
                started.callback(signal.signal, number, signal.signal(number, self._interrupt))
            self.push(started.pop_all())
        return self

    @contextmanager
    def session(self, scenario: Scenario) -> Iterator[Session]:
        planner = self._make_planner()
        if not self._announced:
            self._announced = True
            self.terminal.print(announcement(planner, self._profile))
        self.terminal.print(f"\n{harmless(scenario.name)}", "bold underline")
        session = Session(
            self._profile,
            scenario.scene,
            planner,
            self._motion,
            name=scenario.name,
            readers=self._readers,
        )
        with Ticker(session, fast=self._fast) as self._ticker:
            yield session

    def run(
        self, step: Callable[[], None], done: Callable[[], bool], *, live: bool = False
    ) -> None:
        """With `live`, somebody is typing, and an idle robot has no reason to hurry."""
        self._ticker.run(step, lambda: self.interrupted or done(), paced_when_idle=live)

    def play(self, scenario: Scenario, session: Session) -> Player:
        if scenario.about:
            self.terminal.print(harmless(scenario.about), "dim")
        player = Player(scenario, session)
        with self.terminal.status_line():
            self.run(player.step, lambda: player.done and session.clock.now > 0)
        return player

    def _interrupt(self, number: int, _frame: object) -> None:
        """Ends the run between two ticks. A second Ctrl-C does not wait for that."""
        if self.interrupted:
            raise KeyboardInterrupt
        self.interrupted = True
