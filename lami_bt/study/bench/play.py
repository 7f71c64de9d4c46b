"""Plays one situation through the tree, the simulated room and the motion planner."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from threading import Event

from lami_bt.app.profile import Profile
from lami_bt.app.session import Session
from lami_bt.app.ticker import Ticker
from lami_bt.motion.worker import MotionService
from lami_bt.planning.hybrid.planner import BUILT_IN
from lami_bt.planning.protocol import Planner
from lami_bt.scene.events import Utterance
from lami_bt.study.bench.gate import Gate, GatedPlanner
from lami_bt.study.bench.situation import Beat, Situation, as_line
from lami_bt.study.bench.trial import Tally, Trial
from lami_bt.study.bench.verdicts import Result, verdict
from lami_bt.study.evidence import Bookmark, Evidence
from lami_bt.study.player import Player
from lami_bt.study.scenario import Scenario
from lami_bt.study.script import Action, Step


class Stopped(Exception):
    """The run was ended in the middle of this situation."""


@dataclass(frozen=True)
class Venue:
    """What the jobs of one run share."""

    profile: Profile
    make_planner: Callable[[], Planner]
    motion: MotionService
    gate: Gate
    stop: Event


def play(situation: Situation, venue: Venue) -> Trial:
    """It ends at the first beat that goes wrong."""
    tally, planner = Tally(), GatedPlanner(venue.make_planner(), venue.gate)
    with venue.gate.lock:
        session = _GatedSession(situation, venue, planner, tally)
    try:
        session.perform(Action("holds", held) for held in situation.holding)
        for beat in situation.beats:
            result, reason = session.answer(beat)
            if result != "right":
                break
    finally:
        planner.come_back()
        with venue.gate.lock:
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
    beat = situation.beats[0]  # where there are more, the first calls for something
    trial = _trial(situation, *verdict(beat, Evidence(situation.scene)))
    return trial.model_copy(update={"transcript": tuple(map(as_line, beat.said))})


def _trial(situation: Situation, result: Result, reason: str) -> Trial:
    name, kind, variant = situation.name, situation.kind, situation.variant
    return Trial(situation=name, kind=kind, variant=variant, result=result, reason=reason)


class _GatedSession(Session):
    def __init__(
        self, situation: Situation, venue: Venue, planner: GatedPlanner, tally: Tally
    ) -> None:
        super().__init__(
            venue.profile, situation.scene, planner, venue.motion, readers=[tally.read]
        )
        self._venue, self._planner, self._tally = venue, planner, tally

    def tick(self, instead_of_tree: Callable[[], None] | None = None) -> None:
        if self._venue.stop.is_set():
            raise Stopped
        with self._venue.gate.lock:
            super().tick(instead_of_tree)

    def answer(self, beat: Beat) -> tuple[Result, str]:
        tally = self._tally
        tally.failed_motions.clear()
        bookmark = Bookmark(self.room, tally.turn_errors, self.clock.now)
        self.perform(map(_saying, beat.said))
        seen = bookmark.since()
        if beat.consent and seen.speech and not (seen.deeds or seen.errors or tally.failed_motions):
            self.perform([_saying(beat.consent)])
            seen = bookmark.since()
        faults = [
            reply["error"]
            for reply in tally.replies
            # A model that answers to the end, but badly, is scored for that.
            if reply["error"] and not any(raw.get("finish_reason") for raw in reply["raw"])
        ]
        if faults and self._planner.name != "rules" and self._planner.model != BUILT_IN:
            return "lost", faults[0]
        if not self.waits_for_people:
            seen = replace(seen, errors=(*seen.errors, "The robot did not finish."))
        return verdict(beat, seen, tally.failed_motions)

    def perform(self, actions: Iterable[Action]) -> None:
        """Until all is at rest: at real speed while a request is open, else as fast as it goes."""
        script = (Step(1, tuple(actions)),)
        player, planner = Player(Scenario("", "", self.room.scene, script), self), self._planner
        fast, paced = Ticker(self, fast=True), Ticker(self, fast=False)
        while not player.done:
            fast.run(player.step, lambda: player.done or planner.through)
            paced.run(player.step, lambda: player.done or not self.mind.asking)
            planner.come_back()


def _saying(said: Utterance) -> Action:
    return Action("says", (said.speaker, said.addressee, said.words))
