"""A launch ends all nodes at once: by a signal, or by closing their input as it dies."""

import math
import signal

import pytest
from std_msgs.msg import Bool

from lami_bt.ros import topics
from lami_bt.ros.host import COMES_TO_REST_S

POUR = """format: 1
scene:
  persons: {Ada: {at: [0.0, -0.8]}}
  objects:
    the_glass: {kind: glass, at: [0.25, 0.0]}
    the_cola: {kind: bottle, at: [0.1, 0.25], contains: cola}
"""


def tilt_deg(graph):
    _, scene = graph.seen["scene"][-1]
    (turn,) = (marker.pose.orientation for marker in scene.markers if marker.ns == "the_cola")
    return math.degrees(2 * math.asin(min(math.hypot(turn.x, turn.y), 1.0)))


def test_a_bottle_is_righted_when_every_node_is_interrupted_in_mid_pour(graph, tmp_path):
    (tmp_path / "pour.yaml").write_text(POUR)
    graph.listen(topics.SCENE)
    nodes = [graph.start("simulator", scenario=tmp_path / "pour.yaml")]
    nodes += [graph.start(name) for name in ("head", "voice", "tree")]
    graph.until(lambda: "Ready." in nodes[-1].output())
    graph.say("Ada -> Robot: Pour the cola into the glass.")
    graph.until(lambda: graph.seen["scene"] and tilt_deg(graph) > 70)
    for number in (signal.SIGINT, signal.SIGTERM):  # launch follows up with a signal of its own
        for node in nodes:
            node.send_signal(number)
    graph.until(lambda: all(node.poll() is not None for node in nodes))
    assert tilt_deg(graph) < 3
    assert [node.returncode for node in nodes] == [0] * 4


@pytest.mark.parametrize("moving", [False, True], ids=["idle", "dead"])
def test_a_node_whose_launch_dies_does_not_wait_for_a_tree_that_is(graph, moving):
    graph.listen(topics.SPEAKING)
    tree = topics.MOVING.publisher(graph.node)
    voice = graph.start("voice", stop_on_eof=True)
    graph.until(lambda: graph.seen["voice/speaking"] and tree.get_subscription_count())
    tree.publish(Bool(data=moving))
    graph.wait(0.2)
    assert voice.poll() is None
    voice.communicate(timeout=COMES_TO_REST_S - 1)  # closes its input
    assert voice.returncode == 0


def test_ctrl_c_during_the_imports_ends_a_node_quietly(graph):
    tree = graph.start("tree", environment={"PYTHONPROFILEIMPORTTIME": "1"})
    graph.until(lambda: "numpy" in tree.output())
    tree.send_signal(signal.SIGINT)
    graph.until(lambda: tree.poll() is not None)
    assert tree.returncode == 0 and "KeyboardInterrupt" not in tree.output()
