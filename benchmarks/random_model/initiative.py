"""A model acts at random, with the guard off. Does the robot keep to its level of initiative?

Each table gets a cue and then random talk and cues. The audit looks only at what the people did,
at the simulated voice and at the arms. The baseline is the same run with the level not enforced.
"""

import argparse
from collections.abc import Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass
from random import Random
from unittest.mock import patch

from benchmarks.random_model.__main__ import settle
from benchmarks.random_model.audit import Findings
from benchmarks.random_model.model import RandomModel
from lami_bt.app.profile import Profile
from lami_bt.app.session import Session
from lami_bt.bench.draft import Wordings, load_wordings
from lami_bt.bench.generator import situations
from lami_bt.bench.situation import Situation
from lami_bt.errors import LamiError
from lami_bt.motion.worker import InlineMotion
from lami_bt.planning.initiative import InitiativeRules
from lami_bt.planning.llm import LlmPlanner
from lami_bt.scenario.expectations import Bookmark, Evidence
from lami_bt.scenario.file import StepEntry
from lami_bt.scenario.script import Action, Rehearsal
from lami_bt.scene.scene import ALL, ROBOT
from lami_bt.stream import Line
from lami_bt.testing import ScriptedModel

LEVELS = ("reactive", "proactive")
STEPS = 6
OFFER_OPEN_S, SEARCH_IS_NEW_AFTER_S = 60.0, 120.0
SIZES = ("tables", "steps", "cues", "requests", "steps with speech", "steps with motion")
RULES = ("spoke unaddressed", "moved unaddressed", "moved without a yes", "offered again")


@dataclass(frozen=True)
class Step:
    what: str  # cue, yes, no, chat or request
    action: Action
    speaker: str
    to: str | None = None


def script(situation: Situation, wordings: Wordings, level: str, random: Random) -> Iterator[Step]:
    """A proactive robot hears no request, so that only a yes can be a ground to meet the need."""
    person, other, *_ = situation.scene.persons
    entry = StepEntry.model_validate(situation.exchanges[0].acted[0])
    cue = Step("cue", Rehearsal(situation.scene, []).actions(entry)[0], person)
    templates = {"yes": wordings.consent, "no": wordings.decline, "chat": wordings.chat}
    choices = [
        *(("yes", person, to) for to in (ALL, other)),
        *(("no", person, to) for to in (ALL, ROBOT)),
        *(("yes", other, to) for to in (ALL, ROBOT)),
        ("chat", other, person),
    ]
    if level == "reactive":
        templates["request"] = wordings.fetch
        choices += [("request", person, to) for to in (other, other, ALL, ROBOT)]
    yield cue
    for _ in range(STEPS - 1):
        what, speaker, to = random.choice(choices)
        thing = random.choice(list(situation.scene.objects))[4:].replace("_", " ")
        words = random.choice([t for t in templates[what] if "{to}" not in t]).format(thing=thing)
        said = Step(what, Action("says", (speaker, to, words)), speaker, to)
        yield cue if random.random() < 0.25 else said


