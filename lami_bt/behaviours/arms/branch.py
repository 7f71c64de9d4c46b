"""The Arms branch: arm calls run here, while the talk goes on."""

from collections.abc import Iterator

from py_trees.behaviour import Behaviour
from py_trees.common import Status
from py_trees.composites import Composite

from lami_bt.behaviours.arms.execute import ReturnToRest
from lami_bt.behaviours.arms.hold import HoldStill
from lami_bt.behaviours.social import Announce
from lami_bt.behaviours.turn.call_node import CallNode, CallParent
from lami_bt.behaviours.turn.schedule import Schedule
from lami_bt.robot.halt import Signal
from lami_bt.robot.jobs import Job
from lami_bt.robot.robot import Robot


class Arms(CallParent):
    """Plays the queue of jobs, one after another. It is always RUNNING.

    When a turn ends before its arm calls, the calls that come behind them move here as well.
    A hold is no job: it has a leaf of its own, so that the queue goes on with the other arm.
    """

    def __init__(self, robot: Robot) -> None:
        self._rest, self._announce = ReturnToRest(robot), Announce(robot)
        super().__init__("Arms", [self._rest, self._announce])
        self._robot = robot
        self._calls: dict[Job, tuple[CallNode, Schedule]] = {}
        self._accepted: set[Job] = set()
        self._adopted: list[Schedule] = []
        self._kept_before: set[str] = set()

    def insert(self, node: CallNode, schedule: Schedule) -> None:
        """Between ticks, like `adopt` and `prune`."""
        assert node.job
        self.insert_child(node, len(self.children) - 2)
        self._calls[node.job] = node, schedule
        self._robot.jobs.add(node.job)

    def adopt(self, schedule: Schedule) -> None:
        """The rest of a reply whose turn has ended."""
        self._adopted.append(schedule)
        for node in schedule.nodes:
            if node.outcome is None and node.parent not in (self, None):
                assert isinstance(node.parent, Composite)
                node.parent.children.remove(node)
                node.parent = None
                self.insert_child(node, len(self.children) - 2)

    def prune(self) -> None:
        """What has ended goes, and each new hold gets its leaf."""
        holds = self._robot.arms.holds
        for child in self.children[:-2]:
            if isinstance(child, HoldStill) and child.hold in holds:
                holds.remove(child.hold)
            elif not isinstance(child, CallNode) or child.outcome:
                self.remove_child(child)
        for hold in holds:
            self.insert_child(HoldStill(self._robot, hold), 0)

    def tick(self) -> Iterator[Behaviour]:
        self.status, self.current_child = Status.RUNNING, None
        for child in self.children:
            if isinstance(child, HoldStill):
                yield from child.tick()
        if self._calls:
            yield from self._tick_jobs()
        for schedule in [*self._adopted]:
            with self._robot.stream.within(schedule.turn.number):
                yield from schedule.tick()
            if schedule.answered:
                self._adopted.remove(schedule)
                schedule.resume_if_need_be()
        if not self._accepted and self._rest.is_due():
            self.current_child = self._rest
            yield from self._rest.tick()
        if self._robot.remarks:
            with self._robot.stream.within(self._robot.arms.lines.turn):
                yield from self._announce.tick()
        yield self

    def terminate(self, new_status: Status) -> None:
        for schedule in self._adopted:
            schedule.interrupt()
        self._adopted.clear()
        self._remove_ended()

    def _tick_jobs(self) -> Iterator[Behaviour]:
        robot = self._robot
        for job in robot.jobs:
            node, schedule = self._calls[job]
            waits = job not in self._accepted and job in robot.jobs
            if waits and schedule.admits(node) and schedule.passes_guard(node):
                self._accept(job)
        self._remove_ended()
        if first := next((job for job in robot.jobs if job in self._accepted), None):
            node, schedule = self._calls[first]
            if self._rest.status is Status.RUNNING:
                self._rest.stop(Status.INVALID)
            self.current_child = node
            with robot.stream.within(schedule.turn.number):
                yield from self._tick_call(node, schedule)
            self._remove_ended()

    def _accept(self, job: Job) -> None:
        """The guard and the operator have let it pass. It may lift the halt and replace others."""
        robot, halt = self._robot, self._robot.arms.halt_state
        self._accepted.add(job)
        if halt and robot.jobs.is_new_request(job, halt.sentence):
            robot.arms.signal(Signal("request", job.request.at, sentence=job.request))
        lifted = halt is not None and not robot.arms.halted
        if replaced := robot.jobs.replaced_by(job, lifts_halt=lifted):
            robot.jobs.move_before(job, replaced[0])
        for other in replaced:
            needs_no_word = job.request.reading.corrects or other.load == job.load
            robot.give_up([other], unless_of=job.asker if needs_no_word else None)

    def _tick_call(self, node: CallNode, schedule: Schedule) -> Iterator[Behaviour]:
        """It plans while it may not move yet. The guard has a last look at the scene first."""
        if not node.under_way and schedule.may_move(node) and not self._robot.arms.halted:
            if not schedule.passes_guard(node):
                self._give_up(node)
                return
            node.under_way = True
        arms, jobs = self._robot.arms, self._robot.jobs
        if not node.started:
            self._kept_before = set(arms.kept)
        yield from node.tick() if node.under_way else node.plan_ahead()
        if node.outcome and not node.outcome.ok:
            arms.kept &= self._kept_before  # What an earlier step of the skill has picked up.
        elif node.outcome and node.job:
            for repeat in jobs.repeats_of(node.job):
                self._calls[repeat][0].settle(node.outcome)

    def _remove_ended(self) -> None:
        for job, (node, _) in [*self._calls.items()]:
            if job not in self._robot.jobs:
                self._give_up(node)
            if node.outcome:
                self._robot.jobs.remove(job)
                self._accepted.discard(job)
                del self._calls[job]

    def _give_up(self, node: CallNode) -> None:
        """Unlike a call that is pruned, whose arm holds still, it leaves nothing in the air."""
        node.interrupt()
        if node.started and not self._robot.arms.taken:
            self._robot.arms.recover()
