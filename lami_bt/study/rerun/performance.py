"""Plays a record's inputs and replies in the simulated room."""

import math
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from lami_bt.app.profile import Profile
from lami_bt.app.session import Session
from lami_bt.errors import BadFile, LamiError
from lami_bt.motion.worker import InlineMotion
from lami_bt.scene.events import Utterance
from lami_bt.scene.scene import Scene
from lami_bt.scene.snapshot import object_from, person_from
from lami_bt.stream import Line
from lami_bt.study.records.changes import applied
from lami_bt.study.records.lines import completed
from lami_bt.study.records.reading import Run
from lami_bt.study.records.turns import RecordedTurn, turns_of
from lami_bt.study.rerun.cues import RecordedInputs
from lami_bt.study.rerun.planner import RecordedPlanner
from lami_bt.study.scenario_file import VERBS

SETTLED_S = 5.0  # After so long at rest, time may pass in one step.
Pair = tuple[RecordedTurn | None, RecordedTurn | None]  # then, and today


def profile_for(run: Run, folder: Path | None) -> Profile:
    """The recorded settings. With a folder, only the planner's and the condition.

    The files that a record holds are never run, since it may come from anybody.
    """
    settings = _context(run)["settings"]
    try:
        study = {key: settings["study"][key] for key in ("conditions", "condition")}
        overrides = {"study": study, "planner": settings["planner"] | {"guidance": "briefed"}}
        overrides |= {"planner.guard": run.start["guard"], "planner.brief": False}
        overrides |= {"planner.pace": run.start.get("pace") or "sequential"}
        if folder is None:
            overrides |= {key: settings[key] for key in ("language", "tree", "robot", "safety")}
    except (KeyError, TypeError):
        raise BadFile(run.path, "Its settings are damaged.") from None
    try:
        return Profile(folder, overrides=overrides)
    except LamiError as error:
        if folder:
            raise
        raise BadFile(run.path, f"{error} Give the run's own --profile.") from None


def perform(run: Run, profile: Profile) -> list[Pair]:
    recorded = turns_of(run.lines)
    planner, lines = RecordedPlanner(run.start["planner"] or "", recorded), list[Line]()
    try:
        _Performance(run, profile, planner, lines).play()
    except (KeyError, TypeError, ValueError, IndexError, AttributeError) as error:
        raise BadFile(run.path, f"Run {run.number} cannot be played: {error!r}.") from None
    today = turns_of([line for line in map(completed, lines) if line])
    pairs: list[Pair] = [(planner.matches.get(turn.number), turn) for turn in today]
    pairs += [(turn, None) for turn in recorded if turn not in planner.matches.values()]
    return sorted(pairs, key=lambda pair: min(turn.number for turn in pair if turn))


class _Performance:
    def __init__(
        self, run: Run, profile: Profile, planner: RecordedPlanner, lines: list[Line]
    ) -> None:
        context, self._cues = _context(run), RecordedInputs(run.lines)
        self._seen = {} if context.get("simulated") else _seen_at_each_sentence(run)
        scene = next(iter(self._seen.values()))[0] if self._seen else _scene(context)

        def keep(line: Line) -> None:
            if line["type"] != "tree":
                lines.append(dict(line))

        readers = [self._cues.read, keep]
        motion = InlineMotion(profile.settings.robot)
        self._session = Session(profile, scene, planner, motion, readers=readers)
        planner.clock = self._session.clock

    def play(self) -> None:
        cues, clock, rested_at = self._cues, self._session.clock, 0.0
        with closing(self._session) as session:
            while cues:
                idle = session.waits_for_people
                rested_at = rested_at if idle and session.idle else clock.now
                due_at = cues.due_at(clock.now, idle=idle or session.context.approvals.waiting)
                if due_at <= clock.now:
                    with suppress(LamiError):  # The room is not as it was, which shows later.
                        self._enact(cues.take(clock.now))
                    rested_at = clock.now
                    continue
                if clock.now - rested_at > SETTLED_S and due_at - clock.now > SETTLED_S:
                    clock.advance(int(due_at - clock.now - 1))
                session.tick()

    def _enact(self, line: Line) -> None:
        session = self._session
        match line:
            case {"type": "event", "kind": "says"}:
                self._say(line)
            case {"type": "action", "verb": verb} if verb in VERBS[1:-1]:
                session.room.act(verb, *map(_as_given, line["arguments"]))
            case {"type": "operator", "command": "cue"}:
                session.cue()
            case {"type": "operator", "command": "halt" | "resume" | "put_down" as command}:
                getattr(session.robot.arms, command)()
            case {"type": "approval"}:
                session.context.approvals.decide(line["id"], accept=line["state"] == "accepted")
            case {"type": "approving"}:
                session.context.approvals.required = bool(line["required"])

    def _say(self, line: Line) -> None:
        session, room = self._session, self._session.room
        said = Utterance(line["speaker"], line["words"], line["addressee"])
        if id(line) in self._seen and session.robot.arms.is_home():
            scene, takes = self._seen[id(line)]
            room.mirror(scene, wholly=True)
            for name in scene.persons:
                with suppress(LamiError):
                    room.ignores_offers(name, not takes)
        try:
            session.hear(said)
        except LamiError:  # The microphone could not tell who it was.
            room.senses.overhear(said)


def _context(run: Run) -> Line:
    if not (lines := run.of("context")):
        cause = "It has no settings and no exact replies, as an earlier release wrote it"
        raise BadFile(run.path, f"{cause}. It can be shown and exported, but not run again.")
    return lines[0]


def _seen_at_each_sentence(run: Run) -> dict[int, tuple[Scene, bool]]:
    """By the line's identity: the room then, and whether somebody went on to take something."""
    seen: dict[int, tuple[Scene, bool]] = {}
    poses: Line = {}
    for line in run.lines:
        if line["type"] == "poses":
            poses = applied(poses, line)
        elif line["type"] == "event" and line["kind"] == "says" and poses:
            seen[id(line)] = _scene(poses), False
        elif line["type"] == "event" and line["kind"] == "takes" and seen:
            last = next(reversed(seen))
            seen[last] = seen[last][0], True
    return seen


def _scene(line: Line) -> Scene:
    things = (replace(object_from(n, entry), held_by=None) for n, entry in line["objects"].items())
    persons = [person_from(name, entry) for name, entry in line["persons"].items()]
    rests = [max(map(math.dist, p.hands, p.resting_hands)) < 1e-3 for p in persons]
    seated = (
        replace(p, tracked_hands=None) if r else p for p, r in zip(persons, rests, strict=True)
    )
    return Scene.of(*things, *seated)


def _as_given(argument: Any) -> Any:
    return tuple(argument) if isinstance(argument, list) else argument
