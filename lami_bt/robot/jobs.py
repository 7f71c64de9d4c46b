"""The arms' one queue of jobs, and what a new request does to those that are in it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from lami_bt.scene.events import Event
from lami_bt.scene.names import name_words


@dataclass(frozen=True, eq=False)
class Job:
    """One arm call that has no result yet."""

    call: str  # such as `point_at(the_salt)`
    request: Event  # the sentence that asked for it
    invited: bool  # that sentence was meant for the robot
    load: str | None = None
    recipient: str | None = None

    @property
    def asker(self) -> str:
        return self.request.person


class JobQueue:
    """The Arms branch plays the jobs in this order, and gives up one that has been taken out."""

    def __init__(self) -> None:
        self._jobs: list[Job] = []

    def __iter__(self) -> Iterator[Job]:
        return iter([*self._jobs])

    def __len__(self) -> int:
        return len(self._jobs)

    def add(self, job: Job) -> None:
        self._jobs.append(job)

    def remove(self, job: Job) -> None:
        if job in self._jobs:
            self._jobs.remove(job)

    def move_before(self, job: Job, other: Job) -> None:
        self._jobs.remove(job)
        self._jobs.insert(self._jobs.index(other), job)

    def is_new_request(self, job: Job, halting: Event | None) -> bool:
        """Whether its sentence asked the robot for this very job, so that it may lift a halt.

        A planner may also make an arm call after a mere question, or after the `halting` sentence.
        """
        reading, later = job.request.reading, job.request is not halting
        retry = any(other.call == job.call for other in self._earlier(job))
        if not job.invited or reading.prohibits or (retry and not later):
            return False
        if reading.directs or reading.agrees:
            return True
        named = shared_words(job.request, job.load) or shared_words(job.request, job.recipient)
        return bool(named) and not retry and (later or reading.corrects)

    def replaced_by(self, job: Job, *, lifts_halt: bool) -> list[Job]:
        """The same call again takes over. So does a correction, or a request to the halted robot:
        from whichever job has its load, or else from the asker's latest request.
        """
        earlier, reading = self._earlier(job), job.request.reading
        if same := [other for other in earlier if other.call == job.call]:
            return same
        if not (reading.corrects or (lifts_halt and not reading.adds)):
            return []
        own = [other for other in earlier if other.asker == job.asker]
        rivals = [o for o in (earlier if job.invited else own) if o.load and o.load == job.load]
        return rivals or [other for other in own if other.request is own[-1].request]

    def _earlier(self, job: Job) -> list[Job]:
        return [other for other in self._jobs if other.request.at < job.request.at]


def request_for(
    speech: Iterable[Event], invitations: list[Event], load: str | None, recipient: str | None
) -> Event:
    """Which of a turn's sentences an arm call answers. In doubt, the earliest."""
    return max(
        speech, key=lambda e: (shared_words(e, load), e.person == recipient, e in invitations)
    )


def shared_words(said: Event, name: str | None) -> int:
    return len(set(name_words(name or "")).intersection(name_words(said.words)))
