"""Where plans are made: in a process of their own, or in the caller's for tests."""

import contextlib
import os
import pickle
import subprocess
import threading
from concurrent.futures import Future
from queue import Queue
from typing import Protocol

from lami_bt.child import ONE_THREAD, python_command
from lami_bt.motion.plan import Failure, MotionRequest, Plan
from lami_bt.motion.settings import RobotSettings
from lami_bt.scene.scene import ROBOT

Answer = Future[Plan | Failure]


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
        from lami_bt.motion.planner import Planner

        self._planner = Planner(settings)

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
        self._process = self._start()
        self._thread = threading.Thread(target=self._relay, name="motion", daemon=True)
        self._thread.start()

    @property
    def pid(self) -> int:
        return self._process.pid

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
            self._process.kill()
        self._open.put(None)
        self._thread.join()
        self._bury()

    def _start(self) -> subprocess.Popen[bytes]:
        process = subprocess.Popen(
            python_command("lami_bt.motion.server", "serve"),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | ONE_THREAD,
        )
        with contextlib.suppress(OSError):  # the first request reports a child that died at once
            _send(process, self._settings)
        return process

    def _relay(self) -> None:
        while (item := self._open.get()) is not None:
            request, answer = item
            if answer.set_running_or_notify_cancel():
                answer.set_result(self._ask(request))
            self._open.task_done()
        self._open.task_done()

    def _ask(self, request: MotionRequest) -> Plan | Failure:
        if self._process.poll() is not None:
            self._restart()
        try:
            _send(self._process, request)
            assert self._process.stdout
            result: Plan | Failure = pickle.load(self._process.stdout)
        except Exception as error:
            self._restart()
            ended = isinstance(error, EOFError | OSError)
            return _crashed("its process ended" if ended else f"{type(error).__name__}: {error}")
        return result

    def _restart(self) -> None:
        with self._lock:
            self._bury()
            if not self._closed:
                with contextlib.suppress(OSError):  # the next request tries again
                    self._process = self._start()

    def _bury(self) -> None:
        self._process.kill()
        with contextlib.suppress(OSError), self._process:
            pass
        self._process.wait()


def _send(process: subprocess.Popen[bytes], message: object) -> None:
    assert process.stdin
    process.stdin.write(pickle.dumps(message))
    process.stdin.flush()


def _crashed(reason: str) -> Failure:
    return Failure("planner_crashed", ROBOT, reason)
