"""The planner's process. It reads pickled requests from its parent and writes back the answers."""

import faulthandler
import os
import pickle
import sys
import threading
from queue import SimpleQueue
from typing import Any, BinaryIO

from lami_bt.motion.plan import Failure
from lami_bt.scene.scene import ROBOT

HUNG_S = 60.0  # far beyond any search; the parent then starts a new process


def serve() -> None:
    # Whatever a library prints must not get into the answers.
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    inbox: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=_read, args=(sys.stdin.buffer, inbox), daemon=True).start()
    settings = inbox.get()

    # Only now, so that the reader notices a parent that dies during this slow import.
    from lami_bt.motion.planner import Planner

    planner = Planner(settings)
    while True:
        request = inbox.get()
        faulthandler.dump_traceback_later(HUNG_S, exit=True)
        try:
            result = planner.plan(request)
        except Exception as error:
            result = Failure("planner_crashed", ROBOT, f"{type(error).__name__}: {error}")
        faulthandler.cancel_dump_traceback_later()
        answers.write(pickle.dumps(result))
        answers.flush()


def _read(pipe: BinaryIO, inbox: SimpleQueue[Any]) -> None:
    """The pipe closes however the parent ends, and that ends this process even in mid-search."""
    try:
        while True:
            inbox.put(pickle.load(pipe))
    finally:
        os._exit(0)
