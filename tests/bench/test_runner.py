import threading
from dataclasses import replace

import psutil
import pytest

from lami_bt.app.planners import planner_source
from lami_bt.app.profile import Profile
from lami_bt.bench.play import Gate
from lami_bt.bench.runner import trials
from lami_bt.planning.conversation import Call
from lami_bt.testing import Answer, ScriptedModel, ScriptedPlanner


def test_an_offer_that_is_followed_through_is_right(draw):
    situation = draw(2, "indirect")[1]
    (thing,), asker = situation.exchanges[0].may_move, situation.exchanges[0].for_whom
    offer = [Call("speak", {"person_name": asker, "text": "This?"}), Call("stop")]
    bring = [Call("move_object_to_person", {"object_name": thing, "person_name": asker})]
    direct = replace(situation, exchanges=(replace(situation.exchanges[0], consent=None),))
    indirect, plain = trials(
        [situation, direct], Profile(), lambda: ScriptedPlanner(offer, [*bring, Call("stop")]), 1
    )
    assert (indirect.result, indirect.decisions) == ("right", 2)
    assert plain.result == "missed_help"


def test_requests_go_out_side_by_side(draw):
    together = threading.Barrier(3, timeout=30)

    def answer(body):
        together.wait()
        return Answer([("stop", {})])

    with ScriptedModel(answer) as server:
        profile = Profile(base_url=server.url)
        with planner_source(profile) as make_planner:
            played = list(trials(draw(6, "unhindered"), profile, make_planner, 3))
    assert [(t.result, t.requests) for t in played] == [("right", 1)] * 6
    assert all(t.prompt_tokens and t.deciding_s for t in played)


def test_nothing_is_simulated_while_a_request_is_open():
    gate, log = Gate(4), []

    def job(rounds):
        for _ in range(rounds):
            gate.begin_request()
            log.append("open")
            log.append("close")
            gate.end_request()
            log.append("hurry")
            log.append("rest")
        gate.leave()

    jobs = [threading.Thread(target=job, args=[rounds]) for rounds in (0, 5, 50, 200)]
    for each in jobs:
        each.start()
    for each in jobs:
        each.join(30)
    assert log.count("rest") == 255
    asking = hurrying = 0
    for entry in log:
        asking += (entry == "open") - (entry == "close")
        hurrying += (entry == "hurry") - (entry == "rest")
        assert not (asking and hurrying)


def test_a_job_that_raises_ends_the_others_and_the_motion_process(draw):
    before, planners = set(psutil.Process().children()), iter([ScriptedPlanner()])
    with pytest.raises(IndexError):
        list(trials(draw(4), Profile(), lambda: list(planners)[0], 2))  # noqa: RUF015
    assert set(psutil.Process().children()) <= before
