"""What every node of ours runs in: its parameters, one thread, and a clean end."""

import json
import math
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import rclpy
from rcl_interfaces.msg import ParameterDescriptor
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from rclpy.signals import SignalHandlerOptions
from std_msgs.msg import Bool

from lami_bt.app.profile import Profile
from lami_bt.app.settings import Settings
from lami_bt.diagnostics import log_to_stderr
from lami_bt.errors import LamiError
from lami_bt.ros import topics

Value = TypeVar("Value")

WARN_EVERY_S = 5.0
SLICE_S = 0.003
COMES_TO_REST_S = 6.0  # the longest that a stopped node goes on for the arms' sake
TREE_SILENT_S = 1.5
_ROS_OWN = {"use_sim_time", "start_type_description_service"}


class Host:
    def __init__(self, name: str) -> None:
        self.node = Node(name, automatically_declare_parameters_from_overrides=True)
        self.log = self.node.get_logger()
        self._stopped_at, self._needed_until = math.inf, -math.inf
        self._executor = SingleThreadedExecutor()
        self._executor.add_node(self.node)
        self._warned_at: dict[str, float] = {}
        # Each is declared again where it is used: read-only, and py_trees_ros declares its own.
        self._given = {n: p.value for n, p in self.node.get_parameters_by_prefix("").items()}
        for name in self._given.keys() - _ROS_OWN:
            self.node.undeclare_parameter(name)

    @property
    def stopped(self) -> bool:
        return self.overdue or max(self._stopped_at, self._needed_until) <= time.monotonic()

    @property
    def overdue(self) -> bool:
        return time.monotonic() > self._stopped_at + COMES_TO_REST_S

    def parameter(self, name: str, default: Value) -> Value:
        value = self._given.get(name, default)
        if not isinstance(value, type(default)):
            raise LamiError(f"The parameter {name} must be like {default!r}, not {value!r}.")
        self._show(name, value)
        return value

    def profile(self) -> Profile:
        """A parameter such as `safety.max_speed_m_s` wins over that key of lami.yaml."""
        folder = self.parameter("profile", "")
        given = {n: v for n, v in self._given.items() if n.split(".")[0] in Settings.model_fields}
        profile = Profile(Path(folder) if folder else None, overrides=given)
        # The base URL may hold a password, and anyone on the network can read a parameter.
        hidden = {"planner": {"base_url"}}
        shown = profile.settings.model_dump(mode="json", exclude=hidden, exclude_none=True)
        for name, value in _flat(shown).items():
            self._show(name, value)
        return profile

    def _show(self, name: str, value: Any) -> None:
        if not self.node.has_parameter(name):
            descriptor = ParameterDescriptor(read_only=True)
            self.node.declare_parameter(name, value, descriptor, ignore_override=True)

    def warn(self, about: str, message: str) -> None:
        """At most now and then for each `about`, since bad messages come in streams."""
        if time.monotonic() - self._warned_at.get(about, -WARN_EVERY_S) >= WARN_EVERY_S:
            self._warned_at[about] = time.monotonic()
            self.log.warning(f"{about}: {message}")

    def spin(self, seconds: float) -> None:
        """Take messages for so long. Every callback runs here, so none ever races a tick."""
        until = time.perf_counter() + seconds
        self._executor.spin_once(timeout_sec=max(seconds, 0.0))
        while not self.stopped and (left := until - time.perf_counter()) > 0:
            self._executor.spin_once(timeout_sec=left)

    def take_messages(self, seconds: float) -> None:
        """As `spin`, but it may run over by SLICE_S, and no flood of messages starves a service.

        rclpy serves subscriptions first, and starts over whenever the timeout changes.
        """
        until = time.perf_counter() + seconds
        while time.perf_counter() < until:
            self._executor.spin_once(timeout_sec=SLICE_S)

    def every(self, period_s: float, step: Callable[[], None]) -> None:
        """Until the node is stopped and the arms are at rest.

        A launch stops all nodes at once, and the tree cannot right a bottle once it has lost one.
        """
        topics.MOVING.subscribe(self.node, self._take_moving)
        due = time.perf_counter()
        while not self.stopped:
            step()
            due = max(due + period_s, time.perf_counter())
            self.spin(due - time.perf_counter())

    def stop(self, *_: object) -> None:
        self._stopped_at = min(self._stopped_at, time.monotonic())

    def _take_moving(self, moving: Bool) -> None:
        self._needed_until = time.monotonic() + TREE_SILENT_S if moving.data else -math.inf


def run_node(name: str, body: Callable[[Host], int | None]) -> None:
    # With the pip wheels of rclpy, a child that inherits this cannot load their libraries.
    os.environ.pop("_ROS_WHEELS_BOOTSTRAP_COMPLETE", None)
    rclpy.init(signal_handler_options=SignalHandlerOptions.NO)
    host = Host(name)
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, host.stop)
    try:
        if host.parameter("stop_on_eof", False):
            threading.Thread(target=_stop_on_eof, args=(host,), daemon=True).start()
        log_to_stderr(verbose=host.parameter("verbose", False))
        status = body(host) or 0
    except LamiError as error:
        host.log.error(str(error))
        status = 2
    finally:
        rclpy.try_shutdown()
    sys.exit(status)


def _stop_on_eof(host: Host) -> None:
    """launch dies of SIGTERM without telling its nodes, but their input is a pipe from it."""
    while os.read(sys.stdin.fileno(), 1024):
        pass
    host.stop()


def _flat(section: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for key, value in section.items():
        if isinstance(value, dict):
            flat |= _flat(value, f"{prefix}{key}.")
        elif isinstance(value, list) and any(isinstance(item, list | dict) for item in value):
            flat[prefix + key] = json.dumps(value)  # A parameter cannot nest.
        else:
            flat[prefix + key] = value
    return flat
