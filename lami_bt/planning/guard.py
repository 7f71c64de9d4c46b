"""The guidance's hard rules, held in code. It only ever refuses arm calls."""

import math
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from lami_bt.motion.primitives import Hold, Offer, Pick, Place, Point, Primitive
from lami_bt.phrases import Phrases
from lami_bt.planning.conversation import DialogueTurn
from lami_bt.planning.skills import Named
from lami_bt.planning.toolbox import Invocation
from lami_bt.robot.outcome import Outcome
from lami_bt.robot.robot import Robot
from lami_bt.scene.events import Event
from lami_bt.scene.hindrance import busy, hindrance, sight
from lami_bt.scene.names import name_words, spoken
from lami_bt.scene.objects import Object
from lami_bt.scene.persons import Person
from lami_bt.scene.scene import ALL, ROBOT, Scene

SAME_PLACE_M = 0.02
REMEMBERED_FAILURES = 20


@dataclass(frozen=True)
class ArmCall:
    invocation: Invocation
    primitives: Sequence[Primitive]

    @property
    def only_points(self) -> bool:
        return bool(self.primitives) and all(isinstance(p, Point) for p in self.primitives)

    @property
    def load(self) -> str | None:
        return next((p.object for p in self.primitives if isinstance(p, Pick)), None)

    @property
    def offered_to(self) -> str | None:
        return next((p.to for p in self.primitives if isinstance(p, Offer)), None)

    @property
    def held_for(self) -> str | None:
        return next((p.to for p in self.primitives if isinstance(p, Hold)), None)

    @property
    def recipient(self) -> str | None:
        near = (p.near for p in self.primitives if isinstance(p, Place))
        return self.offered_to or self.held_for or next(near, None)

    @property
    def spots(self) -> list[tuple[float, float]]:
        return [p.at for p in self.primitives if isinstance(p, Place) and p.at]


class Guard:
    def __init__(self, robot: Robot) -> None:
        self._robot = robot
        self._failures: deque[tuple[Invocation, Scene, Outcome]] = deque(maxlen=REMEMBERED_FAILURES)

    def check(
        self, call: ArmCall, turn: DialogueTurn, *, explained: bool, next_in_line: bool
    ) -> Outcome | None:
        """The refusal, if any. It judges the present scene, however old the request is.

        `next_in_line` says that no other arm call will change the scene before this one.
        """
        scene = self._robot.scene
        if next_in_line and (refused := self._repeats_failure(call, scene)):
            return refused
        if call.only_points:
            return None
        standing = self._standing(call, turn)
        if not standing:
            return self._refuse("withdrawn")
        invited = any(event in turn.invitations for event in standing)
        recipient, load = (
            scene.persons.get(call.recipient or ""),
            scene.objects.get(call.load or ""),
        )
        if recipient and load and load.held_by == recipient.name:
            return self._refuse("already_given", person=recipient.name, object=load.name)
        if not (invited or turn.help_is_due) and (refused := self._unneeded(call, standing)):
            return refused
        if not (invited or explained):
            return self._refuse("unexplained")
        if recipient and load and call.offered_to and busy(scene, recipient):
            refused = self._refuse("busy", person=recipient.name, object=load.name)
            return replace(
                refused, suggestion=self._robot.roles.suggest("set_down", load.name, recipient.name)
            )
        turn.help_is_due = True
        return None

    def is_needed(self, call: ArmCall, turn: DialogueTurn) -> bool:
        """Whether the people cannot do it themselves."""
        return not call.only_points and self._unneeded(call, self._standing(call, turn)) is None

    def failed(self, call: ArmCall, outcome: Outcome) -> None:
        self._failures.append((call.invocation, self._robot.scene, outcome))

    def _repeats_failure(self, call: ArmCall, scene: Scene) -> Outcome | None:
        """A transient failure may be tried once more."""
        same = [
            outcome
            for invocation, then, outcome in self._failures
            if invocation == call.invocation and _unchanged(then, scene)
        ]
        if not same or (len(same) == 1 and same[0].transient):
            return None
        refused = self._refuse("repeated", reason=same[-1].reason)
        return replace(refused, reason=same[-1].reason, suggestion=same[-1].suggestion)

    def _standing(self, call: ArmCall, turn: DialogueTurn) -> list[Event]:
        """The turn's sentences that their speakers have not taken back, in it or since it began."""
        robot = self._robot
        load = robot.scene.objects.get(call.load or "")
        if load and load.held_by == ROBOT and not call.recipient:
            return turn.speech  # Putting the load away is what "never mind" asks for.
        standing: list[Event] = []
        dropped: list[Event] = []
        for event in (*turn.speech, *robot.inbox):
            reading = event.reading
            withdraws = "withdraw" in reading.commands and reading.about in (None, call.load)
            if withdraws:
                dropped += [earlier for earlier in standing if earlier.person == event.person]
                standing = [earlier for earlier in standing if earlier not in dropped]
            if event in turn.speech and (reading.says_more or not withdraws):
                standing.append(event)
        names = set(name_words(load.name)) if load else set()

        def mention_load(events: list[Event]) -> bool:
            return any(names.intersection(name_words(event.words)) for event in events)

        only_dropped = mention_load(dropped) and not mention_load(standing)
        return [e for e in standing if e in turn.invitations] if only_dropped else standing

    def _unneeded(self, call: ArmCall, speech: list[Event]) -> Outcome | None:
        scene = self._robot.scene
        names = call.invocation.names(Named.OBJECT, Named.PLACE, Named.TARGET)
        things = [scene.objects[name] for name in names if name in scene.objects]
        refused = self._refuse("nobody_asked")
        for event in speech:
            listeners = list(_listeners(scene, event))
            near = [p for p in listeners if all(math.dist(p.at, s) <= p.reach for s in call.spots)]
            able = next((p for p in near if not _is_hindered(scene, p, things)), None)
            # Whoever wants something held needs a third hand, however near the thing is.
            asker = None if call.held_for else scene.persons.get(event.person)
            if able:
                refused = self._refuse("unhindered", person=able.name)
            elif asker and call.recipient == asker.name and _needs_no_help(scene, asker, things):
                refused = self._refuse("within_reach", person=asker.name)
            elif listeners:
                return None
        return refused

    def _refuse(self, rule: str, **values: str) -> Outcome:
        return refusal(self._robot.phrases, rule, **values)


