"""Asks the model what a sentence means, and for its answer to a general question."""

import re
from dataclasses import dataclass, replace
from typing import Any

from lami_bt.planning.hybrid.judgement import Judge, Reading
from lami_bt.planning.hybrid.prompt import Prompt
from lami_bt.planning.hybrid.rewrite import Rewriting
from lami_bt.planning.hybrid.sentence import Sentence
from lami_bt.planning.llm.endpoint import Emit, Endpoint
from lami_bt.planning.llm.faults import OutOfTokens
from lami_bt.planning.protocol import End
from lami_bt.planning.rules import Intent

MAX_CHARACTERS = 500
_WHOLE_SENTENCES = re.compile(r".{1,300}[.!?](?=\s|$)", re.DOTALL)


@dataclass
class Usage:
    prompt_tokens: int | None = None
    completion_tokens: int | None = None

    def add(self, end: End) -> None:
        if end.prompt_tokens is not None:
            self.prompt_tokens = (self.prompt_tokens or 0) + end.prompt_tokens
            self.completion_tokens = (self.completion_tokens or 0) + (end.completion_tokens or 0)


class ModelReader:
    """Runs on the endpoint's thread, and raises its faults."""

    def __init__(self, endpoint: Endpoint, prompt: Prompt, judge: Judge) -> None:
        self._endpoint, self._prompt, self._judge = endpoint, prompt, judge
        self._thinks = False

    async def read(self, sentence: Sentence, usage: Usage, emit: Emit) -> Reading:
        words = " ".join(sentence.event.words.split())
        if not 0 < len(words) <= MAX_CHARACTERS:
            return Reading([Intent("unsure")], "doubt", "")
        reply, text = await self._ask(self._prompt.reading(words, sentence.question), usage, emit)
        reading = self._judge.reading(reply.rewrite(text, self._prompt.labels.values()), sentence)
        if reading.intents[0].act != "answer":
            return reading
        if not (sentence.invited and (words.endswith("?") or sentence.has("question_words"))):
            return replace(reading, intents=[Intent("remark")])
        _, text = await self._ask(self._prompt.answer(words), usage, emit)
        whole = _WHOLE_SENTENCES.match(text)
        answer = whole[0] if whole else text if len(text.split()) < 8 else ""
        return replace(reading, intents=[Intent("answer", text=" ".join(answer.split()))])

    async def _ask(self, body: dict[str, Any], usage: Usage, emit: Emit) -> tuple[Rewriting, str]:
        if self._thinks:
            del body["max_tokens"]
        reply = await self._endpoint.complete(body, Rewriting, emit)
        try:
            end = reply.finish()
        except OutOfTokens:
            if "max_tokens" not in body:
                raise
            self._thinks = True  # its thoughts count against a limit that is meant for the words
            return await self._ask(body, usage, emit)
        usage.add(end)
        return reply, self._endpoint.reveal(end.text)
