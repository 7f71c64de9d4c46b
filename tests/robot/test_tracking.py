"""Arms that do not do as they are told: blocked ones, and those behind a link with gaps."""

from dataclasses import replace

import numpy as np
import pytest

from lami_bt import Object, Person, Scene
from lami_bt.clock import TICK_S
from lami_bt.testing import Call

SCENE = Scene.of(
    Person("Ada", (0.0, -0.8)),
    Object.of_kind("the_cola", "bottle", (0.1, 0.25), contains="cola"),
    Object.of_kind("the_glass", "glass", (0.25, 0.0)),
)
POUR = Call(
    "pour_into", {"source_container_name": "the_cola", "target_container_name": "the_glass"}
)


def pouring(make_rig, phase):
    rig = make_rig(SCENE)
    rig.script.reply(POUR)
    rig.hears("Ada -> Robot: Pour some cola into the glass.")
    rig.tick_until(lambda: rig.recorded("phase", name=phase))
    arm = rig.recorded("phase", name=phase)[0]["arm"]
    rig.tick_until(lambda: np.abs(rig.room.arms.setpoint(arm)[1]).max() > 0.4)
    return rig, arm


@pytest.mark.parametrize(("phase", "halts"), [("reach", True), ("reach", False), ("pour", False)])
def test_a_blocked_arm_stops_pushing_even_if_it_is_halted_first(make_rig, phase, halts):
    rig, arm = pouring(make_rig, phase)
    arms = rig.room.arms
    arms.blocked.add(arm)
    if halts:
        rig.tick(seconds=0.1)
        rig.robot.arms.halt()
    rig.tick(seconds=2.5)
    assert arms.setpoint(arm)[0] == pytest.approx(arms.read(arm).joints)
    rig.robot.arms.resume()
    rig.tick_until(lambda: rig.recorded("result", name="pour_into"))
    assert rig.recorded("result", name="pour_into")[0]["cause"] == "tracking_error"


@pytest.mark.parametrize("phase", ["carry", "pour"])
def test_after_lost_windows_the_arm_goes_on_from_where_it_stopped(make_rig, monkeypatch, phase):
    rig, _ = pouring(make_rig, phase)
    arms, began = rig.room.arms, rig.robot.clock.now
    last = {name: arms.read(name) for name in rig.robot.arms.kinematics.arms}
    with monkeypatch.context() as gap:
        gap.setattr(arms, "follow", lambda *_: None)
        gap.setattr(arms, "read", lambda n: replace(last[n], age_s=rig.robot.clock.now - began))
        rig.tick(seconds=14 * TICK_S)
    rig.tick_until(lambda: rig.recorded("result", name="pour_into"))
    assert rig.recorded("result", name="pour_into")[0]["ok"]
    assert not arms.jumps
