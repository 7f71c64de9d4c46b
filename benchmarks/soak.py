"""Hours of talk among four people, with `llm` on a scripted model that acts and fails at random."""

import argparse
import json
import statistics
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

import psutil
from py_trees.blackboard import Blackboard

from benchmarks.random_model.model import RandomModel
from lami_bt.app.planners import planner_source
from lami_bt.app.profile import Profile
from lami_bt.app.session import Session
from lami_bt.app.ticker import Timings
from lami_bt.errors import LamiError
from lami_bt.motion.worker import MotionWorker
from lami_bt.records.recording import open_recording
from lami_bt.scene.persons import Person
from lami_bt.scene.scene import ROBOT
from lami_bt.stream import Line
from lami_bt.testing import Answer, HttpFault, ScriptedModel
from lami_bt.testing.rig import default_scene

PAUSE_S = 10.5  # between two sentences, on average. Some share a turn.
SCENE = default_scene().with_(Person("Ada", (0.0, 0.8)), Person("Ben", (0.65, -0.3)))


class Audit:
    """Reads the stream. It keeps only what is open, so that its own memory stays level."""

    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self.unheard: set[str] = set()
        self.open_calls: set[str] = set()

    def read(self, line: Line) -> None:
        match line:
            case {"type": "call", "id": id_}:
                self.counts["calls"] += 1
                self.counts["faults"] += id_ in self.open_calls
                self.open_calls.add(id_)
            case {"type": "result", "id": id_}:
                self.counts["faults"] += id_ not in self.open_calls
                self.open_calls.discard(id_)
            case {"type": "turn", "state": "end"}:
                self.counts.update(turns=1, errors=line["failed"])
            case {"type": "halt", "state": "on"} | {"type": "motion", "state": "start"}:
                self.counts[line["type"]] += 1


class Table:
    """Each sentence has a number, and counts as lost until a request to the model has it."""

    def __init__(self, session: Session, audit: Audit, random: Random) -> None:
        self._session, self._audit, self._random = session, audit, random
        self._speak_at = self._act_at = 1.0
        self._lift_at = float("inf")

    def step(self, *, talking: bool) -> None:
        session, random, now = self._session, self._random, self._session.clock.now
        if talking and now >= self._speak_at:
            self._speak_at += random.uniform(0.3, 1.7) * PAUSE_S
            speaker, other = random.sample([*SCENE.persons], 2)
            self._audit.counts["sentences"] += 1
            words = f"Please pass me something, number {self._audit.counts['sentences']}."
            self._audit.unheard.add(words)
            session.room.says(speaker, random.choice([ROBOT, ROBOT, other]), words)
        if now >= self._lift_at:
            self._lift_at = float("inf")
            arms = session.robot.arms
            random.choice(
                [arms.resume] + [self._saying("Go on.")] * (not arms.halted_by_operator)
            )()
        elif now >= self._act_at:
            self._act_at += random.uniform(2, 12)
            with suppress(LamiError):
                self._act()

    def _act(self) -> None:
        session, random, room = self._session, self._random, self._session.room
        person, thing = random.choice([*SCENE.persons]), random.choice([*SCENE.objects])
        if session.robot.arms.moving and random.random() < 0.5:
            arms = session.robot.arms
            random.choice([arms.halt, self._saying("Stop!"), arms.put_down])()
            self._lift_at = session.clock.now + random.uniform(0.2, 4)
        elif (holder := room.scene.objects[thing].held_by) in SCENE.persons:
            room.act("puts_down", holder, thing)
        elif holder is None and random.random() < 0.15:
            room.act("holds", person, thing)

    def _saying(self, words: str) -> Callable[[], None]:
        return lambda: self._session.room.says("Felix", ROBOT, words)


@dataclass(frozen=True)
class Hour:
    tick_ms: float  # the median of the thread's processor time
    mean_tick_ms: float
    baseline_ms: float  # of a fixed sum, which shows how the machine's own speed drifts
    memory_mb: float
    nodes: int  # between turns
    clients: int
    longest_prompt: int  # characters


def soak(hours: int, seconds_each: float, seed: int) -> tuple[list[Hour], Counter[str]]:
    random, model, audit, sizes = Random(seed), RandomModel(), Audit(), list[int]()
    model_random = Random(seed + 1)

    def answer(body: dict[str, Any]) -> Answer | HttpFault:
        model.begin(SCENE, model_random)
        sent = json.dumps(body["messages"])
        sizes.append(len(sent))
        audit.unheard -= {words for words in [*audit.unheard] if words in sent}
        del server.requests[:], server.headers[:]
        return model(body)

    with ExitStack() as stack:
        server = stack.enter_context(ScriptedModel(answer))
        study = {"study.pseudonyms": True}
        profile = Profile(overrides=study, base_url=server.url, retry_wait_s=0, seed=seed)
        path = Path(stack.enter_context(tempfile.TemporaryDirectory())) / "soak.jsonl"
        recording = open_recording(profile, path, print, by_default=False)
        assert recording
        stack.enter_context(closing(recording))
        motion = stack.enter_context(closing(MotionWorker(profile.settings.robot)))
        planner = stack.enter_context(planner_source(profile))()
        session = Session(profile, SCENE, planner, motion, readers=[audit.read, recording.read])
        recording.describe(stack.enter_context(closing(session)))
        table, results = Table(session, audit, random), []
        for hour in range(1, hours + 1):
            sizes.clear()
            results.append(_run(session, table, hour * seconds_each, sizes))
        audit.counts.update(lost=len(audit.unheard), malformed=len(server.problems))
        audit.counts["faults"] += len(audit.open_calls)
        audit.counts["record_mb"] = path.stat().st_size // 10**6
    return results, audit.counts


def _run(session: Session, table: Table, until_s: float, sizes: list[int]) -> Hour:
    times, baseline, total_s, ticks = Timings(), list[float](), 0.0, 0
    while (talking := session.clock.now < until_s) or not session.idle:
        assert session.clock.now < until_s + 600, "The robot never came to rest."
        table.step(talking=talking)
        began = time.thread_time()
        session.tick()
        times.add(took_s := time.thread_time() - began)
        total_s, ticks = total_s + took_s, ticks + 1
        session.robot.arms.planner.wait()
        if session.context.asking:
            time.sleep(0.002)
        if ticks % 500 == 1:
            began = time.thread_time()
            sum(number * number for number in range(10_000))
            baseline.append(time.thread_time() - began)
    session.tick()
    return Hour(
        times.summary_ms()["p50"],
        round(total_s / ticks * 1000, 3),
        round(statistics.median(baseline) * 1000, 3),
        round(psutil.Process().memory_info().rss / 1e6, 1),
        len([*session.tree.root.iterate()]),
        len(Blackboard.clients),
        max(sizes, default=0),
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hours", type=int, default=8)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    table_of_hours, totals = soak(given.hours, 3600, given.seed)
    print(*table_of_hours, dict(totals), sep="\n")
    sys.exit(bool(totals["faults"] or totals["lost"] or totals["malformed"]))
