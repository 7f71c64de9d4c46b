"""Where plans are made: in a process of their own, or in the caller's for tests."""

import faulthandler
import threading
import traceback
from concurrent.futures import Future
from functools import partial
from queue import Queue, SimpleQueue
from typing import Protocol

from lami_bt.child import Child, Parent
from lami_bt.diagnostics import in_words
from lami_bt.motion.plan import Failure, MotionRequest, Plan
from lami_bt.motion.settings import RobotSettings
from lami_bt.scene.scene import ROBOT

Answer = Future[Plan | Failure]

HUNG_S = 60.0  # far beyond any search; the process then ends, and a new one is started


class MotionService(Protocol):
    def submit(self, request: MotionRequest) -> Answer:
        """Requests are answered in order. One that is cancelled in time is never planned."""

    def wait(self) -> None:
        """Blocks until every request has its answer."""

    def close(self) -> None: ...


class InlineMotion:
    """Plans inside `submit`. An error in the planner is raised there."""

    def __init__(self, settings: RobotSettings) -> None:
        # Only now, because the tree's process does without OMPL and mink.
        from lami_bt.motion.planner import MotionPlanner

        self._planner = MotionPlanner(settings)

    def submit(self, request: MotionRequest) -> Answer:
        answer: Answer = Future()
        answer.set_result(self._planner.plan(request))
        return answer

    def wait(self) -> None:
        pass

    def close(self) -> None:
        pass


class MotionWorker:
    """One planner process. It is replaced if it crashes, and ends when this process does."""

    def __init__(self, settings: RobotSettings) -> None:
        # A subclass would make the child import the package that defines it.
        self._settings = RobotSettings(
            arms=settings.arms, table=settings.table, column=settings.column
        )
        self._open: Queue[tuple[MotionRequest, Answer] | None] = Queue()
        self._lock = threading.Lock()
        self._closed = False
        self._start()
        self._thread = threading.Thread(target=self._relay, name="motion", daemon=True)
        self._thread.start()

    @property
    def pid(self) -> int:
        return self._child.pid

    def submit(self, request: MotionRequest) -> Answer:
        answer: Answer = Future()
        if self._closed:
            answer.set_result(_crashed("the planner has been closed"))
        else:
            self._open.put((request, answer))
        return answer

    def wait(self) -> None:
        self._open.join()

    def close(self) -> None:
        with self._lock:
            if self._closed:
                return
            self._closed = True
            self._child.close()
        self._open.put(None)
        self._thread.join()

    def _start(self) -> None:
        answers: SimpleQueue[Plan | Failure | None] = SimpleQueue()
        self._answers = answers
        ended = partial(answers.put, None)
        self._child = Child(f"{__name__}:serve", self._settings, receive=answers.put, ended=ended)

    def _relay(self) -> None:
        while (item := self._open.get()) is not None:
            request, answer = item
            if answer.set_running_or_notify_cancel():
                answer.set_result(self._ask(request))
            self._open.task_done()
        self._open.task_done()

    def _ask(self, request: MotionRequest) -> Plan | Failure:
        if not self._child.alive:
            self._restart()
        self._child.send(request)
        if answer := self._answers.get():
            return answer
        self._answers.put(None)  # for the next request, if no new process takes its place
        cause = self._child.error or "its process ended"
        self._restart()
        return _crashed(cause)

    def _restart(self) -> None:
        with self._lock:
            if not self._closed:
                self._child.close()
                self._start()


def serve(parent: Parent, settings: RobotSettings) -> None:
    """The planner's process."""
    from lami_bt.motion.planner import MotionPlanner

    planner = MotionPlanner(settings)
    while request := parent.next():
        faulthandler.dump_traceback_later(HUNG_S, exit=True)
        try:
            parent.send(planner.plan(request))
        except Exception as error:
            traceback.print_exc()
            parent.send(_crashed(in_words(error)))
        faulthandler.cancel_dump_traceback_later()


def _crashed(reason: str) -> Failure:
    return Failure("planner_crashed", ROBOT, reason)
