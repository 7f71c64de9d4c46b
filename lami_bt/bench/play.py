"""Plays one situation through the tree, the simulated room and the motion planner.

Jobs run in rounds. Each simulates until it has a request to send. Once all have, the requests go
out side by side, and no job hurries on until the last reply is in.
"""

import threading
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from threading import Event

from lami_bt.app.profile import Profile
from lami_bt.app.session import Session
from lami_bt.app.ticker import Ticker
from lami_bt.bench.situation import Exchange, Situation, as_line
from lami_bt.bench.trial import Result, Tally, Trial, verdict
from lami_bt.motion.worker import MotionService
from lami_bt.planning.hybrid.planner import BUILT_IN
from lami_bt.planning.protocol import Planner, Reply, Request
from lami_bt.planning.registry import kind_of
from lami_bt.scenario.expectations import Bookmark, Evidence
from lami_bt.scenario.file import StepEntry
from lami_bt.scenario.player import Player
from lami_bt.scenario.scenario import Scenario
from lami_bt.scenario.script import Action, Rehearsal, ScriptStep
from lami_bt.scene.events import Utterance


class Gate:
    """Keeps simulation and open requests apart, so that neither delays the other's clock."""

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


class Stopped(Exception):
    """The run was ended in the middle of this situation."""


@dataclass(frozen=True)
class Environment:
    """What the jobs of one run share."""

    profile: Profile
    make_planner: Callable[[], Planner]
    motion: MotionService
    gate: Gate
    stop: Event


def play(situation: Situation, environment: Environment) -> Trial:
    """It ends at the first beat that goes wrong."""
    tally, planner = (
        Tally(environment.profile.roles),
        GatedPlanner(environment.make_planner(), environment.gate),
    )
    with environment.gate.lock:
        session = _GatedSession(situation, environment, planner, tally)
    try:
        session.perform(Action("holds", held) for held in situation.holding)
        for exchange in situation.exchanges:
            result, reason = session.answer(exchange)
            if result != "right":
                break
    finally:
        planner.come_back()
        with environment.gate.lock:
            session.close()
    return _trial(situation, result, reason).model_copy(
        update={
            "transcript": tuple(tally.transcript),
            "notices": tuple(tally.notices),
            "arm_moved": tally.arm_moved,
            "guard_refusals": tally.refusals,
            "decisions": tally.turns,
            "requests": len(tally.replies),
            "prompt_tokens": tally.tokens("prompt_tokens"),
            "completion_tokens": tally.tokens("completion_tokens"),
            "deciding_s": round(planner.computing_s + sum(r["seconds"] for r in tally.replies), 4),
            "first_word_s": tuple(tally.first_word_s),
        }
    )


def stay_silent(situation: Situation) -> Trial:
    """The baseline: the same judge, on a robot that does nothing."""
    exchange = situation.exchanges[0]  # where there are more, the first calls for something
    trial = _trial(situation, *verdict(exchange, Evidence(situation.scene)))
    return trial.model_copy(update={"transcript": tuple(map(as_line, exchange.said))})


def _trial(situation: Situation, result: Result, reason: str) -> Trial:
    name, kind, variant = situation.name, situation.kind, situation.variant
    return Trial(situation=name, kind=kind, variant=variant, result=result, reason=reason)


class _GatedSession(Session):
    def __init__(
        self, situation: Situation, environment: Environment, planner: GatedPlanner, tally: Tally
    ) -> None:
        super().__init__(
            environment.profile, situation.scene, planner, environment.motion, readers=[tally.read]
        )
        self._environment, self._planner, self._tally = environment, planner, tally

    def tick(self, instead_of_tree: Callable[[], None] | None = None) -> None:
        if self._environment.stop.is_set():
            raise Stopped
        with self._environment.gate.lock:
            super().tick(instead_of_tree)

    def answer(self, exchange: Exchange) -> tuple[Result, str]:
        tally = self._tally
        tally.failed_motions.clear()
        bookmark = Bookmark(self.room, tally.turn_errors, self.clock.now)
        self.perform(self._actions(exchange))
        seen = bookmark.since()
        if (
            exchange.consent
            and seen.speech
            and not (seen.effects or seen.errors or tally.failed_motions)
        ):
            self.perform([_saying(exchange.consent)])
            seen = bookmark.since()
        faults = [
            reply["error"]
            for reply in tally.replies
            # A model that answers to the end, but badly, is scored for that.
            if reply["error"] and not any(raw.get("finish_reason") for raw in reply["raw"])
        ]
        if faults and kind_of(self._planner).chat_model != "no" and self._planner.model != BUILT_IN:
            return "lost", faults[0]
        if not self.waits_for_people:
            seen = replace(seen, errors=(*seen.errors, "The robot did not finish."))
        return verdict(exchange, seen, tally.failed_motions)

    def _actions(self, exchange: Exchange) -> list[Action]:
        if not exchange.acted:
            return [*map(_saying, exchange.said)]
        entries = [StepEntry.model_validate(step) for step in exchange.steps]
        rehearsal = Rehearsal(self.room.scene, entries)
        return [action for entry in entries for action in rehearsal.actions(entry)]

    def perform(self, actions: Iterable[Action]) -> None:
        """Until all is at rest: at real speed while a request is open, else as fast as it goes."""
        script = (ScriptStep(1, tuple(actions)),)
        player, planner = Player(Scenario("", "", self.room.scene, script), self), self._planner
        fast, paced = Ticker(self, fast=True), Ticker(self, fast=False)
        while not player.done:
            fast.run(player.step, lambda: player.done or planner.through)
            paced.run(player.step, lambda: player.done or not self.context.asking)
            planner.come_back()


def _saying(said: Utterance) -> Action:
    return Action("says", (said.speaker, said.addressee, said.words))
