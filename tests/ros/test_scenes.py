"""The paper's scenes over DDS, with several robots at once, each in its namespace."""

import pytest

from lami_bt.files.folders import builtin
from lami_bt.planning.rules import RulesPlanner
from lami_bt.scenario.player import Player
from lami_bt.scenario.scenario import load_scenario


def in_process(make_rig, phrases, name):
    path = builtin("scenarios") / f"{name}.yaml"
    rig = make_rig(path, RulesPlanner(phrases))
    player = Player(load_scenario(path), rig.session)
    while not player.done:
        player.step()
        rig.tick()
    return rig


def gist(lines, *fields):
    return [[line[field] for field in fields] for line in lines]


@pytest.mark.parametrize(
    "names",
    [
        ("asked_directly", "pouring"),
        ("reachable_object", "busy_person"),
        ("hidden_phone", "occluded_bottle"),
    ],
    ids="+".join,
)
def test_the_scenes_end_as_they_do_in_one_process(graph, make_rig, phrases, names):
    expected = {name: in_process(make_rig, phrases, name) for name in names}
    simulators = []
    for name in names:
        record = graph.folder / f"{name}.tree"
        for node, parameters in (("tree", {"record": record}), ("head", {}), ("voice", {})):
            graph.start(node, namespace=name, **parameters)
    graph.until(lambda: all(graph.recorded(f"{name}.tree", "start") for name in names))
    for name in names:
        playing = {"play": True, "exit_after_script": True, "record": graph.folder / f"{name}.sim"}
        simulators.append(graph.start("simulator", namespace=name, scenario=name, **playing))
    graph.until(lambda: all(simulator.poll() is not None for simulator in simulators), 240)
    for name, simulator in zip(names, simulators, strict=True):
        assert simulator.returncode == 0, simulator.output()
        # After a gap in the joint states, the tree sends a message without points on purpose.
        rejected = [row for row in simulator.output().splitlines() if "Rejected" in row]
        assert all("It has no points." in row for row in rejected), rejected
        for file, type_, fields in (
            (f"{name}.sim", "verdict", ("step", "passed")),
            (f"{name}.tree", "call", ("name", "arguments")),
            (f"{name}.tree", "result", ("name", "ok")),
        ):
            over_dds = gist(graph.recorded(file, type_), *fields)
            assert over_dds == gist(expected[name].recorded(type_), *fields)
