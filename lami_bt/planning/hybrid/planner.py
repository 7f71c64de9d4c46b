"""A model's reading and the policy, joined into a planner."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from typing import Protocol

from lami_bt.phrases import Phrases
from lami_bt.planning.hybrid.built_in import BuiltInReader
from lami_bt.planning.hybrid.sentence import Interpretation, Sentence
from lami_bt.planning.protocol import End, Piece, Reply, Request
from lami_bt.planning.rules import Description, Policy
from lami_bt.planning.rules.intent import ARM_ACTS, QUESTIONS
from lami_bt.planning.rules.lexicon import Lexicon
from lami_bt.scene.names import whole_words

BUILT_IN = "built-in reader"
_SHORT_ANSWER_WORDS = 5
_QUESTION_CHARACTERS = 60  # every word of context costs a chat model time
_CONTEXT_LINES = 2


class ModelReader(Protocol):
    model: str | None

    def start(self, sentences: Sequence[Sentence], readings: list[Interpretation]) -> Reply:
        """Never waits. When the reply ends well, `readings` has one for each sentence."""

    def close(self) -> None: ...


class ThreadedReader:
    """Runs the built-in reader beside the tick."""

    model: str | None = BUILT_IN

    def __init__(self, reader: BuiltInReader) -> None:
        self._reader, self._thread = reader, ThreadPoolExecutor(1, "reader")

    def start(self, sentences: Sequence[Sentence], readings: list[Interpretation]) -> Reply:
        return _Job(self._thread.submit(readings.extend, map(self._reader.read, sentences)))

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)


class HybridPlanner:
    name = "hybrid"

    def __init__(self, phrases: Phrases, reader: ModelReader) -> None:
        self._phrases, self._reader, self.model = phrases, reader, reader.model
        self._lexicon, self._policy = Lexicon(phrases), Policy(phrases)
        self._earlier: Description | None = None

    def ask(self, request: Request) -> Reply:
        if request.conversation.current.exchanges:
            return self._policy.follow_up(request)
        if not request.conversation.current.speech:
            return self._policy.decide(request, [])
        readings: list[Interpretation] = []
        reading = self._reader.start(self._sentences(request), readings)
        return _Deciding(reading, lambda end: self._decide(request, readings, end))

    def close(self) -> None:
        self._reader.close()

    def _sentences(self, request: Request) -> list[Sentence]:
        *turns, current = request.conversation.turns
        previous = turns[-1].speech[-1] if turns and turns[-1].speech else None
        spoken = _robots_lines(request) if turns else []
        lines = [*([previous.words] if previous else []), *spoken[-1:]]
        sentences = []
        for event in current.speech:
            again = previous is not None and previous.person == event.person
            offered = bool(turns and turns[-1].need and turns[-1].need.person == event.person)
            answers_robot = (
                self._policy.has_asked(event.person) and (again or offered) and bool(lines)
            )
            # Without the list of options that may follow it.
            question = f"{lines[-1].split(':')[0].rstrip('?')}?" if answers_robot else ""
            short = len(event.words.split()) <= _SHORT_ANSWER_WORDS
            if previous and short and not again and previous.addressee == event.person:
                question = previous.words if previous.words.endswith("?") else ""
            sentences.append(
                Sentence(
                    self._phrases,
                    self._lexicon,
                    request.scene,
                    event,
                    " ".join(lines[-_CONTEXT_LINES:]),
                    whole_words(question, _QUESTION_CHARACTERS),
                    answers_robot,
                    self._earlier,
                )
            )
            previous = event
            lines.append(event.words)
        return sentences

    def _decide(self, request: Request, readings: list[Interpretation], end: End) -> list[Piece]:
        notes = []
        for reading in readings:
            source = self._phrases(f"hybrid.sources.{reading.source}")
            key = "hybrid.read_alone" if self.model == BUILT_IN else "hybrid.read"
            notes.append(self._phrases(key, plain=reading.plain, source=source))
            for intent in reading.intents:
                if intent.act in ARM_ACTS | QUESTIONS | {"mention"} and intent.thing:
                    self._earlier = intent.thing if intent.thing.words else self._earlier
        *calls, decided = self._policy.decide(request, [r.intents for r in readings]).poll()
        assert isinstance(decided, End)
        return [*calls, replace(end, text=" ".join(notes), withdrawn=decided.withdrawn)]


class _Job:
    def __init__(self, job: Future[None]) -> None:
        self._job = job

    def poll(self) -> list[Piece]:
        """Raises what the job raised."""
        if not self._job.done():
            return []
        self._job.result()
        return [End()]

    def cancel(self) -> None:
        self._job.cancel()


class _Deciding:
    """Lets the policy decide once the reading is in, on the tree's thread."""

    def __init__(self, reading: Reply, decide: Callable[[End], list[Piece]]) -> None:
        self._reading, self._decide = reading, decide

    def poll(self) -> list[Piece]:
        pieces = self._reading.poll()
        if pieces and isinstance(end := pieces[-1], End) and not end.error:
            return [*pieces[:-1], *self._decide(end)]
        return pieces

    def cancel(self) -> None:
        self._reading.cancel()


def _robots_lines(request: Request) -> list[str]:
    """What it was to say in the turn before."""
    calls = [
        call for exchange in request.conversation.turns[-2].exchanges for call in exchange.calls
    ]
    said = (call.arguments for call in calls if request.roles.of(call.name) == "speak")
    return [str(text) for arguments in said for text in [*arguments.values()][1:2]]
