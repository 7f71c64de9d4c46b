"""A chat model as the reader. It is asked what a sentence means, and for general knowledge."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from lami_bt.phrases import Phrases
from lami_bt.planning.hybrid.built_in import BuiltInReader
from lami_bt.planning.hybrid.judgement import Judge, by_grammar
from lami_bt.planning.hybrid.prompt import Prompt, read_rewrite
from lami_bt.planning.hybrid.sentence import Interpretation, Sentence
from lami_bt.planning.llm.assembly import Assembly
from lami_bt.planning.llm.endpoint import Emit, Endpoint
from lami_bt.planning.llm.faults import OutOfTokens
from lami_bt.planning.protocol import End, Reply
from lami_bt.planning.rules import Intent, Reader

_WHOLE_SENTENCES = re.compile(r".{1,300}[.!?](?=\s|$)", re.DOTALL)


@dataclass
class _Usage:
    prompt_tokens: int | None = None
    completion_tokens: int | None = None

    def add(self, end: End) -> None:
        if end.prompt_tokens is not None:
            self.prompt_tokens = (self.prompt_tokens or 0) + end.prompt_tokens
            self.completion_tokens = (self.completion_tokens or 0) + (end.completion_tokens or 0)


class ChatReader:
    """Reads on the endpoint's thread. Without `built_in`, the grammar is its second reader."""

    def __init__(
        self, endpoint: Endpoint, prompt: Prompt, phrases: Phrases, built_in: BuiltInReader | None
    ) -> None:
        grammar = Reader(phrases)
        second = built_in.read if built_in else partial(by_grammar, grammar)
        self._judge = Judge(grammar, prompt.labels, second if prompt.second_opinion else None)
        self._endpoint, self._prompt, self.model = endpoint, prompt, endpoint.model
        self._thinks = False

    def start(self, sentences: Sequence[Sentence], readings: list[Interpretation]) -> Reply:
        async def read(emit: Emit) -> End:
            usage = _Usage()
            readings.extend([await self._read(sentence, usage, emit) for sentence in sentences])
            return End("", usage.prompt_tokens, usage.completion_tokens)

        return self._endpoint.start(read)

    def warm_up(self) -> None:
        """Have the server read the examples now. Waits."""
        self._endpoint.warm_up(self._prompt.prefix())

    def close(self) -> None:
        self._endpoint.close()

    async def _read(self, sentence: Sentence, usage: _Usage, emit: Emit) -> Interpretation:
        if not sentence.readable:
            return Interpretation([Intent("unsure")], "", "doubt")
        words = " ".join(sentence.event.words.split())
        reply, text = await self._ask(self._prompt.reading(words, sentence.question), usage, emit)
        rewrite = read_rewrite(text, reply.odds, self._prompt.labels.values())
        reading = self._judge.reading(rewrite, sentence)
        if reading.intents[0].act != "answer":
            return reading
        if not (sentence.invited and (words.endswith("?") or sentence.has("question_words"))):
            return replace(reading, intents=[Intent("remark")])
        _, text = await self._ask(self._prompt.answer(words), usage, emit)
        whole = _WHOLE_SENTENCES.match(text)
        answer = whole[0] if whole else text if len(text.split()) < 8 else ""
        return replace(reading, intents=[Intent("answer", text=" ".join(answer.split()))])

    async def _ask(self, body: dict[str, Any], usage: _Usage, emit: Emit) -> tuple[Assembly, str]:
        if self._thinks:
            del body["max_tokens"]
        reply = await self._endpoint.complete(body, Assembly, emit)
        try:
            end = reply.finish()
        except OutOfTokens:
            if "max_tokens" not in body:
                raise
            self._thinks = True  # its thoughts count against a limit that is meant for the words
            return await self._ask(body, usage, emit)
        usage.add(end)
        return reply, self._endpoint.reveal(end.text)
