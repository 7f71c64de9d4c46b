"""The plain verb behind an inflected one: "pass" for "passing", "give" for "gave"."""

from lami_bt.phrases import Phrases
from lami_bt.planning.rules.wording import Wording, bare


class Verbs:
    def __init__(self, phrases: Phrases, wording: Wording) -> None:
        plain = {
            wording.mark(verb)
            for name in phrases.words("reader.verbs.lists")
            for verb in phrases.words(f"reader.lists.{name}")
        }
        irregular = phrases.section("reader.verbs.irregular")
        self.gerunds = _inflected(plain, phrases("reader.verbs.gerund"), wording)
        self.pasts = _inflected(plain, phrases("reader.verbs.past"), wording)
        self.pasts |= {wording.mark(past): wording.mark(verb) for past, verb in irregular.items()}


def _inflected(verbs: set[str], ending: str, wording: Wording) -> dict[str, str]:
    """By every spelling rule, as nobody says the forms that the wrong rules give."""
    return {
        wording.mark(stem + ending): verb
        for verb in sorted(verbs)
        for stem in (bare(verb), bare(verb).removesuffix("e"), bare(verb) + verb[-1])
    }
