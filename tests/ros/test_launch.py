"""These need launch, ros2cli and py_trees_ros, which only a ROS installation has."""

import os
import shutil
import signal
import subprocess

import pytest
from rclpy.qos import DurabilityPolicy, QoSProfile

from lami_bt.ros import topics
from lami_bt.testing import Answer, ScriptedModel


def test_the_launch_file_runs_a_scene_in_a_namespace(graph, tmp_path):
    pytest.importorskip("launch_ros")
    index = pytest.importorskip("ament_index_python")
    if not shutil.which("ros2") or "lami_bt" not in index.get_packages_with_prefixes():
        pytest.skip("needs ros2, and a workspace with lami_bt")
    arguments = [
        "namespace:=one",
        "scenario:=correction",
        "console:=off",
        f"record:={tmp_path}/tree",
    ]
    variables = {k: v for k, v in os.environ.items() if k != "_ROS_WHEELS_BOOTSTRAP_COMPLETE"}
    command = ["ros2", "launch", "lami_bt", "sim.launch.py", *arguments]
    with subprocess.Popen(command, env=variables, stdout=subprocess.PIPE, text=True) as launch:
        try:
            graph.until(lambda: graph.recorded("tree", "speech", state="end"))
            nodes = graph.node.get_node_names_and_namespaces()
        finally:
            launch.send_signal(signal.SIGINT)
        assert "Step 1 passed" in launch.communicate(timeout=60)[0]
    assert {name for name, space in nodes if space == "/one"} == {
        "tree",
        "simulator",
        "head",
        "voice",
    }


def test_a_viewer_is_sent_the_inserted_leaves_with_the_models_text_as_text(graph, errand):
    messages = pytest.importorskip("py_trees_ros_interfaces.msg")
    pytest.importorskip("py_trees_ros")
    snapshots = topics.Topic("tree/snapshots", messages.BehaviourTree, topics.EVERY)
    graph.listen(snapshots)
    speech = ("speak", {"person_name": "Ada", "text": "<img src=x onerror=alert(1)>"})
    with ScriptedModel([Answer([speech, ("stop", {})])]) as model:
        graph.start("simulator", scenario=errand)
        graph.start("voice")
        watched = {"default_snapshot_stream": True, "default_snapshot_blackboard_data": True}
        tree = graph.start(
            "tree", planner__base_url=model.url, record=graph.folder / "tree", **watched
        )
        graph.until(lambda: "Ready." in tree.output() and graph.seen[snapshots.name])
        graph.say("Ada -> Robot: Say <b>something</b>.")
        graph.until(lambda: graph.recorded("tree", "summary"))
    seen = [message for _, message in graph.seen[snapshots.name]]
    texts = {
        text for tree in seen for node in tree.behaviours for text in (node.name, node.message)
    }
    assert 'speak(Ada, "‹img src=x onerror=alert(1)›")' in texts
    assert not any("<" in text for text in texts)


def test_a_viewer_is_sent_the_tree_before_the_robot_is_ready(graph):
    messages = pytest.importorskip("py_trees_ros_interfaces.msg")
    pytest.importorskip("py_trees_ros")
    latched = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
    graph.listen(topics.Topic("tree/snapshots", messages.BehaviourTree, latched))
    graph.start("tree", default_snapshot_stream=True)
    _, snapshot = graph.until(lambda: graph.seen["tree/snapshots"])[0]
    shown = {node.name: node.message for node in snapshot.behaviours}
    assert "Express" in shown and shown["LaMI"].startswith("No contact yet with: left")
