"""Decides which words of a transcript were a person's."""

from collections.abc import Sequence
from difflib import SequenceMatcher

from rapidfuzz import fuzz

from lami_bt.hardware.hearing.segments import Segment
from lami_bt.hardware.recognisers.protocol import Transcript
from lami_bt.phrases import Phrases
from lami_bt.robot.commands import CommandReader
from lami_bt.scene.names import plain_set, plain_words

LEAST_CONFIDENCE = 0.3  # A halt needs none.
LEAST_FOR_A_HINT = 0.7  # Given noise, Whisper tends to repeat one.
ALIKE = 80
MAX_COMMAND_WORDS = 4


class Sieve:
    def __init__(self, phrases: Phrases) -> None:
        self._commands = CommandReader(phrases)
        self._noise = {plain_words(word) for word in phrases.words("hearing.noise")}
        self._urgent = phrases.words("commands.urgent")

    def words(self, transcript: Transcript, segment: Segment, names: Sequence[str]) -> str:
        """Empty if it was noise, or the robot. Over the robot's voice, only a halt counts."""
        words = " ".join("".join(c if c.isprintable() else " " for c in transcript.words).split())
        if segment.overlaid:
            words = _without(words, segment.robot_said, 1 if segment.over_the_robot else 2)
        said = plain_words(words)
        halts = "halt" in self._commands.read(words, names).commands
        if segment.over_the_robot:
            if halts and len(said) <= MAX_COMMAND_WORDS:
                return words
            return next((word for word in self._urgent if plain_set([word]) & {*said}), "")
        if said in self._noise or all((word,) in self._noise for word in said):
            return ""
        least = LEAST_FOR_A_HINT if said in map(plain_words, names) else LEAST_CONFIDENCE
        return words if halts or transcript.confidence >= least else ""


def _without(heard: str, texts: Sequence[str], shortest_run: int) -> str:
    """Takes out what lines up with the robot's words. Each of those explains one word at most."""
    own = plain_words(" ".join(texts))
    tokens = heard.split()
    plain = ["".join(plain_words(token)) for token in tokens]
    likened = [next((o for o in own if fuzz.ratio(o, word) >= ALIKE), word) for word in plain]
    for run in SequenceMatcher(None, likened, own, autojunk=False).get_matching_blocks()[::-1]:
        if run.size >= shortest_run:
            del tokens[run.a : run.a + run.size]
    return " ".join(tokens)
