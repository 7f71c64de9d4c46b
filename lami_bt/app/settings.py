"""`lami.yaml`. Every key has a default, and an unknown key is an error."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from lami_bt.app.conditions import PlannerName, StudySettings
from lami_bt.app.wiring import DeviceSettings
from lami_bt.expression.head import HeadSettings
from lami_bt.files.models import Format, Section
from lami_bt.motion.following.settings import SafetySettings
from lami_bt.motion.settings import RobotSettings
from lami_bt.planning.llm.settings import EndpointSettings
from lami_bt.scene.scene import Scene

PAPER = "paper"
MAX_REQUESTS = 100


class PlannerSettings(EndpointSettings):
    # By default llm if there is an endpoint, else rules.
    name: PlannerName | None = None
    local: bool = False  # run `model` in the embedded server
    guidance: str = "briefed"
    brief: bool | None = None  # by default on, except with the paper's guidance
    guard: bool | None = None  # likewise, and off for the wizard
    reply: Literal["tools", "schema"] | None = None  # of llm; by default schema only if local
    approve: bool = False  # the operator accepts or rejects each arm call in the console
    tools: tuple[str, ...] | None = Field(None, min_length=1)  # by default all
    max_requests: int = Field(16, ge=1, le=MAX_REQUESTS)  # per turn; the wizard gets the most
    patience_s: float = Field(0.0, ge=0, le=60)
    pace: Literal["concurrent", "sequential"] | None = None  # sequential with the paper's guidance

    @property
    def concurrent(self) -> bool:
        return self.guidance != PAPER if self.pace is None else self.pace == "concurrent"

    @property
    def briefed(self) -> bool:
        return self.guidance != PAPER if self.brief is None else self.brief

    @property
    def guarded(self) -> bool:
        by_default = self.guidance != PAPER and self.name != "wizard"
        return by_default if self.guard is None else self.guard

    @property
    def under_schema(self) -> bool:
        return self.reply == "schema" if self.reply else self.local

    @property
    def needs_operator(self) -> bool:
        return self.name == "wizard" or self.approve


class BodySettings(RobotSettings):
    head: HeadSettings = HeadSettings()

    def in_scene(self, scene: Scene) -> Scene:
        return replace(scene, table_size=self.table.size, robot_head=self.column.head_at)


class Settings(Section):
    format: Format = 1
    language: str = "en"
    tree: str = "default"
    planner: PlannerSettings = PlannerSettings()
    robot: BodySettings = BodySettings()
    safety: SafetySettings = SafetySettings()
    devices: DeviceSettings = DeviceSettings()
    study: StudySettings = StudySettings()
