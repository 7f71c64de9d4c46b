from dataclasses import replace
from typing import get_args

import pytest

from lami_bt.app.profile import Profile
from lami_bt.planning.conversation import Call, Conversation, DialogueTurn, ReplyRound
from lami_bt.planning.protocol import Request
from lami_bt.planning.rules import Reader, RulesPlanner
from lami_bt.planning.rules.memory import Memory
from lami_bt.robot.outcome import Outcome
from lami_bt.robot.roles import ArmRole
from lami_bt.scene.events import Event
from lami_bt.scene.objects import Object
from lami_bt.scene.persons import Person
from lami_bt.scene.scene import ROBOT, Scene

ROLES = Profile().roles
ARM_TOOLS = [ROLES.tools[role][0] for role in get_args(ArmRole)]
SHORT = dict(zip(ARM_TOOLS, ("hand", "set", "put", "pour", "away", "point"), strict=True))


class Table:
    """A conversation with the planner. Ada and Zoë reach only their own glasses, Ben the knife."""

    def __init__(self, phrases, reader):
        self.phrases, self.reader = phrases, reader
        self.planner = RulesPlanner(phrases, reader)
        self.forget()
        self.tools = [*ARM_TOOLS, "speak", "robot_facial_expression", "stop"]
        self.scene = Scene.of(
            Person("Ada", (0.0, -0.95)),
            Person("Ben", (0.8, 0.0)),
            Person("Zoë", (0.0, 1.0)),
            Object.of_kind("red_glass", "glass", (0.0, -0.45), color="red"),
            Object.of_kind("blue_glass", "glass", (0.0, 0.5), color="blue"),
            Object.of_kind("cola", "bottle", (-0.1, -0.15), contains="cola"),
            Object.of_kind("water_bottle", "bottle", (-0.1, 0.15), contains="water"),
            Object.of_kind("salt_shaker", "shaker", (0.02, 0.0)),
            Object.of_kind("apple", "fruit", (0.04, -0.2), color="green"),
            Object.of_kind("empty_can", "can", (0.04, 0.22)),
            Object.of_kind("knife", "knife", (0.3, 0.1)),
            Object.of_kind("iPhone", "phone", (0.3, -0.1)),
            Object.of_kind("bin", "bin", (-0.3, 0.45)),
            Object.of_kind("tray", "tray", (-0.27, -0.45)),
        )

    def forget(self):
        # A new planner would cost more than the sentence that it is made for.
        self.planner._policy._memory = Memory()
        self.conversation = Conversation()

    def add(self, name, kind, at, **details):
        self.scene = self.scene.with_(Object.of_kind(name, kind, at, **details))

    def change(self, name, **changes):
        self.scene = self.scene.with_(replace(self.scene.objects[name], **changes))

    def hears(self, *lines):
        """One turn of lines such as `Ada>Ben: hello`. Returns what the robot does, in short."""
        events = []
        for line in lines:
            who, words = line.split(": ", 1)
            speaker, addressee = who.replace("Robot", ROBOT).split(">")
            events.append(Event("says", line, speaker, addressee, words))
        self.conversation.turns.append(
            DialogueTurn(len(self.conversation.turns) + 1, tuple(events))
        )
        return self._ask()

    def fails(self, cause, reason="It is stuck.", suggestion=None):
        """The last reply's first arm call fails, and the planner is asked again."""
        exchange, failed = ReplyRound(), False
        for index, call in enumerate(self.calls):
            outcome = Outcome(False, "", "skipped") if failed else Outcome(cause != "refused", "")
            if call.name in ARM_TOOLS and not failed:
                outcome, failed = Outcome(False, "", cause, reason, suggestion), True
            exchange.calls.append(replace(call, id=str(index)))
            exchange.results[str(index)] = outcome
        self.conversation.current.exchanges.append(exchange)
        return self._ask()

    def request(self):
        tools = [{"type": "function", "function": {"name": name}} for name in self.tools]
        return Request(
            self.conversation, tools, self.scene, roles=replace(ROLES, offered=self.tools)
        )

    def _ask(self):
        return self.take(self.planner.ask(self.request()))

    def take(self, reply):
        *self.calls, end = reply.poll()
        assert all(isinstance(call, Call) for call in self.calls)
        self.summary = end.text
        self.speech = " ".join(c.arguments["text"] for c in self.calls if c.name == "speak")
        actions = [
            " ".join([SHORT[call.name], *call.arguments.values()])
            for call in self.calls
            if call.name in SHORT
        ]
        return "; ".join(actions) or ("speaks" if self.speech else "silent")


@pytest.fixture(scope="session")
def reader(phrases):
    return Reader(phrases)


@pytest.fixture
def table(phrases, reader):
    return Table(phrases, reader)
