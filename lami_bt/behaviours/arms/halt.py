"""The branch that halts the arms, and lifts that again, with no model involved."""

import re
from collections.abc import Callable

from py_trees.behaviour import Behaviour
from py_trees.common import ParallelPolicy, Status
from py_trees.composites import Parallel

from lami_bt.behaviours.arms.early import HearEarly
from lami_bt.behaviours.arms.errand import Errand
from lami_bt.robot.commands import Command, CommandReader, Reading
from lami_bt.robot.playing.job import Job, Tidying
from lami_bt.robot.robot import Robot
from lami_bt.scene.events import Event
from lami_bt.scene.names import name_words, plain_set
from lami_bt.scene.scene import ALL, ROBOT


class Halt(Parallel):
    """Always RUNNING. It never pre-empts a turn: motion leaves stay RUNNING at zero speed."""

    def __init__(self, robot: Robot) -> None:
        errand = Errand(robot)
        policy = ParallelPolicy.SuccessOnAll(synchronise=False)
        super().__init__("Halt", policy, [HearEarly(robot), HearCommands(robot, errand), errand])


class HearCommands(Behaviour):
    """Takes commands out of the inbox, and leaves a note for the planner in their place."""

    def __init__(self, robot: Robot, errand: Errand) -> None:
        super().__init__("Hear commands")
        self._robot, self._errand = robot, errand
        self._reader = CommandReader(robot.phrases)
        self._waiting: list[Event] = []  # speech that was in the inbox after the last tick
        self._askers: set[str] = set()  # who spoke in the running turn
        self._early: Event | None = None  # a command that came while the planner was thinking
        self._unfinished: Job | None = None  # its turn was ended by a question or a new request
        self._by_operator = False

    def update(self) -> Status:
        robot, arms = self._robot, self._robot.arms
        if self._waiting and not any(event is self._waiting[0] for event in robot.inbox):
            self._askers, self._early = {event.person for event in self._waiting}, None
        if self._early and arms.wanted:
            event, self._early = self._early, None
            self._hear(event)
        for event in robot.events:
            if event.kind == "says":
                self._hear(event)
        self._heed_operator()
        if self._unfinished and not arms.halted:
            job, self._unfinished = self._unfinished, None
            if job is arms.job and not (arms.busy or robot.cues.in_turn):
                self._errand.begin(job)
        if arms.halted_by_word and not arms.busy and arms.is_home():
            arms.halted_by_word = arms.next_action_lifts_halt = False
            self._unfinished = None
        self._waiting = [event for event in robot.inbox if event.kind == "says"]
        self.feedback_message = "halted" if arms.halted else ""
        return Status.RUNNING

    def _hear(self, event: Event) -> None:
        robot, arms = self._robot, self._robot.arms
        reading = self._read(event)
        obeyed = [command for command in reading.commands if self._obey(command, event)]
        if obeyed:
            key = f"arms.notes.{obeyed[-1]}"
            robot.inbox.append(Event("note", robot.phrases(key, said=event.text), event.person))
        elif "withdraw" in reading.commands and event.person in self._askers:
            self._early = event
        elif reading.commands and robot.cues.in_turn:  # "Go on" takes an early "stop" back.
            halts = reading.commands[-1] == "halt"
            was_halt = self._early is not None and "halt" in self._read(self._early).commands
            self._early = event if halts else None if was_halt else self._early
        if "withdraw" in obeyed:
            self._set_aside(lambda said: said is not event and said.person == event.person)
        if arms.taken and event.person in self._askers and self._redirects(event):
            self._obey("halt", event)
        if obeyed and not reading.says_more and event in robot.inbox:
            robot.inbox.remove(event)
        elif arms.halted and reading.says_more and self._is_request(event):
            if arms.moving:
                self._unfinished = arms.job
            self._end_action(robot.phrases("arms.ends.request", person=event.person))
            self._set_aside(lambda said: said is not event)
            arms.next_action_lifts_halt = not self._says("prohibitions", event)

    def _set_aside(self, is_outdated: Callable[[Event], bool]) -> None:
        """What was asked before a command stays as context, but must not set the arms going."""
        inbox = self._robot.inbox
        for index, event in enumerate(list(inbox)):
            if event.kind == "says" and is_outdated(event):
                inbox[index] = Event("note", event.text, event.person)

    def _read(self, event: Event) -> Reading:
        """To a robot that holds a bottle, "put the bottle down" is "put it down"."""
        robot, words = self._robot, event.words
        for name in robot.arms.gripped:
            kind = [thing.kind] if (thing := robot.scene.objects.get(name)) else []
            called = "|".join(map(re.escape, [*name_words(name), *kind]))
            articles = "|".join(map(re.escape, robot.phrases("commands.the").split("|")))
            pattern = rf"\b({articles})( ({called})\b)+"
            words = re.sub(pattern, robot.phrases("commands.it"), words, flags=re.IGNORECASE)
        return self._reader.read(words, robot.scene.persons)

    def _is_request(self, event: Event) -> bool:
        return event.addressee == ROBOT or self._redirects(event)

    def _redirects(self, event: Event) -> bool:
        return event.addressee in (ROBOT, ALL) and self._says("redirects", event)

    def _says(self, kind: str, event: Event) -> bool:
        listed = self._robot.phrases.words(f"commands.{kind}")
        return not plain_set(listed).isdisjoint(name_words(event.words))

    def _obey(self, command: Command, event: Event) -> bool:
        """Anyone can halt the arms in any way. What sets them moving must be meant for them."""
        arms, to_us = self._robot.arms, event.addressee in (ROBOT, ALL)
        if command == "halt":
            if not (arms.busy or arms.halted):
                return False
            arms.halted_by_word, arms.next_action_lifts_halt = True, False
            return True
        if command == "resume":
            if not (arms.halted and to_us):
                return False
            arms.lift_halt()
            self._by_operator = False
            return True
        if command == "withdraw":
            meant = event.person in self._askers or (arms.halted and to_us)
        else:
            in_hand = arms.halted or (event.addressee == ROBOT and bool(arms.gripped))
            meant = to_us and in_hand
        if not meant or (not arms.busy and arms.is_home()):
            return False
        reason = self._robot.phrases(f"arms.ends.{command}", person=event.person)
        self._put_down(reason, lifts_operators_halt=command == "put_down")
        return True

    def _heed_operator(self) -> None:
        robot, arms = self._robot, self._robot.arms
        if arms.put_down_asked:
            arms.put_down_asked = False
            if arms.busy or not arms.is_home():
                self._put_down(robot.phrases("arms.ends.operator"), lifts_operators_halt=True)
        if arms.halted_by_operator != self._by_operator:
            self._by_operator = arms.halted_by_operator
            key = "operator_halt" if self._by_operator else "operator_resume"
            robot.inbox.append(Event("note", robot.phrases(f"arms.notes.{key}")))

    def _put_down(self, reason: str, *, lifts_operators_halt: bool) -> None:
        arms = self._robot.arms
        if arms.halted:  # until the running action has let go of the arms
            arms.halted_by_word = arms.next_action_lifts_halt = True
        if lifts_operators_halt:
            arms.halted_by_operator = self._by_operator = False
        self._unfinished = None
        self._end_action(reason)
        if not arms.is_home():
            self._errand.begin(Tidying())

    def _end_action(self, reason: str) -> None:
        self._errand.stop(Status.INVALID)
        self._robot.interrupt(reason)
