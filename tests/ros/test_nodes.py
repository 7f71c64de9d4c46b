import os
import re
import shutil
import subprocess
import urllib.request
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest
import rclpy
from rcl_interfaces.srv import GetParameters

from lami_bt.ros import topics
from lami_bt.ros.lineup import parameter_file
from lami_bt.ros.simulator.hardware import seconds
from tests.ros.graph import BIN

CHECKOUT = Path(__file__).parents[2]
HANDOVER = "hand_object_over_to_person"


def start_robot(graph, errand, *simulator_arguments, **tree):
    graph.start("simulator", *simulator_arguments, scenario=errand)
    graph.start("voice")
    node = graph.start("tree", record=graph.folder / "tree", **tree)
    graph.until(lambda: "Ready." in node.output())
    return node


def test_the_services_halt_resume_and_put_down_and_every_window_ends_at_rest(graph, errand):
    windows = [topics.trajectory(f"{arm}_arm_controller") for arm in ("left", "right")]
    outputs = (topics.THOUGHTS, topics.EVENTS, topics.MARKERS, topics.DIAGNOSTICS)
    graph.listen(topics.JOINT_STATES, topics.HEAD_COMMAND, *windows, *outputs)
    tree = start_robot(graph, errand)
    assert ("no viewer can attach" in tree.output()) is (find_spec("py_trees_ros") is None)
    keyboard = graph.start("speech")
    keyboard.stdin.write(b"Ada -> Robot: Cola, please.\n")
    keyboard.stdin.flush()
    graph.until(lambda: graph.recorded("tree", "phase", name="carry"))
    for service in ("halt", "resume", "halt"):
        assert graph.call(service)
        graph.wait(0.7)
        if service == "halt":
            assert graph.is_still(0.3)
        else:
            graph.until_it_moves()
    assert graph.call("put_down")
    graph.until(lambda: graph.recorded("tree", "phase", name="retreat"))
    graph.until(lambda: graph.recorded("tree", "motion", state="end"))
    assert graph.recorded("tree", "result", name=HANDOVER, cause="interrupted")

    sent = [message for topic in windows for _, message in graph.seen[topic.name] if message.points]
    assert len(sent) > 100
    for message in sent:
        assert seconds(message.header.stamp) == 0
        assert seconds(message.points[0].time_from_start) > 0
        assert seconds(message.points[-1].time_from_start) <= 0.45 + 1e-6
        assert not np.any(message.points[-1].velocities)
    assert graph.seen["events"][0][1].data == "Ada said to the_robot: Cola, please."
    assert any("hand the cola to Ada" in message.data for _, message in graph.seen["thoughts"])
    assert "left" in [marker.ns for marker in graph.seen["markers"][-1][1].markers]
    states = {s.name: s.message for s in graph.seen["diagnostics"][-1][1].status}
    assert (states["/tree: left"], states["/tree: head"]) == ("in contact", "not started")
    assert "left_ear" in graph.seen["head/command"][-1][1].name


def test_a_grasp_that_finds_nothing_fails_with_that_reason(graph, errand, tmp_path):
    empty = tmp_path / "empty.yaml"
    empty.write_text("format: 1\nscene: {}\n")
    graph.start("scene", scenario=errand)
    start_robot(graph, empty, "-r", "scene:=unseen")
    graph.say("Ada -> Robot: Cola, please.")
    (result,) = graph.until(lambda: graph.recorded("tree", "result", name=HANDOVER))
    assert result["cause"] == "missed_grasp"


def test_an_arm_that_does_not_follow_fails_with_that_reason(graph, errand):
    deaf = [f"{arm}_arm_controller/joint_trajectory" for arm in ("left", "right")]
    graph.listen(*(topics.trajectory(f"{arm}_arm_controller") for arm in ("left", "right")))
    start_robot(graph, errand, *(word for name in deaf for word in ("-r", f"{name}:=deaf/{name}")))
    graph.say("Ada -> Robot: Cola, please.")
    (result,) = graph.until(lambda: graph.recorded("tree", "result", name=HANDOVER))
    assert result["cause"] == "tracking_error"


