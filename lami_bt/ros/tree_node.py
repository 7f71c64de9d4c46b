"""The tree as a ROS node: the same tree as on a laptop, with ROS behind its ports."""

import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from py_trees.behaviour import Behaviour
from py_trees.trees import BehaviourTree
from std_srvs.srv import Trigger

from lami_bt.app.connection_monitor import ConnectionMonitor
from lami_bt.app.controller import Controller, Ports, plain_tree
from lami_bt.app.planners import planner_source, unusual_initiative
from lami_bt.app.profile import Profile
from lami_bt.app.ticker import Ticker
from lami_bt.clock import TICK_S, Clock
from lami_bt.console.address import DEFAULT_PORT
from lami_bt.console.backlog import without_poses
from lami_bt.console.connection import Console
from lami_bt.errors import LamiError
from lami_bt.motion.worker import MotionWorker
from lami_bt.planning.context import PlannerContext
from lami_bt.records.recording import Recording, open_recording
from lami_bt.robot.robot import Robot
from lami_bt.ros import topics
from lami_bt.ros.arms import RosArms
from lami_bt.ros.face import RosHead, RosVoice
from lami_bt.ros.health import Health
from lami_bt.ros.heartbeat import Heartbeat
from lami_bt.ros.host import Host
from lami_bt.ros.outputs import Markers, Outputs
from lami_bt.ros.senses import RosSenses
from lami_bt.scene.names import spoken
from lami_bt.stream import Line, Reader, Stream

CALLBACK_S = 0.004  # No message is taken this shortly before a tick, which it would make late.
VOICE_WAIT_S = 2.0


def run(host: Host) -> None:
    profile, clock = host.profile(), Clock()
    senses, arms = RosSenses(host, profile, clock), RosArms(host, profile, clock)
    head, voice = RosHead(host, clock), RosVoice(host, clock)
    required, optional = [senses.sight.heartbeat], list[Heartbeat]()
    named = profile.settings.devices
    others = (named.head, head), (named.voice, voice), (named.microphone, senses.hearing)
    for device, port in others:
        (required if device else optional).append(port.heartbeat)
    health = Health(host, clock, arms, required, optional)
    outputs, markers = Outputs(host), Markers(host)
    with ExitStack() as stack:
        stack.callback(outputs.flush)
        readers: list[Reader] = [without_poses(outputs.read), partial(_log, host)]
        console = _open_console(host, profile)
        if console:
            readers.append(stack.enter_context(closing(console)).read)
        motion = stack.enter_context(closing(MotionWorker(profile.settings.robot)))
        planner = stack.enter_context(planner_source(profile))()
        model = f"model {planner.model}" if planner.model else "no model"
        if not (kind := profile.settings.planner.kind).factory:
            model = f"from {kind.path}"
        host.log.info(
            f"Planner: {planner.name}, {model}. The parameter planner.name changes it."
            + unusual_initiative(profile.settings.planner)
        )
        if recording := _open_recording(host, profile):
            readers.append(stack.enter_context(closing(recording)).read)
        controller = Controller(
            profile,
            Ports(senses, arms, head, voice),
            planner,
            motion,
            clock,
            Stream(clock),
            readers=readers,
            set_up_tree=partial(_set_up_tree, host),
        )
        if recording:
            recording.describe(controller)
        robot, monitor = controller.robot, ConnectionMonitor(controller.robot)
        ticker = stack.enter_context(Ticker(controller, fast=False, wait=partial(_wait, host)))
        if console:
            stack.enter_context(console.attached(controller))
        for name in topics.SERVICES:
            host.node.create_service(Trigger, name, partial(_serve, getattr(robot.arms, name)))
        if _await_the_others(host, clock, health, voice):
            senses.hearing.forget()
            _take_stock(robot, senses, monitor)

        def step() -> None:
            if console:
                console.step()
            monitor.step(health.check())

        def send() -> None:
            outputs.report(controller)
            outputs.flush()
            markers.report(robot)
            if console:
                console.flush()

        def run_until(done: Callable[[], bool]) -> None:
            arms.start()
            ticker.run(step, done, send=send)

        run_until(lambda: host.stopped)
        robot.arms.halt()  # That also rights a bottle in mid-pour.
        run_until(lambda: robot.arms.at_rest or host.overdue)
        if not robot.arms.at_rest:
            host.log.warning("The arms did not come to rest in time. A bottle may still be tilted.")


def _set_up_tree(host: Host, root: Behaviour, context: PlannerContext) -> BehaviourTree:
    if not find_spec("py_trees_ros"):
        host.log.warning("py_trees_ros is not installed: the tree runs, but no viewer can attach.")
        return plain_tree(root, context)
    from lami_bt.ros.viewable import viewable_tree

    return viewable_tree(host.node, root, context)


def _open_recording(host: Host, profile: Profile) -> Recording | None:
    given = host.parameter("record", "")
    path = Path(given) if given not in ("", "none") else None
    recording = open_recording(profile, path, host.log.warning, by_default=given != "none")
    if recording:
        host.log.info(f"Record: {recording.path.resolve()}")
    return recording


def _open_console(host: Host, profile: Profile) -> Console | None:
    port = host.parameter("console", -1)
    if port < 0 and profile.settings.planner.needs_operator:
        raise LamiError("The wizard and approvals need the console. Set the parameter console.")
    if port < 0:
        return None
    # A second robot on this computer finds the usual port taken, and takes any free one.
    where = host.parameter("console_host", "") or None, None if port == DEFAULT_PORT else port
    console = Console(profile, *where, host.log.warning)
    host.log.info(f"The console is at {console.address.url()}")
    return console


def _await_the_others(host: Host, clock: Clock, health: Health, voice: RosVoice) -> bool:
    """Nodes start in any order. The voice gets a moment more, or the first words would be lost."""
    voice_due = None
    while not host.stopped:
        if missing := health.check():
            host.warn("waiting", f"No contact yet with: {', '.join(missing)}.")
        elif voice.ready or clock.now >= (voice_due := voice_due or clock.now + VOICE_WAIT_S):
            host.log.info("Ready.")
            return True
        host.spin(TICK_S)
        clock.advance()
    return False


def _take_stock(robot: Robot, senses: RosSenses, monitor: ConnectionMonitor) -> None:
    """After a restart an arm may be holding something. It goes on holding it."""
    if loads := robot.arms.find_loads(senses.observe().poses):
        things = robot.phrases.join([spoken(name, robot.phrases.article) for name in loads])
        monitor.tell(robot.phrases("contact.holding", things=things), error=False)
    for arm in robot.arms.unsure_arms():
        robot.arms.halt()
        monitor.tell(robot.phrases("contact.may_hold", arm=arm), error=False)


def _wait(host: Host, seconds: float) -> None:
    until = time.perf_counter() + seconds
    host.take_messages(max(seconds - CALLBACK_S, CALLBACK_S))  # A late tree must still hear.
    time.sleep(max(until - time.perf_counter(), 0.0))


def _serve(
    act: Callable[[], None], _: Trigger.Request, response: Trigger.Response
) -> Trigger.Response:
    act()
    response.success = True
    return response


def _log(host: Host, line: Line) -> None:
    if line["type"] == "notice":
        host.log.warning(ascii(line["text"])[1:-1])
