"""The `devices` section of lami.yaml: which real devices there are, and how they are called."""

from typing import Literal

from pydantic import Field

from lami_bt.files.models import Section
from lami_bt.hardware.camera.settings import CameraSettings
from lami_bt.hardware.head.settings import ServoSettings
from lami_bt.hardware.hearing.settings import MicrophoneSettings
from lami_bt.hardware.objects.settings import TaggedObject
from lami_bt.hardware.seats import Seat
from lami_bt.hardware.voice.settings import VoiceSettings


class ArmWiring(Section):
    """`{arm}` stands for the arm's name. Controllers are named relative to the namespace."""

    controller: str = "{arm}_arm_controller"
    joint_prefix: str = "{arm}_"  # before the names of the model's joints
    gripper_controller: str = "{arm}_gripper_controller"
    gripper: Literal["trajectory", "action"] = "trajectory"
    gripper_joint: str = "{arm}_gripper"
    # That joint's positions, in its own unit. By default it is the gap in metres.
    gripper_closed: float = 0.0
    gripper_open: float | None = None
    gripper_effort: float = Field(default=20.0, ge=0)  # for the action's max_effort


class DeviceSettings(Section):
    camera: CameraSettings | None = None
    microphone: MicrophoneSettings | None = None
    voice: VoiceSettings | None = None
    head: ServoSettings | None = None
    seats: dict[str, Seat] = Field(default={}, max_length=20)
    objects: dict[str, TaggedObject] = Field(default={}, max_length=200)
    arms: dict[str, ArmWiring] = Field(default={})

    def arm(self, name: str) -> ArmWiring:
        wiring = self.arms.get(name, ArmWiring())
        texts = {key: value for key, value in wiring if isinstance(value, str)}
        return wiring.model_copy(update={k: v.replace("{arm}", name) for k, v in texts.items()})
