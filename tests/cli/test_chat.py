import os
import sys
from pathlib import Path

from lami_bt.app.profile import Profile
from lami_bt.cli.chat import Chat
from lami_bt.cli.runner import Runner, find_scenario
from lami_bt.scene.events import Utterance


def test_a_sentence_that_comes_as_the_sound_ends_is_still_answered(monkeypatch):
    profile, lines = Profile(overrides={"planner.name": "rules"}), []
    with (
        Path(os.devnull).open() as nothing,
        Runner(profile, fast=True, record=None, interactive=False) as runner,
        runner.session(find_scenario("occluded_bottle", profile)) as session,
    ):
        monkeypatch.setattr(sys, "stdin", nothing)
        session.stream.subscribe(lines.append)
        last = [Utterance("Felix", "Robot, where is the lego box?")]

        def listening():
            if last and session.clock.now > 0.5:
                session.hear(last.pop())
                session.tick()
            return bool(last)

        Chat(runner, session, listening).run()
    spoken = [line for line in lines if line["type"] == "result" and line["name"] == "speak"]
    assert [line["ok"] for line in spoken] == [True]
