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

    def repeats_of(self, job: Job) -> list[Job]:
        """The same call, made for other sentences. They are done once, and given up together."""
        return [other for other in self._jobs if other.call == job.call and other is not job]

    def is_new_request(self, job: Job, halting: Event | None) -> bool:
        """Whether its sentence asked the robot for this very job, so that it may lift a halt.

        A planner may also make an arm call after a mere question, or after the `halting` sentence.
        """
        said, reading, retry = job.request, job.request.reading, bool(self.repeats_of(job))
        loads = {other.load for other in self._earlier(job) if other.asker == job.asker}
        if job.invited and reading.corrects and loads and job.load not in (None, *loads):
            return True
        if not job.invited or reading.prohibits:
            return False
        named = bool(shared_words(said, job.load) or shared_words(said, job.recipient))
        if said is halting:
            return named and not retry and (reading.directs or reading.corrects)
        asks = reading.directs or reading.agrees or (reading.only_names and named)
        return asks or (reading.corrects and not retry)

    def replaced_by(self, job: Job, *, lifts_halt: bool) -> list[Job]:
        """A correction, or a request to the halted robot, replaces whichever job has its load,
        or else the asker's latest request. So does their new choice of who is to get that load.
        """
        earlier, reading = self._earlier(job), job.request.reading
        own = [other for other in earlier if other.asker == job.asker]
        rivals = [o for o in (earlier if job.invited else own) if o.load and o.load == job.load]
        meant = job.invited or shared_words(job.request, job.load)
        if self.repeats_of(job) or reading.adds or not meant:
            return []
        if reading.corrects or lifts_halt:
            return rivals or [other for other in own if other.request is own[-1].request]
        return [other for other in rivals if other in own and other.recipient and job.recipient]

    def _earlier(self, job: Job) -> list[Job]:
        return [other for other in self._jobs if other.request.at < job.request.at]


def request_for(
    speech: Iterable[Event], invitations: list[Event], load: str | None, recipient: str | None
) -> Event:
    """Which of a turn's sentences an arm call answers. In doubt, the earliest."""

    def fit(said: Event) -> tuple[int, ...]:
        words = shared_words(said, load)
        asks = said.reading.directs or said.reading.only_names
        return bool(words) + asks, said.person == recipient, said in invitations, words

    return max(speech, key=fit)


def shared_words(said: Event, name: str | None) -> int:
    return len(set(name_words(name or "")).intersection(name_words(said.words)))
