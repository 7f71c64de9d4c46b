"""The robot on the maker's simulator of Reachy Mini: clips, gaze, a killed daemon, our emulator.

Give it the Python of an environment that has reachy-mini[mujoco]. The daemon announces itself on
every interface, so this runs only in a network namespace that has nothing but loopback:

    unshare -rn sh -c 'ip link set lo up && python -m benchmarks.reachy_mini ENV/bin/python'
"""

import json
import math
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing, suppress
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

import numpy as np

from emulators.reachy_daemon import EmulatedDaemon
from lami_bt.app.devices import DeviceSession, Fitted
from lami_bt.app.profile import Profile
from lami_bt.clock import TICK_S
from lami_bt.expression.expresser import Expression, bearing_deg
from lami_bt.expression.head import NECK
from lami_bt.files.folders import builtin
from lami_bt.hardware.head.reachy import JOINTS, ReachyHead, angles_of, check, pose_of
from lami_bt.hardware.head.reachy_daemon import Daemon, DaemonError
from lami_bt.motion.worker import InlineMotion
from lami_bt.planning.rules import RulesPlanner
from lami_bt.scene.persons import Person
from lami_bt.scene.scene import Scene

URL = "http://127.0.0.1:8000"
FLAGS = "--sim --headless --no-media --no-nfc --no-preload-datasets --dataset-update-interval 0"
SPEAKERS, SEED = 20, 11
Json = Any


class Simulator:
    """The maker's daemon, as a child of this script."""

    def __init__(self, python: str, home: str) -> None:
        self._command = [python, "-m", "reachy_mini.daemon.app.main", *FLAGS.split()]
        self._command += ["--fastapi-host", "127.0.0.1", "--no-wake-up-on-start"]
        self._environment = {"HOME": home, "MUJOCO_GL": "disable", "DO_NOT_TRACK": "1"}
        self._environment |= {"PATH": os.environ["PATH"], "OPENBLAS_NUM_THREADS": "1"}
        self._log = Path(home) / "daemon.log"
        self.start()

    def start(self) -> None:
        with self._log.open("w") as log:
            self._process = subprocess.Popen(
                self._command, env=self._environment, stdout=log, stderr=log
            )

    def is_up(self) -> bool:
        if self._process.poll() is not None:
            sys.exit(self._log.read_text())
        with suppress(DaemonError), closing(Daemon(URL)) as daemon:
            return bool(daemon.read())
        return False

    def wait(self) -> None:
        while not self.is_up():
            time.sleep(0.5)

    def close(self) -> None:
        self._process.kill()
        self._process.wait()


class Run:
    """The whole tree in real time. A connection of its own measures the head in each tick."""

    def __init__(self, profile: Profile, scene: Scene) -> None:
        self.head = ReachyHead(URL, profile.settings.robot.head)
        self.said: list[str] = []
        self.late_s: list[float] = []
        planner, motion = RulesPlanner(profile.phrases), InlineMotion(profile.settings.robot)
        self.session = DeviceSession(
            Fitted(head=self.head), profile, scene, planner, motion, readers=[self._read]
        )
        self.expresser = self.session.robot.expresser

    def _read(self, line: Json) -> None:
        if line["type"] == "speech" and line["state"] == "start":
            self.said.append(line["text"])

    def until(
        self, done: Callable[[], bool], *, tree: bool = True, watch: bool = True
    ) -> tuple[Any, Any, Any]:
        """The times, and the joints as commanded and as measured."""
        rows, due, deadline = [], time.monotonic(), time.monotonic() + 180
        with closing(Daemon(URL)) as daemon:
            while not done():
                assert time.monotonic() < deadline, self.head.state
                self.late_s.append(time.monotonic() - due)
                due = max(due, time.monotonic() - TICK_S) + TICK_S
                self.session.tick(None if tree else lambda: None)
                if watch:
                    at, measured = time.monotonic(), angles_of(daemon.read().pose)
                    rows.append([at, *self.expresser.angles_deg.values(), *measured.values()])
                time.sleep(max(due - time.monotonic(), 0.0))
        table = np.array(rows).reshape(-1, 1 + 2 * len(JOINTS))
        return table[:, 0], *np.split(table[:, 1:], 2, axis=1)  # type: ignore[return-value]

    def during(self, seconds: float, **options: bool) -> tuple[Any, Any, Any]:
        end = self.session.clock.now + seconds
        return self.until(lambda: self.session.clock.now >= end, **options)


