"""Names as a model or a person writes them, and as the robot says them."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping

from rapidfuzz import fuzz

from lami_bt.errors import UnknownName

MAX_LISTED = 20

_NUMBERS = {"one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"}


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


def resolve(
    given: str,
    valid: Collection[str],
    what: str,
    *,
    aliases: Mapping[str, Collection[str]] | None = None,
    partial: bool = False,
) -> str:
    """The one valid name that `given` stands for, or UnknownName with the valid ones.

    Letter case, accents, separators and a leading "the" do not count. With `partial`, the
    beginning of just one name will do. Nothing is ever matched by mere likeness.
    """
    if given in valid:
        return given
    words = name_words(given)
    matches = [name for name in valid if "".join(name_words(name)) == "".join(words)]
    if not matches and aliases:
        matches = [n for n in valid if any(name_words(a) == words for a in aliases.get(n, ()))]
    if not matches and partial and words:
        matches = [name for name in valid if name_words(name)[: len(words)] == words]
    if len(matches) == 1:
        return matches[0]
    given = whole_words(given, 60)
    if matches:
        raise UnknownName(f'"{given}" fits more than one {what}: {_listed(given, matches)}.')
    raise UnknownName(f'No {what} "{given}". Choose from: {_listed(given, valid)}.')


def plain_set(words: Iterable[str]) -> set[str]:
    """To look up what `plain_words` gives."""
    return {" ".join(plain_words(word)) for word in words}


def spoken(name: str, article: str = "the") -> str:
    """An object's name in a sentence: `the lego box` for `lego_box`, but `glass one`."""
    words = name.replace("_", " ").split() or [name]
    bare = words[0].lower() == "the" or words[-1] in _NUMBERS or words[-1].isdigit()
    return " ".join(words if bare else [*article.split(), *words])


def whole_words(text: str, limit: int) -> str:
    """At most `limit` characters. No word is cut, because half a name would get no pseudonym."""
    if len(text) <= limit:
        return text
    # A run of over 30 letters is no name, or is in a script without spaces.
    return re.sub(r"(?<![^\W_])[^\W_]{1,30}\Z", "", text[: limit + 1])[:limit].rstrip()


def _listed(given: str, names: Collection[str]) -> str:
    if len(names) <= MAX_LISTED:
        return ", ".join(names) or "none"
    closest = sorted(names, key=lambda name: -fuzz.WRatio(given, name))[:MAX_LISTED]
    return f"{', '.join(closest)} and {len(names) - MAX_LISTED} more"