def test_lami_check_listens_to_the_arms(graph, errand, tmp_path):
    (tmp_path / "lami.yaml").write_text("devices: {arms: {left: {gripper_effort: 5}}}")
    graph.listen(topics.JOINT_STATES)
    graph.start("simulator", scenario=errand)
    graph.until(lambda: graph.seen["joint_states"])
    variables = {k: v for k, v in os.environ.items() if k != "_ROS_WHEELS_BOOTSTRAP_COMPLETE"}
    command = [BIN / "lami", "check", tmp_path]
    done = subprocess.run(command, env=variables, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "right: Its joints are reported" in done.stdout
    assert "left: A position controller ignores gripper_effort" in done.stdout


def test_text_in_a_launchs_parameters_stays_text():
    values = {"study.trial": "08", "study.participants.Jörg": "N", "a": "1e3", "b": 8, "c": True}
    file, context = parameter_file(values), rclpy.Context()
    rclpy.init(args=["--ros-args", "--params-file", str(file)], context=context)
    node = rclpy.create_node(
        "tree", context=context, automatically_declare_parameters_from_overrides=True
    )
    read = {name: node.get_parameter(name).value for name in values}
    rclpy.shutdown(context=context)
    file.unlink()
    assert read == values


def test_settings_are_parameters_and_the_screen_and_console_are_served(graph, errand):
    screen = graph.start("screen", port=0)
    tree = start_robot(graph, errand, console=0, safety__max_speed_m_s=0.3)
    client = graph.node.create_client(GetParameters, "tree/get_parameters")
    graph.until(client.service_is_ready)
    answer = client.call_async(GetParameters.Request(names=["safety.max_speed_m_s", "tree"]))
    graph.until(answer.done)
    speed, name = answer.result().values
    assert (speed.double_value, name.string_value) == (0.3, "default")
    for node in (screen, tree):
        url = graph.until(lambda node=node: re.search(r"http://127\S+", node.output()))[0]
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(url, timeout=60) as page:
            assert page.status == 200


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"safety__max_sped": 1.0}, 'The parameter safety.max_sped: Unknown key "max_sped"'),
        ({"planner__name": "wizard"}, "need the console"),
    ],
)
def test_a_bad_parameter_is_named(graph, parameters, message):
    tree = graph.start("tree", **parameters)
    graph.until(lambda: tree.poll() is not None)
    assert tree.returncode == 2
    assert message in tree.output()


def test_colcon_builds_a_package_that_runs(tmp_path):
    unwanted = shutil.ignore_patterns(".*", "build", "*.egg-info", "__pycache__")
    shutil.copytree(CHECKOUT, tmp_path / "src" / "lami_bt", ignore=unwanted)
    variables = {k: v for k, v in os.environ.items() if k != "_ROS_WHEELS_BOOTSTRAP_COMPLETE"}
    script = f"""{BIN}/colcon build && . install/setup.bash &&
        install/lami_bt/lib/lami_bt/lami run --fast correction &&
        {BIN}/python -c 'import lami_bt; print(lami_bt.__file__)'"""
    done = subprocess.run(
        ["bash", "-c", script], cwd=tmp_path, env=variables, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.splitlines()[-1].startswith(str(tmp_path / "install"))
    installed = tmp_path / "install" / "lami_bt"
    assert (installed / "share/lami_bt/launch/sim.launch.py").is_file()
    assert (installed / "lib/lami_bt/lami_tree").is_file()


def test_our_fast_dds_profile_starts_no_type_lookup(graph):
    threads = [path.read_text() for path in Path("/proc/self/task").glob("*/comm")]
    assert any(name.startswith("dds.") for name in threads)
    assert not any(name.startswith("dds.tls.") for name in threads)


def test_a_profiles_planner_decides_at_the_level_of_initiative_given(graph, errand, tmp_path):
    (planners := tmp_path / "profile/planners").mkdir(parents=True)
    (planners / "mine.py").write_text(
        "from lami_bt import Call, planner\n"
        "@planner\n"
        "def mine(request):\n"
        "    text = f'{request.initiative} {[*request.scene.objects]}'\n"
        "    yield Call('speak', {'person_name': request.events[-1].speaker, 'text': text})\n"
        "    yield Call('stop')\n"
    )
    chosen = {"planner__name": "mine", "planner__initiative": "reactive"}
    tree = start_robot(graph, errand, profile=planners.parent, **chosen)
    assert "Planner: mine, from" in tree.output() and "Initiative: reactive." in tree.output()
    graph.say("Ada -> Robot: What is there?")
    graph.until(lambda: graph.recorded("tree", "speech", to="Ada", text="reactive ['the_cola']"))
