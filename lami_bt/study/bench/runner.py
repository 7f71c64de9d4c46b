"""Plays many situations side by side."""

from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from queue import SimpleQueue
from threading import Event

from lami_bt.app.profile import Profile
from lami_bt.motion.worker import MotionWorker
from lami_bt.planning.protocol import Planner
from lami_bt.study.bench.gate import Gate
from lami_bt.study.bench.play import Environment, Stopped, play
from lami_bt.study.bench.situation import Situation
from lami_bt.study.bench.trial import Trial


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
