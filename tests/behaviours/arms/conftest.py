import numpy as np
import pytest

from lami_bt.app.profile import Profile
from lami_bt.motion.worker import InlineMotion
from lami_bt.planning.conversation import Call
from lami_bt.testing import Rig

COLA, GLASS = "the_cola_bottle", "the_glass"
CALLS = {
    "hand_over": ("hand_object_over_to_person", {"object_name": COLA, "person_name": "Felix"}),
    "to_daniel": ("hand_object_over_to_person", {"object_name": COLA, "person_name": "Daniel"}),
    "set_down": ("move_object_to_person", {"object_name": COLA, "person_name": "Felix"}),
    "move_away": ("move_object_away_from_person", {"object_name": GLASS, "person_name": "Felix"}),
    "put": ("put_object_on_object", {"object_name": COLA, "target_name": "the_table"}),
    "pour": ("pour_into", {"source_container_name": COLA, "target_container_name": GLASS}),
    "point": ("point_at", {"target_name": COLA}),
}


class Remembering:
    """The real planner, asked only once for what many tests begin with."""

    def __init__(self, profile):
        self._motion, self._answers = InlineMotion(profile.settings.robot), {}

    def submit(self, request):
        key = repr(request)
        if key not in self._answers:
            self._answers[key] = self._motion.submit(request)
        return self._answers[key]


class ArmRig(Rig):
    """The rig, with short ways to start an arm call and to see what came of it."""

    def ask(self, action, line="Felix -> Robot: If you would."):
        self.script.reply(Call(*CALLS[action]))
        self.hears(line)

    def until_phase(self, name, leaf=None, then_s=0.3):
        self.tick_until(lambda: self.recorded("phase", name=name), leaf)
        if then_s:
            self.tick(leaf, seconds=then_s)

    def until_flowing(self):
        self.tick_until(lambda: self.room.scene.objects[GLASS].level > 0.2)

    def speed(self):
        """Of the fastest joint, now."""
        sent = self.room.arms.windows.values()
        return max((np.abs(one.sample(self.robot.clock.now)[1]).max() for one in sent), default=0)

    def tool(self):
        """Where the fingers of the moving arm are."""
        arm = self.recorded("phase")[-1]["arm"]
        joints = self.room.arms.read(arm).joints
        return tuple(self.robot.arms.kinematics.tool_pose(arm, joints)[:3, 3].tolist())

    def effects(self):
        return [(effect.kind, effect.object, effect.target) for effect in self.room.effects]

    def states(self, type_="motion"):
        return [line.get("cause", line["state"]) for line in self.recorded(type_)]

    def results(self):
        return [line["text"] for line in self.recorded("result")]

    def assert_unharmed(self):
        assert not self.room.arms.jumps
        assert not [effect for effect in self.effects() if effect[0] in ("drops", "spills")]


@pytest.fixture(scope="session")
def arm_rig():
    profile = Profile()
    planner = Remembering(profile)

    def build():
        rig = ArmRig(profile=profile)
        rig.robot.arms.planner = planner
        return rig

    return build


@pytest.fixture
def rig(arm_rig):
    with arm_rig() as rig:
        yield rig
        rig.assert_unharmed()
