"""The model's reading and the policy, joined into a planner."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from lami_bt.files.document import read_document
from lami_bt.files.models import validate
from lami_bt.phrases import Phrases
from lami_bt.planning.conversation import Conversation
from lami_bt.planning.hybrid.judgement import Judge, Reading, Source
from lami_bt.planning.hybrid.prompt import Prompt
from lami_bt.planning.hybrid.reader import ModelReader, Usage
from lami_bt.planning.hybrid.sentence import Sentence, Vocabulary
from lami_bt.planning.llm.endpoint import Emit, Endpoint
from lami_bt.planning.llm.settings import EndpointSettings
from lami_bt.planning.protocol import End, Piece, Reply, Request
from lami_bt.planning.rules import Description, Policy, Reader
from lami_bt.planning.rules.decision import SPEAK
from lami_bt.planning.rules.intent import ARM_ACTS, QUESTIONS
from lami_bt.scene.names import whole_words
from lami_bt.scene.pseudonyms import Pseudonyms

_SHORT_ANSWER_WORDS = 5
_QUESTION_CHARACTERS = 60  # every word of context costs the model time


class HybridPlanner:
    """Raises LamiError for a bad URL, a missing key or a mistake in `prompts/hybrid.yaml`."""

    name = "hybrid"

    def __init__(
        self,
        settings: EndpointSettings,
        phrases: Phrases,
        prompts: Callable[[str], Path],
        pseudonyms: Pseudonyms | None = None,
    ) -> None:
        self._prompt = validate(read_document(prompts("hybrid.yaml")), Prompt)
        self._vocabulary = Vocabulary.of(phrases)
        self._policy = Policy(phrases)
        judge = Judge(Reader(phrases), self._prompt.labels, alone=not self._prompt.second_opinion)
        self._endpoint = Endpoint(settings, pseudonyms)
        self._reader = ModelReader(self._endpoint, self._prompt, judge)
        self._earlier: Description | None = None
        self.model = self._endpoint.model
        self.sources: Counter[Source] = Counter()  # whose reading counted, and how often

    def ask(self, request: Request) -> Reply:
        if request.conversation.current.exchanges:
            return self._policy.follow_up(request)
        sentences = self._sentences(request)
        readings: list[Reading] = []

        async def read(emit: Emit) -> End:
            usage = Usage()
            readings.extend([await self._reader.read(s, usage, emit) for s in sentences])
            return End("", usage.prompt_tokens, usage.completion_tokens)

        return _Deciding(
            self._endpoint.start(read), lambda end: self._decide(request, readings, end)
        )

    def warm_up(self, tools: Sequence[dict[str, Any]] = ()) -> None:
        """Have the server read the examples now. Waits. The model is never shown the `tools`."""
        self._endpoint.warm_up(self._prompt.prefix())

    def close(self) -> None:
        self._endpoint.close()

    def _sentences(self, request: Request) -> list[Sentence]:
        *turns, current = request.conversation.turns
        previous = turns[-1].speech[-1] if turns and turns[-1].speech else None
        sentences = []
        for event in current.speech:
            again = previous is not None and previous.person == event.person
            answers_robot = bool(self._policy.options) and again
            question = _robots_question(request.conversation) if answers_robot else ""
            short = len(event.words.split()) <= _SHORT_ANSWER_WORDS
            if previous and short and not again and previous.addressee == event.person:
                question = previous.words if previous.words.endswith("?") else ""
            question = whole_words(question, _QUESTION_CHARACTERS)
            sentences.append(
                Sentence(
                    self._vocabulary, request.scene, event, question, answers_robot, self._earlier
                )
            )
            previous = event
        return sentences

    def _decide(self, request: Request, readings: list[Reading], end: End) -> list[Piece]:
        phrases, notes = self._vocabulary.phrases, []
        for reading in readings:
            self.sources[reading.source] += 1
            source = phrases(f"hybrid.sources.{reading.source}")
            notes.append(phrases("hybrid.read", plain=reading.plain, source=source))
            for intent in reading.intents:
                if intent.act in ARM_ACTS | QUESTIONS | {"mention"} and intent.thing:
                    self._earlier = intent.thing if intent.thing.words else self._earlier
        *calls, _ = self._policy.decide(request, [r.intents for r in readings]).poll()
        return [*calls, replace(end, text=" ".join(notes))]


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


def _robots_question(conversation: Conversation) -> str:
    """Without the list of options that may follow it."""
    calls = [call for exchange in conversation.turns[-2].exchanges for call in exchange.calls]
    spoken = [str(call.arguments.get("text", "")) for call in calls if call.name == SPEAK]
    return spoken[-1].split(":")[0].rstrip("?") + "?" if spoken else ""
