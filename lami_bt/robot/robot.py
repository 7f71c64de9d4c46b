"""The Robot: its ports, and what it currently knows of the room."""

from collections import deque
from dataclasses import dataclass, field

from lami_bt.clock import Clock
from lami_bt.expression.expresser import Expresser
from lami_bt.phrases import Phrases
from lami_bt.robot.arm_control import ArmControl
from lami_bt.robot.cues import Cues
from lami_bt.robot.ports import Head, Senses, Voice
from lami_bt.scene.events import Event, Utterance
from lami_bt.scene.scene import Scene
from lami_bt.stream import Stream


@dataclass
class Robot:
    """Skills and trees may rely on `scene`, `phrases` and `clock`. The rest is for our leaves."""

    clock: Clock
    stream: Stream
    phrases: Phrases
    senses: Senses
    voice: Voice
    head: Head
    expresser: Expresser
    arms: ArmControl

    scene: Scene = field(default_factory=Scene)  # this tick's snapshot
    seen_at: float = 0.0
    events: list[Event] = field(default_factory=list)  # new in this tick
    under_way: list[Utterance] = field(default_factory=list)  # being said, with the words so far
    inbox: deque[Event] = field(default_factory=deque)  # waiting for the next turn
    cues: Cues = field(default_factory=Cues)
    interruption: str | None = None

    def interrupt(self, reason: str) -> None:
        """End the running turn in this tick, with its open calls marked as interrupted."""
        if self.cues.in_turn:
            self.interruption = reason

    def actuate(self) -> None:
        """After each tick: the Expresser moves the head, and the followers the arms."""
        self.head.move(self.expresser.step(self.scene))
        self.arms.step(self.scene, self.seen_at)
