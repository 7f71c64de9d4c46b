"""What playing any kind of step has in common."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from lami_bt.motion.following.bodies import Bodies
from lami_bt.motion.following.pace import SpeedLimit
from lami_bt.motion.plan import Remedy
from lami_bt.scene.scene import Scene


@dataclass(frozen=True)
class Moment:
    now: float
    seconds: float  # since the moment before
    scene: Scene
    bodies: Bodies
    go: bool  # False when halted or stale, and when no leaf has asked to go on in this tick
    stale: bool


@dataclass(frozen=True)
class ExecutionFailure:
    """Why an action cannot go on as planned: a cause of the planner's, or one met on the way."""

    cause: str
    subject: str = ""
    other: str | None = None
    remedy: Remedy | None = None


class RunningStep(ABC):
    """One step while it is played."""

    committed = False  # its effect can no longer be called off
    hold: SpeedLimit | None = None  # set while a person keeps it from going on
    failure: ExecutionFailure | None = None

    @abstractmethod
    def step(self, moment: Moment) -> None:
        """Write to the port. Without `moment.go`, come to rest in a state that can last."""

    @abstractmethod
    def done(self, now: float) -> bool: ...

    def settled(self, now: float) -> bool:
        """Whether it could be left as it is."""
        return True