def tracking(times: Any, sent: Any, made: Any) -> str:
    """Of the joint that swings most, and the worst error of any after the delay that fits best."""
    errors = {
        delay: abs(np.array([np.interp(times - delay, times, s) for s in sent.T]).T - made)
        for delay in np.arange(0, 0.4, 0.005)
    }
    delay = min(errors, key=lambda d: float((errors[d] ** 2).sum()))
    most = np.ptp(sent, axis=0).argmax()
    swings = f"{np.ptp(made[:, most]):4.1f}° of {np.ptp(sent[:, most]):4.1f}°"
    return f"{swings}, error {errors[delay].max():4.1f}°, {delay * 1000:3.0f} ms behind"


def clips(run: Run) -> dict[str, Any]:
    played = {}
    for name, clip in run.expresser.catalogue.clips.items():
        run.expresser.show(Expression(face=("listen_to_person" if name == "reset" else "reset",)))
        run.during(0.9, tree=False, watch=False)
        run.expresser.show(Expression(head=(name,)))
        played[name] = run.during(clip.seconds + 0.5, tree=False)
    return played


def bare(sent: Any) -> tuple[Any, Any, Any]:
    """The baseline: the same angles from a plain loop. It has only the simulator's own lag."""
    times, made = [], []
    with closing(Daemon(URL)) as daemon:
        daemon.aim(pose_of(dict(zip(JOINTS, sent[0], strict=True))))
        time.sleep(1.5)
        for row in sent:
            due = time.monotonic() + TICK_S
            daemon.aim(pose_of(dict(zip(JOINTS, row, strict=True))))
            times.append(time.monotonic())
            made.append([*angles_of(daemon.read().pose).values()])
            time.sleep(max(due - time.monotonic(), 0.0))
    return np.array(times), sent, np.array(made)


def speakers() -> Scene:
    """All round the table, near and far."""
    random = np.random.default_rng(SEED)
    seats = zip(
        random.uniform(-2.4, 2.4, SPEAKERS), random.uniform(0.75, 1.3, SPEAKERS), strict=True
    )
    return Scene.of(
        *(Person(f"P{n}", (r * math.cos(a), r * math.sin(a))) for n, (a, r) in enumerate(seats))
    )


def look(run: Run, name: str) -> tuple[float, float, bool]:
    """The gaze's last angle from a speaker's eyes, when it came within 3°, and if it could."""
    scene, began = run.session.scene, time.monotonic()
    wanted = bearing_deg(scene.robot_head, scene.persons[name].eyes)
    traces = []
    for _ in range(7):  # They keep talking, to nobody in particular.
        run.session.room.says(name, "All", "What a day.")
        traces.append(run.during(0.5))
    times, _, made = (np.concatenate(part) for part in zip(*traces, strict=True))
    (pan, tilt), (to_pan, to_tilt) = np.radians(made[:, :2].T), np.radians([*wanted.values()])
    cosine = np.sin(tilt) * np.sin(to_tilt) + np.cos(tilt) * np.cos(to_tilt) * np.cos(pan - to_pan)
    off = np.degrees(np.arccos(np.clip(cosine, -1, 1)))
    reachable = all(JOINTS[joint].clamp(wanted[joint]) == wanted[joint] for joint in NECK)
    return off[-10:].max(), times[off > 3].max(initial=began) - began, reachable


def gaze(run: Run) -> None:
    looks = np.array([look(run, name) for name in run.session.scene.persons])
    off, seconds, _ = looks[looks[:, 2] == 1].T
    scene = run.session.scene
    ahead = [abs(bearing_deg(scene.robot_head, p.eyes)["pan"]) for p in scene.persons.values()]
    print(
        f"gaze: {(off <= 3).sum()} of {len(off)} speakers in range within 3° (median "
        f"{np.median(off):.1f}°, worst {off.max():.1f}°), after {np.median(seconds):.1f} s "
        f"(median); {len(looks) - len(off)} out of range. A head that stayed still would be off by "
        f"{np.median(ahead):.0f}° of pan (median)."
    )


