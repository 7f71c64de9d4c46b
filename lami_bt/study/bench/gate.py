"""Keeps simulation and open requests apart, so that neither delays the other's clock.

Jobs run in rounds. Each simulates until it has a request to send. Once all have, the requests go
out side by side, and no job hurries on until the last reply is in.
"""

import threading
import time

from lami_bt.planning.protocol import Planner, Reply, Request


class Gate:
    def __init__(self, jobs: int) -> None:
        # Held for every tick, since the jobs share one robot model. Waiting lets go of it.
        self.lock = threading.Condition()
        self._simulating, self._asking = jobs, 0

    def begin_request(self) -> None:
        with self.lock:
            self.leave()
            self.lock.wait_for(lambda: not self._simulating)
            self._asking += 1

    def end_request(self) -> None:
        with self.lock:
            self._asking -= 1
            self._simulating += 1
            self.lock.notify_all()
            self.lock.wait_for(lambda: not self._asking)

    def leave(self) -> None:
        """The job has nothing more to simulate."""
        with self.lock:
            self._simulating -= 1
            self.lock.notify_all()


class GatedPlanner:
    """Its `ask` waits for the gate inside a tick, where the simulated clock stands still."""

    def __init__(self, planner: Planner, gate: Gate) -> None:
        self._planner, self._gate = planner, gate
        self.name, self.model = planner.name, planner.model
        self.through = False  # it has passed the gate, and must `come_back`
        self.computing_s = 0.0  # spent inside `ask`, which the simulated clock does not see

    def ask(self, request: Request) -> Reply:
        if not self.through:
            self._gate.begin_request()
            self.through = True
        began = time.perf_counter()
        try:
            return self._planner.ask(request)
        finally:
            self.computing_s += time.perf_counter() - began

    def come_back(self) -> None:
        if self.through:
            self.through = False
            self._gate.end_request()

    def close(self) -> None:
        self._planner.close()
