"""What the robot says about its arms without asking the planner."""

from py_trees.common import Status

from lami_bt.behaviours.arms.report import spoken_reason
from lami_bt.behaviours.speak import Speak
from lami_bt.motion.primitives import Offer
from lami_bt.robot.robot import Robot
from lami_bt.scene.names import spoken
from lami_bt.scene.scene import ALL


class _Remark(Speak):
    """Never fails: what the arms have done stands, whether or not the voice works."""

    def __init__(self, robot: Robot, name: str) -> None:
        super().__init__(robot, ALL, "")
        self.name = name

    def update(self) -> Status:
        speaks = self.text and super().update() is Status.RUNNING
        return Status.RUNNING if speaks else Status.SUCCESS


class TellSetDown(_Remark):
    """Tells whoever did not take an offer where the object is. Otherwise it succeeds at once."""

    def __init__(self, robot: Robot) -> None:
        super().__init__(robot, "Tell if not taken")

    def initialise(self) -> None:
        job, sentences = self._robot.arms.job, []
        for index, offer in enumerate(job.primitives):
            if isinstance(offer, Offer) and index in job.untaken and index < job.done:
                thing, self.to = (
                    spoken(job.object_of(index) or "", self._robot.phrases.article),
                    offer.to,
                )
                sentences.append(self._robot.phrases("arms.untaken", object=thing, person=offer.to))
        self.text = " ".join(sentences)


class TellWhyNot(_Remark):
    """Says why the arms' job has failed, where no call's result would carry that."""

    def __init__(self, robot: Robot) -> None:
        super().__init__(robot, "Tell why not")

    def initialise(self) -> None:
        setback = self._robot.arms.job.setback
        self.text = spoken_reason(self._robot, setback) if setback else ""
