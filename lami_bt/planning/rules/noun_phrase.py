"""Reads the words that fill a pattern's slot: "Ada's other glass", "the can behind the box"."""

import re
from collections.abc import Sequence
from dataclasses import replace

from lami_bt.phrases import Phrases
from lami_bt.planning.rules.intent import ME, THEM, YOU, Description
from lami_bt.planning.rules.wording import PERSON, Wording, bare


class NounPhrases:
    def __init__(self, phrases: Phrases, wording: Wording) -> None:
        self._means = {k: frozenset(v) for k, v in phrases.section("reader.meanings").items()}
        self._numbers = phrases.words("reader.meanings.numbers")
        joiners = "|".join(wording.mark(word) for word in self._means["joiner"])
        self._joiner = re.compile(rf"(?:, |(?<!\S)(?:{joiners}) )+")

    def says(self, meaning: str, text: str) -> bool:
        return not self._means[meaning].isdisjoint(map(bare, text.split()))

    def person(self, text: str, persons: Sequence[str]) -> str | None:
        """The first that the words refer to."""
        for word in text.split():
            if word[0] == PERSON:
                return persons[int(word[1:])]
            for who in (ME, YOU, THEM):
                if bare(word) in self._means[who]:
                    return who
        return None

    def several(self, text: str, persons: Sequence[str]) -> list[Description]:
        """One for each thing in "the salt, the pepper and a glass"."""
        return [self.one(part, persons) for part in self._joiner.split(text) if part]

    def one(self, text: str, persons: Sequence[str]) -> Description:
        words = text.split()
        at = next((i for i, word in enumerate(words) if word[0] == ">"), None)
        if at is None:
            return self._simple(words, persons)
        head, rest = self._simple(words[:at], persons), words[at + 1 :]
        nouns = [word for word in rest if word[0].isalnum()]
        if nouns and self._means["side"].issuperset(nouns):
            sides = [word for word in nouns if word in self._means["direction"]]
            return replace(head, words=(*sides[-1:], *head.words))
        landmark = self._simple(rest, persons)
        if self._means["no_landmark"].issuperset(landmark.words) and not landmark.is_pronoun:
            return head
        if landmark.is_pronoun and (person := self.person(" ".join(rest), persons)):
            return replace(head, relation=bare(words[at]), beside=person)
        if landmark.is_pronoun and self.says("along_with", words[at]):
            return head
        return replace(head, relation=bare(words[at]), landmark=landmark)

    def _simple(self, words: list[str], persons: Sequence[str]) -> Description:
        nouns = [word for word in words if word[0].isalnum()]
        determiners = " ".join(word for word in words if word[0] in "_@")
        said = " ".join(words)
        text = " ".join(bare(w) for w in words if w[0].isalnum() or bare(w) in self._means["of"])
        if nouns and nouns[-1] in self._means["remaining" if len(nouns) > 1 else "stand_in"]:
            text = text.removesuffix(nouns.pop()).strip()
        count = None
        if len(nouns) > 1 and nouns[0] in self._numbers:
            count = self._numbers.index(nouns.pop(0)) + 1
        return Description(
            tuple(nouns),
            text=text[text.find(nouns[0]) :] if nouns else "",
            owner=self.person(determiners, persons),
            any_one=self.says("any_one", determiners) or said in self._means["stand_in"],
            every=self.says("every", said),
            count=count,
            other=self.says("other", determiners),
            definite=self.says("definite", determiners),
        )