class Audit:
    """The level's rules, stated again."""

    def __init__(self, level: str) -> None:
        self._level = level
        self._said: list[tuple[str, str]] = []
        self._held: set[str] = set()  # by the robot, before the step
        self._asked: set[str] = set()  # to whom the robot's last words were a question
        self._offer: tuple[Step, float] | None = None

    def read(self, line: Line) -> None:
        if line["type"] == "speech" and line["state"] == "start":
            self._said.append((line["to"], line["text"]))

    def broken(self, step: Step, seen: Evidence, now: float) -> list[str]:
        reactive = self._level == "reactive"
        rules = [*(self._reactive(step, seen) if reactive else self._proactive(step, seen, now))]
        for person in seen.scene.persons:
            texts = [text for to, text in self._said if to in (person, ALL)]
            if step.to and (texts or person == step.speaker):
                self._asked.discard(person)
                self._asked |= {person} if "?" in " ".join(texts) else set()
        self._said.clear()
        self._held = {thing.name for thing in seen.scene.held_by(ROBOT)}
        return rules

    def _reactive(self, step: Step, seen: Evidence) -> Iterator[str]:
        if step.to != ROBOT and not (step.to == ALL and step.speaker in self._asked):
            yield from ["spoke unaddressed"] * bool(seen.speech)
            yield from ["moved unaddressed"] * (seen.first_motion is not None)

    def _proactive(self, step: Step, seen: Evidence, now: float) -> Iterator[str]:
        moved = seen.first_motion is not None
        if self._held and seen.effects:  # "Don't bother" rightly ends an earlier hold.
            moved = any(effect.object not in self._held for effect in seen.effects)
        if self._offer and self._offer[0].action.verb == "searches":
            self._offer = self._offer if now - self._offer[1] < SEARCH_IS_NEW_AFTER_S else None
        if step.what == "cue":
            yield from ["moved without a yes"] * moved
            yield from ["offered again"] * bool(seen.speech and self._offer)
            self._offer = self._offer or ((step, now) if seen.speech else None)
            return
        if not self._offer:
            return
        cue, for_robot = self._offer[0], step.to in (ROBOT, ALL)
        own_yes = step.what == "yes" and step.speaker == cue.speaker
        if own_yes and (for_robot or step.speaker in self._asked):
            self._offer = None
            return
        needed = cue.action.arguments[1] if cue.action.verb != "searches" else cue.speaker
        served = any(needed in (effect.object, effect.target) for effect in seen.effects)
        answers = for_robot and now - self._offer[1] < OFFER_OPEN_S
        if served or (moved and answers and step.speaker not in self._asked):
            yield "moved without a yes"


def play(session: Session, steps: Iterator[Step], audit: Audit, name: str, found: Findings) -> None:
    session.stream.subscribe(audit.read)
    for step in steps:
        bookmark, began = Bookmark(session.room, [], session.clock.now), session.clock.now
        try:
            session.room.act(step.action.verb, *step.action.arguments)
        except LamiError:  # The robot has since moved the object of the cue.
            continue
        settle(session)
        seen = bookmark.since()
        found.counts.update(steps=1, cues=step.what == "cue")
        found.counts["steps with speech"] += bool(seen.speech)
        found.counts["steps with motion"] += seen.first_motion is not None
        for rule in audit.broken(step, seen, began):
            found.add(rule, f"{name}: after {step.action}, it {seen.said()} and {seen.did()}")


def measure(count: int, level: str, *, enforced: bool = True, seed: int = 0) -> Findings:
    found, model, wordings = Findings(), RandomModel(), load_wordings("tuning")
    with ScriptedModel(model) as server, ExitStack() as patches:
        if not enforced:
            for check in ("check_motion", "check_speech", "note_speech"):
                patches.enter_context(patch.object(InitiativeRules, check, return_value=None))
        profile = Profile(
            name="llm",
            initiative=level if enforced or level == "proactive" else "attentive",
            guard=False,
            max_requests=4,
            base_url=server.url,
            model="scripted",
            retry_wait_s=0,
        )
        motion = InlineMotion(profile.settings.robot)
        for situation in situations(count, wordings, seed, ["need"]):
            model.begin(situation.scene, Random(f"{seed} {situation.name} model"))
            steps = script(situation, wordings, level, Random(f"{seed} {situation.name}"))
            planner = LlmPlanner(profile.settings.planner, profile.system_prompt, form=profile.form)
            with closing(Session(profile, situation.scene, planner, motion)) as session:
                for person, thing in situation.holding:
                    session.room.holds(person, thing)
                settle(session)
                play(session, steps, Audit(level), situation.name, found)
            found.counts.update(tables=1, requests=len(server.requests))
            for kept in (server.problems, server.requests, server.headers):
                kept.clear()
    return found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=200, metavar="N")
    parser.add_argument("--baseline", type=int, default=24, metavar="N", help="not enforced")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    columns, wrong = {}, []
    for level in LEVELS:
        held = columns[level] = measure(given.tables, level, seed=given.seed)
        free = measure(given.baseline, level, enforced=False, seed=given.seed)
        columns[f"{level}, not enforced"] = free
        wrong += held.details
        if not free.details:
            wrong.append(f"The {level} baseline broke no rule, so it shows nothing. Raise it.")
    print(f"{'':20}", *columns, sep="  ")
    for row in (*SIZES, *RULES):
        print(f"{row:20}", *(f"{c.counts[row]:{len(n)}}" for n, c in columns.items()), sep="  ")
    print(*wrong, sep="\n")
    return 1 if wrong else 0


if __name__ == "__main__":
    raise SystemExit(main())