def loss(run: Run, simulator: Simulator) -> None:
    killed, run.said = time.monotonic(), []
    simulator.close()
    run.until(lambda: not run.head.state.works, watch=False)
    noticed_s = time.monotonic() - killed
    run.during(2, watch=False)
    simulator.start()
    run.until(simulator.is_up, watch=False)
    up = time.monotonic()
    run.until(lambda: run.head.state.works, watch=False)
    back_s = time.monotonic() - up
    times, _, made = run.during(5)
    speed = abs(made[10:, :2] - made[:-10, :2]).max(axis=1) / (times[10:] - times[:-10])
    print(
        f"kill -9: noticed after {noticed_s:.2f} s; back {back_s:.2f} s after the new daemon was "
        f"up, at up to {speed.max():.0f}°/s; then {look(run, 'P0')[0]:.1f}° off the next speaker. "
        f"It said: {run.said}"
    )


def ask(url: str, method: str, path: str, body: Json = None) -> tuple[int, Json]:
    with closing(HTTPConnection(url.removeprefix("http://"), timeout=20)) as connection:
        data = body and json.dumps(body)
        connection.request(method, f"/api/{path}", data, {"Content-Type": "application/json"})
        response = connection.getresponse()
        return response.status, json.loads(response.read())


def agrees(ours: Json, theirs: Json, key: str = "") -> bool:
    """All that the emulator says, the daemon says too. Angles and lengths may differ a little."""
    if key in ("uuid", "simulation_enabled", "type", "job_id"):
        return type(ours) is type(theirs)
    if isinstance(ours, dict) and isinstance(theirs, dict):
        return all(k in theirs and agrees(value, theirs[k], k) for k, value in ours.items())
    if isinstance(ours, list | tuple) and isinstance(theirs, list | tuple):
        return len(ours) == len(theirs) and all(map(agrees, ours, theirs))
    if isinstance(ours, float) and isinstance(theirs, float):
        return abs(ours - theirs) < (0.005 if key in ("x", "y", "z") else 0.05)
    return bool(ours == theirs)


def compare() -> None:
    """The same requests to both, from their start."""
    pose = {"x": 0.0, "y": 0.0, "z": 0.0, "roll": 0.0, "pitch": -0.3, "yaw": 0.9}
    target = {"target_head_pose": pose, "target_antennas": [-0.3, 1.0], "target_body_yaw": 0.5}
    aim, read = ("POST", "move/set_target", target), ("GET", "state/full?with_doa=true")
    status, running = ("GET", "daemon/status"), ("GET", "move/running")
    requests: list[Any] = [status, ("POST", "motors/set_mode/enabled"), read, running, aim, read]
    requests += [("POST", "move/set_target", {"target_antennas": [0.0]}), ("GET", "no/such")]
    requests += [("POST", "move/play/goto_sleep"), running, aim, "stop", status, read, aim]
    same = []
    with EmulatedDaemon() as emulated:
        emulated.has_microphones = False
        for request in requests:
            if request == "stop":
                while ask(URL, *running)[1]:
                    time.sleep(0.5)
                ask(URL, "POST", "daemon/stop?goto_sleep=false")
                while ask(URL, *status)[1]["state"] != "stopped":
                    time.sleep(0.5)
                emulated.has_robot = False
                continue
            time.sleep(2.0 if request == read else 0.1)
            ours, theirs = ask(emulated.url, *request), ask(URL, *request)
            same.append(agrees(ours, theirs))
            if not same[-1]:
                print(f"  {request[:2]}: ours {ours}, theirs {theirs}")
    print(f"emulator: {sum(same)} of {len(same)} replies agree with the daemon's")


def main(python: str) -> None:
    if [name for _, name in socket.if_nameindex()] != ["lo"]:
        sys.exit(__doc__)
    profile = Profile(builtin("profiles") / "reachy_mini")
    with tempfile.TemporaryDirectory() as home, closing(Simulator(python, home)) as simulator:
        simulator.wait()
        print(*(f"check: {line.text}" for line in check(URL)), sep="\n")
        run = Run(profile, speakers())
        with closing(run.head):
            run.during(5, tree=False, watch=False)
            played = clips(run)
            gaze(run)
            late_ms = np.quantile(run.late_s, [0.5, 0.99]) * 1000
            print("load: this script's ticks were late by {:.0f} ms, p99 {:.0f}".format(*late_ms))
            loss(run, simulator)
        while ask(URL, "GET", "move/running")[1]:
            time.sleep(0.5)
        print(f"end: the head is {-ask(URL, 'GET', 'state/full')[1]['head_pose']['z']:.3f} m down")
        for name, trace in played.items():
            print(f"{name:17}{tracking(*trace)} | bare loop: {tracking(*bare(trace[1]))}")
        simulator.close()
        simulator.start()
        simulator.wait()
        compare()


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) == 2 else sys.exit(__doc__)
