"""Plays a scenario's script in the simulated room, and has each step judged."""

from collections import deque
from dataclasses import asdict, dataclass
from operator import attrgetter
from typing import Protocol

from lami_bt.clock import Clock
from lami_bt.errors import LamiError
from lami_bt.scenario.expectations import Bookmark
from lami_bt.scenario.judge import Verdict, expected_objects, judge, spoken_of
from lami_bt.scenario.scenario import Scenario
from lami_bt.scenario.script import ScriptStep
from lami_bt.scene.cues import CHARACTERS_PER_S
from lami_bt.scene.events import DEICTIC
from lami_bt.sim.room import CUES, Room
from lami_bt.stream import Line, Stream

PAUSE_S = 0.3  # the robot has finished once nothing has happened for this long
SHORTEST_SENTENCE_S = 2.0
TIMEOUT_S = 180.0
THINKING_TIMEOUT_S = 1800.0  # counted apart: a local model can take minutes per request


class Phases:
    """Follows the stream to know which phase the robot is in, and whether its planner failed."""

    def __init__(self) -> None:
        self.thinking = self._speaking = self._halted = False
        self._motion: str | None = None
        self._entered: set[str] = set()
        self.errors: list[str] = []

    def read(self, line: Line) -> None:
        kind, state = line["type"], line.get("state")
        if kind in ("request", "reply"):
            self.thinking = kind == "request"
            self._entered |= {"thinking"} if self.thinking else set()
        elif kind == "speech":
            self._speaking = state == "start"
            self._entered |= {"speech"} if self._speaking else set()
        elif kind == "phase":
            self._motion = line["name"]
            self._entered.add(line["name"])
        elif kind == "motion" and state == "end":
            self._motion = None
        elif kind == "halt":
            self._halted = state == "on"
        elif kind == "turn" and state == "end":
            self.thinking = False
            if line.get("failed"):
                self.errors.append(str(line.get("error") or "no cause given"))

    def forget(self) -> None:
        """Phases that are over by now no longer count."""
        self._entered.clear()

    def came(self, phase: str) -> bool:
        """Whether the robot is in it, or was since `forget`: a phase can be over within a tick."""
        now = {"thinking": self.thinking, "speech": self._speaking}
        moving = self._motion == phase and not self._halted
        return phase in self._entered or now.get(phase, moving)


class Cast(Protocol):
    """A room and a robot: a Session, or the simulator's node with the tree in another."""

    room: Room
    clock: Clock
    stream: Stream

    @property
    def idle(self) -> bool: ...

    @property
    def waits_for_people(self) -> bool: ...

    @property
    def halted(self) -> bool: ...


@dataclass(frozen=True)
class _Begun:
    step: ScriptStep
    bookmark: Bookmark
    in_halt: bool


