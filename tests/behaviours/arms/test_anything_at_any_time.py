"""Through the whole tree, with random halts, resumes, moved objects and departures."""

import contextlib
import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lami_bt.errors import LamiError
from lami_bt.scene.liquid import volume_m3

COLA, GLASS, SALT = "the_cola_bottle", "the_glass", "the_salt_shaker"
SPOTS = [(-0.25, 0.0), (0.0, 0.45), (0.05, 0.05), (-0.1, -0.35), (0.3, -0.1)]


def move(rig, name, spot):
    """Onto a free spot. A glass is not snatched from under a running pour, which must spill."""
    objects = rig.room.scene.objects
    free = all(math.dist(spot, thing.at[:2]) > 0.15 for thing in objects.values())
    if free and objects[COLA].tilt < 0.3 and objects[name].held_by is None:
        rig.room.moves(name, spot)


HAPPENINGS = {
    "stop": lambda rig, _: rig.hears("Daniel -> Felix: Stop!"),
    "go on": lambda rig, _: rig.hears("Daniel -> Robot: Go on."),
    "put down": lambda rig, _: rig.hears("Daniel -> Robot: Put it down."),
    "never mind": lambda rig, _: rig.hears("Felix -> Robot: Never mind."),
    "instead": lambda rig, _: rig.ask("to_daniel", "Daniel -> Robot: To me instead."),
    "key halts": lambda rig, _: rig.robot.arms.halt(),
    "key resumes": lambda rig, _: rig.robot.arms.resume(),
    "cola moves": lambda rig, spot: move(rig, COLA, spot),
    "glass moves": lambda rig, spot: move(rig, GLASS, spot),
    "salt moves": lambda rig, spot: move(rig, SALT, spot),
    "reach": lambda rig, spot: rig.room.reaches("Daniel", (*spot, 0.2), seconds=1.0),
    "blind": lambda rig, _: rig.room.blind(1.0),
    "leave": lambda rig, _: rig.room.leaves("Felix"),
}


@settings(max_examples=12)
@given(
    action=st.sampled_from(["pour", "hand_over", "set_down"]),
    happenings=st.lists(
        st.tuples(st.integers(1, 200), st.sampled_from(list(HAPPENINGS)), st.sampled_from(SPOTS)),
        min_size=3,
        max_size=8,
    ),
)
def test_nothing_is_dropped_or_done_twice_and_every_call_gets_one_result(
    arm_rig, action, happenings
):
    with arm_rig() as rig:
        before = rig.room.scene.objects
        rig.ask(action)
        for ticks, name, spot in happenings:
            rig.tick(seconds=0.02 * ticks)
            with contextlib.suppress(LamiError):  # whoever has left does nothing more
                HAPPENINGS[name](rig, spot)
        rig.tick()
        rig.robot.arms.resume()
        rig.settle()

        rig.assert_unharmed()
        after = rig.room.scene.objects
        assert after.keys() == before.keys()
        assert [o.name for o in rig.room.scene.held_by("the_robot")] == rig.robot.arms.gripped
        assert sum(map(volume_m3, after.values())) == pytest.approx(volume_m3(before[COLA]))
        assert after[GLASS].level < 0.9 and after[COLA].tilt < 0.1
        assert sum(kind == "hands_over" for kind, _, _ in rig.deeds()) <= 1
        ids = [sorted(line["id"] for line in rig.recorded(type_)) for type_ in ("call", "result")]
        assert ids[0] == ids[1]
        marks = [state for state in rig.states() if state in ("start", "end")]
        assert marks == ["start", "end"] * (len(marks) // 2)
