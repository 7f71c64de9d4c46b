"""The tree's node and the simulator's in one process, over real rclpy, on a stepped clock.

Within a process DDS delivers at once. Each node takes all its messages before it steps, so a run
does not depend on the machine's load. Run it through tests/ros/isolated.
"""

from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from importlib.util import find_spec
from typing import Any

import rclpy
from rclpy.action import ActionClient, ActionServer
from rclpy.executors import SingleThreadedExecutor, TimeoutException
from rclpy.node import Node

from lami_bt.app.planners import planner_source
from lami_bt.app.profile import Profile
from lami_bt.clock import TICK_S
from lami_bt.files.folders import builtin
from lami_bt.motion.worker import MotionService
from lami_bt.ros.host import Host
from lami_bt.ros.simulator.node import Simulator
from lami_bt.ros.tree_node import TreeNode
from lami_bt.scenario.scenario import Scenario
from lami_bt.scene.scene import Scene
from lami_bt.stream import Line

GRIPPER = "action" if find_spec("control_msgs") else "trajectory"


def kinova(*, both: bool = False) -> Profile:
    """The shipped profile at full speed. With `both`, two arms, each in a namespace of its own."""
    folder = builtin("profiles") / "kinova"
    stock = Profile(folder).settings.devices.arm("left").model_dump() | {"gripper": GRIPPER}
    overrides: dict[str, Any] = {"safety.max_speed_m_s": 0.5, "devices.arms.left": stock}
    for arm in ("left", "right") if both else ():
        names = ("controller", "gripper_controller", "joint_states")
        overrides[f"devices.arms.{arm}"] = stock | {key: f"{arm}/{stock[key]}" for key in names}
        overrides["robot.arms.right"] = {}
    return Profile(folder, overrides=overrides, name="rules")


def _destroy(node: Node) -> None:
    """rclpy leaves a node's actions in the graph, where the next nodes would find them."""
    for waitable in [*node.waitables]:
        if isinstance(waitable, ActionClient | ActionServer):
            waitable.destroy()
    node.destroy_node()


class SteppedGraph(ExitStack):
    """While `linked` is false, the messages between the nodes wait in their queues."""

    def __init__(self, profile: Profile, scene: Scene, motion: MotionService, **given: str) -> None:
        """`given` are parameters of both nodes."""
        super().__init__()
        parameters = [word for name, value in given.items() for word in ("-p", f"{name}:={value}")]
        rclpy.init(args=["--ros-args", "--log-level", "error", *parameters])
        self.callback(rclpy.shutdown)
        self.now, self.linked, self.ready = 0.0, True, False
        self.lines: list[Line] = []
        self.hosts: dict[str, Host] = {}
        self._executor = SingleThreadedExecutor()
        scenario = Scenario("stepped", "", scene)
        self.simulator = Simulator(self._host("simulator"), profile, scenario, lambda: self.now)
        self.room, self.tree = self.simulator.room, TreeNode(self._host("tree"), profile)
        planner = self.enter_context(planner_source(profile))()
        controller = self.tree.assemble(planner, motion, [self.lines.append])
        self.controller = self.enter_context(closing(controller))

    def step(self) -> None:
        self.now += TICK_S
        self.simulator.step()
        self._deliver()
        if self.ready:
            self.tree.before_tick()
            self.controller.tick()
            self.tree.after_tick()
        else:
            self.ready = self.tree.get_ready()
            self.tree.clock.advance()
        self._deliver()

    def run(self, seconds: float, until: Callable[[], object] = lambda: False) -> bool:
        """Whether `until` came true in time."""
        end = self.now + seconds - TICK_S / 2
        while not until() and self.now < end:
            self.step()
        return bool(until())

    def recorded(self, type_: str, /, **fields: object) -> list[Line]:
        wanted = {"type": type_, **fields}.items()
        return [line for line in self.lines if all(line.get(k) == v for k, v in wanted)]

    def _host(self, name: str) -> Host:
        host = self.hosts[name] = Host(name)
        self._executor.add_node(host.node)
        self.callback(_destroy, host.node)
        return host

    def _deliver(self) -> None:
        with suppress(TimeoutException):
            while self.linked:
                handler = self._executor.wait_for_ready_callbacks(timeout_sec=0)[0]
                handler()
                handler.result()
