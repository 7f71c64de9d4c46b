"""Simulator, head and tree on three hosts whose clocks differ, with a fault in mid-carry."""

from contextlib import closing
from pathlib import Path

import pytest

from lami_bt.ros import topics
from tests.ros.graph import Graph, Hosts

CLOCKS = {"simulator": "+7", "head": "-4", "tree": None}
HANDOVER = "hand_object_over_to_person"


class Lab:
    def __init__(self, graph, hosts, errand, faketime):
        self.graph, self.hosts, self._errand, self._faketime = graph, hosts, errand, faketime
        self.nodes = {}
        graph.listen(topics.JOINT_STATES)

    def start(self, name, **parameters):
        host = "head" if name == "voice" else name
        skew = {"LD_PRELOAD": self._faketime, "FAKETIME": CLOCKS[host]}
        skew |= {"FAKETIME_DONT_FAKE_MONOTONIC": "1", "FAKETIME_FORCE_MONOTONIC_FIX": "0"}
        scenario = {"scenario": self._errand} if name == "simulator" else {}
        self.nodes[name] = self.graph.start(
            name,
            prefix=self.hosts.prefix(host),
            environment=CLOCKS[host] and skew,
            **scenario,
            **parameters,
        )

    def carry(self, order, hold_s=60.0):
        """Start the nodes in this order, and return once the cola is on its way."""
        parameters = {
            "tree": {"record": self.graph.folder / "tree", "safety__hold_s": hold_s},
            "simulator": {"record": self.graph.folder / "sim", "play": True},
        }
        for name in order.split():
            self.start(name, **parameters.get(name, {}))
            self.graph.until(lambda name=name: name in self.graph.node.get_node_names())
        self.graph.until(lambda: self.graph.recorded("tree", "phase", name="carry"))
        self.graph.wait(1.0)
        self.graph.until_it_moves()

    def says(self, words, record="tree"):
        spoken = lambda: self.graph.recorded(record, "speech", state="start")  # noqa: E731
        self.graph.until(lambda: any(words in line["text"] for line in spoken()))

    def delivers_once(self):
        (result,) = self.graph.until(lambda: self.graph.recorded("tree", "result", name=HANDOVER))
        assert result["ok"], result
        assert (
            len(self.graph.until(lambda: self.graph.recorded("tree", "event", kind="takes"))) == 1
        )


@pytest.fixture
def lab(tmp_path, errand, monkeypatch, needs):
    libraries = list(Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1"))
    needs(libraries, "libfaketime")
    monkeypatch.setenv("ROS_LOG_DIR", str(tmp_path))
    monkeypatch.setenv("ROS_AUTOMATIC_DISCOVERY_RANGE", "SUBNET")
    monkeypatch.setenv("FASTDDS_BUILTIN_TRANSPORTS", "UDPv4")  # Shared memory would bridge a cut.
    with closing(Hosts(*CLOCKS)) as hosts, closing(Graph(tmp_path)) as graph:
        yield Lab(graph, hosts, errand, str(libraries[0]))


def test_a_cut_link_holds_the_arm_and_the_delivery_goes_on_afterwards(lab):
    lab.carry("voice head tree simulator")
    stamp = lab.graph.seen["joint_states"][-1][1].header.stamp
    assert stamp.sec - lab.graph.node.get_clock().now().nanoseconds / 1e9 > 5
    lab.hosts.cut("tree")
    lab.graph.wait(0.7)
    assert lab.graph.is_still(1.5)
    lab.says("lost contact with my left arm")
    lab.hosts.mend("tree")
    lab.says("back in contact")
    lab.delivers_once()
    (verdict,) = lab.graph.until(lambda: lab.graph.recorded("sim", "verdict"))
    assert verdict["passed"], verdict


def test_a_killed_head_holds_the_arm_until_it_is_back(lab):
    lab.carry("head simulator voice tree")
    lab.nodes["head"].kill()
    lab.says("lost contact with my head")
    assert lab.graph.is_still(1.0)
    lab.start("head")
    lab.delivers_once()


def test_a_simulator_that_comes_back_with_its_arms_at_rest_gets_a_fresh_plan(lab):
    lab.carry("tree voice head simulator")
    lab.nodes["simulator"].kill()
    lab.says("my camera")
    lab.start("simulator")
    lab.delivers_once()


def test_a_killed_tree_leaves_the_arm_at_rest_and_the_next_one_finds_the_load(lab):
    lab.carry("simulator tree head voice")
    lab.nodes["tree"].kill()
    lab.graph.wait(0.7)
    assert lab.graph.is_still(1.0)
    lab.start("tree", record=lab.graph.folder / "again")
    lab.says("I am holding the cola", "again")
    assert lab.graph.is_still(0.5)
    assert lab.graph.call("put_down")

    def cola():
        return lab.graph.recorded("again", "scene")[-1]["objects"]["the_cola"]

    lab.graph.until(lambda: cola()["held_by"] is None)
    assert abs(cola()["at"][2]) < 0.005
    assert not lab.graph.recorded("again", "call")


def test_a_controller_that_stays_silent_fails_the_call_with_that_reason(lab):
    lab.carry("simulator tree", hold_s=1.0)
    lab.nodes["simulator"].kill()
    (result,) = lab.graph.until(lambda: lab.graph.recorded("tree", "result", name=HANDOVER))
    assert result["cause"] == "silent"
    assert "controller of your left arm has gone silent" in result["text"]
