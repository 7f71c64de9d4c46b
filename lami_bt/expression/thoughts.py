"""Calls and results in plain words, as the robot shows them."""

import re
from collections.abc import Mapping
from contextlib import suppress

from lami_bt.phrases import Phrases
from lami_bt.scene.names import spoken, whole_words
from lami_bt.scene.scene import ROBOT, TABLE, Scene

MAX_CHARACTERS = 1000


def plain(text: str, scene: Scene, article: str = "the") -> str:
    """The text with `the_cola_bottle` written as `the cola bottle`."""

    def reword(match: re.Match[str]) -> str:
        name, after_article = match[2], bool(match[1])
        if name not in scene.objects and name not in (ROBOT, TABLE):
            return match[0]
        return (
            match[1] + spoken(name, "").removeprefix("the ")
            if after_article
            else spoken(name, article)
        )

    text = text if len(text) <= MAX_CHARACTERS else whole_words(text, MAX_CHARACTERS - 1) + "…"
    text = re.sub(r"(\b[Tt]he )?\b([^\W_]*_[\w-]*)", reword, text)
    return text[:1].upper() + text[1:]


def call_in_words(
    name: str, arguments: Mapping[str, object], scene: Scene, phrases: Phrases
) -> str:
    """The phrase `thoughts.<name>`. A skill without one is described by its name and arguments."""
    with suppress(KeyError):
        return plain(phrases(f"thoughts.{name}", **arguments), scene, phrases.article)
    details = ", ".join(str(value) for value in arguments.values() if value not in (None, "", ()))
    return plain(
        name.replace("_", " ") + (f": {details}" if details else ""), scene, phrases.article
    )
