"""Makes a model's text fit to be spoken: plain words, in pieces that are quick to synthesise."""

import re
import textwrap
import unicodedata

LONGEST_PIECE = 100  # characters: about 6 s of speech
DIGIT_CHARACTERS = 6  # what a digit counts as, since "777" is a long word

# Both engines take [[ ]] for phonemes, and would read Markdown's signs out by name.
_MARKUP = "[]{}*_`#|~\\"
_SIGNS = "°℃℉№´"
# After a digit, one letter or a title, a full stop ends no sentence: "3. Mai", "z. B.", "Dr. No".
_SENTENCE_END = re.compile(r"(?<=\w{3}\.) |(?<=[a-z]{2}\.) |(?<=[!?…]) |(?<=[。！？])")
# A list's bullet or a quotation's mark. A number's own sign has no space behind it.
_BULLETS = re.compile(r"^(?:\s*[-+–—•‣·∙>]\s)+")
_CLAUSE_END = re.compile(r"(?<=[,;:.–—]) ")


def pieces(text: str) -> list[str]:
    """Sentences, or the clauses of a long one. None of them is without a letter or a digit."""
    lines = ("".join(map(_plain, line)) for line in unicodedata.normalize("NFC", text).splitlines())
    lines = (_BULLETS.sub("", line) for line in lines)
    sentences = (s for line in lines for s in _SENTENCE_END.split(" ".join(line.split())))
    parts = (part.strip() for sentence in sentences for part in _shortened(sentence))
    return [part for part in parts if any(map(str.isalnum, part))]


def _plain(character: str) -> str:
    category = unicodedata.category(character)
    if category in ("Cf", "Me") or "\ufe00" <= character <= "\ufe0f":  # invisible, even in a word
        return ""
    # The engines would name each emoji, and take control characters for commands.
    unspoken = category[0] == "C" or (category in ("So", "Sk") and character not in _SIGNS)
    return " " if unspoken or character in _MARKUP else character


def _shortened(sentence: str) -> list[str]:
    if _length(sentence) <= LONGEST_PIECE:
        return [sentence]
    parts: list[str] = []
    for clause in _CLAUSE_END.split(sentence):
        if parts and _length(joined := f"{parts[-1]} {clause}") <= LONGEST_PIECE:
            parts[-1] = joined
        elif clause:
            parts += textwrap.wrap(clause, LONGEST_PIECE * len(clause) // _length(clause))
    return parts


def _length(text: str) -> int:
    return sum(DIGIT_CHARACTERS if character.isdigit() else 1 for character in text)
