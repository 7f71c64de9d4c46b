"""The rule-based expressions. In a Selector, the first one that applies has the head."""

import itertools
import logging
from abc import abstractmethod

from py_trees.behaviour import Behaviour
from py_trees.common import Status

from lami_bt.diagnostics import in_words
from lami_bt.expression.expresser import Expression
from lami_bt.robot.robot import Robot
from lami_bt.scene.scene import ALL

_log = logging.getLogger(__name__)

LISTEN_S = 1.0
REACTION_EXPIRES_S = 2.0  # a nod that comes later than this would seem to mean something else


class Reflex(Behaviour):
    """Runs while `expression` returns one, and fails otherwise. Subclass it for a new reflex."""

    title = "Reflex"  # its name in the live tree

    def __init__(self, robot: Robot) -> None:
        super().__init__(self.title)
        self.robot = robot
        self._shown: Expression | None = None
        self._has_failed = False

    @abstractmethod
    def expression(self) -> Expression | None:
        """What the head should do now. It is asked only while no reflex before it applies."""

    @property
    def played(self) -> bool:
        """What this reflex last showed has played to its end."""
        return self._shown is not None and self.robot.expresser.finished

    def replay(self) -> None:
        """Show the next expression from its start, even if it equals the last one."""
        self._shown = None

    def update(self) -> Status:
        try:
            if (wanted := self.expression()) and wanted != self._shown:
                self.robot.expresser.show(wanted)
                _log.debug("%s: %s", self.name, wanted)
        except Exception as error:  # A user's reflex must not take the tree down.
            if not self._has_failed:
                text = self.robot.phrases("notices.reflex", name=self.name, error=in_words(error))
                self.robot.stream.emit("notice", text=text)
                _log.exception("A reflex has raised an exception.")
            wanted, self._has_failed = None, True
        self._shown = wanted
        return Status.RUNNING if wanted else Status.FAILURE

    def terminate(self, new_status: Status) -> None:
        self._shown = None


class Listen(Reflex):
    """Looks at the speaker from their first sound, until the planner shows an expression."""

    title = "Someone speaks"
    _speaker = ""
    _heard_at = -LISTEN_S

    def expression(self) -> Expression | None:
        robot, now = self.robot, self.robot.clock.now
        if robot.under_way:
            self._speaker, self._heard_at = robot.under_way[-1].speaker, now
        for event in robot.events:
            if event.kind == "says":
                self._speaker, self._heard_at = event.person, now
                self.replay()
        answered = robot.cues.planned_at > self._heard_at
        if now - self._heard_at >= LISTEN_S or answered:
            return None
        return Expression(face=("listen_to_person",), gaze=self._speaker)


class Halted(Reflex):
    """Looks about, watchful, while a halt holds something up."""

    title = "Halted"

    def expression(self) -> Expression | None:
        if self.played:
            self.replay()
        arms = self.robot.arms
        shows = arms.halted_by_operator or (arms.halted and (self.robot.jobs or arms.taken))
        speaks = self.robot.cues.speaking_to
        return Expression(("breathe",), ("observe",), speaks or ALL) if shows else None


class PlannedExpression(Reflex):
    """Plays what Express leaves have posted. The reflexes below it step back meanwhile."""

    title = "Planned expression"

    def expression(self) -> Expression | None:
        cues = self.robot.cues
        if self.played and cues.planned and cues.planned[0] is self._shown:
            cues.planned.popleft()
            self.replay()
        if cues.planned and cues.planned[0] is not self._shown:
            self.replay()
        return cues.planned[0] if cues.planned else None

    def terminate(self, new_status: Status) -> None:
        """Played again after somebody has cut in, it would read as an answer to them."""
        if self._shown is not None:
            self.robot.cues.planned.clear()
        super().terminate(new_status)


class React(Reflex):
    """Nods at a good result, shakes the head at a bad one, and glances at what it looked up."""

    title = "Result came in"

    def expression(self) -> Expression | None:
        cues = self.robot.cues
        reaction = cues.reaction
        if reaction is None:
            return None
        head, face = {
            "good": (("nod",), ("confirm",)),
            "bad": (("shake_head",), ("deny",)),
            "looked_up": ((), ("blink",)),
        }[reaction.kind]
        wanted = Expression(head, face, reaction.gaze)
        expired = self.robot.clock.now - reaction.at > REACTION_EXPIRES_S
        if self.played if wanted == self._shown else expired:
            cues.reaction = None
            return None
        return wanted


class FollowArm(Reflex):
    """Follows the object, then the place that it goes to."""

    title = "Arm is moving"

    def expression(self) -> Expression | None:
        arms = self.robot.arms
        return Expression(face=("focus",), gaze=arms.attention) if arms.moving else None


class FaceListener(Reflex):
    """Faces whomever the robot speaks to."""

    title = "Robot speaks"

    def expression(self) -> Expression | None:
        if self.played:
            self.replay()
        listener = self.robot.cues.speaking_to
        return Expression(("breathe",), ("blink",), listener) if listener else None


class Think(Reflex):
    """Glances about and blinks while the planner is asked."""

    title = "Waiting for planner"

    def expression(self) -> Expression | None:
        if self.played:
            self.replay()
        return (
            Expression(("thinking",), ("blink", "reset") * 2) if self.robot.cues.in_turn else None
        )


class Idle(Reflex):
    """Resets the face, as `stop` does in the paper. Then breathes, and blinks now and then."""

    title = "Idle"

    def initialise(self) -> None:
        self._faces = itertools.cycle([("reset",), ("blink",), (), ("blink", "blink"), ("blink",)])
        self._face = next(self._faces)

    def expression(self) -> Expression | None:
        if self.played:
            self._face = next(self._faces)
        return Expression(("breathe",), self._face, ALL)
