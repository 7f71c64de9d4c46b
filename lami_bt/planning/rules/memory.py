"""What the policy remembers of the dialogue."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from lami_bt.planning.conversation import DialogueTurn
from lami_bt.planning.invitation import QUESTION_OPEN_S
from lami_bt.planning.rules.intent import ME, THEM, YOU, Intent
from lami_bt.scene.events import Event
from lami_bt.scene.hindrance import can_reach
from lami_bt.scene.objects import Object
from lami_bt.scene.scene import ALL, ROBOT, TABLE, Scene

Slot = Literal["thing", "target"]
Gap = Literal[Slot, "recipient", "place", "sought"]


@dataclass(frozen=True)
class PersonRequest:
    """An intent, with who said it to whom."""

    intent: Intent
    speaker: str
    addressee: str  # a person, ROBOT or ALL
    answers_robot: bool = False

    @property
    def invited(self) -> bool:
        return self.addressee == ROBOT or self.answers_robot

    def listeners(self, scene: Scene) -> list[str]:
        return [n for n in scene.persons if n != self.speaker and self.addressee in (n, ALL)]


@dataclass(frozen=True)
class Question:
    """The robot has asked for what a request leaves open: mostly, which of the options is meant."""

    request: PersonRequest
    slot: Gap
    options: tuple[str, ...] = ()
    aside: bool = False  # an offer at the end of an answer, which the speaker may well pass by


@dataclass
class Memory:
    questions: dict[str, Question] = field(default_factory=dict)  # by who was asked
    asked_in: dict[str, DialogueTurn] = field(default_factory=dict)  # the same
    turn: DialogueTurn = field(default_factory=lambda: DialogueTurn(0, ()))
    open_question: PersonRequest | None = None  # left to a person, whose answer may need correcting
    last_request: PersonRequest | None = None  # for "the same again"
    topic: tuple[str, ...] = ()  # the objects that "it" or "them" stands for
    group: tuple[str, ...] = ()  # those that they were chosen from, for "another" and "the rest"
    sent: dict[str, str] = field(default_factory=dict)  # to which person or place each has gone
    held_still: str | None = None  # It stays in the gripper while the talk goes on to other things.
    last_part: int = 0  # of a text that was read out, for "the next step"
    third_person: str | None = None
    owners: dict[str, str] = field(default_factory=dict)  # who last had each object

    def ask(self, question: Question) -> None:
        self.questions[question.request.speaker] = question
        self.asked_in[question.request.speaker] = self.turn

    def begin(self, turn: DialogueTurn) -> None:
        """Questions lapse, or an "okay" long after would start the arms."""
        self.turn, now = turn, max((event.at for event in turn.events), default=0.0)
        self.questions = {
            person: question
            for person, question in self.questions.items()
            if not 0 < self.asked_in[person].ended_at < now - QUESTION_OPEN_S
        }

    def catch_up(self, scene: Scene, events: Sequence[Event]) -> None:
        """Notes who has what. What has not arrived, and is not on its way, is to be had again."""
        for event in events:
            if event.object and event.kind in ("picks_up", "puts_down", "takes"):
                self.owners[event.object] = event.person
        self.owners |= {o.name: o.held_by for o in scene.objects.values() if o.held_by}
        self.owners = {
            name: owner
            for name, owner in self.owners.items()
            if name in scene.objects and owner in scene.persons
        }
        jobs = " ".join(event.text for event in events if event.kind == "note")
        self.sent = {
            name: goal
            for name, goal in self.sent.items()
            if name in scene.objects and (name in jobs or _is_at(scene, scene.objects[name], goal))
        }

    def person(self, who: str | None, request: PersonRequest, scene: Scene) -> str | None:
        """Whom the speaker means. None if it is unclear, or that person is not at the table."""
        if who == THEM:
            others = [n for n in scene.persons if n not in (request.speaker, request.addressee)]
            if len(others) == 1:
                return others[0]
            return self.third_person if self.third_person in others else None
        name = {None: request.speaker, ME: request.speaker, YOU: request.addressee}.get(who, who)
        return name if name in scene.persons else None


def _is_at(scene: Scene, thing: Object, goal: str) -> bool:
    if goal in scene.persons:
        return can_reach(scene.persons[goal], thing)
    return scene.support_of(thing) == goal != TABLE
