"""The one thread that draws. Work that it has not got to yet is replaced by newer work."""

import logging
import threading
from collections.abc import Callable

FRAME_S = 1 / 30  # simulated time can run much faster than a browser draws


class Mailbox:
    def __init__(self) -> None:
        self._work: dict[str, Callable[[], None]] = {}
        self._changed = threading.Condition()
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._run, name="view3d", daemon=True)
        self._thread.start()

    def post(self, topic: str, work: Callable[[], None]) -> None:
        """From any thread. Work runs in the order of posting, and only the latest of a topic."""
        with self._changed:
            self._work.pop(topic, None)
            self._work[topic] = work
            self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self._closed.set()
            self._changed.notify()
        self._thread.join()

    def _run(self) -> None:
        failed: set[str] = set()
        while not self._closed.is_set():
            with self._changed:
                self._changed.wait_for(lambda: self._work or self._closed.is_set())
                batch, self._work = self._work, {}
            for topic, work in batch.items():
                try:
                    work()
                except Exception:
                    if topic not in failed:  # once, not 25 times a second
                        logging.getLogger(__name__).exception("The 3D view cannot draw %s.", topic)
                    failed.add(topic)
            self._closed.wait(FRAME_S)
