"""The leaf that obeys "stop", "go on", "put it down" and "never mind", with no model involved."""

from dataclasses import replace
from itertools import takewhile
from typing import Any

from py_trees.behaviour import Behaviour
from py_trees.common import Status

from lami_bt.planning.context import PlannerContext
from lami_bt.robot.commands import CommandReader, HoldReading
from lami_bt.robot.execution.holding import Holding
from lami_bt.robot.halt import Signal
from lami_bt.robot.jobs import Job
from lami_bt.robot.robot import Robot
from lami_bt.scene.events import Command, Event
from lami_bt.scene.scene import ALL, ROBOT

ASK_AFTER_S = 5.0
PAUSE_S = 0.3  # after other words, or a decision
ANSWER_WITHIN_S = 10.0  # for a yes that is not addressed to the robot


class Halt(Behaviour):
    """Obeys spoken commands. It pre-empts no call: motion leaves stay RUNNING at zero speed.

    A command that it obeys leaves the inbox, and a note for the planner takes its place.
    """

    def __init__(self, robot: Robot) -> None:
        super().__init__("Halt")
        self._robot = robot
        self._reader = CommandReader(robot.phrases)
        self._speaking: set[str] = set()  # whose sentences were under way in the last tick
        self._talked_at = 0.0

    def setup(self, **kwargs: Any) -> None:
        self._context: PlannerContext = kwargs["context"]

    def update(self) -> Status:
        for event in self._robot.events:
            if event.kind == "says":
                self._hear(event)
        self._hear_partials()
        self._ask_if_due()
        halt = self._robot.arms.halt_state
        self.feedback_message = halt.source if halt else ""
        return Status.RUNNING

    def _hear(self, event: Event) -> None:
        robot, reading = self._robot, event.reading
        commands = ("resume",) if self._is_yes(event) else reading.commands
        if self._ends_hold(event):  # "Stop holding it" halts nothing but the other arm.
            commands = ("halt",) if "halt" in commands and robot.jobs else ()
        obeyed = [command for command in commands if self._obey(command, event)]
        if reading.corrects and "resume" not in commands and self._is_asker(event):
            robot.cues.hushed_at = event.at
            halt = robot.arms.halt_state  # The arm need not wait for the planner to understand.
            if not obeyed and (halt is None or halt.source == "partial"):
                self._obey("halt", event)
        if obeyed:
            if event in robot.inbox and not (reading.says_more and not reading.agrees):
                robot.inbox.remove(event)
            text = robot.phrases(f"arms.notes.{obeyed[-1]}", said=event.text)
            robot.inbox.append(replace(event, kind="note", text=text))

    def _ends_hold(self, event: Event) -> bool:
        """The planner gets the sentence only if it says more."""
        robot, arms, ended = self._robot, self._robot.arms, []
        for hold in arms.holds:
            said = self._reader.read_in_hold(event.words, robot.scene.persons, hold.thing)
            if said and self._is_about(hold, said, event):
                hold.asked = "let_go" if said.command == "let_go" else "put_back"
                ended.append(said)
        if ended and not robot.jobs:
            arms.signal(Signal("go_on", event.at, sentence=event))
        if ended and event in robot.inbox and not all(said.says_more for said in ended):
            text = robot.phrases("arms.notes.hold_ends", said=event.text)
            robot.inbox[robot.inbox.index(event)] = replace(event, kind="note", text=text)
        return bool(ended)

    def _is_about(self, hold: Holding, said: HoldReading, event: Event) -> bool:
        """Only whom it is held for can be done with it. "It" is first what the other arm has."""
        robot, theirs = self._robot, event.person == hold.person
        if not (event.addressee == ROBOT or (event.addressee == ALL and theirs)):
            return False
        if said.command == "put_down" and event.pointed:  # "Put it down there" needs the planner.
            return False
        if said.command == "done" or said.names_it:
            return theirs or said.command != "done"
        if said.command == "withdraw":
            return theirs and not self._is_asker(replace(event, addressee=ROBOT))
        has_own = any(other.person == event.person for other in robot.arms.holds)
        if said.command == "let_go":
            return theirs or not (has_own or robot.arms.carried)
        asked_for = {job.load for job in robot.jobs if job.asker == event.person or not theirs}
        return (theirs or not has_own) and asked_for.isdisjoint(robot.arms.carried)

    def _obey(self, command: Command, event: Event) -> bool:
        """Anyone can halt the arms in any way. What sets them moving must be meant for them."""
        robot, arms = self._robot, self._robot.arms
        if command == "halt":
            if not self._is_engaged(event):
                return False
            arms.signal(Signal("halt_word", event.at, event.person, event))
            if event.reading.urgent:
                robot.cues.hushed_at = event.at
            return True
        to_us = event.addressee == ROBOT or (event.addressee == ALL and not event.reading.says_more)
        if command == "withdraw":
            return (to_us or not arms.halted) and self._withdraw(event)
        if command == "put_down":
            begun = bool(robot.jobs) or not arms.is_home()
            meant = begun if arms.halted else event.addressee == ROBOT and bool(arms.carried)
            if to_us and meant:
                robot.give_up(self._current_job(event.reading.about), unless_of=event.person)
                robot.put_back(event)
            return to_us and meant
        if not (arms.halted and to_us):
            return False
        arms.signal(Signal("yes" if event.reading.agrees else "go_on", event.at))
        return not arms.halted

    def _is_asker(self, event: Event) -> bool:
        """It is to the robot, from somebody whose request is a job, or is being decided."""
        deciding = self._context.conversation.current.speech if self._context.asking else []
        askers = {job.asker for job in self._robot.jobs} | {said.person for said in deciding}
        return event.addressee == ROBOT and event.person in askers

    def _is_engaged(self, but_for: Event | None = None) -> bool:
        """Whether anything is queued, being decided, being said or moving."""
        robot, arms = self._robot, self._robot.arms
        waiting = any(e.kind == "says" and e is not but_for for e in robot.inbox)
        deciding = waiting or robot.cues.in_turn or bool(self._context.conversation.resumed)
        acting = bool(robot.jobs) or arms.taken or bool(arms.carried) or arms.halted
        return deciding or acting or robot.voice.is_speaking()

    def _withdraw(self, event: Event) -> bool:
        """Only the speaker's own requests, unless they tell the halted robot and have none."""
        robot, about = self._robot, event.reading.about
        jobs = [j for j in robot.jobs if j.asker == event.person and about in (None, j.load)]
        if not jobs and robot.arms.halted:
            jobs = self._current_job(about)
        robot.give_up(jobs, unless_of=event.person)
        speech = self._context.conversation.current.speech if robot.cues.in_turn else []
        ends_turn = about is None and {said.person for said in speech} == {event.person}
        if ends_turn:
            robot.interrupt(robot.phrases("arms.ends.withdraw", person=event.person))
        holds = bool(robot.arms.carried) and event.addressee == ROBOT
        if (jobs or holds) and not robot.jobs:
            robot.put_back(event)
        elif not (jobs or ends_turn):
            return False
        before = [*takewhile(lambda said: said is not event, robot.inbox)]
        for index, said in enumerate(before if about is None else []):
            if said.kind == "says" and said.person == event.person:
                robot.inbox[index] = replace(said, kind="note")
        return True

    def _current_job(self, load: str | None) -> list[Job]:
        return [job for job in self._robot.jobs if load in (None, job.load)][:1]

    def _hear_partials(self) -> None:
        """If no final transcript comes, somebody may well have said "stop", so the halt stays."""
        robot, arms, now = self._robot, self._robot.arms, self._robot.clock.now
        before, self._speaking = self._speaking, {said.speaker for said in robot.under_way}
        if (halt := arms.halt_state) and halt.source == "partial":
            finished = {event.person for event in robot.events if event.kind == "says"}
            # An array may name the speaker otherwise once it has heard them out.
            renamed = finished - before and halt.speaker not in self._speaking
            if halt.speaker in finished or renamed:
                arms.signal(Signal("final_transcript", now, halt.speaker))
            elif not robot.under_way:
                arms.signal(Signal("transcript_lost", now))
                robot.stream.emit("notice", text=robot.phrases("notices.half_heard"))
        for said in robot.under_way:
            if "halt" in said.reading.commands and self._is_engaged():
                arms.signal(Signal("partial_halt_word", now, said.speaker))
                if said.reading.urgent:
                    robot.cues.hushed_at = now

    def _ask_if_due(self) -> None:
        """Once, if the halt holds something up, and no other answer is on its way."""
        robot, cues, now = self._robot, self._robot.cues, self._robot.clock.now
        halt = robot.arms.halt_state
        if not halt or halt.source != "spoken" or halt.asked_at is not None:
            return
        since = max(halt.since, cues.said_at) if cues.last_said.endswith("?") else halt.since
        context = self._context
        deciding = context.approvals.waiting or (
            context.asking and context.planner.model is not None
        )
        if robot.voice.is_speaking() or robot.under_way or deciding:
            self._talked_at = now
        due = now - since >= ASK_AFTER_S and now - self._talked_at >= PAUSE_S
        if due and (robot.jobs or robot.arms.taken):
            to = halt.speaker if halt.speaker in robot.scene.persons else ALL
            robot.remarks.append((to, robot.phrases("arms.go_on")))
            robot.arms.signal(Signal("robot_asks", now))

    def _is_yes(self, event: Event) -> bool:
        """To the question whether to go on, and not to whatever the robot has said since."""
        robot, halt = self._robot, self._robot.arms.halt_state
        if not (halt and halt.asked_at is not None and event.reading.agrees):
            return False
        prompt = event.at - halt.asked_at <= ANSWER_WITHIN_S
        last_word = robot.cues.last_said == robot.phrases("arms.go_on")
        return last_word and (event.addressee == ROBOT or (event.addressee == ALL and prompt))
