"""Event to first reflex, and the tick, with tree, simulator, head and voice as ROS nodes.

Run it as `tests/ros/isolated .venv-ros/bin/python -m benchmarks.over_ros`. The reflex is timed from
publishing a sentence to receiving the tree's `expression` line in this process, so it includes the
way back. The baseline is a bare DDS round trip to the voice's node. The planner is `rules`, and the
arms are kept busy.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import rclpy
from std_msgs.msg import String

from lami_bt.ros import topics
from lami_bt.ros.host import Host

CHORES = ("Put the salt near Daniel.", "Put the salt near Felix.")


def start(stack: ExitStack, name: str, *parameters: str) -> None:
    arguments = [word for parameter in parameters for word in ("-p", parameter)]
    command = [str(Path(sys.executable).with_name(f"lami_{name}")), "--ros-args", *arguments]
    node = stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL))
    stack.callback(node.terminate)


def time_until(host: Host, happened: Callable[[], object], limit_s: float = 60) -> float:
    began = time.perf_counter()
    while not happened():
        if time.perf_counter() - began > limit_s:
            sys.exit("The nodes do not answer.")
        host.spin(0.001)
    return time.perf_counter() - began


def measure(host: Host, events: int) -> None:
    reflexes: list[str] = []
    arms: list[str] = []
    speaking: list[bool] = []

    def read(message: String) -> None:
        if "listen_to_person" in message.data:
            reflexes.append(message.data)
        elif '"type": "motion"' in message.data:
            arms.append(json.loads(message.data)["state"])

    status: list[str] = []
    topics.STREAM.subscribe(host.node, read)
    topics.STATUS.subscribe(host.node, lambda message: status.append(message.data))
    topics.SPEAKING.subscribe(host.node, lambda message: speaking.append(message.data))
    speech, voice = topics.SPEECH.publisher(host.node), topics.SAY.publisher(host.node)
    time_until(host, lambda: status and speaking)
    host.spin(1.0)
    chance, reflex_s, trip_s, moving = random.Random(0), [], [], 0
    for _ in range(events):
        host.spin(chance.uniform(0.0, 0.05))
        speaking.clear()
        voice.publish(String(data="."))
        trip_s.append(time_until(host, lambda: True in speaking))
        voice.publish(String(data=""))
        time_until(host, lambda: False in speaking)
    for _ in range(events):
        host.spin(chance.uniform(0.2, 0.4))
        chore = CHORES[arms.count("start") % 2]
        moving += arms[-1:] == ["start"]
        reflexes.clear()
        line = f"Felix -> Robot: {chore}" if status[-1] == "idle" else "Felix -> Daniel: Nice day."
        speech.publish(String(data=line))
        reflex_s.append(time_until(host, lambda: reflexes))
    for name, seconds in (("bare round trip", trip_s), ("event to first reflex", reflex_s)):
        p50, p99 = np.percentile(seconds, [50, 99]) * 1000
        print(f"{name:22} p50 {p50:5.1f} ms   p99 {p99:5.1f} ms")
    print(f"{events} events, {moving} of them while an arm moved")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=200)
    events = parser.parse_args().events
    os.environ.pop("_ROS_WHEELS_BOOTSTRAP_COMPLETE", None)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ROS_LOG_DIR"] = folder
        record = Path(folder) / "tree.jsonl"
        rclpy.init()
        with ExitStack() as nodes:
            start(nodes, "tree", f"record:={record}", "planner.name:=rules")
            start(nodes, "simulator", "scenario:=asked_directly")
            start(nodes, "head")
            start(nodes, "voice")
            measure(Host("benchmark"), events)
        end = json.loads(record.read_text(encoding="utf-8").splitlines()[-1])
    print(f"tick, ms  {end['tick_ms']}\nlate, ms  {end['late_ms']}   over {end['ticks']} ticks")


if __name__ == "__main__":
    main()
