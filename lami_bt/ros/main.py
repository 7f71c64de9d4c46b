"""The nodes' entry points. pip installs them too, so each first says if ROS is missing."""

import os
import signal
import sys
from importlib import import_module
from importlib.util import find_spec


def _start(name: str, module: str, function: str = "run") -> None:
    if not find_spec("rclpy"):
        print(f"lami_{name} is a ROS 2 node. Source your ROS installation first.", file=sys.stderr)
        sys.exit(2)
    # The imports take seconds, and until the node has its own handlers there is nothing to close.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: os._exit(0))
    # Set before numpy loads: its idle threads would spin on the cores that the tree needs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from lami_bt.ros.host import run_node

    run_node(name, getattr(import_module(f"lami_bt.ros.{module}"), function))


def tree() -> None:
    _start("tree", "tree_node")


def simulator() -> None:
    _start("simulator", "simulator.node")


def head() -> None:
    _start("head", "head_node")


def voice() -> None:
    _start("voice", "voice_node")


def camera() -> None:
    _start("camera", "camera_node")


def microphone() -> None:
    _start("microphone", "microphone_node")


def screen() -> None:
    _start("screen", "screen_node")


def scene() -> None:
    _start("scene", "input_nodes", "publish_scene")


def speech() -> None:
    _start("speech", "input_nodes", "publish_speech")
