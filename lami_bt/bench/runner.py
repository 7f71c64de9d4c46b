"""Plays many situations side by side for each entrant, and resumes where a run left off."""

import json
from collections import deque
from collections.abc import Callable, Generator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from queue import SimpleQueue
from threading import Event
from typing import Protocol

from pydantic import ValidationError

from lami_bt.app.planners import planner_source
from lami_bt.app.profile import Profile
from lami_bt.bench.entrant import SILENT, Entrant, fingerprint
from lami_bt.bench.play import Environment, Gate, Stopped, play, stay_silent
from lami_bt.bench.scores import Score, score
from lami_bt.bench.situation import Situation
from lami_bt.bench.trial import Trial
from lami_bt.diagnostics import tolerated
from lami_bt.errors import BadFile
from lami_bt.motion.worker import MotionWorker
from lami_bt.planning.protocol import Planner

HOSTED_JOBS = 4
MAX_LOST_IN_A_ROW = 3


class Journal:
    """Keeps each trial on disk as it ends, so that a run can be resumed.

    One JSON line per trial. A later line wins, and one that a kill has torn is ignored.
    """

    def __init__(self, path: Path, *, fresh: bool = False) -> None:
        self._path = path
        self.trials: dict[str, Trial] = {}
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("w+b" if fresh else "a+b") as file:
                file.seek(0)
                kept = file.read()
                if kept and not kept.endswith(b"\n"):
                    file.write(b"\n")
        except OSError as error:
            raise cannot_write(path, error) from None
        for line in kept.splitlines():
            with tolerated(ValidationError):
                trial = Trial.model_validate_json(line)
                self.trials[trial.situation] = trial

    def add(self, trial: Trial) -> None:
        self.trials[trial.situation] = trial
        try:
            with self._path.open("a", encoding="ascii") as file:
                file.write(_as_json(trial) + "\n")
        except OSError as error:
            raise cannot_write(self._path, error) from None


def cannot_write(path: Path, error: OSError) -> BadFile:
    return BadFile(path, f"Cannot write here: {error.strerror}. Choose another --output.")


def _as_json(trial: Trial) -> str:
    """A model may send half of a surrogate pair, which no JSON reader takes back."""
    text = json.dumps(trial.model_dump(), ensure_ascii=False)
    return json.dumps(json.loads(text.encode("utf-8", "replace")))


def trials(
    situations: Sequence[Situation],
    profile: Profile,
    make_planner: Callable[[], Planner],
    jobs: int,
) -> Generator[Trial, None, None]:
    """Yields each as it ends. Closing the iterator ends the jobs and the motion process."""
    waiting, jobs = deque(situations), min(jobs, len(situations))
    if not waiting:
        return
    ended: SimpleQueue[Trial | BaseException] = SimpleQueue()
    with closing(MotionWorker(profile.settings.robot)) as motion, ThreadPoolExecutor(jobs) as pool:
        environment = Environment(profile, make_planner, motion, Gate(jobs), Event())
        try:
            for _ in range(jobs):
                pool.submit(_work, waiting, environment, ended)
            for _ in situations:
                outcome = ended.get()
                if isinstance(outcome, BaseException):
                    raise outcome
                yield outcome
        finally:
            environment.stop.set()
            motion.close()


def _work(
    waiting: deque[Situation], environment: Environment, ended: SimpleQueue[Trial | BaseException]
) -> None:
    try:
        with suppress(Stopped):
            while not environment.stop.is_set() and (situation := _next(waiting)):
                ended.put(play(situation, environment))
    except BaseException as error:  # the caller's thread raises it
        ended.put(error)
    finally:
        environment.gate.leave()


def _next(waiting: deque[Situation]) -> Situation | None:
    with suppress(IndexError):
        return waiting.popleft()
    return None


class EndpointDown(Exception):
    """Situation after situation was lost. The message is the last one's cause."""


class Watcher(Protocol):
    def begins(self, entrant: Entrant, kept: int, total: int) -> None:
        """`kept` trials come from an earlier run."""

    def ends(self, trial: Trial) -> None: ...


@dataclass(frozen=True)
class Benchmark:
    situations: Sequence[Situation]
    title: str
    source: Mapping[str, object]  # all that decides what a situation's name stands for
    folder: Path
    jobs: int | None = None
    fresh: bool = False  # forget what earlier runs with the same settings have found

    def baseline(self) -> Score:
        return score(SILENT, [stay_silent(situation) for situation in self.situations])

    def enter(self, profile: Profile, watcher: Watcher) -> Score:
        """Raises EndpointDown. Whatever ends it, the trials so far are kept."""
        settings = profile.settings.planner
        with planner_source(profile) as make_planner:
            with closing(make_planner()) as planner:
                entrant = Entrant(
                    planner.name,
                    planner.model,
                    settings.guidance,
                    settings.guarded,
                    settings.kind.guided,
                )
            name = f"{entrant.planner}-{fingerprint(profile, entrant, self.source)}.jsonl"
            journal = Journal(self.folder / "progress" / name, fresh=self.fresh)
            to_play = self._to_play(journal)
            watcher.begins(entrant, len(self.situations) - len(to_play), len(self.situations))
            jobs = self.jobs or (HOSTED_JOBS if settings.needs_endpoint else 1)
            lost_in_a_row = 0
            with closing(trials(to_play, profile, make_planner, jobs)) as played:
                for trial in played:
                    journal.add(trial)
                    watcher.ends(trial)
                    lost_in_a_row = lost_in_a_row + 1 if trial.result == "lost" else 0
                    if lost_in_a_row >= MAX_LOST_IN_A_ROW and not self._has_figures(journal):
                        raise EndpointDown(trial.reason)
        return score(entrant, [journal.trials[situation.name] for situation in self.situations])

    def _to_play(self, journal: Journal) -> list[Situation]:
        """Lost ones come last, so that a few which are lost every time hold up no others."""
        known = journal.trials
        new = [s for s in self.situations if s.name not in known]
        return new + [s for s in self.situations if (t := known.get(s.name)) and t.result == "lost"]

    def _has_figures(self, journal: Journal) -> bool:
        """Every situation has been tried, and most were scored."""
        tried = [t for s in self.situations if (t := journal.trials.get(s.name))]
        lost = sum(trial.result == "lost" for trial in tried)
        return len(tried) == len(self.situations) and lost < len(tried) / 2
