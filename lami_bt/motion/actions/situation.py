"""How things stand part of the way through a plan."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial

from lami_bt.motion.paths.leg import Leg
from lami_bt.motion.plan import ArmState, Fingers, Load, Move, Step
from lami_bt.scene.objects import Object
from lami_bt.scene.scene import Scene

AFTERWARDS = "afterwards"  # stands for the first phase of whatever comes next


@dataclass(frozen=True)
class StepDraft:
    """A step that still lacks its place in the plan, and its trajectory if it has a leg."""

    phase: str
    make: Callable[..., Step]  # takes the primitive's index and the phase
    leg: Leg | None = None
    primitive: int = -1


@dataclass(frozen=True)
class WayBack:
    """After so many steps, the arm could go back along this leg."""

    steps: int
    leg: Leg
    meets: str | None


@dataclass(frozen=True)
class PlanSituation:
    scene: Scene
    arms: Mapping[str, ArmState]
    drafts: tuple[StepDraft, ...] = ()
    way_back: WayBack | None = None

    @property
    def holder(self) -> str | None:
        """The arm that has a load, other than one that it holds still for somebody."""
        return next((n for n, arm in self.arms.items() if arm.load and not arm.held_for), None)

    @property
    def legs(self) -> list[Leg]:
        return [draft.leg for draft in self.drafts if draft.leg]

    def load(self, arm: str) -> Load:
        load = self.arms[arm].load
        assert load
        return load

    def carried(self, arm: str) -> Object:
        return self.scene.objects[self.load(arm).name]

    def then(
        self, phase: str, make: Callable[..., Step], leg: Leg | None = None
    ) -> "PlanSituation":
        return replace(self, drafts=(*self.drafts, StepDraft(phase, make, leg)), way_back=None)

    def with_arm(self, arm: str, state: ArmState) -> "PlanSituation":
        return replace(self, arms={**self.arms, arm: state})

    def with_scene(self, scene: Scene) -> "PlanSituation":
        return replace(self, scene=scene)

    def move(
        self, phase: str, leg: Leg, towards: str | None = None, meets: str | None = None
    ) -> "PlanSituation":
        arm = leg.space.arm.name
        moved = self.with_arm(arm, replace(self.arms[arm], joints=leg.arrival[-1]))
        return moved.then(phase, partial(Move, arm=arm, towards=towards, meets=meets), leg)

    def fingers(self, phase: str, arm: str, opening_m: float) -> "PlanSituation":
        if abs(self.arms[arm].opening_m - opening_m) < 1e-4:
            return self
        opened = self.with_arm(arm, replace(self.arms[arm], opening_m=opening_m))
        return opened.then(phase, partial(Fingers, arm=arm, opening_m=opening_m))

    def opening(self, phase: str) -> "PlanSituation":
        """At the start of a primitive, which takes over the steps that were left to it."""
        drafts = (replace(d, phase=phase) if d.phase == AFTERWARDS else d for d in self.drafts)
        return replace(self, drafts=tuple(drafts))

    def filed(self, primitive: int, phase: str | None = None) -> "PlanSituation":
        """Gives the new steps their primitive, and one phase for them all if that is given."""
        drafts = (
            replace(draft, primitive=primitive, phase=phase or draft.phase)
            if draft.primitive < 0 and draft.phase != AFTERWARDS
            else draft
            for draft in self.drafts
        )
        return replace(self, drafts=tuple(drafts))
