"""Names as a model or a person writes them, and as the robot says them."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from itertools import product

from rapidfuzz import fuzz
from rapidfuzz.distance import OSA

from lami_bt.errors import UnknownName

MAX_LISTED = 20

_NUMBERS = {"one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"}

# The ending of a plural, and that of its singular. The longest that fits counts.
PLURALS: Mapping[str, str] = {
    "s": "",
    "ss": "ss",
    "us": "us",
    "knives": "knife",
    "oaves": "oaf",
    "eaves": "eaf",
    "alves": "alf",
    "elves": "elf",
    "arves": "arf",
    "dice": "die",
    "mice": "mouse",
    "men": "man",
    "teeth": "tooth",
    "feet": "foot",
    "geese": "goose",
    "children": "child",
}
_PLURAL_E = re.compile(r"(?<=\w\w[ox])e$|(?<=\w(?:ch|sh|ss|us))e$|(?<=^ax)e$")


class SimilarName(UnknownName):
    """No name fits, but just one of the nouns comes close."""

    def __init__(self, message: str, likely: str = "") -> None:
        super().__init__(message)
        self.likely = likely


def plain_words(text: str) -> tuple[str, ...]:
    """Its words, in lower case and without accents."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return tuple(
        re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c)))
    )


def name_words(name: str) -> tuple[str, ...]:
    """`The_Café bottle` gives `("cafe", "bottle")`."""
    words = plain_words(name)
    return words[1:] if words[:1] == ("the",) and len(words) > 1 else words


def singular(word: str, plurals: Mapping[str, str] = PLURALS) -> str:
    """The word without the ending of a plural."""
    ending = next((word[at:] for at in range(len(word)) if word[at:] in plurals), None)
    return word.removesuffix(ending) + plurals[ending] if ending and len(word) > 3 else word


def plural(word: str) -> str:
    """The plural of a noun, which may be one already."""
    if singular(word) != word:
        return word
    if irregular := next((k for k, v in PLURALS.items() if v == word != k), None):
        return irregular
    return re.sub(r"(?<=[^aeiou])y$", "ie", re.sub(r"(s|x|ch|sh)$", r"\1e", word)) + "s"


def stem(word: str, plurals: Mapping[str, str] = PLURALS) -> str:
    """What a word and its plural have in common. It is for comparing, and may be no word."""
    # Only a dictionary could tell "cookies" from "berries", or "shoes" from "potatoes".
    return re.sub("ie$", "y", _PLURAL_E.sub("", singular(word, plurals)))


def is_misspelt(said: str, word: str) -> bool:
    """Whether one may be a slip for the other. Short words differ too little to tell."""
    length = max(len(said), len(word))
    slips = 2 if length >= 8 else 1
    return length >= 5 and said[:1] == word[:1] and OSA.distance(said, word) <= slips


def resolve(
    given: str,
    valid: Collection[str],
    what: str,
    *,
    aliases: Mapping[str, Collection[str]] | None = None,
    partial: bool = False,
    nouns: Collection[str] = (),
) -> str:
    """The one valid name that `given` stands for, or UnknownName with the valid ones.

    Letter case, accents, separators and a leading "the" do not count. Those of the names that are
    `nouns` may be given in the singular or the plural. With `partial`, the beginning of just one
    name will do. Nothing is ever matched by mere likeness: that is a `SimilarName` error.
    """
    if given in valid:
        return given
    words = name_words(given)
    own: dict[str, Collection[str]] = {name: [name] for name in valid}
    others = {name: (aliases or {}).get(name, ()) for name in valid}
    matches: list[str] = []
    for (key, among), titles in product(((_joined, valid), (_stemmed, nouns)), (own, others)):
        matches = matches or [n for n in among if key(given) in map(key, titles.get(n, ()))]
    if not matches and partial and words:
        matches = [name for name in valid if name_words(name)[: len(words)] == words]
    if len(matches) == 1:
        return matches[0]
    given = whole_words(given, 60)
    if matches:
        raise UnknownName(f'"{given}" fits more than one {what}: {_listed(given, matches)}.')
    message = f'No {what} "{given}". Choose from: {_listed(given, valid)}.'
    likely = [
        n for n in nouns if any(_is_similar(given, title) for title in (n, *others.get(n, ())))
    ]
    raise SimilarName(message, likely[0]) if len(likely) == 1 else UnknownName(message)


def plain_set(words: Iterable[str]) -> set[str]:
    """To look up what `plain_words` gives."""
    return {" ".join(plain_words(word)) for word in words}


def spoken(name: str, article: str = "the") -> str:
    """An object's name in a sentence: `the lego box` for `lego_box`, but `glass one`."""
    words = name.replace("_", " ").split() or [name]
    labelled = words[-1] in _NUMBERS or words[-1].isdigit() or len(words[-1]) == 1 < len(words)
    bare = words[0].lower() == "the" or labelled
    return " ".join(words if bare else [*article.split(), *words])


def whole_words(text: str, limit: int) -> str:
    """At most `limit` characters. No word is cut, because half a name would get no pseudonym."""
    if len(text) <= limit:
        return text
    # A run of over 30 letters is no name, or is in a script without spaces.
    return re.sub(r"(?<![^\W_])[^\W_]{1,30}\Z", "", text[: limit + 1])[:limit].rstrip()


def _joined(name: str) -> str:
    return "".join(name_words(name))


def _stemmed(name: str) -> str:
    return stem("".join(map(stem, name_words(name))))


def _is_similar(given: str, name: str) -> bool:
    """Misspelt, or with a word more or less."""
    said, words = ({*map(stem, name_words(text))} for text in (given, name))
    nested = bool(said and words) and (said <= words or words <= said)
    return nested or any(is_misspelt(key(given), key(name)) for key in (_joined, _stemmed))


def _listed(given: str, names: Collection[str]) -> str:
    if len(names) <= MAX_LISTED:
        return ", ".join(names) or "none"
    closest = sorted(names, key=lambda name: -fuzz.WRatio(given, name))[:MAX_LISTED]
    return f"{', '.join(closest)} and {len(names) - MAX_LISTED} more"
