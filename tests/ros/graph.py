"""Starts real nodes as processes, on one host or on several, and listens in on them."""

import json
import os
import signal
import subprocess
import sys
import time
from collections import defaultdict
from pathlib import Path

import rclpy
from rclpy.executors import SingleThreadedExecutor
from std_msgs.msg import String
from std_srvs.srv import Trigger

from lami_bt.ros import topics

BIN = Path(sys.executable).parent
SUBNET = "192.168.77"


def sh(command):
    subprocess.run(command.split(), check=True)


class Hosts:
    """Network namespaces on a bridge. The test itself is the host with the bridge."""

    def __init__(self, *names):
        sh("ip link add lan type bridge mcast_snooping 0")
        sh(f"ip addr add {SUBNET}.1/24 dev lan")
        sh("ip link set lan up")
        self._holders = {}
        for number, name in enumerate(names, 2):
            command = ["unshare", "--net", "sh", "-c", "echo; exec cat"]
            holder = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            holder.stdout.readline()
            self._holders[name] = holder
            sh(f"ip link add {name} type veth peer name eth0 netns {holder.pid}")
            sh(f"ip link set {name} master lan up")
            for step in (
                "link set lo up",
                f"addr add {SUBNET}.{number}/24 dev eth0",
                "link set eth0 up",
            ):
                sh(f"{' '.join(self.prefix(name))} ip {step}")

    def prefix(self, name):
        return ["nsenter", f"--net=/proc/{self._holders[name].pid}/ns/net"]

    def cut(self, name):
        sh(f"ip link set {name} nomaster")

    def mend(self, name):
        sh(f"ip link set {name} master lan")

    def close(self):
        for name, holder in self._holders.items():
            sh(f"ip link delete {name}")
            holder.communicate()
        sh("ip link delete lan")


class Graph:
    def __init__(self, folder):
        self.folder, self.processes = folder, []
        self._context = rclpy.Context()
        rclpy.init(context=self._context)
        self.node = rclpy.create_node("probe", context=self._context)
        self._executor = SingleThreadedExecutor(context=self._context)
        self._executor.add_node(self.node)
        self.seen = defaultdict(list)  # by topic: (when, message)

    def start(self, name, *arguments, namespace="", prefix=(), environment=None, **parameters):
        """In a parameter's name, __ stands for a dot."""
        program = [sys.executable, "-c", f"from lami_bt.ros.main import {name}; {name}()"]
        command = [*prefix, *program, "--ros-args", "-r", f"__ns:=/{namespace}"]
        for key, value in parameters.items():
            command += ["-p", f"{key.replace('__', '.')}:={json.dumps(value, default=str)}"]
        variables = os.environ | {"ROS_LOG_DIR": str(self.folder)} | (environment or {})
        variables.pop("_ROS_WHEELS_BOOTSTRAP_COMPLETE", None)
        log = self.folder / f"{len(self.processes)}-{name}.out"
        with log.open("w") as file:
            process = subprocess.Popen(
                [*command, *arguments],
                env=variables,
                cwd=self.folder,
                stdin=subprocess.PIPE,
                stdout=file,
                stderr=file,
            )
        process.output = log.read_text
        self.processes.append(process)
        return process

    def listen(self, *wanted):
        for topic in wanted:
            seen = self.seen[topic.name]
            topic.subscribe(self.node, lambda m, seen=seen: seen.append((time.monotonic(), m)))

    def until(self, holds, seconds=90):
        """The limit only ends a test that has gone wrong."""
        deadline = time.monotonic() + seconds
        while not (result := holds()):
            outputs = "\n".join(process.output() for process in self.processes)
            assert time.monotonic() < deadline and "Traceback" not in outputs, outputs
            self.wait(0.03)
        return result

    def wait(self, seconds):
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0:
            self._executor.spin_once(timeout_sec=left)

    def recorded(self, name, type_, /, **fields):
        """The matching lines of a record, so far."""
        path = self.folder / name
        rows = path.read_text().split("\n")[:-1] if path.exists() else []
        lines = (json.loads(row) for row in rows if f'"{type_}"' in row)
        wanted = {"type": type_, **fields}.items()
        return [line for line in lines if all(line.get(k) == v for k, v in wanted)]

    def say(self, line):
        publisher = topics.SPEECH.publisher(self.node)
        self.until(publisher.get_subscription_count)
        self.wait(0.2)  # for the other side to match too
        publisher.publish(String(data=line))

    def call(self, service):
        client = self.node.create_client(Trigger, service)
        self.until(client.service_is_ready)
        answer = client.call_async(Trigger.Request())
        self.until(answer.done)
        return answer.result().success

    def is_still(self, seconds):
        """Whether the joints that `joint_states` reports do not move for so long."""
        states = self.seen[topics.JOINT_STATES.name]
        first = len(states)
        self.wait(seconds)
        self.until(lambda: len(states) >= first + 8)  # A process may have been held up.
        return len({tuple(message.position) for _, message in states[first:]}) == 1

    def until_it_moves(self):
        self.until(lambda: not self.is_still(0.2), 10)

    def close(self):
        for process in self.processes:
            process.send_signal(signal.SIGINT)
        for process in self.processes:
            try:
                process.communicate(timeout=20)
            finally:
                process.kill()
        rclpy.try_shutdown(context=self._context)
        for process in self.processes:
            assert "Traceback" not in process.output(), process.output()
