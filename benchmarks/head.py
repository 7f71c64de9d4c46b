"""Every clip through the real Dynamixel SDK to an emulated bus that loses 5% of the replies."""

import math
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from pathlib import Path

import dynamixel_sdk as sdk
import numpy as np

from emulators.servo_bus import Goal, ServoBus
from lami_bt.app.profile import Profile
from lami_bt.clock import TICK_S, Clock
from lami_bt.expression.expresser import Expresser, Expression
from lami_bt.hardware.head.device import ServoHead
from lami_bt.hardware.head.servos import Axis, ServoSettings, axes_of
from lami_bt.scene.scene import Scene
from lami_bt.stream import Stream

LOST = 0.05
Trace = list[tuple[float, Mapping[str, float]]]


def every_clip(profile: Profile, clock: Clock) -> Iterator[dict[str, float]]:
    """The head's angles in each tick, after a second at rest. The caller moves the clock."""
    expresser = Expresser(profile.settings.robot.head, profile.catalogue, clock, Stream(clock))
    while clock.now < 1:
        yield expresser.step(Scene())
    for name in profile.catalogue.clips:
        expresser.show(Expression(head=(name,)))
        while not expresser.finished:
            yield expresser.step(Scene())


def tracking(trace: Trace, goals: Sequence[Goal], axes: Sequence[Axis]) -> tuple[float, ...]:
    """The worst and the 99th-percentile error in degrees, after one delay for all, and that."""
    times = np.array([at for at, _ in trace])

    def errors(delay_s: float) -> Iterator[float]:
        for axis in axes:
            own = [g for g in goals if g.id == axis.id and times[0] < g.time < times[-1]]
            wanted = np.degrees([angles[axis.name] for _, angles in trace])
            then = np.interp([g.time - delay_s for g in own], times, wanted)
            yield from abs(then - [axis.degrees(round(g.present_steps)) for g in own])

    delay_s = min(np.arange(0, 0.06, 0.001).tolist(), key=lambda d: math.hypot(*errors(d)))
    return *np.quantile([*errors(delay_s)], [1, 0.99]).tolist(), delay_s


def ours(profile: Profile, bus: ServoBus) -> None:
    settings, clock, trace = ServoSettings(port=bus.port), Clock(), Trace()
    with closing(ServoHead(settings, profile.settings.robot.head)) as head:
        cpu = time.pthread_getcpuclockid(head._thread.ident or 0)
        time.sleep(1)
        began, used = time.monotonic(), time.clock_gettime(cpu)
        for angles in every_clip(profile, clock):
            head.move(angles)
            trace.append((began + clock.now, angles))
            clock.advance()
            time.sleep(max(began + clock.now - time.monotonic(), 0))
        share = (time.clock_gettime(cpu) - used) / clock.now
    report("lami_bt", trace, bus, profile, share)


def stock(profile: Profile, bus: ServoBus) -> None:
    """The SDK's group write and group read, as its examples use them."""
    axes, clock, trace = axes_of(ServoSettings(), profile.settings.robot.head), Clock(), Trace()
    port, packets = sdk.PortHandler(bus.port), sdk.PacketHandler(2.0)
    port.openPort()
    reader = sdk.GroupSyncRead(port, packets, 132, 4)
    for axis in axes:
        reader.addParam(axis.id)
        bus.servos[axis.id].write(116, (2048).to_bytes(4, "little"))
        bus.servos[axis.id].write(64, b"\x01")
    began, used = time.monotonic(), time.thread_time()
    for angles in every_clip(profile, clock):
        writer = sdk.GroupSyncWrite(port, packets, 116, 4)
        for axis in axes:
            steps = axis.steps(math.degrees(angles[axis.name]))
            writer.addParam(axis.id, steps.to_bytes(4, "little"))
        writer.txPacket()
        reader.txRxPacket()
        trace.append((began + clock.now, angles))
        clock.advance()
        time.sleep(max(began + clock.now - time.monotonic(), 0))
    report("stock SDK loop", trace, bus, profile, (time.thread_time() - used) / clock.now)


def report(name: str, trace: Trace, bus: ServoBus, profile: Profile, share: float) -> None:
    axes = axes_of(ServoSettings(), profile.settings.robot.head)
    worst, most, delay_s = tracking(trace, bus.goals, axes)
    print(
        f"{name:15} {len(trace) * TICK_S:.0f} s of clips: error {worst:.1f}° at worst, {most:.1f}° "
        f"p99, {delay_s * 1000:.0f} ms behind; {share:.1%} of a core"
    )


if __name__ == "__main__":
    for run in (ours, stock):
        with tempfile.TemporaryDirectory() as folder, ServoBus(Path(folder), lost=LOST) as emulated:
            run(Profile(), emulated)
