import time
from contextlib import ExitStack
from dataclasses import replace

import pytest

from lami_bt.app.planners import planner_source
from lami_bt.app.profile import Profile
from lami_bt.planning.conversation import Call, Conversation, DialogueTurn, ReplyRound
from lami_bt.planning.llm import LlmPlanner
from lami_bt.planning.llm.settings import EndpointSettings
from lami_bt.planning.protocol import End, Notice, Request
from lami_bt.robot.outcome import Outcome
from lami_bt.scene.events import Event
from lami_bt.testing.model_server import ScriptedModel

TOOLS = [
    {"type": "function", "function": {"name": name, "parameters": {"type": "object"}}}
    for name in ("speak", "stop", "get_objects", "pour_into")
]


class Talk:
    """The real client against a scripted server, with the tree's bookkeeping."""

    def __init__(self, server, planner):
        self.server, self.planner = server, planner
        self.conversation = Conversation()
        self.turns = 0
        self.hear("Hello.")

    def hear(self, words, brief="", to="the_robot"):
        self.turns += 1
        event = Event("says", f"Ada said to {to}: {words}", "Ada", to, words)
        self.conversation.turns.append(DialogueTurn(self.turns, (event,), brief))

    def start(self):
        return self.planner.ask(Request(self.conversation, TOOLS, None))

    def collect(self, reply, until=End):
        pieces, deadline = [], time.monotonic() + 30
        while not any(isinstance(piece, until) for piece in pieces):
            assert time.monotonic() < deadline
            pieces += reply.poll()
            time.sleep(0.002)
        return pieces

    def ask(self):
        """One request. Returns its calls as (name, arguments); each of them succeeds."""
        *pieces, self.end = self.collect(self.start())
        self.notices = [piece.text for piece in pieces if isinstance(piece, Notice)]
        self.calls = [piece for piece in pieces if isinstance(piece, Call)]
        exchanges = self.conversation.current.exchanges
        prefix = f"{self.turns}_{len(exchanges)}"
        calls = [replace(call, id=f"{prefix}_{n}") for n, call in enumerate(self.calls)]
        results = {call.id: Outcome(not call.problem, call.problem or "Done.") for call in calls}
        exchanges.append(ReplyRound(self.end.text, calls, results))
        return [(call.name, call.arguments) for call in self.calls]


@pytest.fixture
def talk():
    with ExitStack() as stack:

        def start(script=(), models=("scripted",), url=lambda url: url, **settings):
            server = stack.enter_context(ScriptedModel(script, models))
            settings = {"base_url": url(server.url), "retry_wait_s": 0.0, **settings}
            planner = LlmPlanner(EndpointSettings(**settings), "You are a robot.")
            stack.callback(planner.close)
            stack.callback(lambda: server.problems and pytest.fail(server.problems[0]))
            return Talk(server, planner)

        yield start


@pytest.fixture
def at_table(make_rig, tmp_path):
    """The real tree and client, with a profile of these files. Gives the rig and the server."""
    with ExitStack() as stack:

        def start(script, *lines, scene=None, files=None, **options):
            for name, text in (files or {}).items():
                (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
                (tmp_path / name).write_text(text)
            server = stack.enter_context(ScriptedModel(script))
            stack.callback(lambda: server.problems and pytest.fail(server.problems[0]))
            profile = Profile(tmp_path, base_url=server.url, model="scripted", **options)
            rig = make_rig(scene, stack.enter_context(planner_source(profile))(), profile)
            for line in lines:
                rig.hears(line)
                rig.settle()
            return rig, server

        yield start
