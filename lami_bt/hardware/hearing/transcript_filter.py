"""Tells what people said from noise, the recogniser's inventions and the robot's own words."""

import re
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from itertools import dropwhile

from rapidfuzz import fuzz

from lami_bt.files.text import harmless
from lami_bt.hardware.hearing.segments import Segment
from lami_bt.hardware.recognisers.engines import Transcript
from lami_bt.phrases import Phrases
from lami_bt.robot.commands import CommandReader
from lami_bt.scene.names import plain_set, plain_words

LEAST_CONFIDENCE = 0.3  # A halt needs none.
LEAST_FOR_A_HINT = 0.7  # Given noise, Whisper tends to repeat one.
LIST_OF_HINTS = 3  # So many, and nothing else, are the recogniser's own list.
ALIKE = 80
SHORTEST_ECHO = 2  # words in a row
LONGEST_QUOTE = 4  # A person may take up so many of the robot's words: "Not the cola bottle!"


class TranscriptFilter:
    """Decides which words of a transcript were a person's."""

    def __init__(self, phrases: Phrases) -> None:
        self._commands = CommandReader(phrases)
        self._noise, self._urgent, self._no_halt_after = (
            plain_set(phrases.words(key))
            for key in ("hearing.noise", "commands.urgent", "hearing.no_halt_after")
        )
        self._hinted = [word.title() for word in phrases.words("commands.urgent")]
        self._halt_words = sorted(phrases.words("commands.halt"), key=len, reverse=True)

    def words(self, transcript: Transcript, segment: Segment, names: Sequence[str]) -> str:
        """Empty if it was noise, or the robot. Over an uncancelled voice, only a halt counts."""
        heard = harmless(transcript.words)
        if self._is_invented(heard, names):
            return ""
        rest = _without(heard, segment.robot_said)
        if segment.over_the_robot:
            return self._halt_in(heard, rest, " ".join(segment.robot_said), names)
        mixed = segment.overlaid > segment.clear / 10 or not plain_words(rest)
        words = rest if mixed else _without(heard, segment.robot_said, LONGEST_QUOTE + 1)
        if not _besides(self._noise, words):
            return ""
        if halting := next((w for w in self._readings(words) if self._halts(w, names)), None):
            return halting
        least = LEAST_CONFIDENCE if _besides(plain_set(names), words) else LEAST_FOR_A_HINT
        return words if transcript.confidence >= least else ""

    def hints(self, names: Sequence[str]) -> list[str]:
        """What the recogniser is told to expect."""
        return [*names, *self._hinted]

    def _is_invented(self, heard: str, names: Sequence[str]) -> bool:
        """Whisper writes its hints back: the first few, or several from anywhere."""
        if _besides(plain_set(self.hints(names)) | self._noise, heard):
            return False
        opening = len(names) > 1 and plain_words(heard) == plain_words(" ".join(names[:2]))
        return opening or len({*_any_of(plain_set(names)).findall(_plain(heard))}) >= LIST_OF_HINTS

    def _halts(self, words: str, names: Sequence[str]) -> bool:
        return "halt" in self._commands.read(words, names).commands

    def _readings(self, words: str) -> list[str]:
        """Vosk writes no commas, and puts noise before a word: "the stop", "it spills stop"."""
        if re.search(r"[,.!?]", words):
            return [words]
        tokens, plain = words.split(), ["".join(plain_words(token)) for token in words.split()]
        start = len(plain) - len([*dropwhile(self._noise.__contains__, plain)])
        commas = (
            f"{' '.join(tokens[:i])}, {' '.join(tokens[i:])}"
            for i in range(1, len(tokens))
            if plain[i] in self._urgent and plain[i - 1] not in self._no_halt_after
        )
        return [words, " ".join(tokens[start:]), *commas]

    def _halt_in(self, heard: str, rest: str, own: str, names: Sequence[str]) -> str:
        """A halt word that was heard more often than the robot said it."""
        as_a_clause = any(self._halts(words, names) for words in self._readings(rest))
        for phrase in self._halt_words:
            counts = as_a_clause or plain_set([phrase]) <= self._urgent
            if counts and _count(phrase, rest) and _count(phrase, heard) > _count(phrase, own):
                return str(phrase)
        return ""


def _plain(text: str) -> str:
    return " ".join(plain_words(text))


def _any_of(phrases: Iterable[str]) -> re.Pattern[str]:
    longest_first = sorted(filter(None, phrases), key=len, reverse=True)
    return re.compile(rf"\b(?:{'|'.join(map(re.escape, longest_first))})\b")


def _besides(phrases: Iterable[str], text: str) -> str:
    """The plain words of the text that belong to none of the plain phrases."""
    return _any_of(phrases).sub("", _plain(text)).strip()


def _count(phrase: str, text: str) -> int:
    wanted, words = (plain_words(re.sub("['’]", "", each)) for each in (phrase, text))
    return sum(words[i : i + len(wanted)] == wanted for i in range(len(words)))


def _without(heard: str, texts: Sequence[str], shortest: int = SHORTEST_ECHO) -> str:
    """Takes out what lines up with the robot's words. Each of those explains one word at most."""
    own, tokens = plain_words(" ".join(texts)), heard.split()
    plain = ["".join(plain_words(token)) for token in tokens]
    likened = [next((o for o in own if fuzz.ratio(o, word) >= ALIKE), word) for word in plain]
    for run in SequenceMatcher(None, likened, own, autojunk=False).get_matching_blocks()[::-1]:
        if run.size >= shortest:
            del tokens[run.a : run.a + run.size]
    return " ".join(tokens)