class Player:
    """Call `step()` before each tick, until `done`."""

    def __init__(self, scenario: Scenario, session: Cast, timeout_s: float = TIMEOUT_S) -> None:
        self._session, self._timeout_s = session, timeout_s
        self._script = deque(scenario.script)
        self._begun: list[_Begun] = []
        self._starts: dict[int, float] = {}
        self._asked_for: set[str] = set()
        self._handled: set[str] = set()  # by the robot, since the latest step began
        self._phases = Phases()
        self._now = self._began = self._last_active = self._waits_until = session.clock.now
        self._busy_s = self._thinking_s = 0.0
        self.verdicts: list[Verdict] = []
        self.done = not self._script
        if not self.done:
            session.stream.subscribe(self._phases.read)

    @property
    def passed(self) -> bool:
        return self.done and all(verdict.passed for verdict in self.verdicts)

    def step(self) -> None:
        if self.done:
            return
        finished = self._finished()
        if finished:
            self._busy_s = self._thinking_s = 0.0
            self._judge_finished()
        coming = self._script[0] if self._script else None
        if coming and self._is_due(coming, finished):
            self._begin(self._script.popleft())
        elif coming and coming.during and finished:
            reason = f'The step was to start during "{coming.during}", but that phase never came.'
            self._break_off(self._script.popleft(), reason)
        elif finished and not coming:
            self._end()
        elif self._busy_s > self._timeout_s or self._thinking_s > THINKING_TIMEOUT_S:
            self._time_out()

    def _finished(self) -> bool:
        """A halted robot that stands still has finished for now. Also counts the time it takes."""
        session, room = self._session, self._session.room
        elapsed, self._now = session.clock.now - self._now, session.clock.now
        at_rest, waiting = session.waits_for_people, self._now < self._waits_until
        moving = bool(room.arms.motions) and room.arms.motions[-1].end > self._last_active
        if not at_rest or moving or waiting:
            self._last_active = self._now
        last = room.effects[-1] if room.effects else None
        if last and last.time >= self._began and last.object not in self._handled:
            self._handled.add(last.object)
            self._busy_s = 0.0  # Each object of a long request has the whole time.
        if self._phases.thinking:
            self._thinking_s += elapsed
        elif (moving or not at_rest) and room.settled and not waiting:
            self._busy_s += elapsed
        return self._now - self._last_active >= PAUSE_S

    def _is_due(self, step: ScriptStep, finished: bool) -> bool:
        if step.during:
            return self._phases.came(step.during)
        if step.after_s is not None:
            return self._now - self._began >= step.after_s - 1e-9
        return finished

    def _begin(self, step: ScriptStep) -> None:
        room = self._session.room
        self._phases.forget()
        self._handled.clear()
        self._starts[step.number] = round(self._now, 3)
        self._began = self._last_active = self._now
        self._waits_until = max(self._waits_until, self._now + step.wait_s)
        self._busy_s = self._thinking_s = 0.0
        bookmark = Bookmark(room, self._phases.errors, self._now)
        if step.expect:
            self._asked_for |= expected_objects(step.expect, room.scene)
        try:
            for action in step.actions:
                verb, arguments = action.verb, action.arguments
                if verb == "says":
                    room.act(verb, *arguments, self._speaking_s(arguments[0], arguments[-1]))
                    self._asked_for |= spoken_of(arguments[-1], room.scene)
                else:
                    room.act(verb, *arguments)
                if verb in CUES:
                    self._asked_for |= room.scene.objects.keys() & arguments
        except LamiError as error:
            self._break_off(step, f"The step cannot be played. {error}")
        else:
            self._begun.append(_Begun(step, bookmark, self._session.halted))

    def _speaking_s(self, speaker: str, words: str) -> float:
        """A sentence lasts until the gestures that the script has its speaker make during it."""
        seconds, longest_s = 0.0, max(len(words) / CHARACTERS_PER_S, SHORTEST_SENTENCE_S)
        for index, step in enumerate(self._script):
            own = any(a.verb in DEICTIC and a.arguments[0] == speaker for a in step.actions)
            if not own or step.after_s is None or step.after_s > longest_s:
                return seconds
            seconds += step.after_s + (0 if index else PAUSE_S)
        return seconds

    def _judge_finished(self) -> None:
        """A halt leaves the turn open, so what began before it is judged after it."""
        all_over = self._session.idle or not self._script
        for begun in [b for b in self._begun if all_over or b.in_halt]:
            self._begun.remove(begun)
            self._announce(judge(begun.step, begun.bookmark.since(), self._asked_for))

    def _time_out(self) -> None:
        reason = f"The robot had not finished after {self._now - self._began:.0f} s."
        if self._begun:
            stuck = self._begun.pop()
            seen = stuck.bookmark.since()
            self._break_off(stuck.step, f"{reason} It {seen.said()} and {seen.did()}.")
        else:
            self._break_off(self._script.popleft(), reason)

    def _break_off(self, culprit: ScriptStep, reason: str) -> None:
        others = [*(begun.step for begun in self._begun), *self._script]
        unjudged = f"Not judged: the run broke off at step {culprit.number}."
        verdicts = [Verdict(step.number, False, unjudged) for step in others if step.expect]
        for verdict in sorted(
            [*verdicts, Verdict(culprit.number, False, reason)], key=attrgetter("step")
        ):
            self._announce(verdict)
        self._end()

    def _announce(self, verdict: Verdict | None) -> None:
        if verdict:
            self.verdicts.append(verdict)
            self._session.stream.emit(
                "verdict", **asdict(verdict), began=self._starts.get(verdict.step)
            )

    def _end(self) -> None:
        self.done = True
        self._session.stream.unsubscribe(self._phases.read)