def refusal(phrases: Phrases, rule: str, **values: str) -> Outcome:
    """In the words of `guard.<rule>`."""
    said = {key: spoken(v, phrases.article) if key == "object" else v for key, v in values.items()}
    return Outcome.failure(
        "refused",
        phrases("guard.refused", why=phrases(f"guard.{rule}.why", **values)),
        phrases(f"guard.{rule}.advice", **values),
        reason=phrases(f"guard.{rule}.why", **said),
    )


def _listeners(scene: Scene, event: Event) -> Iterable[Person]:
    for name, person in scene.persons.items():
        if name == event.addressee or (event.addressee == ALL and name != event.person):
            yield person


def _is_hindered(scene: Scene, person: Person, things: list[Object]) -> bool:
    """Busy, or unable to see or reach one of the things, or something that one of them blocks."""
    if busy(scene, person) or any(hindrance(scene, person, thing) for thing in things):
        return True
    names = {thing.name for thing in things}
    for other in scene.standing():
        lies_under = any(scene.support_of(t) == other.name for t in things if t.at[2] > other.at[2])
        if lies_under and hindrance(scene, person, other):
            return True
        if sight(scene, person, other).hidden_by in names:
            return True
    return False


def _needs_no_help(scene: Scene, asker: Person, things: list[Object]) -> bool:
    return bool(things) and not any(hindrance(scene, asker, thing) for thing in things)


def _unchanged(then: Scene, now: Scene) -> bool:
    if then.objects.keys() != now.objects.keys() or then.persons.keys() != now.persons.keys():
        return False
    places: list[tuple[Sequence[float], Sequence[float]]] = []
    for name, thing in now.objects.items():
        before = then.objects[name]
        if before.held_by != thing.held_by or abs(before.level - thing.level) > 0.02:
            return False
        places.append((before.centre, thing.centre))
    for name, person in now.persons.items():
        places += zip(
            (person.at, *person.hands),
            (then.persons[name].at, *then.persons[name].hands),
            strict=True,
        )
    return all(math.dist(a, b) <= SAME_PLACE_M for a, b in places)
