import os
import signal
import subprocess
import sys

import psutil
import pytest

from lami_bt.motion.plan import MotionRequest, Plan
from lami_bt.motion.primitives import Point
from lami_bt.motion.settings import RobotSettings
from lami_bt.motion.worker import MotionWorker
from lami_bt.scene.objects import Object
from lami_bt.scene.scene import Scene

SCENE = Scene.of(Object.of_kind("can", "can", (0.0, 0.2)))


@pytest.fixture
def worker():
    worker = MotionWorker(RobotSettings())
    yield worker
    worker.close()


def test_it_plans_like_the_inline_planner_and_outlives_errors_and_ctrl_c(
    worker, at_rest, plan, capfd
):
    request, pid = MotionRequest(SCENE, at_rest, (Point("can"),)), worker.pid
    broken = worker.submit(MotionRequest(SCENE, {"tail": at_rest["left"]}, (Point("can"),)))
    worker.wait()
    assert (broken.result().cause, broken.result().other) == ("planner_crashed", "KeyError: 'tail'")
    os.kill(pid, signal.SIGINT)
    ours, theirs = worker.submit(request).result().steps[0], plan(SCENE, Point("can")).steps[0]
    assert ours.trajectory.positions == pytest.approx(theirs.trajectory.positions)
    assert worker.pid == pid
    assert capfd.readouterr() == ("", "")


def test_a_crash_is_answered_and_the_next_request_is_planned(worker, at_rest):
    request, pid = MotionRequest(SCENE, at_rest, (Point("can"),)), worker.pid
    os.kill(pid, signal.SIGSTOP)
    lost, cancelled = worker.submit(request), worker.submit(request)
    assert cancelled.cancel()
    while not lost.running():
        os.sched_yield()
    os.kill(pid, signal.SIGKILL)
    answer = lost.result()
    # A process that is found dead before the request is sent is replaced in time for it.
    assert isinstance(answer, Plan) or answer.cause == "planner_crashed"
    assert isinstance(worker.submit(request).result(), Plan)
    assert worker.pid != pid


def test_closing_answers_what_is_open_and_leaves_no_process(worker, at_rest):
    request, pid = MotionRequest(SCENE, at_rest, (Point("can"),)), worker.pid
    os.kill(pid, signal.SIGSTOP)
    open_request = worker.submit(request)
    worker.close()
    assert open_request.result().cause == worker.submit(request).result().cause == "planner_crashed"
    assert not psutil.pid_exists(pid)


def test_the_planner_ends_when_its_parent_is_killed():
    code = (
        "import sys; from lami_bt.motion.worker import *;"
        "print(MotionWorker(RobotSettings()).pid, flush=True); sys.stdin.read()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code], **pipes) as parent:
        child = psutil.Process(int(parent.stdout.readline()))
        parent.kill()
    for _ in range(600):
        if not psutil.wait_procs([child], timeout=0.1)[1] or child.status() == psutil.STATUS_ZOMBIE:
            return
    pytest.fail("The planner's process is still there.")
